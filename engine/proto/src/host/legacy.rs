//! Host migration: what a successor is kept supplied with, and becoming the host from it.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::client::{Client, Link, Record};
use super::scene::Scene;
use super::{Host, Origin};
use crate::clock::Seconds;
use crate::rules::Loaded;
use crate::wire::control::{Down, Successor};
use crate::world::World;
use crate::{
    Command, Config, Event, LoadError, Member, Phase, Rng, RoomSettings, RoomStatus, Rules, limits,
};

pub const SUCCESSORS: usize = 3;
/// Changes are gathered for this long before successors hear of them.
const GATHER_S: Seconds = 0.1;

/// Everything about a room that its game's state lacks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Legacy {
    room: u64,
    settings: RoomSettings,
    status: RoomStatus,
    clients: Vec<(Member, Record)>,
    bans: VecDeque<IpAddr>,
    next_id: u32,
}

/// A legacy, and the newest world that the successor has seen.
pub struct Inheritance {
    pub rules: Rules,
    pub legacy: Legacy,
    pub config: Config,
    pub game: Arc<dyn Loaded>,
    pub world: World,
}

impl Host {
    pub(super) fn legacy_changed(&mut self) {
        if self.origin.hosted {
            self.legacy_due.get_or_insert(self.now + GATHER_S);
        }
    }

    pub(super) fn send_legacy(&mut self) {
        if self.legacy_due.take_if(|due| *due <= self.now).is_none() || !self.origin.hosted {
            return;
        }
        let able = |client: &&Client| {
            client.is_native()
                && client.record.can_host
                && !client.record.chat_only
                && Some(client.member.id) != self.owner
        };
        let successor = |client: &Client| {
            Some(Successor { client: client.member.id, address: client.record.address? })
        };
        let order = Vec::from_iter(
            self.clients.values().filter(able).filter_map(successor).take(SUCCESSORS),
        );
        let legacy = Legacy {
            room: self.room_id,
            // A path on this machine means nothing on the next host's.
            settings: RoomSettings { level: None, ..self.settings.clone() },
            status: self.status.clone(),
            clients: self
                .clients
                .values()
                .map(|client| (client.member.clone(), client.record.clone()))
                .collect(),
            bans: self.bans.clone(),
            next_id: self.next_id,
        };
        let succeeds =
            |client: &Client| order.iter().any(|successor| successor.client == client.member.id);
        self.tell(
            succeeds,
            &Down::Succession { order: order.clone(), legacy: Some(Box::new(legacy)) },
        );
        let follows = |client: &Client| !succeeds(client) && client.is_native();
        self.tell(follows, &Down::Succession { order: order.clone(), legacy: None });
    }

    /// Goes on with another host's room. Everyone's seat is kept until they come back.
    pub fn inherit(inheritance: Inheritance, origin: Origin) -> Result<Self, LoadError> {
        let Inheritance { rules, legacy, config, game, world } = inheritance;
        // It came over the network, so nothing in it may name a file or break a limit.
        let settings = RoomSettings { level: None, step_on_input: false, ..legacy.settings };
        settings.check(&rules)?;
        let mode = rules.mode(&config.mode)?;
        let scene = Scene::new(config, mode, game, world, None);
        let mut host = Self::around(rules, settings, origin, scene, Rng::new(origin.id));
        (host.room_id, host.bans) = (legacy.room, legacy.bans);
        host.status.computers = legacy.status.computers.min(host.status.max_players);
        if mode.has_matches && host.scene.world.in_match {
            host.status.phase = Phase::Playing;
        }
        let mut seats_left = host.status.max_players;
        for (mut member, record) in
            legacy.clients.into_iter().take(limits::PLAYERS + limits::SPECTATORS)
        {
            let mut numbered = (member.id.0..=u32::MAX).zip(&member.players);
            let in_order =
                member.is_within_limits() && numbered.all(|(id, player)| player.id.0 == id);
            let next_id = member.id.0.checked_add(member.players.len().max(1) as u32);
            let (true, Some(next_id), Some(left)) = (
                in_order && member.id.0 >= host.next_id,
                next_id,
                seats_left.checked_sub(member.players.len()),
            ) else {
                return Err("the last host's list of clients is damaged".into());
            };
            (host.next_id, seats_left) = (next_id, left);
            member.away = !member.computer;
            let link = if member.computer { Link::Computer(None) } else { Link::Absent };
            let client = Client::new(member, record, link, &host.controls, origin.now);
            host.clients.insert(client.member.id, Client { has_spoken: true, ..client });
        }
        host.reconcile_seats(legacy.next_id);
        // A speed out of range is refused here, as it would be from anyone.
        host.command(None, Command::Speed(legacy.status.speed)).ok();
        if legacy.status.paused {
            host.command(None, Command::Pause).ok();
        }
        Ok(host)
    }

    /// The legacy and the world may be a moment apart. The legacy's list of players wins.
    fn reconcile_seats(&mut self, next_id: u32) {
        let in_world = Vec::from_iter(self.scene.world.inputs.iter().map(|&(id, _)| id));
        let players = self.clients.values().flat_map(|client| &client.member.players);
        let seated = Vec::from_iter(players.filter_map(|player| Some((player.id, player.slot?))));
        let gone = in_world.iter().filter(|id| seated.iter().all(|(seated, _)| seated != *id));
        self.pending.extend(gone.map(|&player| Event::Leave { player }));
        let new = seated.iter().filter(|(id, _)| !in_world.contains(id));
        self.pending.extend(new.map(|&(player, slot)| Event::Join { player, slot }));
        let after_world = in_world.iter().map(|id| id.0.saturating_add(1)).max().unwrap_or(0);
        self.next_id =
            self.next_id.max(next_id).max(after_world).min(u32::MAX - 2 * limits::PLAYERS as u32);
    }
}

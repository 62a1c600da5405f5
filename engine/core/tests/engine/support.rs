//! Short ways to set a scene, and to see what came of it.

use ledgehop_core::testkit::{Peer, Simulation};
use ledgehop_core::*;

use crate::toy::Toy;

pub(crate) type Sim = Simulation<Toy>;

pub(crate) const SYNCS: [SyncMode; 3] = [SyncMode::State, SyncMode::Lockstep, SyncMode::Rollback];

pub(crate) fn room(mode: &str, level: &str, sync: SyncMode) -> RoomSettings {
    let mut settings = RoomSettings::default();
    settings.mode = Some(mode.into());
    settings.level = Some(level.into());
    settings.sync = sync;
    settings
}

pub(crate) fn free_play() -> RoomSettings {
    RoomSettings::default()
}

pub(crate) fn duel() -> RoomSettings {
    room("duel", "plain", SyncMode::State)
}

pub(crate) fn link(text: &str) -> Link {
    text.parse().unwrap()
}

pub(crate) fn holding(button: Button) -> Input {
    Input::default().with(button, true)
}

pub(crate) fn with_players(players: Vec<Option<Layout>>) -> Profile {
    let mut profile = Profile::new("Bo");
    profile.players = players;
    profile
}

pub(crate) fn player(sim: &mut Sim) -> Result<Peer, Refusal> {
    sim.join(Profile::new("Ada"), Link::default())
}

pub(crate) fn spectator(sim: &mut Sim) -> Result<Peer, Refusal> {
    sim.join(with_players(Vec::new()), Link::default())
}

/// A room with `N` players, numbered from 1, who have settled in and read their notices.
pub(crate) fn playing<const N: usize>(settings: RoomSettings, link: Link) -> (Sim, [Peer; N]) {
    let mut sim = Sim::new(1, settings);
    let peers = [(); N].map(|()| sim.join(Profile::new("Ada"), link).unwrap());
    sim.run(2.0);
    for &peer in peers.iter() {
        drop(notices(&mut sim, peer));
    }
    (sim, peers)
}

pub(crate) fn notices(sim: &mut Sim, peer: Peer) -> Vec<Notice> {
    std::iter::from_fn(|| sim.session(peer).poll_notice()).collect()
}

/// The chat lines and messages that have come, as `channel: text`.
pub(crate) fn heard(sim: &mut Sim, peer: Peer) -> Vec<String> {
    let line = |notice| match notice {
        Notice::Chat(line) => Some(format!("chat: {}", line.text)),
        Notice::Message(message) => {
            Some(format!("{}: {}", message.channel, String::from_utf8_lossy(&message.data)))
        }
        _ => None,
    };
    notices(sim, peer).into_iter().filter_map(line).collect()
}

pub(crate) fn outcomes(sim: &mut Sim, peer: Peer) -> Vec<CallOutcome> {
    let outcome =
        |notice| if let Notice::Outcome(_, outcome) = notice { Some(outcome) } else { None };
    notices(sim, peer).into_iter().filter_map(outcome).collect()
}

/// Why each of a client's requests was refused, once there has been time to hear.
pub(crate) fn refusals(sim: &mut Sim, peer: Peer) -> Vec<String> {
    sim.run(0.2);
    let why = |outcome| if let CallOutcome::Refused(why) = outcome { Some(why) } else { None };
    outcomes(sim, peer).into_iter().filter_map(why).collect()
}

pub(crate) fn closed_for(sim: &mut Sim, peer: Peer) -> Option<String> {
    if let Status::Closed(reason) = sim.session(peer).status() { Some(reason.code) } else { None }
}

pub(crate) fn log(sim: &Sim) -> Vec<&str> {
    sim.server_state().log.iter().map(|(_, note)| note.as_str()).collect()
}

/// Each seated player's id and slot.
pub(crate) fn seats(sim: &Sim) -> Vec<(u32, u8)> {
    sim.server_state().walkers.iter().map(|walker| (walker.id.0, walker.slot)).collect()
}

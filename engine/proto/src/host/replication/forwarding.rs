//! Passing inputs on before their ticks. Every update has those that are waiting. A press also goes
//! at once, in a packet of its own, to those who could be touched by it. Updates also say when a
//! match is about to start or end, since that moves everyone.

use std::collections::BTreeMap;

use ledgehop_sim::body::find_body;
use ledgehop_sim::codec::{Timed, encode_timed};
use ledgehop_sim::{ClientId, PlayerId, Rules, Tick};

use super::view::HostView;
use crate::wire::packet::{Extra, MOST_EARLY, MatchChange, ToClient};
use crate::{RoomSettings, SyncMode};

const MOST_BYTES: usize = 300;
const NEAR_TILES: f32 = 10.0;
const MOST_NEIGHBOURS: usize = 7;
const SEARCH_EVERY_TICKS: Tick = 8;
const NOTICE_TICKS: Tick = 60;

pub(super) struct InputForwarder {
    is_on: bool,
    /// For each player who can be touched, the other clients that are near.
    neighbours: BTreeMap<PlayerId, Vec<ClientId>>,
    next_search: Tick,
}

impl InputForwarder {
    pub(super) fn new(rules: &Rules, settings: &RoomSettings) -> Self {
        let clients_predict = settings.sync != SyncMode::Lockstep && !settings.step_on_input;
        let is_on = clients_predict && !rules.has_secrets;
        Self { is_on, neighbours: BTreeMap::new(), next_search: 0 }
    }

    pub(super) fn has_neighbours(&self) -> bool {
        !self.neighbours.is_empty()
    }

    /// Now and then finds out who is near whom, among the players of the clients that listen.
    pub(super) fn find_neighbours(&mut self, view: HostView, listens: impl Fn(ClientId) -> bool) {
        let world = view.simulation.world();
        if !self.is_on || world.tick < self.next_search {
            return;
        }
        self.next_search = world.tick + SEARCH_EVERY_TICKS;
        self.neighbours.clear();
        let bodies = view.simulation.game().bodies(&*world.state, world.tick);
        let place = |(client, player): (ClientId, PlayerId)| {
            let body = find_body(&bodies, player.into()).filter(|body| body.touchable)?;
            Some((client, player, body.position))
        };
        let players = view.room.players().map(|(member, player)| (member.id, player.id));
        let players = players.filter(|&(client, _)| listens(client));
        let places = Vec::from_iter(players.filter_map(place));
        for &(own, player, [x, y]) in &places {
            let others = places.iter().filter(|(client, ..)| *client != own);
            let distances = others.map(|&(client, _, at)| ((at[0] - x).hypot(at[1] - y), client));
            let mut near = Vec::from_iter(distances.filter(|&(tiles, _)| tiles < NEAR_TILES));
            near.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (_, client) in near.into_iter().take(MOST_NEIGHBOURS) {
                let clients = self.neighbours.entry(player).or_default();
                if !clients.contains(&client) {
                    clients.push(client);
                }
            }
        }
    }

    /// What every update passes on. A countdown will start a match on the tick `start`.
    pub(super) fn for_updates(&self, view: HostView, start: Option<Tick>) -> Vec<Extra> {
        if !self.is_on {
            return Vec::new();
        }
        let inputs = code(view.simulation.coming_inputs(..), view.tick());
        let match_change =
            next_match_change(view, start).map(|(ticks, it)| Extra::Coming(ticks as u8, it));
        inputs.map(|inputs| Extra::Early(inputs.into())).into_iter().chain(match_change).collect()
    }

    /// Who is to hear at once that `player` has pressed something, and what they are sent.
    pub(super) fn for_neighbours(
        &self,
        player: PlayerId,
        view: HostView,
    ) -> Option<(&[ClientId], ToClient)> {
        let clients = self.neighbours.get(&player)?;
        let inputs = code(view.simulation.coming_inputs(player..=player), view.tick())?;
        Some((clients, ToClient::Early(view.tick(), inputs.into())))
    }
}

/// In how many ticks a match starts or ends, if that is soon.
fn next_match_change(view: HostView, start: Option<Tick>) -> Option<(Tick, MatchChange)> {
    let pending = view.simulation.runner().pending_events();
    let next =
        [MatchChange::Start, MatchChange::End].into_iter().find(|it| pending.contains(&it.event()));
    let wait = start.map(|start| start.saturating_sub(view.tick()));
    let start =
        wait.filter(|&ticks| ticks <= NOTICE_TICKS).map(|ticks| (ticks, MatchChange::Start));
    next.map(|match_change| (1, match_change)).or(start)
}

/// The soonest of `inputs`, as many as fit.
fn code(inputs: impl Iterator<Item = Timed>, tick: Tick) -> Option<Vec<u8>> {
    let mut inputs = Vec::from_iter(inputs);
    let mut most = MOST_EARLY;
    while !inputs.is_empty() {
        inputs.sort_by_key(|input| input.tick);
        inputs.truncate(most);
        inputs.sort_by_key(|input| input.who);
        let bytes = encode_timed(&inputs, tick);
        if bytes.len() <= MOST_BYTES {
            return Some(bytes);
        }
        most = inputs.len() / 2;
    }
    None
}

#[cfg(test)]
mod tests {
    use ledgehop_sim::codec::decode_timed;
    use ledgehop_sim::{Input, Rng};

    use super::*;

    #[test]
    fn a_flood_of_inputs_leaves_room_for_the_soonest() {
        let mut rng = Rng::new(1);
        let noise =
            |tick| Timed { who: 1, tick, input: Input::default().with_claim(rng.bits() as u32) };
        let last = Timed { who: 2, tick: 3, input: Input::default() };
        let bytes = code((1..200).map(noise).chain([last]), 0).unwrap();
        assert!(bytes.len() <= MOST_BYTES);
        assert_eq!(decode_timed(&bytes, 0, MOST_EARLY).unwrap().last(), Some(&last));
    }
}

//! When updates go out, and what is in them.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use ledgehop_sim::body::find_body;
use ledgehop_sim::clock::STEP_S;
use ledgehop_sim::codec::CodecError;
use ledgehop_sim::{ClientId, PlayerId, Seconds, Tick, TickResult, limits};

use super::cues::Cues;
use super::history::{History, Payload, PayloadKey};
use super::native::NativeClients;
use super::rest::RestDetector;
use super::view::{HostView, VisibleWorld};
use crate::RoomSettings;
use crate::host::output::Outputs;
use crate::wire::packet::{self, Extra, UpdateHeader, WantedUpdate};

/// Updates go on at this pace while no ticks run or nothing changes, so that clients know the server is there.
const KEEP_ALIVE_S: Seconds = 0.1;
const ROUNDS_PER_PING_REPORT: u64 = 15;

/// One sending of updates.
struct UpdateRound {
    /// If false, the round is only for clients that have players.
    is_for_everyone: bool,
    /// One client's round trip, which goes in every update of the round.
    ping_report: Option<Extra>,
    /// What goes to the clients that predict.
    early: Vec<Extra>,
}

#[derive(Default)]
pub(super) struct Updates {
    step_on_input: bool,
    interval_s: Seconds,
    history: History,
    cues: Cues,
    rest: RestDetector,
    next_round_at: Seconds,
    last_round_at: Seconds,
    rounds: u64,
    /// Whether the log has been told that the state cannot be sent.
    has_failed: bool,
}

impl Updates {
    pub(super) fn new(settings: &RoomSettings) -> Self {
        Self {
            step_on_input: settings.step_on_input,
            interval_s: 1.0 / f64::from(settings.send_rate),
            history: History::new(settings.sync),
            ..Self::default()
        }
    }

    pub(super) fn forget_history(&mut self, clients: &mut NativeClients) {
        self.history.clear();
        self.cues = Cues::default();
        self.rest = RestDetector::default();
        for (_, client) in clients.iter_mut() {
            client.own_history.clear();
        }
    }

    pub(super) fn add_tick(&mut self, result: &TickResult) {
        self.history.add_frame(result.frame.previous_inputs(), &result.frame);
        self.cues.add(result.frame.tick, &result.output.cues);
    }

    /// Whether a tick at `time` ends in an update.
    pub(super) fn is_due_after_tick(&self, time: Seconds) -> bool {
        time >= self.next_round_at - STEP_S / 2.0
    }

    /// Sends the updates that are due. Now and then it gives every client's round trip.
    pub(super) fn send(
        &mut self,
        view: HostView,
        has_ticked: bool,
        early: impl FnOnce() -> Vec<Extra>,
        clients: &mut NativeClients,
        outputs: &mut Outputs,
    ) -> Option<BTreeMap<ClientId, u16>> {
        let is_regular = self.begin_regular_round(view.now, has_ticked);
        // With `step_on_input`, players need every tick in order to answer it.
        if !(is_regular || (has_ticked && self.step_on_input)) {
            return None;
        }
        // Reporting one round trip now and then keeps a scoreboard up to date for almost nothing.
        let pings = (is_regular && self.rounds.is_multiple_of(ROUNDS_PER_PING_REPORT)).then(|| {
            BTreeMap::from_iter(clients.pings().map(|(id, ping)| (id, ping.round_trip_ms)))
        });
        let turn = (self.rounds / ROUNDS_PER_PING_REPORT) as usize;
        let reported = pings.as_ref().and_then(|all| all.iter().nth(turn % all.len().max(1)));
        let ping_report = reported.map(|(&id, &ms)| Extra::PingOf(id, ms));
        let round = UpdateRound { is_for_everyone: is_regular, ping_report, early: early() };
        self.send_round(&round, view, clients, outputs);
        pings
    }

    /// False if it is not time for one.
    fn begin_regular_round(&mut self, now: Seconds, has_ticked: bool) -> bool {
        let interval_s = self.interval_s;
        let is_due = match has_ticked {
            true => self.is_due_after_tick(now),
            false => now >= self.last_round_at + KEEP_ALIVE_S.max(interval_s + STEP_S),
        };
        if is_due {
            let planned = self.next_round_at + interval_s;
            self.next_round_at = planned.clamp(now + interval_s / 2.0, now + 1.5 * interval_s);
            self.last_round_at = now;
            self.rounds += 1;
        }
        is_due
    }

    fn send_round(
        &mut self,
        round: &UpdateRound,
        view: HostView,
        clients: &mut NativeClients,
        outputs: &mut Outputs,
    ) {
        let HostView { now, simulation, .. } = view;
        let setup = simulation.info().number;
        self.history.forget_before(oldest_baseline(clients, setup));
        // In a game with secrets, a faster pace would give away that something hidden has moved.
        let may_rest = !self.step_on_input && !view.has_secrets() && !clients.is_empty();
        let checksum = may_rest.then(|| self.history.checksum(simulation.world())).flatten();
        let rests_since = self.rest.note(view.tick(), checksum);
        let mut shared = Vec::new();
        for (id, client) in clients.iter_mut() {
            let Some(lanes) = client.lanes.as_mut().filter(|lanes| lanes.is_open()) else {
                continue;
            };
            let is_wanted = round.is_for_everyone || view.has_players(id);
            if !is_wanted || (client.chat_only && !lanes.has_waited(now)) {
                continue;
            }
            let want = lanes.want;
            let knows_of_rest = rests_since.is_some_and(|since| baseline_for(want, setup) >= since);
            let has_news =
                round.ping_report.is_some() || !round.early.is_empty() || self.cues.has_fresh();
            let resting_s = KEEP_ALIVE_S - self.interval_s / 2.0;
            if knows_of_rest && !has_news && lanes.can_wait(now, resting_s, simulation.timeline()) {
                continue;
            }
            let key = PayloadKey { want, can_step: lanes.can_step && !view.has_secrets() };
            let visible = view.visible_to(id);
            let payload = match &visible {
                None => self.shared_payload(key, view, &mut shared),
                Some(visible) => {
                    client.own_history.forget_before(baseline_for(want, setup));
                    self.or_nothing(client.own_history.payload(key, setup, &visible.world))
                }
            };
            let mut extras = Vec::from_iter(round.ping_report.clone());
            extras.extend(rests_since.map(|_| Extra::AtRest));
            // Cues and early inputs count their ticks from the update's, which must be the newest.
            let mut is_newest = true;
            if let Payload::State(state) = &payload {
                let is_large = state.gaps.is_none() && state.bytes.len() > limits::DATAGRAM_BYTES;
                if is_large && !lanes.has_waited(now) {
                    continue;
                }
                is_newest = state.tick == view.tick();
                if is_newest {
                    extras.extend(self.cues_for(id, want.tick(), visible.as_ref(), view));
                }
            }
            if is_newest && !round.early.is_empty() && view.is_playing(id) {
                extras.extend_from_slice(&round.early);
            }
            let sequence = lanes.stamp(now, simulation.timeline(), &mut extras);
            let update = payload.with(UpdateHeader { sequence, extras });
            lanes.send_update(id, &packet::encode(&update), now, outputs);
        }
        self.cues.end_round();
    }

    fn cues_for(
        &self,
        client: ClientId,
        acknowledged: Tick,
        visible: Option<&VisibleWorld>,
        view: HostView,
    ) -> Vec<Extra> {
        let Some(VisibleWorld { players, world }) = visible else {
            let players = view.players_of(client);
            return self.cues.extras(&players, acknowledged, view.tick(), |_, _| true);
        };
        let game = view.simulation.game();
        let bodies = LazyCell::new(|| game.bodies(&*world.state, world.tick));
        let is_seen =
            |at: PlayerId| players.contains(&at) || find_body(&bodies, at.into()).is_some();
        let may_hear = |at, data: &[u8]| is_seen(at) && game.may_hear(data, players);
        self.cues.extras(players, acknowledged, view.tick(), may_hear)
    }

    /// Clients that have acknowledged the same ticks share one encoding, which `made` keeps.
    fn shared_payload(
        &mut self,
        key: PayloadKey,
        view: HostView,
        made: &mut Vec<(PayloadKey, Payload)>,
    ) -> Payload {
        if let Some((_, payload)) = made.iter().find(|(made_for, _)| *made_for == key) {
            return payload.clone();
        }
        let payload =
            self.history.payload(key, view.simulation.info().number, view.simulation.world());
        let payload = self.or_nothing(payload);
        made.push((key, payload.clone()));
        payload
    }

    fn or_nothing(&mut self, payload: Result<Payload, CodecError>) -> Payload {
        payload.unwrap_or_else(|error| {
            if !self.has_failed {
                tracing::error!("the game's state cannot be sent: {error}");
            }
            self.has_failed = true;
            Payload::Nothing
        })
    }

    #[cfg(test)]
    pub(super) fn worlds_kept(&self) -> usize {
        self.history.worlds_kept()
    }
}

/// The oldest tick that any client's next delta may be coded against.
fn oldest_baseline(clients: &mut NativeClients, current_setup: u32) -> Tick {
    let in_game = clients.iter_mut().filter(|(_, client)| !client.chat_only);
    let wants = in_game.filter_map(|(_, client)| Some(client.lanes.as_ref()?.want));
    wants.map(|want| baseline_for(want, current_setup)).min().unwrap_or(0)
}

fn baseline_for(want: WantedUpdate, current_setup: u32) -> Tick {
    match want {
        WantedUpdate::After { setup, tick, older } if setup == current_setup => {
            tick.saturating_sub(older.into())
        }
        // The client may yet acknowledge any state that is on its way.
        _ => 0,
    }
}

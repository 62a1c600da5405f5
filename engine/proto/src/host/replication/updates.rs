//! When updates go out, and what is in them.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use ledgehop_sim::body::find_body;
use ledgehop_sim::clock::STEP_S;
use ledgehop_sim::codec::CodecError;
use ledgehop_sim::frame::Inputs;
use ledgehop_sim::{ClientId, Frame, PlayerId, Seconds, Tick, limits};

use super::cues::Cues;
use super::follower::Follower;
use super::history::{History, Payload, PayloadKey};
use crate::RoomSettings;
use crate::host::audience::{Audience, Outlook};
use crate::host::output::Outputs;
use crate::host::ticker::Ticker;
use crate::wire::packet::{self, Extra, UpdateHeader, Want};

/// Updates go on at this pace while no ticks run, so that clients know the server is there.
const KEEP_ALIVE_S: Seconds = 0.1;
const UPDATES_PER_PING_REPORT: u64 = 15;

/// One sending of updates.
pub(super) struct Round<'a> {
    pub(super) now: Seconds,
    pub(super) ticker: &'a Ticker,
    pub(super) audience: Audience<'a>,
    /// Or else only for those who are playing.
    pub(super) is_for_everyone: bool,
    /// Goes in every update.
    pub(super) report: Option<Extra>,
    /// Goes to those who predict.
    pub(super) early: Vec<Extra>,
}

pub(super) struct Updates {
    interval_s: Seconds,
    history: History,
    cues: Cues,
    next_send: Seconds,
    last_send: Seconds,
    sends: u64,
    /// Whether the log has been told that the state cannot be sent.
    failed: bool,
}

impl Updates {
    pub(super) fn new(settings: &RoomSettings) -> Self {
        Self {
            interval_s: 1.0 / f64::from(settings.send_rate),
            history: History::new(settings.sync),
            cues: Cues::default(),
            next_send: 0.0,
            last_send: 0.0,
            sends: 0,
            failed: false,
        }
    }

    pub(super) fn interval_s(&self) -> Seconds {
        self.interval_s
    }

    pub(super) fn forget_history(&mut self) {
        self.history.clear();
        self.cues = Cues::default();
    }

    pub(super) fn add_frame(&mut self, before: &Inputs, frame: &Frame) {
        self.history.add_frame(before, frame);
    }

    pub(super) fn add_cues(&mut self, tick: Tick, cues: &[(PlayerId, Vec<u8>)]) {
        self.cues.add(tick, cues);
    }

    /// Whether a tick at `time` ends in an update.
    pub(super) fn is_due_after_tick(&self, time: Seconds) -> bool {
        time >= self.next_send - STEP_S / 2.0
    }

    /// Begins the next regular round of updates, if it is time for one.
    pub(super) fn begin_round(&mut self, now: Seconds, ticked: bool) -> bool {
        let interval_s = self.interval_s;
        let is_due = match ticked {
            true => self.is_due_after_tick(now),
            false => now >= self.last_send + KEEP_ALIVE_S.max(interval_s + STEP_S),
        };
        if is_due {
            let planned = self.next_send + interval_s;
            self.next_send = planned.clamp(now + interval_s / 2.0, now + 1.5 * interval_s);
            self.last_send = now;
            self.sends += 1;
        }
        is_due
    }

    /// Now and then a round reports one client's round trip, so that a scoreboard costs almost
    /// nothing. This counts those rounds, if the present one is one.
    pub(super) fn ping_turn(&self) -> Option<usize> {
        let turn = self.sends / UPDATES_PER_PING_REPORT;
        self.sends.is_multiple_of(UPDATES_PER_PING_REPORT).then_some(turn as usize)
    }

    pub(super) fn send(
        &mut self,
        round: &Round,
        followers: &mut BTreeMap<ClientId, Follower>,
        outputs: &mut Outputs,
    ) {
        let &Round { now, ticker, audience, .. } = round;
        let is_wanted = |id| round.is_for_everyone || audience.is_playing(id);
        let setup = ticker.info().number;
        self.history.forget_before(oldest_baseline(followers, setup));
        let mut payloads = Vec::new();
        for (&id, follower) in followers.iter_mut().filter(|(id, _)| is_wanted(**id)) {
            let Some(lanes) = follower.lanes.as_mut().filter(|lanes| lanes.is_open()) else {
                continue;
            };
            if follower.chat_only && !lanes.has_rested(now) {
                continue;
            }
            let want = lanes.want();
            let key = PayloadKey { want, can_step: lanes.can_step() && !audience.has_secrets() };
            let outlook = audience.outlook_of(id, ticker);
            let payload = match &outlook {
                None => self.shared_payload(key, ticker, &mut payloads),
                Some(outlook) => {
                    follower.own_history.forget_before(baseline_for(want, setup));
                    self.or_nothing(follower.own_history.payload(key, setup, &outlook.world))
                }
            };
            let mut extras = Vec::from_iter(round.report.clone());
            let mut is_of_newest_tick = true;
            if let Payload::State(state) = &payload {
                let is_large = state.gaps.is_none() && state.bytes.len() > limits::DATAGRAM_BYTES;
                if is_large && !lanes.has_rested(now) {
                    continue;
                }
                is_of_newest_tick = state.tick == ticker.tick();
                if is_of_newest_tick {
                    let own = audience.players_of(id);
                    extras.extend(self.cues_for(&own, want, outlook.as_ref(), ticker));
                }
            }
            if is_of_newest_tick && !round.early.is_empty() && audience.is_playing(id) {
                extras.extend_from_slice(&round.early);
            }
            let sequence = lanes.stamp(now, ticker.timeline(), &mut extras);
            let update = payload.with(UpdateHeader { sequence, extras });
            lanes.send_update(id, &packet::encode(&update), now, self.interval_s, outputs);
        }
        self.cues.end_round();
    }

    fn cues_for(
        &self,
        own: &[PlayerId],
        want: Want,
        outlook: Option<&Outlook>,
        ticker: &Ticker,
    ) -> Vec<Extra> {
        let acknowledged = want.tick();
        let current = ticker.tick();
        let Some(Outlook { players, world }) = outlook else {
            return self.cues.extras(own, acknowledged, current, |_, _| true);
        };
        let game = &ticker.setup().game;
        let bodies = LazyCell::new(|| game.bodies(&*world.state, world.tick));
        let is_seen =
            |at: PlayerId| players.contains(&at) || find_body(&bodies, at.into()).is_some();
        self.cues.extras(own, acknowledged, current, |at, data| {
            is_seen(at) && game.may_hear(data, players)
        })
    }

    /// Clients that have acknowledged the same ticks share one encoding, which `made` keeps.
    fn shared_payload(
        &mut self,
        key: PayloadKey,
        ticker: &Ticker,
        made: &mut Vec<(PayloadKey, Payload)>,
    ) -> Payload {
        if let Some((_, payload)) = made.iter().find(|(made_for, _)| *made_for == key) {
            return payload.clone();
        }
        let payload = self.history.payload(key, ticker.info().number, ticker.world());
        let payload = self.or_nothing(payload);
        made.push((key, payload.clone()));
        payload
    }

    fn or_nothing(&mut self, payload: Result<Payload, CodecError>) -> Payload {
        payload.unwrap_or_else(|error| {
            if !self.failed {
                tracing::error!("the game's state cannot be sent: {error}");
            }
            self.failed = true;
            Payload::Nothing
        })
    }
}

/// The oldest tick that any client's next delta may be coded against.
fn oldest_baseline(followers: &BTreeMap<ClientId, Follower>, current_setup: u32) -> Tick {
    let in_game = followers.values().filter(|follower| !follower.chat_only);
    let wants = in_game.filter_map(|follower| Some(follower.lanes.as_ref()?.want()));
    wants.map(|want| baseline_for(want, current_setup)).min().unwrap_or(0)
}

fn baseline_for(want: Want, current_setup: u32) -> Tick {
    match want {
        Want::After { setup, tick, older } if setup == current_setup => {
            tick.saturating_sub(older.into())
        }
        // It may yet acknowledge any snapshot that is on its way.
        _ => 0,
    }
}

//! When updates go out, and what is in them.

use std::collections::BTreeMap;

use ledgehop_sim::body::find_body;
use ledgehop_sim::clock::STEP_S;
use ledgehop_sim::codec::CodecError;
use ledgehop_sim::frame_delta::FrameDelta;
use ledgehop_sim::{ClientId, PlayerId, Seconds, Tick, limits};

use super::follower::Follower;
use super::history::{History, Order, Payload};
use crate::host::audience::{Audience, Outlook};
use crate::host::output::Outputs;
use crate::host::ticker::Ticker;
use crate::wire::features::Feature;
use crate::wire::packet::{self, Extra, News, ToClient, Update, Want};
use crate::{RoomSettings, SyncMode};

const MOST_CUES: usize = 32;
const MOST_CUE_BYTES: usize = 64;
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
}

pub(super) struct Updates {
    sync: SyncMode,
    interval_s: Seconds,
    history: History,
    cues: Vec<Extra>,
    next_send: Seconds,
    last_send: Seconds,
    sends: u64,
    /// Whether the log has been told that the state cannot be sent.
    failed: bool,
}

impl Updates {
    pub(super) fn new(settings: &RoomSettings) -> Self {
        Self {
            sync: settings.sync,
            interval_s: 1.0 / f64::from(settings.send_rate),
            history: History::new(settings.sync),
            cues: Vec::new(),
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
    }

    pub(super) fn add_frame(&mut self, delta: &FrameDelta) {
        self.history.add_frame(delta);
    }

    /// Only clients that do not step the game need to be told its cues.
    pub(super) fn add_cues(&mut self, cues: Vec<(PlayerId, Vec<u8>)>) {
        for (player, data) in cues {
            let fits = self.cues.len() < MOST_CUES && data.len() <= MOST_CUE_BYTES;
            if fits && self.sync == SyncMode::State {
                self.cues.push(Extra::Cue(player, data.into()));
            }
        }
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
        if self.sync == SyncMode::State {
            self.history.forget_before(oldest_baseline(followers, setup));
        }
        let mut payloads = Vec::new();
        for (&id, follower) in followers.iter_mut().filter(|(id, _)| is_wanted(**id)) {
            let Some(lanes) = follower.lanes.as_mut().filter(|lanes| lanes.is_open()) else {
                continue;
            };
            if follower.chat_only && !lanes.has_rested(now) {
                continue;
            }
            let order =
                Order { want: lanes.want(), follows_keys: follower.features.has(Feature::Keys) };
            let outlook = audience.outlook_of(id, ticker);
            let Payload { tick, news, checksum } = match &outlook {
                None => self.shared_payload(order, ticker, &mut payloads),
                Some(outlook) => {
                    follower.own_history.forget_before(baseline_for(order.want, setup));
                    self.or_nothing(
                        follower.own_history.payload(order, setup, &outlook.world),
                        ticker,
                    )
                }
            };
            let is_large =
                matches!(&news, News::Snapshot(bytes) if bytes.len() > limits::DATAGRAM_BYTES);
            if is_large && !lanes.has_rested(now) {
                continue;
            }
            let mut extras = Vec::from_iter(round.report.clone());
            if let Some(checksum) = checksum {
                extras.push(Extra::Checksum(checksum));
            }
            if lanes.want() != Want::Nothing {
                self.append_cues(outlook.as_ref(), ticker, &mut extras);
            }
            let sequence = lanes.stamp(now, ticker.timeline(), &mut extras);
            let update = ToClient::Update(Update { sequence, setup, tick, extras, news });
            lanes.send_update(id, &packet::encode(&update), now, self.interval_s, outputs);
        }
        self.cues.clear();
    }

    fn append_cues(&self, outlook: Option<&Outlook>, ticker: &Ticker, extras: &mut Vec<Extra>) {
        let Some(Outlook { players, world }) = outlook.filter(|_| !self.cues.is_empty()) else {
            return extras.extend_from_slice(&self.cues);
        };
        let game = &ticker.setup().game;
        let bodies = game.bodies(&*world.state, world.tick);
        let is_seen =
            |at: PlayerId| players.contains(&at) || find_body(&bodies, at.into()).is_some();
        let may_hear = |cue: &&Extra| matches!(cue, Extra::Cue(at, data) if is_seen(*at) && game.may_hear(data, players));
        extras.extend(self.cues.iter().filter(may_hear).cloned());
    }

    /// Clients that have acknowledged the same ticks share one encoding, which `made` keeps.
    fn shared_payload(
        &mut self,
        order: Order,
        ticker: &Ticker,
        made: &mut Vec<(Order, Payload)>,
    ) -> Payload {
        if let Some((_, payload)) = made.iter().find(|(made_for, _)| *made_for == order) {
            return payload.clone();
        }
        let payload = self.history.payload(order, ticker.info().number, ticker.world());
        let payload = self.or_nothing(payload, ticker);
        made.push((order, payload.clone()));
        payload
    }

    fn or_nothing(&mut self, payload: Result<Payload, CodecError>, ticker: &Ticker) -> Payload {
        payload.unwrap_or_else(|error| {
            if !self.failed {
                tracing::error!("the game's state cannot be sent: {error}");
            }
            self.failed = true;
            Payload::new(ticker.tick(), News::Nothing)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::Pair;

    #[test]
    fn an_update_has_32_cues_of_64_bytes() {
        let mut updates = Updates::new(&RoomSettings::default());
        for bytes in [65, 64, 64] {
            updates.add_cues(vec![(PlayerId(1), vec![0; bytes]); 20]);
        }
        let is_whole =
            |cue: &Extra| matches!(cue, Extra::Cue(PlayerId(1), data) if data.len() == 64);
        assert_eq!(Vec::from_iter(updates.cues.iter().map(is_whole)), [true; 32]);
    }

    #[test]
    fn a_client_that_is_behind_the_history_gets_a_whole_snapshot() {
        let mut pair = Pair::new(SyncMode::Lockstep);
        pair.run(600);
        let world = pair.host.ticker.world();
        let setup = pair.host.ticker.info().number;
        let history = &mut pair.host.replicator.updates.history;
        let is_whole = [600, 601].map(|behind| {
            let want = Want::After { setup, tick: world.tick - behind, older: 0 };
            matches!(
                history.payload(Order { want, follows_keys: true }, setup, world).unwrap().news,
                News::Snapshot(_)
            )
        });
        assert_eq!((is_whole, history.snapshots_kept()), ([false, true], 1 + 48));
    }

    #[test]
    fn snapshots_that_everyone_is_past_are_freed() {
        let kept = Pair::new(SyncMode::State).host.replicator.updates.history.snapshots_kept();
        assert!((3..=5).contains(&kept), "{kept}");
    }
}

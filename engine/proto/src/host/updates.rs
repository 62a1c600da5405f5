//! Keeping clients up to date: snapshots or frames, on whichever lane gets through.

use std::collections::VecDeque;

use serde_bytes::ByteBuf;

use super::client::{Link, Path};
use super::{Host, Output};
use crate::clock::{STEP_S, Seconds};
use crate::codec::{self, Baselines, CodecError, Tree};
use crate::wire::packet::{self, Extra, MOST_FRAMES, News, ToClient, Update, Want};
use crate::wire::{Lane, fragments, udp_patience_s};
use crate::world::{FrameDelta, Inputs, World};
use crate::{ClientId, Frame, PlayerId, SyncMode, Tick, limits};

const KEPT_SNAPSHOTS: usize = 48;
const KEPT_FRAMES: usize = 600;
const MOST_CUES: usize = 32;
const MOST_CUE_BYTES: usize = 64;
/// Updates go on at this pace while no ticks run, so that clients know the server is there.
const KEEP_ALIVE_S: Seconds = 0.1;
/// A large whole snapshot, or anything to a client that has stopped reading, waits this long.
const PATIENT_S: Seconds = 0.25;
/// More fragments than this would seldom all arrive, so ZeroMQ carries the update.
const MOST_DATAGRAMS: usize = 8;
const ZEROMQ_PACKET_BYTES: usize = 48 * 1024;
/// A stopped reader would otherwise collect minutes of updates in the kernel's buffers.
const MOST_UNSEEN: (usize, usize) = (40, 256 * 1024);
const UPDATES_PER_PING_REPORT: u64 = 15;

/// The recent past, from which each client's update is made.
#[derive(Default)]
pub(super) struct History {
    snapshots: VecDeque<(Tick, Tree)>,
    /// Encoded deltas, ending at the world's tick.
    frames: VecDeque<Vec<u8>>,
    cues: Vec<(PlayerId, Vec<u8>)>,
    next_send: Seconds,
    last_send: Seconds,
    sends: u64,
    failed: bool,
}

/// An update's tick and content, and in lockstep a checksum.
type Made = (Tick, News, Option<[u8; 4]>);

impl History {
    pub(super) fn clear(&mut self) {
        self.snapshots.clear();
        self.frames.clear();
    }

    pub(super) fn add_frame(&mut self, sync: SyncMode, before: &Inputs, frame: &Frame) {
        if sync != SyncMode::State {
            self.frames.push_back(packet::encode(&FrameDelta::between(before, frame)));
            self.frames.drain(..self.frames.len().saturating_sub(KEPT_FRAMES));
        }
    }

    pub(super) fn add_cues(&mut self, cues: Vec<(PlayerId, Vec<u8>)>) {
        let room = MOST_CUES - self.cues.len();
        self.cues
            .extend(cues.into_iter().filter(|(_, data)| data.len() <= MOST_CUE_BYTES).take(room));
    }

    fn is_due(&self, time: Seconds) -> bool {
        time >= self.next_send - STEP_S / 2.0
    }

    /// Frees snapshots while they are still in the cache, where the next one reuses their memory.
    fn forget_before(&mut self, tick: Tick) {
        self.snapshots.retain(|(at, _)| *at >= tick);
    }

    fn snapshot(&self, tick: Tick) -> Option<&Tree> {
        self.snapshots.iter().rfind(|(at, _)| *at == tick).map(|(_, tree)| tree)
    }

    fn make(
        &mut self,
        want: Want,
        sync: SyncMode,
        scene: u32,
        world: &World,
    ) -> Result<Made, CodecError> {
        if want == Want::Nothing {
            return Ok((world.tick, News::Nothing, None));
        }
        if self.snapshot(world.tick).is_none() {
            self.snapshots.drain(..self.snapshots.len().saturating_sub(KEPT_SNAPSHOTS));
            self.snapshots.push_back((world.tick, world.to_tree()?));
        }
        let (_, newest) = &self.snapshots[self.snapshots.len() - 1];
        let whole = |tick, tree| {
            Ok((tick, News::Snapshot(codec::encode(tree, Baselines::default())?.into()), None))
        };
        let (tick, older) = match want {
            Want::After { scene: theirs, tick, older } if theirs == scene && tick <= world.tick => {
                (tick, older)
            }
            Want::Snapshot(Some(tick)) if let Some(tree) = self.snapshot(tick) => {
                return whole(tick, tree);
            }
            _ => return whole(world.tick, newest),
        };
        let behind = world.tick - tick;
        if sync != SyncMode::State && behind <= self.frames.len() as u64 {
            let mut bytes = Vec::new();
            let missing =
                self.frames.range(self.frames.len() - behind as usize..).take(MOST_FRAMES);
            let fitting = missing.take_while(|frame| {
                let fits = bytes.len() < MOST_DATAGRAMS * limits::DATAGRAM_BYTES / 2;
                bytes.extend(frame.iter().filter(|_| fits));
                fits
            });
            let count = fitting.count() as u64;
            let checksum = (count == behind).then(|| packet::short_checksum(newest));
            return Ok((tick + count, News::Frames(count as u8, bytes.into()), checksum));
        }
        let (SyncMode::State, Some(recent), Ok(gap)) =
            (sync, self.snapshot(tick), u16::try_from(behind))
        else {
            return whole(world.tick, newest);
        };
        let older_tree =
            tick.checked_sub(older.into()).filter(|_| older > 0).and_then(|at| self.snapshot(at));
        let gaps = (gap, if older_tree.is_some() { older } else { 0 });
        let delta =
            codec::encode(newest, Baselines { recent: Some(recent), older: older_tree, gaps })?;
        Ok((world.tick, News::Delta(gaps.0, gaps.1, delta.into()), None))
    }
}

impl Host {
    fn send_interval_s(&self) -> Seconds {
        1.0 / f64::from(self.settings.send_rate)
    }

    /// Whether anything would be sent after a tick at `time`.
    pub(super) fn is_awaited(&self, time: Seconds) -> bool {
        self.history.is_due(time)
            || self.clients.values().any(|client| match &client.link {
                Link::Native(native) => native.stream.backlog(|_| true) > 0,
                Link::Plain(_) => true,
                Link::Absent | Link::Computer(_) => false,
            })
    }

    pub(super) fn send_updates(&mut self, ticked: bool) {
        let (now, interval_s) = (self.now, self.send_interval_s());
        let history = &mut self.history;
        let due = match ticked {
            true => history.is_due(now),
            false => now >= history.last_send + KEEP_ALIVE_S.max(interval_s + STEP_S),
        };
        // With `step_on_input`, players need every tick in order to answer it.
        if !(due || ticked && self.settings.step_on_input) {
            return;
        }
        let mut common = Vec::new();
        if due {
            history.next_send = (history.next_send + interval_s)
                .clamp(now + interval_s / 2.0, now + 1.5 * interval_s);
            (history.last_send, history.sends) = (now, history.sends + 1);
            common.extend(self.next_ping_report());
        }
        let cues = std::mem::take(&mut self.history.cues).into_iter();
        let cues = cues.filter(|_| self.settings.sync == SyncMode::State);
        let cues =
            Vec::from_iter(cues.map(|(player, data)| Extra::Cue(player, ByteBuf::from(data))));

        if self.settings.sync == SyncMode::State {
            self.history.forget_before(self.oldest_baseline());
        }
        let mut made: Vec<(Want, Made)> = Vec::new();
        for (&id, client) in &mut self.clients {
            let wanted = client.is_native() && (due || client.is_playing());
            let Link::Native(native) = &mut client.link else { continue };
            let path = &mut native.path;
            let resting = client.record.chat_only && now < path.sent_at + PATIENT_S;
            if !wanted || path.last_input.is_none() || resting {
                continue;
            }
            // Clients that have acknowledged the same ticks share one encoding.
            let at = made.iter().position(|(want, _)| *want == path.want).unwrap_or_else(|| {
                let (scene, world) = (self.scene.info.number, &self.scene.world);
                let result = self.history.make(path.want, self.settings.sync, scene, world);
                if let Err(error) = &result
                    && !std::mem::replace(&mut self.history.failed, true)
                {
                    tracing::error!("the game's state cannot be sent: {error}");
                }
                made.push((path.want, result.unwrap_or((world.tick, News::Nothing, None))));
                made.len() - 1
            });
            let (tick, news, checksum) = made[at].1.clone();
            let is_large =
                matches!(&news, News::Snapshot(bytes) if bytes.len() > limits::DATAGRAM_BYTES);
            if is_large && now < path.sent_at + PATIENT_S {
                continue;
            }
            let mut extras = common.clone();
            extras.extend(checksum.map(Extra::Checksum));
            extras.extend(cues.iter().filter(|_| path.want != Want::Nothing).cloned());
            extras.extend(
                (path.timeline != self.timeline.revision)
                    .then(|| Extra::Timeline(self.timeline.clone())),
            );
            extras.extend(path.pongs.drain(..).map(|(id, at)| Extra::Pong {
                id,
                received_us: (at * 1e6) as u64,
                held_us: ((now - at) * 1e6) as u32,
            }));
            path.sequence = path.sequence.wrapping_add(1);
            let update = Update {
                sequence: path.sequence,
                scene: self.scene.info.number,
                tick,
                extras,
                news,
            };
            path.send(
                id,
                packet::encode(&ToClient::Update(update)),
                now,
                interval_s,
                &mut self.outputs,
            );
        }
    }

    /// The oldest tick that any client's next delta may be coded against.
    fn oldest_baseline(&self) -> Tick {
        let needed = self.clients.values().filter_map(|client| match &client.link {
            Link::Native(native) if client.is_native() && !client.record.chat_only => {
                Some(match native.path.want {
                    Want::After { scene, tick, older } if scene == self.scene.info.number => {
                        tick.saturating_sub(older.into())
                    }
                    // It may yet acknowledge any snapshot that is on its way.
                    _ => 0,
                })
            }
            _ => None,
        });
        needed.min().unwrap_or(0)
    }

    /// Now and then, one client's round trip, so that a scoreboard costs almost nothing.
    fn next_ping_report(&mut self) -> Option<Extra> {
        let turn = self.history.sends / UPDATES_PER_PING_REPORT;
        if !self.history.sends.is_multiple_of(UPDATES_PER_PING_REPORT) {
            return None;
        }
        let pings = self.clients.iter().filter_map(|(&id, client)| match &client.link {
            Link::Native(native) => Some((id, native.path.last_ping?.round_trip_ms)),
            _ => None,
        });
        self.published.pings_ms = pings.collect();
        let pings = &self.published.pings_ms;
        let (&id, &ping_ms) = pings.iter().nth(turn as usize % pings.len().max(1))?;
        Some(Extra::PingOf(id, ping_ms))
    }

    /// Sends a packet that may be lost.
    pub(super) fn send_unreliably(&mut self, id: ClientId, bytes: Vec<u8>) {
        let interval_s = self.send_interval_s();
        if let Some(client) = self.clients.get_mut(&id).filter(|client| client.is_native())
            && let Link::Native(native) = &mut client.link
        {
            let lane =
                if native.path.udp_works(self.now, interval_s) { Lane::Udp } else { Lane::ZeroMq };
            if lane == Lane::Udp || native.path.unseen < MOST_UNSEEN {
                self.outputs.push_back(Output::Packet { client: id, lane, bytes });
            }
        }
    }
}

impl Path {
    fn udp_arrives(&self, now: Seconds, interval_s: Seconds) -> bool {
        self.udp_heard_at.is_some_and(|at| now - at < udp_patience_s(interval_s))
    }

    fn udp_works(&self, now: Seconds, interval_s: Seconds) -> bool {
        self.udp_arrives(now, interval_s) && self.hears_udp
    }

    /// Sends on UDP while the client's datagrams arrive, and on ZeroMQ until it says that ours do.
    fn send(
        &mut self,
        client: ClientId,
        bytes: Vec<u8>,
        now: Seconds,
        interval_s: Seconds,
        outputs: &mut VecDeque<Output>,
    ) {
        let fits = bytes.len() <= MOST_DATAGRAMS * limits::DATAGRAM_BYTES;
        let reading = self.unseen.0 < MOST_UNSEEN.0 && self.unseen.1 < MOST_UNSEEN.1;
        let on_udp = fits && self.udp_arrives(now, interval_s);
        let on_zeromq = !(fits && self.udp_works(now, interval_s))
            && (reading || now > self.sent_at + PATIENT_S);
        let lanes = [
            (on_udp, Lane::Udp, limits::DATAGRAM_BYTES),
            (on_zeromq, Lane::ZeroMq, ZEROMQ_PACKET_BYTES),
        ];
        for (_, lane, most_bytes) in lanes.into_iter().filter(|(used, ..)| *used) {
            let packets = fragments::split(&bytes, most_bytes, &mut self.fragment_id);
            outputs.extend(packets.into_iter().map(|bytes| Output::Packet { client, lane, bytes }));
            self.sent_at = now;
        }
        if on_zeromq {
            self.unseen = (self.unseen.0 + 1, self.unseen.1 + bytes.len());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::Pair;

    #[test]
    fn an_update_has_32_cues_of_64_bytes() {
        let mut history = History::default();
        for bytes in [65, 64, 64] {
            history.add_cues(vec![(PlayerId(1), vec![0; bytes]); 20]);
        }
        assert_eq!(history.cues, vec![(PlayerId(1), vec![0; 64]); 32]);
    }

    #[test]
    fn a_client_that_is_behind_the_history_gets_a_whole_snapshot() {
        let mut pair = Pair::new(SyncMode::Lockstep);
        pair.run(600);
        let Host { history, scene, .. } = &mut pair.host;
        let is_whole = [600, 601].map(|behind| {
            let (tick, number) = (scene.world.tick - behind, scene.info.number);
            let want = Want::After { scene: number, tick, older: 0 };
            let (_, news, _) =
                history.make(want, SyncMode::Lockstep, number, &scene.world).unwrap();
            matches!(news, News::Snapshot(_))
        });
        assert_eq!((is_whole, history.snapshots.len()), ([false, true], 1 + 48));
    }

    #[test]
    fn snapshots_that_everyone_is_past_are_freed() {
        let kept = Pair::new(SyncMode::State).host.history.snapshots.len();
        assert!((3..=5).contains(&kept), "{kept}");
    }
}

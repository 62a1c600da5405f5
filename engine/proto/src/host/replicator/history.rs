//! The recent past, from which each client's update is made.

use std::collections::VecDeque;

use ledgehop_sim::codec::{self, Baselines, CodecError, Tree};
use ledgehop_sim::frame_delta::FrameDelta;
use ledgehop_sim::world::World;
use ledgehop_sim::{Tick, limits};

use super::lanes::MOST_DATAGRAMS;
use crate::SyncMode;
use crate::wire::packet::{self, MOST_FRAMES, News, Want};

const KEPT_SNAPSHOTS: usize = 48;
const KEPT_FRAMES: usize = 600;

/// All that a client's payload depends on.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Order {
    pub(super) want: Want,
    pub(super) follows_keys: bool,
}

/// The part of an update that clients who want the same can share.
#[derive(Clone)]
pub(super) struct Payload {
    pub(super) tick: Tick,
    pub(super) news: News,
    /// Of the world at `tick`, for a client that steps it itself.
    pub(super) checksum: Option<[u8; 4]>,
}

impl Payload {
    pub(super) fn new(tick: Tick, news: News) -> Self {
        Self { tick, news, checksum: None }
    }

    fn whole(tick: Tick, tree: &Tree) -> Result<Self, CodecError> {
        Ok(Self::new(tick, News::Snapshot(codec::encode(tree, Baselines::default())?.into())))
    }
}

pub(super) struct History {
    sync: SyncMode,
    snapshots: VecDeque<(Tick, Tree)>,
    /// Encoded deltas, ending at the world's tick.
    frames: VecDeque<Vec<u8>>,
}

impl History {
    pub(super) fn new(sync: SyncMode) -> Self {
        Self { sync, snapshots: VecDeque::new(), frames: VecDeque::new() }
    }

    pub(super) fn clear(&mut self) {
        self.snapshots.clear();
        self.frames.clear();
    }

    pub(super) fn add_frame(&mut self, delta: &FrameDelta) {
        if self.sync != SyncMode::State {
            self.frames.push_back(packet::encode(delta));
            self.frames.drain(..self.frames.len().saturating_sub(KEPT_FRAMES));
        }
    }

    /// Frees snapshots while they are still in the cache, where the next one reuses their memory.
    pub(super) fn forget_before(&mut self, tick: Tick) {
        self.snapshots.retain(|(at, _)| *at >= tick);
    }

    #[cfg(test)]
    pub(super) fn snapshots_kept(&self) -> usize {
        self.snapshots.len()
    }

    fn snapshot(&self, tick: Tick) -> Option<&Tree> {
        self.snapshots.iter().rfind(|(at, _)| *at == tick).map(|(_, tree)| tree)
    }

    /// What a client is sent, when the setup numbered `setup` is at `world`.
    pub(super) fn payload(
        &mut self,
        Order { want, follows_keys }: Order,
        setup: u32,
        world: &World,
    ) -> Result<Payload, CodecError> {
        if want == Want::Nothing {
            return Ok(Payload::new(world.tick, News::Nothing));
        }
        if self.snapshot(world.tick).is_none() {
            self.snapshots.drain(..self.snapshots.len().saturating_sub(KEPT_SNAPSHOTS));
            let tree = world.to_tree_after(self.snapshots.back().map(|(_, before)| before))?;
            self.snapshots.push_back((world.tick, tree));
        }
        let (_, newest) = &self.snapshots[self.snapshots.len() - 1];
        let following = match want {
            Want::After { setup: theirs, tick, older } if theirs == setup && tick <= world.tick => {
                match self.sync {
                    SyncMode::State => self.delta(tick, older, world.tick, newest, follows_keys)?,
                    _ => self.frames_after(tick, world.tick, newest),
                }
            }
            Want::Snapshot(Some(tick)) if let Some(tree) = self.snapshot(tick) => {
                Some(Payload::whole(tick, tree)?)
            }
            _ => None,
        };
        following.map_or_else(|| Payload::whole(world.tick, newest), Ok)
    }

    fn frames_after(&self, tick: Tick, current: Tick, newest: &Tree) -> Option<Payload> {
        let behind = usize::try_from(current - tick).ok()?;
        let first = self.frames.len().checked_sub(behind)?;
        let mut bytes = Vec::new();
        let mut count = 0;
        for frame in self.frames.range(first..).take(MOST_FRAMES) {
            if bytes.len() >= MOST_DATAGRAMS * limits::DATAGRAM_BYTES / 2 {
                break;
            }
            bytes.extend_from_slice(frame);
            count += 1;
        }
        Some(Payload {
            tick: tick + count as u64,
            news: News::Frames(count as u8, bytes.into()),
            checksum: (count == behind).then(|| packet::short_checksum(newest)),
        })
    }

    fn delta(
        &self,
        tick: Tick,
        older: u16,
        current: Tick,
        newest: &Tree,
        follows_keys: bool,
    ) -> Result<Option<Payload>, CodecError> {
        let Some(recent) = self.snapshot(tick) else { return Ok(None) };
        let Ok(gap) = u16::try_from(current - tick) else { return Ok(None) };
        let older_tick = tick.checked_sub(older.into()).filter(|_| older > 0);
        let older_tree = older_tick.and_then(|at| self.snapshot(at));
        let gaps = (gap, if older_tree.is_some() { older } else { 0 });
        let from = Baselines { recent: Some(recent), older: older_tree, gaps, follows_keys };
        let delta = codec::encode(newest, from)?;
        Ok(Some(Payload::new(current, News::Delta(gaps.0, gaps.1, delta.into()))))
    }
}

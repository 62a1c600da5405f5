//! The recent past, from which each client's update is made.

use std::cell::OnceCell;
use std::collections::VecDeque;

use ledgehop_sim::codec::{self, Baselines, CodecError, Step, Tree};
use ledgehop_sim::frame::Inputs;
use ledgehop_sim::frame_delta::FrameDelta;
use ledgehop_sim::world::World;
use ledgehop_sim::{Frame, Tick, limits};

use super::lanes::MOST_DATAGRAMS;
use crate::SyncMode;
use crate::host::ticker::is_from_client;
use crate::wire::packet::{self, MOST_FRAMES, News, Want};

const KEPT_SNAPSHOTS: usize = 48;
const KEPT_FRAMES: usize = 600;
/// A delta seldom takes less than this for each player, so shorter steps are sent without trying one.
const LEAST_DELTA_BYTES: usize = 5;

type Coded<T> = Result<T, CodecError>;

/// All that a client's payload depends on.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Order {
    pub(super) want: Want,
    pub(super) follows_keys: bool,
    pub(super) takes_steps: bool,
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

    fn whole(tick: Tick, tree: &Tree) -> Coded<Self> {
        Ok(Self::new(tick, News::Snapshot(codec::encode(tree, Baselines::default())?.into())))
    }
}

/// A world that was sent. What is made from it waits until a client needs it.
struct Past {
    world: World,
    tree: OnceCell<Tree>,
    checksum: OnceCell<[u8; 4]>,
}

fn get_or_make<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Coded<T>) -> Coded<&T> {
    match cell.get() {
        Some(known) => Ok(known),
        None => make().map(|made| cell.get_or_init(|| made)),
    }
}

pub(super) struct History {
    sync: SyncMode,
    snapshots: VecDeque<Past>,
    /// Encoded deltas, ending at the world's tick.
    frames: VecDeque<Vec<u8>>,
    /// The same as steps, since the last frame that cannot be sent as one.
    steps: VecDeque<Step>,
}

impl History {
    pub(super) fn new(sync: SyncMode) -> Self {
        Self { sync, snapshots: VecDeque::new(), frames: VecDeque::new(), steps: VecDeque::new() }
    }

    pub(super) fn clear(&mut self) {
        *self = Self::new(self.sync);
    }

    /// Takes a frame that has been stepped, after one with the inputs `before`.
    pub(super) fn add_frame(&mut self, before: &Inputs, frame: &Frame) {
        if self.sync != SyncMode::State {
            self.frames.push_back(packet::encode(&FrameDelta::between(before, frame)));
            self.frames.drain(..self.frames.len().saturating_sub(KEPT_FRAMES));
        }
        // In `state`, what a client tells the rules is shown to no other.
        let is_private = self.sync == SyncMode::State && frame.events.iter().any(is_from_client);
        match Step::between(before, frame).filter(|_| !is_private) {
            Some(step) => self.steps.push_back(step),
            None => self.steps.clear(),
        }
        self.steps.drain(..self.steps.len().saturating_sub(codec::MOST_STEPS));
    }

    /// Frees snapshots while they are still in the cache, where the next one reuses their memory.
    pub(super) fn forget_before(&mut self, tick: Tick) {
        self.snapshots.retain(|past| past.world.tick >= tick);
    }

    #[cfg(test)]
    pub(super) fn snapshots_kept(&self) -> usize {
        self.snapshots.len()
    }

    fn past(&self, tick: Tick) -> Option<&Past> {
        self.snapshots.iter().rfind(|past| past.world.tick == tick)
    }

    fn tree<'a>(&self, past: &'a Past) -> Coded<&'a Tree> {
        let latest = self.snapshots.iter().rev().find_map(|other| other.tree.get());
        get_or_make(&past.tree, || past.world.to_tree_after(latest))
    }

    /// What a client is sent, when the setup numbered `setup` is at `world`.
    pub(super) fn payload(&mut self, order: Order, setup: u32, world: &World) -> Coded<Payload> {
        if order.want == Want::Nothing {
            return Ok(Payload::new(world.tick, News::Nothing));
        }
        if self.past(world.tick).is_none() {
            self.snapshots.drain(..self.snapshots.len().saturating_sub(KEPT_SNAPSHOTS));
            let past =
                Past { world: world.clone(), tree: OnceCell::new(), checksum: OnceCell::new() };
            self.snapshots.push_back(past);
        }
        let newest = &self.snapshots[self.snapshots.len() - 1];
        let following = match order.want {
            Want::After { setup: theirs, tick, older } if theirs == setup && tick <= world.tick => {
                self.after(tick, older, order, newest)?
            }
            Want::Snapshot(Some(tick)) if let Some(past) = self.past(tick) => {
                Some(Payload::whole(tick, self.tree(past)?)?)
            }
            _ => None,
        };
        following.map_or_else(|| Payload::whole(world.tick, self.tree(newest)?), Ok)
    }

    /// The cheapest way from `tick` to `newest`, if there is one.
    fn after(&self, tick: Tick, older: u16, order: Order, newest: &Past) -> Coded<Option<Payload>> {
        let current = newest.world.tick;
        let steps = order.takes_steps.then(|| self.last_steps(current - tick)).flatten();
        let steps_bytes = steps.as_ref().map_or(usize::MAX, Vec::len);
        if self.sync == SyncMode::State
            && steps_bytes > LEAST_DELTA_BYTES * (2 + newest.world.inputs.len())
            && let Some(delta) = self.delta(tick, older, newest, order.follows_keys)?
            && matches!(&delta, News::Delta(.., bytes) if bytes.len() < steps_bytes)
        {
            return Ok(Some(Payload::new(current, delta)));
        }
        if let Some(steps) = steps {
            let make = || packet::checksum_for_steps(&newest.world, self.sync);
            let checksum = *get_or_make(&newest.checksum, make)?;
            return Ok(Some(Payload::new(current, News::Steps(steps.into(), checksum))));
        }
        match self.sync {
            SyncMode::State => Ok(None),
            _ => Ok(self.frames_after(tick, current, self.tree(newest)?)),
        }
    }

    fn last_steps(&self, count: Tick) -> Option<Vec<u8>> {
        let first = self.steps.len().checked_sub(count.try_into().ok()?)?;
        let bytes = codec::encode_steps(&Vec::from_iter(self.steps.range(first..)));
        (bytes.len() <= limits::DATAGRAM_BYTES).then_some(bytes)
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
        newest: &Past,
        follows_keys: bool,
    ) -> Coded<Option<News>> {
        let Some(recent) = self.past(tick) else { return Ok(None) };
        let Ok(gap) = u16::try_from(newest.world.tick - tick) else { return Ok(None) };
        let older_tick = tick.checked_sub(older.into()).filter(|_| older > 0);
        let older_tree =
            older_tick.and_then(|at| self.past(at)).map(|it| self.tree(it)).transpose()?;
        let gaps = (gap, if older_tree.is_some() { older } else { 0 });
        let from =
            Baselines { recent: Some(self.tree(recent)?), older: older_tree, gaps, follows_keys };
        Ok(Some(News::Delta(gaps.0, gaps.1, codec::encode(self.tree(newest)?, from)?.into())))
    }
}

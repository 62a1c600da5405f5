//! The recent past, from which each client's update is made.

use std::cell::OnceCell;
use std::collections::VecDeque;

use ledgehop_sim::codec::{self, Baselines, CodecError, Step, Tree};
use ledgehop_sim::frame::Inputs;
use ledgehop_sim::runner::is_from_client;
use ledgehop_sim::world::World;
use ledgehop_sim::{Frame, Tick, limits};

use crate::SyncMode;
use crate::wire::packet::{StateUpdate, StepsUpdate, ToClient, UpdateHeader, WantedUpdate};

const KEPT_WORLDS: usize = 48;
/// A delta seldom takes less than this for each player, so shorter steps are sent without trying one.
const LEAST_DELTA_BYTES: usize = 5;

type Coded<T> = Result<T, CodecError>;

/// All that a client's payload depends on.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PayloadKey {
    pub(super) want: WantedUpdate,
    pub(super) can_step: bool,
}

/// The part of an update that clients who want the same can share.
#[derive(Clone)]
pub(super) enum Payload {
    State(StateUpdate),
    Steps(StepsUpdate),
    Nothing,
}

impl Payload {
    pub(super) fn with(self, header: UpdateHeader) -> ToClient {
        match self {
            Self::State(state) => ToClient::State(header, state),
            Self::Steps(steps) => ToClient::Steps(header, steps),
            Self::Nothing => ToClient::KeepAlive(header),
        }
    }
}

/// A world that an update led to. Its tree and checksum are made only when a client needs them.
struct SentWorld {
    world: World,
    tree: OnceCell<Tree>,
    checksum: OnceCell<u32>,
}

fn get_or_make<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Coded<T>) -> Coded<&T> {
    match cell.get() {
        Some(known) => Ok(known),
        None => make().map(|made| cell.get_or_init(|| made)),
    }
}

#[derive(Default)]
pub(super) struct History {
    sync: SyncMode,
    worlds: VecDeque<SentWorld>,
    /// The frames up to the newest tick, since the last one that cannot be sent as a step.
    steps: VecDeque<Step>,
}

impl History {
    pub(super) fn new(sync: SyncMode) -> Self {
        Self { sync, ..Self::default() }
    }

    pub(super) fn clear(&mut self) {
        *self = Self::new(self.sync);
    }

    /// Takes a frame that has been stepped, after one with the inputs `before`.
    pub(super) fn add_frame(&mut self, before: &Inputs, frame: &Frame) {
        // In the `state` sync mode, what a client tells the rules is shown to no other client.
        let is_private = self.sync == SyncMode::State && frame.events.iter().any(is_from_client);
        match Step::between(before, frame).filter(|_| !is_private) {
            Some(step) => self.steps.push_back(step),
            None => self.steps.clear(),
        }
        self.steps.drain(..self.steps.len().saturating_sub(codec::MOST_STEPS));
    }

    /// Frees worlds while they are still in the processor's cache, where the next reuses their memory.
    pub(super) fn forget_before(&mut self, tick: Tick) {
        self.worlds.retain(|sent| sent.world.tick >= tick);
    }

    #[cfg(test)]
    pub(super) fn worlds_kept(&self) -> usize {
        self.worlds.len()
    }

    fn find(&self, tick: Tick) -> Option<&SentWorld> {
        self.worlds.iter().rfind(|sent| sent.world.tick == tick)
    }

    fn tree<'a>(&self, sent: &'a SentWorld) -> Coded<&'a Tree> {
        let latest = self.worlds.iter().rev().find_map(|other| other.tree.get());
        get_or_make(&sent.tree, || sent.world.to_tree_after(latest))
    }

    fn keep(&mut self, world: &World) {
        if self.find(world.tick).is_none() {
            self.worlds.drain(..self.worlds.len().saturating_sub(KEPT_WORLDS));
            let (tree, checksum) = Default::default();
            self.worlds.push_back(SentWorld { world: world.clone(), tree, checksum });
        }
    }

    /// The checksum of the newest world, which its update then reuses.
    pub(super) fn checksum(&mut self, world: &World) -> Option<u32> {
        self.keep(world);
        let sent = self.find(world.tick)?;
        get_or_make(&sent.checksum, || world.checksum()).ok().copied()
    }

    /// What a client is sent, when the setup numbered `setup` is at `world`.
    pub(super) fn payload(&mut self, key: PayloadKey, setup: u32, world: &World) -> Coded<Payload> {
        if key.want == WantedUpdate::Nothing {
            return Ok(Payload::Nothing);
        }
        self.keep(world);
        let newest = &self.worlds[self.worlds.len() - 1];
        match key.want {
            WantedUpdate::After { setup: theirs, tick, older }
                if theirs == setup && tick <= world.tick =>
            {
                let steps = key.can_step.then(|| self.last_steps(world.tick - tick)).flatten();
                self.cheapest(steps, newest, || self.state(setup, newest, Some((tick, older))))
            }
            WantedUpdate::Snapshot(Some(tick)) if let Some(asked_for) = self.find(tick) => {
                self.state(setup, asked_for, None).map(Payload::State)
            }
            _ => self.state(setup, newest, None).map(Payload::State),
        }
    }

    /// Steps if there are any, unless the sync mode is `state` and the state takes fewer bytes.
    fn cheapest(
        &self,
        steps: Option<Vec<u8>>,
        newest: &SentWorld,
        state: impl Fn() -> Coded<StateUpdate>,
    ) -> Coded<Payload> {
        let Some(steps) = steps else { return state().map(Payload::State) };
        let least_delta_bytes = LEAST_DELTA_BYTES * (2 + newest.world.inputs.len());
        if self.sync == SyncMode::State && steps.len() > least_delta_bytes {
            let state = state()?;
            if state.bytes.len() < steps.len() {
                return Ok(Payload::State(state));
            }
        }
        let checksum = *get_or_make(&newest.checksum, || newest.world.checksum())?;
        Ok(Payload::Steps(StepsUpdate::new(newest.world.tick, checksum, steps)))
    }

    fn last_steps(&self, count: Tick) -> Option<Vec<u8>> {
        let first = self.steps.len().checked_sub(count.try_into().ok()?)?;
        let bytes = codec::encode_steps(&Vec::from_iter(self.steps.range(first..)));
        (bytes.len() <= limits::DATAGRAM_BYTES).then_some(bytes)
    }

    /// `sent` as a delta, if the `acknowledged` tick is still kept, and otherwise whole.
    /// `acknowledged` also says how many ticks before that tick the client has another state.
    fn state(
        &self,
        setup: u32,
        sent: &SentWorld,
        acknowledged: Option<(Tick, u16)>,
    ) -> Coded<StateUpdate> {
        let tick = sent.world.tick;
        let mut from = Baselines::default();
        if let Some((base, older_gap)) = acknowledged
            && let Some(recent) = self.find(base)
            && let Ok(gap) = u16::try_from(tick - base)
        {
            let older_tick = base.checked_sub(older_gap.into()).filter(|_| older_gap > 0);
            let older = older_tick.and_then(|tick| self.find(tick));
            from = Baselines {
                recent: Some(self.tree(recent)?),
                older: older.map(|older| self.tree(older)).transpose()?,
                gaps: (gap, if older.is_some() { older_gap } else { 0 }),
                follows_keys: true,
            };
        }
        let bytes = codec::encode(self.tree(sent)?, from)?.into();
        Ok(StateUpdate { setup, tick, gaps: from.recent.map(|_| from.gaps), bytes })
    }
}

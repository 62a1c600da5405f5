//! The worlds that the server has confirmed, from its snapshots or by stepping its frames.

use std::collections::VecDeque;
use std::sync::Arc;

use super::cues::Cue;
use super::decoded::{SharedDecoding, Snapshot};
use super::desync::Desync;
use super::stepped::Stepped;
use crate::SyncMode;
use crate::wire::packet::{StateUpdate, StepsUpdate, WantedUpdate};
use ledgehop_sim::Tick;
use ledgehop_sim::codec::{self, Baselines, CodecError, Tree};
use ledgehop_sim::moment::Moment;
use ledgehop_sim::rules::Loaded;
use ledgehop_sim::world::World;

/// Enough of the past to replay a deciding moment.
const KEPT_TICKS: Tick = 360;
const KEPT_TREES: usize = 64;
/// Bounds what a server can make a client keep by sending the largest states allowed.
const KEPT_VALUES: usize = 4_000_000;
const MOST_CUES: usize = 1024;

/// A world that the server may code a delta against.
enum Baseline {
    Tree(Arc<Tree>),
    /// Its tree is made only if a delta comes.
    World(Arc<World>),
}

#[derive(Default)]
pub(super) struct Confirmed {
    pub(super) setup: u32,
    sync: SyncMode,
    /// `None` for a client that decodes and nothing more.
    pub(super) game: Option<Arc<dyn Loaded>>,
    decoded: SharedDecoding,
    pub(super) newest: Option<Tick>,
    baselines: VecDeque<(Tick, Baseline)>,
    pub(super) moments: Vec<Moment>,
    values: usize,
    /// Set while the server is asked for its world at a tick whose checksum was wrong.
    repair: Option<Desync>,
    /// Set when the server used a baseline that we lack.
    lost: bool,
    /// Set when steps have led to another state than the server's. Deltas take over for this setup.
    pub(super) differs: bool,
    pub(super) cues: Vec<Cue>,
    pub(super) cued_until: Tick,
    /// A client that draws nothing keeps only the newest moment.
    is_drawn: bool,
    /// Set whenever the newest world changes.
    pub(super) changed: bool,
    /// Whether the server has said that the world is not changing, and so sends it less often.
    pub(super) is_at_rest: bool,
}

impl Confirmed {
    pub(super) fn new(
        setup: u32,
        sync: SyncMode,
        game: Option<Arc<dyn Loaded>>,
        decoded: SharedDecoding,
        is_drawn: bool,
    ) -> Self {
        Self { setup, sync, game, decoded, is_drawn, ..Self::default() }
    }

    pub(super) fn can_step(&self) -> bool {
        self.game.is_some() && !self.differs
    }

    pub(super) fn want(&self) -> WantedUpdate {
        match (self.newest, &self.repair) {
            (_, Some(desync)) => WantedUpdate::Snapshot(Some(desync.tick)),
            (Some(tick), None) if !self.lost => {
                let previous = self.baselines.iter().rev().nth(1);
                let older = previous.and_then(|(older, _)| (tick - older).try_into().ok());
                WantedUpdate::After { setup: self.setup, tick, older: older.unwrap_or(0) }
            }
            _ => WantedUpdate::Snapshot(None),
        }
    }

    /// Takes a state. Returns the desync that it has repaired, if any.
    pub(super) fn take_state(
        &mut self,
        update: &StateUpdate,
    ) -> Result<Option<Desync>, CodecError> {
        let StateUpdate { tick, gaps, ref bytes, .. } = *update;
        let is_new = self.newest < Some(tick);
        match gaps {
            Some(gaps) if is_new && self.repair.is_none() => {
                self.take_delta(tick, gaps, bytes).map(|()| None)
            }
            None if is_new || self.lost || self.repair.is_some() => self.take_whole(tick, bytes),
            _ => Ok(None),
        }
    }

    fn take_whole(&mut self, tick: Tick, bytes: &[u8]) -> Result<Option<Desync>, CodecError> {
        let snapshot = self.decode(tick, bytes, Baselines::default())?;
        let mut desync = self.repair.take();
        if let Some(desync) = desync.as_mut().filter(|desync| desync.tick == tick) {
            desync.theirs = Some((*snapshot.0).clone());
        }
        self.moments.retain(|moment| moment.world.tick < tick);
        self.baselines.retain(|(kept, _)| *kept < tick);
        self.lost = false;
        self.add_snapshot(tick, snapshot)?;
        Ok(desync)
    }

    fn take_delta(&mut self, tick: Tick, gaps: (u16, u16), bytes: &[u8]) -> Result<(), CodecError> {
        let base = tick.saturating_sub(gaps.0.into());
        let oldest = base.saturating_sub(gaps.1.into());
        let (Some(recent), Some(older)) = (self.tree_at(base)?, self.tree_at(oldest)?) else {
            self.lost = true;
            return Ok(());
        };
        let older = (gaps.1 > 0).then_some(&*older);
        let from = Baselines { recent: Some(&recent), older, gaps, follows_keys: true };
        let snapshot = self.decode(tick, bytes, from)?;
        // The server never goes back to an earlier acknowledgement.
        self.baselines.retain(|(kept, _)| *kept >= oldest);
        self.add_snapshot(tick, snapshot)
    }

    fn decode(&self, tick: Tick, bytes: &[u8], from: Baselines) -> Result<Snapshot, CodecError> {
        self.decoded.get_or_decode((self.setup, tick), || codec::decode(bytes, from))
    }

    fn tree_at(&mut self, tick: Tick) -> Result<Option<Arc<Tree>>, CodecError> {
        let Some((_, baseline)) = self.baselines.iter_mut().find(|(at, _)| *at == tick) else {
            return Ok(None);
        };
        let tree = match baseline {
            Baseline::Tree(tree) => tree.clone(),
            Baseline::World(world) => Arc::new(world.to_tree()?),
        };
        *baseline = Baseline::Tree(tree.clone());
        Ok(Some(tree))
    }

    fn add_baseline(&mut self, tick: Tick, baseline: Baseline) {
        self.baselines.push_back((tick, baseline));
        let kept = KEPT_TREES.min(KEPT_VALUES / self.values.max(1));
        self.baselines.drain(..self.baselines.len().saturating_sub(kept));
    }

    /// Steps the world to `tick`. If that does not give the server's checksum, it asks for a repair.
    /// Meanwhile the `state` sync mode confirms nothing, and the other modes go on.
    pub(super) fn take_steps(
        &mut self,
        tick: Tick,
        update: &StepsUpdate,
    ) -> Result<(), CodecError> {
        let (Some(game), Some(Moment { world, .. })) = (&self.game, self.moments.last()) else {
            return Ok(());
        };
        if tick <= world.tick || self.differs {
            return Ok(());
        }
        let steps = codec::decode_steps(&update.steps)?;
        let base = tick.checked_sub(steps.len() as Tick).filter(|&base| base <= world.tick);
        let Some(base) = base else { return Ok(()) };
        let unseen = &steps[(world.tick - base) as usize..];
        let stepped = self
            .decoded
            .get_or_step((self.setup, tick), || Stepped::new(&**game, world, unseen))?;
        if stepped.checksum == update.checksum() {
            // A delta may still come against what was acknowledged, and the one before that.
            let needless = self.baselines.partition_point(|(at, _)| *at < base).saturating_sub(1);
            self.baselines.drain(..needless);
            self.add_baseline(tick, Baseline::World(stepped.end.clone()));
        } else if self.repair.is_none() {
            self.repair = Some(Desync::new(world, unseen, &stepped.end)?);
            self.differs = self.sync == SyncMode::State;
            if self.differs {
                return Ok(());
            }
        }
        let unkept = if self.is_drawn { 0 } else { stepped.moments.len() - 1 };
        for moment in &stepped.moments[unkept..] {
            self.add_moment(moment.clone());
        }
        self.add_cues(stepped.cues.iter().cloned(), tick);
        self.newest = Some(tick);
        Ok(())
    }

    fn add_snapshot(&mut self, tick: Tick, (tree, values): Snapshot) -> Result<(), CodecError> {
        self.values = values;
        if let Some(game) = self.game.clone() {
            self.add_moment(Moment::new(&*game, World::from_tree(&*game, &tree, tick)?));
        }
        self.newest = Some(tick);
        self.add_baseline(tick, Baseline::Tree(tree));
        Ok(())
    }

    fn add_moment(&mut self, moment: Moment) {
        let old =
            self.moments.partition_point(|kept| kept.world.tick + KEPT_TICKS < moment.world.tick);
        let kept = if self.is_drawn { KEPT_VALUES / self.values.max(1) } else { 0 };
        let surplus = self.moments.len().saturating_sub(kept);
        self.moments.drain(..old.max(surplus));
        self.moments.push(moment);
        self.changed = true;
    }

    /// Takes those that are new, among all the cues `until` a tick. Any that come with the first world
    /// were for an earlier connection.
    pub(super) fn add_cues(&mut self, cues: impl Iterator<Item = Cue>, until: Tick) {
        if self.is_drawn && self.cued_until > 0 {
            let room = MOST_CUES - self.cues.len();
            self.cues.extend(cues.filter(|cue| cue.tick > self.cued_until).take(room));
        }
        self.cued_until = self.cued_until.max(until);
    }
}

//! The worlds that the server has confirmed, from its snapshots or by stepping its frames.

use std::collections::VecDeque;
use std::sync::Arc;

use super::cues::Cue;
use super::decoded::{Decoded, Snapshot};
use super::stepped::Stepped;
use crate::SyncMode;
use crate::wire::features::Feature;
use crate::wire::join::Welcome;
use crate::wire::packet::{MOST_FRAMES, News, Want, short_checksum};
use ledgehop_sim::Tick;
use ledgehop_sim::codec::{self, Baselines, CodecError, Tree};
use ledgehop_sim::frame::Inputs;
use ledgehop_sim::frame_delta::FrameDelta;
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

pub(super) struct Confirmed {
    pub(super) setup: u32,
    sync: SyncMode,
    follows_keys: bool,
    /// `None` for a client that decodes and nothing more.
    game: Option<Arc<dyn Loaded>>,
    pub(super) newest: Option<Tick>,
    baselines: VecDeque<(Tick, Baseline)>,
    inputs: Inputs,
    pub(super) moments: Vec<Moment>,
    values: usize,
    /// Our own world at the tick whose checksum was wrong.
    repair: Option<(Tick, Tree)>,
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
}

impl Confirmed {
    pub(super) fn new(
        setup: u32,
        welcome: &Welcome,
        game: Option<Arc<dyn Loaded>>,
        is_drawn: bool,
    ) -> Self {
        Self {
            setup,
            sync: welcome.sync.into(),
            follows_keys: welcome.features.has(Feature::Keys),
            game,
            newest: None,
            baselines: VecDeque::new(),
            inputs: Vec::new(),
            moments: Vec::new(),
            values: 0,
            repair: None,
            lost: false,
            differs: false,
            cues: Vec::new(),
            is_drawn,
            cued_until: 0,
            changed: false,
        }
    }

    pub(super) fn takes_steps(&self) -> bool {
        self.game.is_some() && !self.differs
    }

    pub(super) fn want(&self) -> Want {
        match (self.newest, &self.repair) {
            (_, Some((tick, _))) => Want::Snapshot(Some(*tick)),
            (Some(tick), None) if !self.lost => {
                let older = self
                    .baselines
                    .iter()
                    .rev()
                    .nth(1)
                    .and_then(|(older, _)| (tick - older).try_into().ok());
                Want::After { setup: self.setup, tick, older: older.unwrap_or(0) }
            }
            _ => Want::Snapshot(None),
        }
    }

    /// Takes an update's news. Returns the explanation of a desync, if this repaired one.
    pub(super) fn take(
        &mut self,
        tick: Tick,
        news: News,
        decoded: &Decoded,
    ) -> Result<Option<String>, CodecError> {
        let is_new = self.newest < Some(tick);
        match news {
            News::Snapshot(bytes) if is_new || self.lost || self.repair.is_some() => {
                let snapshot = decoded.get_or_decode((self.setup, tick), || {
                    codec::decode(&bytes, Baselines::default())
                })?;
                let explanation = self.repair.take().map(|(wrong, ours)| {
                    let field = World::difference(&ours, &snapshot.0, "on the server")
                        .filter(|_| wrong == tick);
                    format!(
                        "desync at tick {wrong}: {}",
                        field.as_deref().unwrap_or("the server no longer has that tick")
                    )
                });
                self.moments.retain(|moment| moment.world.tick < tick);
                self.baselines.retain(|(kept, _)| *kept < tick);
                self.lost = false;
                self.add_snapshot(tick, snapshot)?;
                return Ok(explanation);
            }
            News::Delta(gap, older, bytes) if is_new => {
                self.take_delta(tick, (gap, older), &bytes, decoded)?
            }
            News::Frames(count, bytes) if is_new => self.take_frames(tick, count, &bytes)?,
            News::Steps(bytes, checksum) if is_new && !self.differs => {
                self.take_steps(tick, &bytes, checksum, decoded)?
            }
            _ => {}
        }
        Ok(None)
    }

    fn take_delta(
        &mut self,
        tick: Tick,
        gaps: (u16, u16),
        bytes: &[u8],
        decoded: &Decoded,
    ) -> Result<(), CodecError> {
        let base = tick.saturating_sub(gaps.0.into());
        let oldest = base.saturating_sub(gaps.1.into());
        let (Some(recent), Some(older)) = (self.tree_at(base)?, self.tree_at(oldest)?) else {
            self.lost = true;
            return Ok(());
        };
        let older = (gaps.1 > 0).then_some(&*older);
        let from =
            Baselines { recent: Some(&recent), older, gaps, follows_keys: self.follows_keys };
        let snapshot = decoded.get_or_decode((self.setup, tick), || codec::decode(bytes, from))?;
        // The server never goes back to an earlier acknowledgement.
        self.baselines.retain(|(kept, _)| *kept >= oldest);
        self.add_snapshot(tick, snapshot)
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

    /// In `state`, nothing is confirmed unless it ends in the server's `checksum`.
    fn take_steps(
        &mut self,
        tick: Tick,
        bytes: &[u8],
        checksum: [u8; 4],
        decoded: &Decoded,
    ) -> Result<(), CodecError> {
        let steps = codec::decode_steps(bytes)?;
        let (Some(game), Some(Moment { world, .. })) = (&self.game, self.moments.last()) else {
            return Ok(());
        };
        let base = tick.checked_sub(steps.len() as Tick).filter(|&base| base <= world.tick);
        let Some(base) = base else { return Ok(()) };
        let unseen = &steps[(world.tick - base) as usize..];
        let stepped = decoded
            .get_or_step((self.setup, tick), || Stepped::new(&**game, world, unseen, self.sync))?;
        if stepped.checksum != checksum && self.sync == SyncMode::State {
            self.differs = true;
            return Ok(());
        }
        if stepped.checksum != checksum && self.repair.is_none() {
            self.repair = Some((tick, stepped.end.to_tree()?));
        }
        let unkept = if self.is_drawn { 0 } else { stepped.moments.len() - 1 };
        for moment in &stepped.moments[unkept..] {
            self.add_moment(moment.clone());
        }
        self.add_cues(stepped.cues.iter().cloned(), tick);
        self.inputs.clone_from(&stepped.end.inputs);
        self.newest = Some(tick);
        if self.sync == SyncMode::State {
            // A delta may still come against what was acknowledged, and the one before that.
            let needless = self.baselines.partition_point(|(at, _)| *at < base).saturating_sub(1);
            self.baselines.drain(..needless);
            self.add_baseline(tick, Baseline::World(stepped.end.clone()));
        }
        Ok(())
    }

    fn add_snapshot(&mut self, tick: Tick, (tree, values): Snapshot) -> Result<(), CodecError> {
        self.values = values;
        if let Some(game) = self.game.clone() {
            self.add_moment(Moment::new(&*game, World::from_tree(&*game, &tree, tick)?));
        }
        self.newest = Some(tick);
        if self.sync == SyncMode::State {
            self.add_baseline(tick, Baseline::Tree(tree));
        } else {
            self.inputs = World::inputs_in(&tree)?;
        }
        Ok(())
    }

    fn take_frames(&mut self, last: Tick, count: u8, mut bytes: &[u8]) -> Result<(), CodecError> {
        let before = last.checked_sub(count.into()).filter(|_| usize::from(count) <= MOST_FRAMES);
        let Some((before, newest)) =
            before.zip(self.newest).filter(|(before, newest)| before <= newest)
        else {
            return Ok(());
        };
        for tick in before + 1..=last {
            let taken = postcard::take_from_bytes::<FrameDelta>(bytes);
            let (delta, rest) = taken.map_err(serde::de::Error::custom)?;
            bytes = rest;
            if tick <= newest {
                continue;
            }
            let frame = delta.apply(&self.inputs, tick);
            if let (Some(game), Some(moment)) = (self.game.clone(), self.moments.last()) {
                let mut world = moment.world.clone();
                let output = world.step(&*game, &frame, false);
                self.add_moment(Moment::new(&*game, world));
                self.add_cues(Cue::all_at(tick, output.cues), tick);
            }
            self.inputs = frame.inputs;
            self.newest = Some(tick);
        }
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

    /// Compares the server's checksum with our own, and asks for a repair if they differ.
    pub(super) fn check(&mut self, tick: Tick, checksum: [u8; 4]) {
        let ours =
            self.moments.last().filter(|moment| moment.world.tick == tick && self.repair.is_none());
        if let Some(Ok(tree)) = ours.map(|moment| moment.world.to_tree())
            && short_checksum(&tree) != checksum
        {
            self.repair = Some((tick, tree));
        }
    }
}

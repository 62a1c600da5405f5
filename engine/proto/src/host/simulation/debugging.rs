//! The last minute of the match, for a debugger to rewind to and to take stretches from.

use ledgehop_sim::frame_delta::FrameDelta;
use ledgehop_sim::last_minute::LastMinute;
use ledgehop_sim::replay::Stretch;
use ledgehop_sim::world::World;
use ledgehop_sim::{Frame, Tick, debug};

#[derive(Default)]
pub(super) struct DebugHistory {
    /// Each world, with the frame that followed it. Nothing is kept until a debugger asks.
    ticks: Option<LastMinute<(World, FrameDelta)>>,
    /// The world to go back to, and whether to pause there.
    rewind: Option<(World, bool)>,
}

impl DebugHistory {
    pub(super) fn start(&mut self) {
        self.ticks.get_or_insert_default();
    }

    pub(super) fn is_kept(&self) -> bool {
        debug::IS_AVAILABLE && self.ticks.is_some()
    }

    /// Forgets worlds that no frames lead on from.
    pub(super) fn clear(&mut self) {
        if let Some(ticks) = &mut self.ticks {
            ticks.forget_from(0);
        }
    }

    /// Takes a frame that has been stepped, and the world `before` it.
    pub(super) fn add(&mut self, before: World, frame: &Frame) {
        if let Some(ticks) = &mut self.ticks {
            let delta = FrameDelta::between(&before.inputs, frame);
            ticks.add((before, delta), |(world, _)| world);
        }
    }

    pub(super) fn ask_to_rewind(&mut self, tick: Tick, is_paused: bool) {
        let Some(ticks) = &mut self.ticks else { return };
        let Some((world, _)) = ticks.since(tick).next().map(|(_, entry)| entry) else { return };
        let world = world.clone();
        ticks.forget_from(world.tick);
        self.rewind = Some((world, is_paused));
    }

    pub(super) fn take_rewind(&mut self) -> Option<(World, bool)> {
        self.rewind.take()
    }

    /// As much as is kept of the ticks after `from`, up to `to`.
    pub(super) fn stretch(&self, from: Tick, to: Tick) -> Option<Stretch> {
        let kept = self.ticks.as_ref()?.since(from).take_while(|(tick, _)| *tick < to);
        let kept = Vec::from_iter(kept.map(|(_, entry)| entry));
        let start = kept.first()?.0.clone();
        Some(Stretch { start, frames: kept.iter().map(|(_, frame)| frame.clone()).collect() })
    }
}

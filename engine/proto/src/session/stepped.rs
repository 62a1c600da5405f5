//! Following the server by stepping its frames.

use std::sync::Arc;

use ledgehop_sim::codec::{CodecError, Step};
use ledgehop_sim::moment::Moment;
use ledgehop_sim::rules::Loaded;
use ledgehop_sim::world::World;

use super::cues::Cue;

/// Where a run of steps has led.
pub(super) struct Stepped {
    pub(super) moments: Vec<Moment>,
    pub(super) cues: Vec<Cue>,
    pub(super) end: Arc<World>,
    pub(super) checksum: u32,
}

impl Stepped {
    pub(super) fn new(game: &dyn Loaded, from: &World, steps: &[Step]) -> Result<Self, CodecError> {
        let mut world = from.clone();
        let mut moments = Vec::new();
        let mut cues = Vec::new();
        for step in steps {
            let frame = step.apply(&world.inputs, world.tick + 1)?;
            cues.extend(Cue::all_at(frame.tick, world.step(game, &frame, false).cues));
            moments.push(Moment::new(game, world.clone()));
        }
        let checksum = world.checksum()?;
        Ok(Self { moments, cues, end: Arc::new(world), checksum })
    }
}

//! Following the server by stepping its frames.

use ledgehop_sim::codec::{CodecError, Step};
use ledgehop_sim::moment::Moment;
use ledgehop_sim::rules::Loaded;
use ledgehop_sim::world::World;

use super::cues::Cue;
use crate::SyncMode;
use crate::wire::packet::checksum_for_steps;

/// Where a run of steps has led.
pub(super) struct Stepped {
    pub(super) moments: Vec<Moment>,
    pub(super) cues: Vec<Cue>,
    /// Of the last moment.
    pub(super) checksum: [u8; 4],
}

impl Stepped {
    /// It takes at least one step.
    pub(super) fn new(
        game: &dyn Loaded,
        from: &World,
        steps: &[Step],
        sync: SyncMode,
    ) -> Result<Self, CodecError> {
        let mut world = from.clone();
        let mut moments = Vec::new();
        let mut cues = Vec::new();
        for step in steps {
            let frame = step.apply(&world.inputs, world.tick + 1)?;
            cues.extend(Cue::all_at(frame.tick, world.step(game, &frame, false).cues));
            moments.push(Moment::new(game, world.clone()));
        }
        Ok(Self { moments, cues, checksum: checksum_for_steps(&world, sync)? })
    }

    pub(super) fn last(&self) -> &Moment {
        &self.moments[self.moments.len() - 1]
    }
}

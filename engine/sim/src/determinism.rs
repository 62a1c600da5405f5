//! Tells rules that are not deterministic from rules that merely differ from another program's.

use crate::codec::CodecError;
use crate::rules::Loaded;
use crate::world::World;
use crate::{Frame, TICKS_PER_SECOND, Tick};

/// A `HashMap` of two entries has the same order this often in one try in 256.
const TRIES: usize = 8;
/// Long enough for a field that serde skips to leave its default.
const TICKS_AHEAD: Tick = TICKS_PER_SECOND / 2;

/// Whether stepping `frames` from `start` gives the same world each time: in `game` as it is, and in
/// a `second` copy of the game from a snapshot. The last frame's inputs are then held for a while,
/// and that is tried in the same way.
pub fn is_repeatable(
    [game, second]: [&dyn Loaded; 2],
    start: &World,
    frames: &[Frame],
) -> Result<bool, CodecError> {
    let run = |game, mut world: World, frames: &[Frame]| {
        frames.iter().for_each(|frame| drop(world.step(game, frame, true)));
        world
    };
    let copy = |world: &World| World::from_tree(second, &world.to_tree()?, world.tick);
    let held = |world: &World| {
        let frame = |ahead| Frame::new(world.tick + ahead, world.inputs.clone(), Vec::new());
        Vec::from_iter((1..=TICKS_AHEAD).map(frame))
    };
    let end = run(game, start.clone(), frames);
    let later = run(game, end.clone(), &held(&end));
    let later_frames = held(&later);
    for (start, frames, tries) in [(start, frames, TRIES), (&later, &later_frames[..], 1)] {
        let expected = run(game, start.clone(), frames).to_tree()?;
        for _ in 0..tries {
            if run(second, copy(start)?, frames).to_tree()? != expected {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

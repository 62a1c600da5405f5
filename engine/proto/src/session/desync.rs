//! Explains why a client's simulation has differed from the server's.

use ledgehop_sim::codec::{CodecError, Step, Tree};
use ledgehop_sim::determinism::is_repeatable;
use ledgehop_sim::rules::Loaded;
use ledgehop_sim::world::World;
use ledgehop_sim::{Config, Frame, Rules, Tick};

const OTHER_RULES: &str =
    "The server runs other rules than this program: build both from the same code, and restart it.";
const NOT_DETERMINISTIC: &str = "The rules are not deterministic: look for a HashMap, a field that \
                                 serde skips, a clock or a global.";

/// Steps that did not lead to the server's checksum.
pub(super) struct Desync {
    pub(super) tick: Tick,
    start: World,
    frames: Vec<Frame>,
    /// What they led to here.
    ours: Tree,
    /// What the server had at that tick, once it has said.
    pub(super) theirs: Option<Tree>,
}

impl Desync {
    pub(super) fn new(start: &World, steps: &[Step], end: &World) -> Result<Self, CodecError> {
        let mut frames = Vec::<Frame>::new();
        for (step, tick) in steps.iter().zip(start.tick + 1..) {
            frames.push(step.apply(frames.last().map_or(&start.inputs, |it| &it.inputs), tick)?);
        }
        Ok(Self {
            tick: end.tick,
            start: start.clone(),
            frames,
            ours: end.to_tree()?,
            theirs: None,
        })
    }

    /// The tick and the first field that differs.
    pub(super) fn place(&self, game: &dyn Loaded) -> String {
        let field = match &self.theirs {
            Some(theirs) => World::difference(game, &self.ours, theirs, "on the server"),
            None => Some("the server no longer has that tick".into()),
        };
        let field = field.as_deref().unwrap_or("the checksums differ, and no field does");
        format!("desync at tick {}: {field}", self.tick)
    }

    /// A sentence on the likely cause. It loads the game a second time, so ask once for each level.
    pub(super) fn cause(&self, game: &dyn Loaded, rules: &Rules, config: &Config) -> &'static str {
        let repeats =
            |second: &dyn Loaded| is_repeatable([game, second], &self.start, &self.frames);
        match rules.load(config).is_ok_and(|second| repeats(&*second).unwrap_or(false)) {
            true => OTHER_RULES,
            false => NOT_DETERMINISTIC,
        }
    }
}

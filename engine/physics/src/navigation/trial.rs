//! Trying a move out with the real controller.

use super::foothold::Foothold;
use super::moves::Move;
use crate::{Character, Controls, Terrain, Vec2};

/// A copy of as much of the world as a move is tried in.
///
/// A [`Navigator`](super::Navigator) has its own, which holds only the terrain. Write one to
/// [survey](super::Survey) a world that also has springs, lifts or enemies.
pub trait Sandbox {
    /// The ground.
    fn terrain(&self) -> &Terrain;

    /// Advances `body` and the rest of the sandbox by one tick.
    fn step(&mut self, body: &mut Character, controls: Controls) -> Fate;

    /// What `body` has come to rest on, if anything.
    fn landing(&mut self, body: &Character) -> Option<Landing>;
}

/// What one tick in a [`Sandbox`] does to a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// The move goes on.
    Continues,
    /// The character is dead or lost.
    Dies,
    /// Something such as a spring has taken over, and the move ends at this foothold.
    Caught(Foothold),
}

/// Where a move ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landing {
    /// At a place that a graph can hold.
    On(Foothold),
    /// On something that no graph holds, such as a crate or a head.
    Elsewhere,
}

/// How a move turned out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// Where the feet were after each tick.
    pub path: Vec<Vec2>,
    /// The character at the end.
    pub body: Character,
    /// Where it ended, unless that was in death or an endless fall.
    pub landing: Option<Landing>,
    /// Whether the character was ever off the ground.
    pub left_ground: bool,
}

impl Trial {
    /// A move that has not landed after this long is given up.
    pub const MAX_TICKS: u32 = 180;
    /// A step that has not moved for this long is blocked.
    const BLOCKED_TICKS: usize = 4;

    /// Plays `action` from `age` ticks into it.
    pub fn run(sandbox: &mut dyn Sandbox, body: Character, action: Move, age: u32) -> Self {
        let start = action.ends_at_next_foothold().then(|| sandbox.landing(&body)).flatten();
        let mut trial =
            Self { path: Vec::with_capacity(48), body, landing: None, left_ground: false };
        for age in age..age.saturating_add(Self::MAX_TICKS) {
            let controls = action.controls(age, &trial.body, sandbox.terrain());
            let fate = sandbox.step(&mut trial.body, controls);
            trial.path.push(trial.body.position);
            trial.left_ground |= !trial.body.grounded();
            trial.landing = match fate {
                Fate::Dies => break,
                Fate::Caught(foothold) => Some(Landing::On(foothold)),
                Fate::Continues if age + 1 < action.least_ticks() => None,
                Fate::Continues => sandbox
                    .landing(&trial.body)
                    .filter(|&landing| Some(landing) != start || trial.is_blocked()),
            };
            if trial.landing.is_some() {
                break;
            }
        }
        trial
    }

    fn is_blocked(&self) -> bool {
        self.path.iter().nth_back(Self::BLOCKED_TICKS) == Some(&self.body.position)
    }

    /// How long it took.
    pub fn ticks(&self) -> u32 {
        self.path.len() as u32
    }

    /// The foothold that it ended at.
    pub fn foothold(&self) -> Option<Foothold> {
        match self.landing? {
            Landing::On(foothold) => Some(foothold),
            Landing::Elsewhere => None,
        }
    }
}

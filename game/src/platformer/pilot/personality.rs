//! How one computer player differs from the next, and from a perfect one.

use ledgehop_core::{Rng, Tick};

use crate::platformer::options::Skill;

/// A player notices or overlooks moving traps for this long at a time.
const ATTENTION_TICKS: Tick = 90;

#[derive(Clone, Copy)]
pub(super) struct Personality {
    pub(super) skill: Skill,
    /// How long it takes to notice that another player has moved.
    pub(super) reaction_ticks: Tick,
    /// By how many ticks it may misjudge a move.
    pub(super) error_ticks: i32,
    /// The chance, on each tick of an opening, of a shove or a throw.
    pub(super) aggression: f64,
    /// The chance of pausing before a jump.
    pub(super) hesitation: f64,
    /// The share of the time for which it overlooks traps that move.
    inattention: f64,
    seed: u64,
}

impl Personality {
    pub(super) fn new(rng: &mut Rng) -> Self {
        Self {
            skill: Skill::Normal,
            reaction_ticks: rng.range(9..16) as Tick,
            error_ticks: rng.range(2..9),
            aggression: 0.07,
            hesitation: 0.25 + 0.5 * rng.fraction(),
            inattention: 0.35,
            seed: rng.clone().bits(),
        }
    }

    /// This personality, made better or worse to suit `skill`.
    pub(super) fn with_skill(self, skill: Skill) -> Self {
        match skill {
            Skill::Normal => self,
            Skill::Easy => Self {
                skill,
                reaction_ticks: 2 * self.reaction_ticks,
                error_ticks: self.error_ticks + 6,
                aggression: 0.015,
                hesitation: 0.9,
                inattention: 0.8,
                ..self
            },
            Skill::Hard => Self {
                skill,
                reaction_ticks: self.reaction_ticks / 2,
                error_ticks: 2,
                aggression: 0.35,
                hesitation: self.hesitation / 8.0,
                inattention: 0.03,
                ..self
            },
        }
    }

    pub(super) fn minds_traps(&self, course_time: Tick) -> bool {
        !Rng::new(self.seed ^ (course_time / ATTENTION_TICKS)).chance(self.inattention)
    }
}

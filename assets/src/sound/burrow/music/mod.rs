//! A piece for each part of a run.

mod boss;
mod caves;
mod depths;
mod shop;

use crate::sound::score::Score;

pub(in crate::sound) static SCORES: &[Score] =
    &[caves::SCORE, depths::SCORE, shop::SCORE, boss::SCORE];

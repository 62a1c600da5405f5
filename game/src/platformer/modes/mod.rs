//! The modes, and the one list of them.

mod brawl;
mod coop;
mod free;
mod make;
mod party;
mod race;
mod tag;
mod traps;

pub use brawl::FIRST_TO;
pub use coop::LIVES;
pub use free::FreePlay;
use ledgehop_core::{Mode, Setting};
pub use party::{GAMES, Minigame, OFFERS};
pub(super) use party::{chosen_minigame, minigame};
pub use race::Distances;

use super::game_mode::ModeSpec;
use super::options::COMMON_OPTIONS;

/// Every mode, in the order of the menus. The first is the default.
pub const ALL: &[&ModeSpec] = &[
    &free::SPEC,
    &race::SPEC,
    &tag::SPEC,
    &coop::SPEC,
    &brawl::SPEC,
    &traps::SPEC,
    &party::SPEC,
    &make::SPEC,
];

/// The modes as the engine lists them.
pub(super) const LISTINGS: [Mode; ALL.len()] = {
    let mut listings = [ALL[0].listing; ALL.len()];
    let mut at = 0;
    while at < ALL.len() {
        listings[at] = ALL[at].listing;
        at += 1;
    }
    listings
};

/// The options that all modes read, and then each mode's own.
pub(super) const OPTIONS: &[Setting] = OPTION_TABLE.0.split_at(OPTION_TABLE.1).0;

/// Room for the options, and how many there are. A constant cannot collect an iterator.
const OPTION_TABLE: ([Setting; 32], usize) = {
    let mut table = [COMMON_OPTIONS[0]; 32];
    let mut count = 0;
    let mut list = 0;
    while list <= ALL.len() {
        let options = if list == 0 { COMMON_OPTIONS } else { ALL[list - 1].options };
        table.split_at_mut(count).1.split_at_mut(options.len()).0.copy_from_slice(options);
        count += options.len();
        list += 1;
    }
    (table, count)
};

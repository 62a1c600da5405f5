//! What a digger keeps from run to run, which is the player's save, and what they can buy.

use ledgehop_core::Save;
use serde::{Deserialize, Serialize};

use super::run::Ending;

pub(super) const MOST_HELMETS: u8 = 3;
const PRIZE_GEMS: u32 = 50;

/// What a player keeps from run to run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Belongings {
    /// What they have to spend.
    pub gems: u32,
    /// How many runs they have won.
    pub wins: u32,
    pub(super) helmets: u8,
    pub(super) has_pick: bool,
    pub(super) has_boots: bool,
}

impl Save for Belongings {}

impl Belongings {
    /// The hearts that they have when they are whole.
    pub fn most_hearts(&self) -> u8 {
        4 + self.helmets.min(MOST_HELMETS)
    }

    pub(super) fn damage(&self) -> u8 {
        1 + u8::from(self.has_pick)
    }

    /// A defeat costs a quarter of their gems, and a win earns a prize.
    pub(super) fn settle(&mut self, ending: Ending) {
        match ending {
            Ending::Descending => {}
            Ending::Defeated => self.gems -= self.gems / 4,
            Ending::Won => {
                self.gems = self.gems.saturating_add(PRIZE_GEMS);
                self.wins = self.wins.saturating_add(1);
            }
        }
    }
}

/// Something that the shop sells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ware {
    /// All of the buyer's hearts back.
    Heal,
    /// Three bombs.
    Bombs,
    /// Another heart, for good.
    Helmet,
    /// A lunge that does double damage, for good.
    Pick,
    /// A second jump in the air, for good.
    Boots,
}

//! The shop, and what a digger keeps from run to run. That is the player's save.

use ledgehop_core::physics::{Rect, TILE, Vec2};
use ledgehop_core::{Button, Save};
use serde::{Deserialize, Serialize};

use super::cave::Cave;
use super::digger::Digger;
use super::run::Ending;
use super::signal::Signal;
use super::tick::TickContext;

const MOST_HELMETS: u8 = 3;
const PRIZE_GEMS: u32 = 50;

/// What a player keeps from run to run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Belongings {
    /// What they have to spend.
    pub gems: u32,
    /// How many runs they have won.
    pub wins: u32,
    helmets: u8,
    has_pick: bool,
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

impl Ware {
    /// What it costs `digger`, or `None` if they have no use for it.
    pub fn price(self, digger: &Digger) -> Option<u32> {
        let own = &digger.belongings;
        match self {
            Self::Heal => (digger.hearts < own.most_hearts()).then_some(10),
            Self::Bombs => (digger.bombs < 30).then_some(12),
            Self::Helmet => (own.helmets < MOST_HELMETS).then(|| 50 << own.helmets),
            Self::Pick => (!own.has_pick).then_some(120),
            Self::Boots => (!own.has_boots).then_some(200),
        }
    }

    /// The ware that `digger` stands in front of.
    pub fn before(digger: &Digger, cave: &Cave) -> Option<Self> {
        let stand = |feet| Rect::standing(feet, Vec2::new(TILE, 2 * TILE));
        let mut wares = cave.landmarks.wares.iter().filter(|_| digger.is_alive());
        wares.find(|&&(_, feet)| stand(feet).overlaps(digger.rect())).map(|&(ware, _)| ware)
    }

    fn give(self, digger: &mut Digger) {
        match self {
            Self::Heal => digger.heal(u8::MAX),
            Self::Bombs => digger.bombs += 3,
            Self::Helmet => {
                digger.belongings.helmets += 1;
                digger.heal(1);
            }
            Self::Pick => digger.belongings.has_pick = true,
            Self::Boots => digger.belongings.has_boots = true,
        }
    }
}

pub(super) fn step(cave: &Cave, diggers: &mut [Digger], cx: &mut TickContext) {
    for digger in diggers.iter_mut().filter(|digger| cx.frame.pressed(digger.id, Button::UP)) {
        let Some(ware) = Ware::before(digger, cave) else { continue };
        let Some(left) =
            ware.price(digger).and_then(|price| digger.belongings.gems.checked_sub(price))
        else {
            cx.signals.cue(digger.id, Signal::Refused);
            continue;
        };
        digger.belongings.gems = left;
        ware.give(digger);
        cx.signals.save_player(digger.id, &digger.belongings);
        cx.signals.emit(Signal::Bought { player: digger.id });
    }
}

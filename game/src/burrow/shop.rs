//! Buying from the shop.

use ledgehop_core::Button;
use ledgehop_core::physics::{Rect, TILE, Vec2};

use super::belongings::{MOST_HELMETS, Ware};
use super::cave::Cave;
use super::digger::Digger;
use super::signal::Signal;
use super::tick::TickContext;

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
    pub fn in_front_of(digger: &Digger, cave: &Cave) -> Option<Self> {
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
        let Some(ware) = Ware::in_front_of(digger, cave) else { continue };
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

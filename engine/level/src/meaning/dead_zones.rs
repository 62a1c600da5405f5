//! The names of places that kill a player who falls into them.

use std::sync::LazyLock;

use super::lexicon::Lexicon;
use super::{is_on, kinds, suggests_hazard};
use crate::raw::Labels;

pub(super) const ZONES: &str = "deadzone deadarea pit killplane deathplane deathpit fallzone falldeath outofbounds oob \
     diezone losezone gameover instakill instadeath";
/// On a picture, these words are as likely to name scenery.
pub(super) const DEPTHS: &str = "dead die void abyss chasm hole";
const FILLERS: &str = "is zone area region box line plane trigger sensor volume layer tile object bottom bottomless \
     fall kill death";

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Zone,
    Depth,
    Filler,
}

static LEXICON: LazyLock<Lexicon<Role>> = LazyLock::new(|| {
    Lexicon::new(&[(Role::Zone, ZONES), (Role::Depth, DEPTHS), (Role::Filler, FILLERS)])
});

/// The label that calls something a dead zone, if one does.
pub(crate) fn dead_zone_label(labels: &Labels, is_picture: bool) -> Option<&str> {
    // A "pitfall" is guessed at with the other deadly things, which are also drawn.
    if suggests_hazard(labels) {
        return None;
    }
    let switches = labels.properties.iter().filter(|(_, value)| is_on(value));
    let names = [&labels.class, &labels.name].into_iter().chain(&labels.tags).chain(kinds(labels));
    let says = |name: &str, role| LEXICON.read(name).is_some_and(|roles| roles.contains(&role));
    let mut names = names.filter(|it| says(it, Role::Zone) || !is_picture && says(it, Role::Depth));
    // `dead = true` is the state of a creature.
    let mut switches = switches.map(|(name, _)| name).filter(|name| says(name, Role::Zone));
    names.next().or_else(|| switches.next()).map(String::as_str)
}

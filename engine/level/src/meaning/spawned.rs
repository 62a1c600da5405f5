//! Whom a spawn is for, as its labels say.

use std::sync::LazyLock;

use super::lexicon::Lexicon;
use super::words::{self, FILLERS};
use super::{Meaning, is_on};
use crate::EntityKind;
use crate::raw::Labels;

/// Things that are spawned, besides the vocabulary's entities.
pub(super) const THINGS: &str = "vase barrel pot urn jar bottle chest prop item loot key heart health potion powerup bonus ammo \
     weapon bomb food mushroom torch bullet projectile boulder particle npc villager merchant boss \
     creature animal goblin orc troll ogre demon ghost snake rat wolf bee snail crab turret";
/// Properties whose value says what sort of thing is spawned.
pub(super) const KINDS: &str = "type kind class subtype category entity object what spawn";
/// Words for a player, or for the way by which a player arrives.
const PLAYERS: &str = "player hero protagonist avatar character char human user";
const ARRIVALS: &str = "from entrance entry enter room team default initial";
/// Words that tell spawns apart, without saying what they are for.
const NEUTRAL: &str = "spawn spawning start starting begin left right top bottom up down upper lower middle center \
     centre north south east west red blue green yellow one two three four first second third \
     fourth alt new normal primary secondary spot site place info rect rectangle none null true false";

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Player,
    Thing,
    Neutral,
}

static LEXICON: LazyLock<Lexicon<Role>> = LazyLock::new(|| {
    Lexicon::new(&[
        (Role::Player, PLAYERS),
        (Role::Player, ARRIVALS),
        (Role::Thing, THINGS),
        (Role::Neutral, NEUTRAL),
        (Role::Neutral, FILLERS),
    ])
});

/// What a spawn's labels say, from the weakest claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Spawned<'a> {
    Unsaid,
    /// A name that is not known, which may be that of the hero or of a place.
    Named(&'a str),
    /// A type that is not known.
    Typed(&'a str),
    /// Something that is known not to be a player.
    Thing(&'a str),
    Player,
}

pub(crate) fn spawned(labels: &Labels) -> Spawned<'_> {
    let as_type = |text| match spawned_by_name(text) {
        Spawned::Named(text) => Spawned::Typed(text),
        other => other,
    };
    let of_properties = labels.properties.iter().map(|(name, value)| {
        if is_on(value) {
            // Most switches, such as `flipped`, are not about what is spawned.
            Some(spawned_by_name(name))
                .filter(|it| *it == Spawned::Player || words::has_only(name, THINGS))
        } else if words::has_only(name, KINDS) {
            Some(as_type(value))
        } else {
            match spawned_by_name(value) {
                said if words::has_only(name, "name id tag") => Some(said),
                // It may be only what the player starts with.
                Spawned::Thing(text) => Some(Spawned::Named(text)),
                _ => None,
            }
        }
    });
    // A class that holds the word "spawn" is only another name, as `KnightSpawn` is.
    let class = match words::mark_of_name(&labels.class) {
        Some(_) => spawned_by_name(&labels.class),
        None => as_type(&labels.class),
    };
    of_properties.flatten().fold(class.max(spawned_by_name(&labels.name)), Spawned::max)
}

pub(crate) fn spawned_by_name(name: &str) -> Spawned<'_> {
    use EntityKind::{Coin, Crate, Enemy, MovingPlatform, Spring};
    // A lone letter only numbers a spawn, as in "P1" and "spawn B".
    let words = words::separate_words(name).into_iter().filter(|word| word.len() > 1);
    let read = |word: Vec<u8>| LEXICON.read(&String::from_utf8_lossy(&word));
    let read = Vec::from_iter(words.map(read));
    let has = |role| read.iter().flatten().any(|roles| roles.contains(&role));
    let is_entity = words::mark_of_name(name).is_some_and(|mark| {
        matches!(mark.meaning, Meaning::Entity(Enemy | Coin | Crate | Spring | MovingPlatform))
    });
    if has(Role::Player) {
        Spawned::Player
    } else if is_entity || has(Role::Thing) {
        Spawned::Thing(name)
    } else if read.contains(&None) {
        Spawned::Named(name)
    } else {
        Spawned::Unsaid
    }
}

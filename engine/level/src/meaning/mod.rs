//! What an author's labels mean to a game.

mod sidecar;
mod words;

pub(crate) use sidecar::Sidecar;

use crate::draft::{DraftTile, Labels, LayerStyle};
use crate::text::normalise;
use crate::{EntityKind, Material};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Material(Material),
    /// Solid to some authors and one-way to others; settled once the whole map is known.
    Platform,
    Entity(EntityKind),
    /// Only to be looked at.
    Art,
}

pub(crate) const SOLID: Meaning = Meaning::Material(Material::Solid);
pub(crate) const ONE_WAY: Meaning = Meaning::Material(Material::OneWay);

/// Each meaning as reports and sidecars spell it.
const SPELLINGS: &[(&str, Meaning)] = &[
    ("solid", SOLID),
    ("oneway", ONE_WAY),
    ("hazard", Meaning::Material(Material::Hazard)),
    ("ladder", Meaning::Material(Material::Ladder)),
    ("art", Meaning::Art),
    ("spawn", Meaning::Entity(EntityKind::Spawn)),
    ("coin", Meaning::Entity(EntityKind::Coin)),
    ("goal", Meaning::Entity(EntityKind::Goal)),
    ("checkpoint", Meaning::Entity(EntityKind::Checkpoint)),
    ("spring", Meaning::Entity(EntityKind::Spring)),
    ("crate", Meaning::Entity(EntityKind::Crate)),
    ("moving_platform", Meaning::Entity(EntityKind::MovingPlatform)),
    ("enemy", Meaning::Entity(EntityKind::Enemy)),
    ("plate", Meaning::Entity(EntityKind::Plate)),
    ("door", Meaning::Entity(EntityKind::Door)),
    ("sign", Meaning::Entity(EntityKind::Sign)),
];

impl Meaning {
    pub(crate) fn spelling(self) -> &'static str {
        SPELLINGS.iter().find(|(_, meaning)| *meaning == self).map_or("platform", |(word, _)| word)
    }

    fn is_ground(self) -> bool {
        matches!(self, SOLID | Self::Platform)
    }
}

/// How firmly a meaning was stated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strength {
    /// Implied by a word such as "ground" or "background".
    Hint,
    Plain,
    /// Set in the sidecar.
    Forced,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub(crate) meaning: Meaning,
    pub(crate) strength: Strength,
    /// Of several marks on one thing, the lowest wins.
    rank: usize,
}

impl Mark {
    pub(crate) fn new(meaning: Meaning, strength: Strength) -> Self {
        Self { meaning, strength, rank: usize::MAX }
    }

    fn is_entity(&self) -> bool {
        matches!(self.meaning, Meaning::Entity(_))
    }
}

/// The mark of something inside something else: a tile in a layer, or a layer in a group.
/// The inner one wins, unless it only says "ground" and the outer one says which sort.
pub(crate) fn within(inner: Option<Mark>, outer: Option<Mark>) -> Option<Mark> {
    let (Some(own), Some(around)) = (inner, outer) else { return inner.or(outer) };
    let vague = own.strength == Strength::Hint || own.meaning == Meaning::Platform;
    let outer_wins = match (around.meaning, around.strength) {
        _ if own.strength == Strength::Forced => false,
        (Meaning::Art, Strength::Forced) => true,
        (_, Strength::Forced) => own.meaning.is_ground() || vague,
        _ if !own.meaning.is_ground() => false,
        (Meaning::Art, strength) => vague || strength == Strength::Plain,
        (Meaning::Entity(kind), _) => vague && kind != EntityKind::Spawn,
        (meaning, _) => !meaning.is_ground(),
    };
    if outer_wins { outer } else { inner }
}

pub(crate) fn of_layer(style: &LayerStyle, sidecar: &Sidecar) -> Option<Mark> {
    style.labels.iter().fold(None, |group, labels| {
        let said = || {
            let named = words::mark_of_name(&labels.class).or(words::mark_of_name(&labels.name));
            merge(of_properties(labels), named).filter(|_| !style.dressing)
        };
        within(sidecar.layer(&labels.name).or_else(|| sidecar.labels(labels)).or_else(said), group)
    })
}

pub(crate) fn of_tile(tile: &DraftTile, sidecar: &Sidecar) -> Option<Mark> {
    sidecar.tile(&tile.address).or_else(|| of_labels(&tile.labels, sidecar))
}

/// The mark of an object, a tile or a shape on a tile.
pub(crate) fn of_labels(labels: &Labels, sidecar: &Sidecar) -> Option<Mark> {
    sidecar.labels(labels).or_else(|| {
        let tagged = || best(labels.tags.iter().filter_map(|tag| words::mark_of_name(tag)));
        let named =
            words::mark_of_name(&labels.class).or_else(|| words::mark_of_name(&labels.name));
        // A door stays a door though it has `solid`, and a lift a lift though it has `oneway`.
        named.filter(Mark::is_entity).or_else(|| {
            let named = match named {
                Some(mark) if mark.strength == Strength::Hint => tagged().or(named),
                _ => named.or_else(tagged),
            };
            merge(of_properties(labels), named)
        })
    })
}

/// Properties beat names, but whether spikes or ladders collide does not change what they are.
fn merge(property: Option<Mark>, named: Option<Mark>) -> Option<Mark> {
    use Material::{Hazard, Ladder, OneWay};
    match (property.map(|mark| mark.meaning), named.map(|mark| mark.meaning)) {
        (Some(SOLID | Meaning::Art), Some(Meaning::Material(Hazard | Ladder)))
        | (Some(SOLID), Some(Meaning::Material(OneWay))) => named,
        _ => property.or(named),
    }
}

fn of_properties(labels: &Labels) -> Option<Mark> {
    let marks = labels.properties.iter().filter_map(|(name, value)| of_property(name, value));
    best(marks).map(|mark| Mark { strength: Strength::Plain, ..mark })
}

fn of_property(name: &str, value: &str) -> Option<Mark> {
    let plain = |meaning| Some(Mark::new(meaning, Strength::Plain));
    match (normalise(name).as_str(), value.trim().to_ascii_lowercase().as_str()) {
        ("bodytype" | "body", "static") => plain(SOLID),
        ("bodytype" | "body", "dynamic") => plain(Meaning::Entity(EntityKind::Crate)),
        ("type" | "kind" | "class" | "material" | "tiletype" | "collisiontype" | "tag", _) => {
            words::mark_of_name(value)
        }
        (_, switch) => {
            let mark = words::mark_of_whole_name(name)?;
            let collides = mark.meaning == SOLID && mark.strength == Strength::Plain;
            let is_material = matches!(mark.meaning, Meaning::Material(_));
            match switch {
                "true" | "yes" | "on" => Some(mark),
                "false" | "no" | "off" | "none" | "0" if collides => plain(Meaning::Art),
                // `damage = 10` marks a hazard, but `coins = 10` is only a count.
                _ if switch.parse().is_ok_and(|n: f64| n > 0.0) => is_material.then_some(mark),
                _ if collides => words::mark_of_name(value),
                _ => None,
            }
        }
    }
}

fn best(marks: impl Iterator<Item = Mark>) -> Option<Mark> {
    marks.min_by_key(|mark| (mark.rank, mark.meaning == Meaning::Art))
}

/// Whether a layer's name says that it is only scenery.
pub(crate) fn is_backdrop(name: &str) -> bool {
    words::mark_of_name(name).is_some_and(|mark| mark.meaning == Meaning::Art)
}

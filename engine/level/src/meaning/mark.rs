//! The meanings that a label can have, and which of two wins.

use serde::Deserialize;

use crate::text::{normalise, quoted};
use crate::{EntityKind, Material, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) enum Meaning {
    Material(Material),
    /// Solid to some authors and one-way to others; settled once the whole map is known.
    Platform,
    Entity(EntityKind),
    /// Drawn, with no effect on play.
    Art,
}

pub(crate) const SOLID: Meaning = Meaning::Material(Material::Solid);
pub(crate) const ONE_WAY: Meaning = Meaning::Material(Material::OneWay);

/// Each meaning as reports and side files spell it.
pub(crate) const SPELLINGS: &[(&str, Meaning)] = &[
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
        if self == Self::Material(Material::Water) {
            return "water";
        }
        SPELLINGS.iter().find(|(_, meaning)| *meaning == self).map_or("platform", |(word, _)| word)
    }

    /// The words for art, such as `background`, apply with any of the words for terrain.
    pub(crate) fn is_among(self, words: Words) -> bool {
        words.has_any_of(match self {
            Self::Material(material) => Words::material(material),
            Self::Platform => Words::ONE_WAY,
            Self::Entity(kind) => Words::entity(kind),
            Self::Art => Words::TERRAIN,
        })
    }

    fn is_ground(self) -> bool {
        matches!(self, SOLID | Self::Platform)
    }
}

impl TryFrom<String> for Meaning {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        let found = SPELLINGS.iter().find(|(spelling, _)| normalise(spelling) == normalise(&word));
        found.map(|&(_, meaning)| meaning).ok_or_else(|| {
            let known: Vec<_> = SPELLINGS.iter().map(|&(spelling, _)| spelling).collect();
            format!("{} is not a meaning; use one of {}", quoted(&word), known.join(", "))
        })
    }
}

/// How firmly a meaning was stated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strength {
    /// Implied by a word such as "ground" or "background".
    Hint,
    Explicit,
    /// Set in the side file, or by the property `collision` where the importer does not guess.
    Forced,
}

/// A meaning that a label gives, and how firmly.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub(crate) meaning: Meaning,
    pub(crate) strength: Strength,
    /// Of several marks on one thing, the lowest wins.
    pub(super) rank: usize,
}

impl Mark {
    pub(crate) fn new(meaning: Meaning, strength: Strength) -> Self {
        Self { meaning, strength, rank: usize::MAX }
    }

    pub(crate) fn is_entity(&self) -> bool {
        matches!(self.meaning, Meaning::Entity(_))
    }
}

/// The mark of something inside something else: a tile in a layer, or a layer in a group.
/// The inner one wins, unless it only says "ground" and the outer one says which sort.
pub(crate) fn within(inner: Option<Mark>, outer: Option<Mark>) -> Option<Mark> {
    let Some(own) = inner else { return outer };
    let Some(around) = outer else { return inner };
    let vague = own.strength == Strength::Hint || own.meaning == Meaning::Platform;
    let outer_wins = match (around.meaning, around.strength) {
        _ if own.strength == Strength::Forced => false,
        (Meaning::Art, Strength::Forced) => true,
        (_, Strength::Forced) => own.meaning.is_ground() || vague,
        _ if !own.meaning.is_ground() => false,
        (Meaning::Art, strength) => vague || strength == Strength::Explicit,
        (Meaning::Entity(kind), _) => vague && kind != EntityKind::Spawn,
        (meaning, _) => !meaning.is_ground(),
    };
    if outer_wins { outer } else { inner }
}

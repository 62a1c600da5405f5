//! What an author's labels mean to a game.

mod dead_zones;
mod enemy_markers;
mod lexicon;
mod mark;
mod properties;
mod side_file;
mod slope;
mod spawned;
mod stated;
mod words;

pub(crate) use dead_zones::dead_zone_label;
pub(crate) use enemy_markers::{MarkerName, marker_name};
pub(crate) use mark::{Mark, Meaning, ONE_WAY, SOLID, SPELLINGS, Strength, within};
use properties::is_kind_property;
pub(crate) use properties::{is_on, kinds};
pub(crate) use side_file::{SideFile, side_file_text};
pub(crate) use slope::{Baseline, Corner, StatedSlope, stated_slope};
pub(crate) use spawned::{Spawned, spawned, spawned_by_name};
pub(crate) use stated::{COLLISION, of_collision_value, stated};

use crate::raw::{Labels, LayerStyle, RawTile};
use crate::text::normalise;
use crate::{EntityKind, Material};

/// The classes of the party game's structures that are walked on along the top of their box.
pub(crate) const WALKED_ON_TOP: [&str; 2] = ["hanging_bridge", "seesaw"];
/// The class of the party game's structure that is walked on along the bottom of its box.
pub(crate) const WALKED_ON_BOTTOM: &str = "swing";

pub(crate) fn of_layer(style: &LayerStyle, side_file: &SideFile) -> Option<Mark> {
    style.labels.iter().fold(None, |group, labels| {
        let own_mark = || {
            let named = of_layer_name(&labels.class).or(of_layer_name(&labels.name));
            merge(of_properties(labels), named).filter(|_| !style.decorates_int_grid)
        };
        let forced = side_file.layers.apply(&labels.name).or_else(|| side_file.labels(labels));
        within(forced.or_else(own_mark), group)
    })
}

fn of_layer_name(name: &str) -> Option<Mark> {
    let mark = words::mark_of_name(name)?;
    let is_boundary = mark.meaning == Meaning::Entity(EntityKind::Enemy)
        && words::has_any(name, words::ENEMY_BOUNDARIES);
    Some(if is_boundary { Mark::new(Meaning::Art, Strength::Explicit) } else { mark })
}

pub(crate) fn of_tile(tile: &RawTile, side_file: &SideFile) -> Option<Mark> {
    side_file.tiles.apply(&tile.address).or_else(|| of_labels(&tile.labels, side_file))
}

/// The mark of a tile that is a slope. Being one does not say that its author marks solid tiles.
pub(crate) fn of_slope_tile(tile: &RawTile, side_file: &SideFile) -> Option<Mark> {
    side_file.labels(&tile.labels).or_else(|| {
        let mut others = tile.labels.clone();
        others.properties.retain(|name, _| !slope::is_slope_property(name));
        of_labels(&others, side_file)
    })
}

/// The mark of an object, a tile or a shape on a tile.
pub(crate) fn of_labels(labels: &Labels, side_file: &SideFile) -> Option<Mark> {
    side_file.labels(labels).or_else(|| {
        // The rules make a rigid body of a structure, so it must not become terrain as well.
        if labels.class == WALKED_ON_BOTTOM || WALKED_ON_TOP.contains(&labels.class.as_str()) {
            return Some(Mark::new(Meaning::Art, Strength::Explicit));
        }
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
    best(marks).map(|mark| Mark { strength: Strength::Explicit, ..mark })
}

fn of_property(name: &str, value: &str) -> Option<Mark> {
    let plain = |meaning| Some(Mark::new(meaning, Strength::Explicit));
    match (normalise(name).as_str(), value.trim().to_ascii_lowercase().as_str()) {
        ("bodytype" | "body", "static") => plain(SOLID),
        ("bodytype" | "body", "dynamic") => plain(Meaning::Entity(EntityKind::Crate)),
        (name, _) if is_kind_property(name) => words::mark_of_name(value),
        (_, switch) => {
            let mark = words::mark_of_whole_name(name)?;
            let collides = mark.meaning == SOLID && mark.strength == Strength::Explicit;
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

/// What the words of a name mean.
pub(crate) fn of_name(name: &str) -> Option<Meaning> {
    words::mark_of_name(name).map(|mark| mark.meaning)
}

/// Whether a name says outright that something collides.
pub(crate) fn is_collision(name: &str) -> bool {
    words::mark_of_name(name)
        .is_some_and(|it| (it.meaning, it.strength) == (SOLID, Strength::Explicit))
}

pub(crate) fn collides_by_property(style: &LayerStyle) -> bool {
    style.labels.iter().any(|labels| of_properties(labels).is_some_and(|it| it.meaning == SOLID))
}

/// Whether a layer's name is for something that is walked on, which a backdrop's hardly is.
pub(crate) fn is_underfoot(name: &str) -> bool {
    words::has_any(name, "ground terrain floor obstacle")
}

/// Whether a layer's name says that it is only scenery.
pub(crate) fn is_backdrop(name: &str) -> bool {
    words::mark_of_name(name).is_some_and(|mark| mark.meaning == Meaning::Art)
}

/// Whether a layer's name says that it is in front, where some authors keep their ground.
pub(crate) fn is_foreground(name: &str) -> bool {
    words::has_any(name, words::FRONT)
}

pub(crate) fn suggests_hazard(labels: &Labels) -> bool {
    words::has_only(labels.title(), words::DEADLY)
}

/// Whether a name, a class or a property suggests an exit, as does `tag = next_level`.
pub(crate) fn suggests_exit(labels: &Labels) -> bool {
    let mut names = [&labels.name, &labels.class].into_iter().chain(kinds(labels));
    names.any(|name| words::has_only(name, words::EXITS))
}

/// Whether a name may mark where something other than a player appears, as in "meteor spawns".
pub(crate) fn may_spawn_others(name: &str) -> bool {
    words::has_any(name, "spawn spawner")
        && !words::has_any(name, words::PLAYERS)
        && words::mark_of_whole_name(name).is_none()
}

/// For a spawn that is not the player's, the word for what it spawns.
pub(crate) fn spawned_instead(labels: &Labels) -> Option<&str> {
    if words::has_any(labels.title(), words::PLAYERS) {
        return None;
    }
    let is_players = |word: &str| {
        words::mark_of_name(word)
            .is_some_and(|mark| mark.meaning == Meaning::Entity(EntityKind::Spawn))
    };
    let is_creature =
        |mark: Mark| matches!(mark.meaning, Meaning::Entity(EntityKind::Enemy | EntityKind::Coin));
    let by_property = labels.properties.iter().find(|(name, value)| {
        words::has_only(name, words::SPAWNED_PROPERTIES)
            && value.contains(char::is_alphabetic)
            && !is_players(value)
    });
    let named = words::mark_of_name(&labels.name).is_some_and(is_creature).then_some(&labels.name);
    by_property.map(|(_, value)| value).or(named).map(String::as_str)
}

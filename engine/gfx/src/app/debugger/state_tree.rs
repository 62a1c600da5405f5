//! A state as the rows of a tree: which are open, which match a search, and which one is a body.

use std::collections::BTreeSet;

use ledgehop_core::physics::TILE;
use ledgehop_core::{Body, BodyId};
use ledgehop_sim::codec::Value;
use serde::{Deserialize, Serialize};

const MOST_MATCHES: usize = 500;
/// A value with at most this many numbers in it, such as a position, shows them without being opened.
const MOST_INLINE: usize = 4;
/// A position this near a body's centre may be that body's, since a character's is at its feet.
const NEAR_TILES: f64 = 1.5;
/// How far inside a thing its position is looked for, as in `character.position`.
const POSITION_DEPTH: usize = 2;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct TreeSettings {
    pub(super) search: String,
    /// The paths of the rows that are open.
    pub(super) open: BTreeSet<String>,
}

pub(super) struct Row<'a> {
    /// As in `.players[0].score`.
    pub(super) path: String,
    pub(super) label: String,
    pub(super) depth: u8,
    pub(super) value: &'a Value,
    /// The value at the same path in the other state, if it has one.
    pub(super) other: Option<&'a Value>,
}

impl<'a> Row<'a> {
    pub(super) fn can_open(&self) -> bool {
        match self.value {
            Value::List(items) => !items.is_empty(),
            Value::Record(fields) => !fields.is_empty(),
            _ => false,
        }
    }

    fn children(&self) -> impl Iterator<Item = Row<'a>> {
        self.value.children().into_iter().map(|(step, value)| {
            let key = step.strip_prefix('.').unwrap_or(step.trim_matches(['[', ']']));
            let other = self.other.and_then(|other| other.get(key));
            let label = step.trim_start_matches('.').into();
            Row { path: format!("{}{step}", self.path), label, depth: self.depth + 1, value, other }
        })
    }
}

impl TreeSettings {
    /// The rows of `state` that are open to view, or with a search all that match it.
    pub(super) fn rows<'a>(&self, state: &'a Value, other: Option<&'a Value>) -> Vec<Row<'a>> {
        let root =
            Row { path: String::new(), label: "state".into(), depth: 0, value: state, other };
        let mut rows = Vec::new();
        let search = self.search.trim().to_lowercase();
        match root.can_open() {
            true if search.is_empty() => self.add_open(&root, &mut rows),
            true => add_matches(&root, &search, &mut rows),
            false => rows.push(root),
        }
        rows
    }

    fn add_open<'a>(&self, parent: &Row<'a>, rows: &mut Vec<Row<'a>>) {
        for row in parent.children() {
            let at = rows.len();
            if self.open.contains(&row.path) {
                self.add_open(&row, rows);
            }
            rows.insert(at, row);
        }
    }

    /// Ends any search, and opens the row at `path` and all those above it.
    pub(super) fn reveal(&mut self, path: &str) {
        self.search.clear();
        let above = path.match_indices(['.', '[']).map(|(end, _)| &path[..end]);
        self.open.extend(above.chain([path]).map(String::from));
    }
}

/// A row matches if its path or its value holds the search. What is inside it is then left out.
fn add_matches<'a>(parent: &Row<'a>, search: &str, rows: &mut Vec<Row<'a>>) {
    for row in parent.children() {
        let holds = |text: &str| text.to_lowercase().contains(search);
        if rows.len() >= MOST_MATCHES {
            return;
        } else if holds(&row.path) || !row.can_open() && holds(&row.value.to_string()) {
            rows.push(Row { label: row.path.trim_start_matches('.').into(), depth: 1, ..row });
        } else {
            add_matches(&row, search, rows);
        }
    }
}

/// A few words for a row that is closed.
pub(super) fn summary(value: &Value) -> String {
    let is_few = |count: usize| (1..=MOST_INLINE).contains(&count);
    let parts = match value {
        Value::List(items) if is_few(items.len()) => Vec::from_iter(items),
        Value::Record(fields) if is_few(fields.len()) => fields.iter().map(|(_, it)| it).collect(),
        _ => return value.to_string(),
    };
    match parts.iter().all(|part| number(part).is_some()) {
        true => Vec::from_iter(parts.iter().map(ToString::to_string)).join(", "),
        false => value.to_string(),
    }
}

fn number(value: &Value) -> Option<f64> {
    match *value {
        Value::Int(value) => Some(value as f64),
        Value::Single(bits) => Some(f32::from_bits(bits).into()),
        Value::Double(bits) => Some(f64::from_bits(bits)),
        _ => None,
    }
}

/// The path of the part of `state` that most likely is `body`. The engine is not told which that is,
/// so it goes by an `id` or a key that is the body's, and by a position near the body's.
pub(super) fn path_of(body: &Body, state: &Value) -> Option<String> {
    let mut best = (0, None);
    find_best(body, state, "", &mut best);
    best.1
}

fn find_best(body: &Body, parent: &Value, path: &str, best: &mut (u8, Option<String>)) {
    let id = match body.id {
        BodyId::Player(player) => Some(player.0),
        BodyId::Object(id) => Some(id),
        _ => None,
    };
    for (step, value) in parent.children().into_iter().filter(|(_, it)| number(it).is_none()) {
        let path = format!("{path}{step}");
        let has_id = id.is_some_and(|id| {
            value.get("id") == Some(&Value::Int(id.into())) || step == format!(".{id}")
        });
        let depth = if matches!(value, Value::Record(_)) { POSITION_DEPTH } else { 0 };
        let score = u8::from(has_id) + 2 * u8::from(is_near(body, value, depth));
        if score > best.0 {
            *best = (score, Some(path.clone()));
        }
        find_best(body, value, &path, best);
    }
}

/// Whether `value` is a position near the body, in tiles or in the physics' units, or has one in a field.
fn is_near(body: &Body, value: &Value, depth: usize) -> bool {
    let pair = |[x, y]: [&str; 2]| Some([number(value.get(x)?)?, number(value.get(y)?)?]);
    let is_pair = matches!(value, Value::List(items) if items.len() == 2);
    let is_at = |point: [f64; 2], unit: f64| {
        (0..2).all(|axis| (point[axis] / unit - f64::from(body.position[axis])).abs() < NEAR_TILES)
    };
    let point = pair(if is_pair { ["0", "1"] } else { ["x", "y"] });
    let has_one_inside = || matches!(value, Value::Record(fields) if fields.iter().any(|(_, it)| is_near(body, it, depth - 1)));
    point.is_some_and(|point| is_at(point, 1.0) || is_at(point, TILE.into()))
        || depth > 0 && has_one_inside()
}

#[cfg(test)]
mod tests {
    use ledgehop_core::PlayerId;
    use ledgehop_core::physics::{Character, Vec2};
    use ledgehop_sim::codec::to_marked_tree;

    use super::*;

    #[derive(Serialize)]
    struct Thing {
        id: u32,
        character: Character,
        mood: &'static str,
    }

    #[derive(Serialize)]
    struct State {
        enemies: Vec<Thing>,
        players: Vec<Thing>,
        gems: Vec<[f32; 2]>,
    }

    fn state() -> Value {
        let thing =
            |id, x, mood| Thing { id, character: Character::at(Vec2::from_tiles(x, 9.0)), mood };
        let enemies = vec![thing(1, 30.0, "cross")];
        let players = vec![thing(1, 4.0, "calm"), thing(2, 4.0, "Crossing")];
        Value::of(&to_marked_tree(&State { enemies, players, gems: vec![[20.0, 3.0]] }).unwrap())
    }

    fn labels(settings: &TreeSettings) -> Vec<String> {
        settings.rows(&state(), None).into_iter().map(|row| row.label).collect()
    }

    #[test]
    fn a_body_is_found_by_its_id_and_its_place_together_or_else_by_its_place() {
        let found = |id: BodyId, at| path_of(&Body::new(id, at), &state());
        assert_eq!(found(PlayerId(1).into(), [4.0, 8.5]).unwrap(), ".players[0]");
        assert_eq!(found(PlayerId(2).into(), [4.0, 8.5]).unwrap(), ".players[1]");
        assert_eq!(found(1.into(), [30.0, 8.5]).unwrap(), ".enemies[0]");
        assert_eq!(found(77.into(), [20.0, 3.0]).unwrap(), ".gems[0]");
        assert_eq!(found(77.into(), [50.0, 50.0]), None);
    }

    #[test]
    fn a_search_lists_matching_paths_and_values_and_revealing_one_opens_the_way_to_it() {
        let mut settings = TreeSettings { search: "cross".into(), ..TreeSettings::default() };
        assert_eq!(labels(&settings), ["enemies[0].mood", "players[1].mood"]);
        settings.search = "[1].character.pos".into();
        assert_eq!(labels(&settings), ["players[1].character.position"]);
        assert_eq!(summary(settings.rows(&state(), None)[0].value), "1024, 2304");
        settings.reveal(".players[1]");
        let expected = ["enemies", "players", "[0]", "[1]", "id", "character", "mood", "gems"];
        assert_eq!(labels(&settings), expected);
    }
}

//! A tileset's terrain sets, which its file calls wang sets.

use std::collections::{BTreeMap, HashMap};

use super::labels;
use crate::error::Result;
use crate::limits::MAX_PICTURE_WEIGHT;
use crate::loader::Loader;
use crate::raw::{Labels, TerrainMark};
use crate::text::quoted;
use crate::tree::{Node, Value};

/// A tile's probability times this is its weight.
const WEIGHT_SCALE: f64 = 1000.0;

/// One colour of a set.
struct Terrain {
    /// Its number among all the terrains of the import.
    number: u32,
    labels: Labels,
}

#[derive(Default)]
pub(super) struct Terrains {
    all: Vec<Terrain>,
    by_name: HashMap<String, usize>,
    /// For each marked tile's id, the index in `all` of what each of its sides and corners shows.
    marks: BTreeMap<u32, [Option<usize>; 8]>,
    allowed_flips: &'static [[bool; 3]],
}

impl Terrains {
    pub(super) fn read(tileset: &Node, loader: &mut Loader) -> Result<Self> {
        let mut terrains = Self { allowed_flips: allowed_flips(tileset), ..Self::default() };
        let tileset_name = tileset.text("name").unwrap_or_default();
        for set in tileset.list("wangsets") {
            let first = terrains.all.len();
            let shared = labels::read(set)?.values;
            for colour in set.each("colors", "wangcolor") {
                let mut labels = labels::read(colour)?;
                labels.values = labels.values.or(&shared);
                loader.memory.spend(size_of::<Terrain>() + labels.bytes())?;
                let index = terrains.all.len();
                let number = loader.terrain_number(format!("{tileset_name:.200}:{index}"));
                terrains.by_name.entry(labels.name.clone()).or_insert(index);
                terrains.all.push(Terrain { number, labels });
            }
            for tile in set.each("wangtiles", "wangtile") {
                let id = tile.whole("tileid").ok().flatten();
                let Some((id, sides)) = id.zip(sides(tile, first..terrains.all.len())) else {
                    let name = quoted(set.text("name").unwrap_or_default());
                    let why = "which is damaged or older than Tiled 1.5";
                    loader.report.ignore(format!("a tile of terrain set {name}, {why}"));
                    continue;
                };
                terrains.marks.entry(id).or_insert(sides);
            }
        }
        Ok(terrains)
    }

    /// The ids of the tiles that are marked in any set.
    pub(super) fn marked_tiles(&self) -> impl Iterator<Item = u32> {
        self.marks.keys().copied()
    }

    /// A tile's part in a terrain, and that terrain's labels.
    ///
    /// The tile's class names its terrain, or else it has the first that it shows. Tiled cannot mark a
    /// tile that is open on every side, so an unmarked tile with such a class is that tile.
    pub(super) fn of_tile(
        &self,
        id: u32,
        class: &str,
        probability: f64,
    ) -> Option<(TerrainMark, &Labels)> {
        let sides = self.marks.get(&id).copied().unwrap_or_default();
        let shown = || sides.into_iter().flatten();
        let named = shown().find(|&index| self.all[index].labels.name == class);
        let by_class = || self.by_name.get(class).copied().filter(|_| !class.is_empty());
        let terrain = &self.all[named.or(shown().min()).or_else(by_class)?];
        let mark = TerrainMark {
            terrain: terrain.number,
            name: terrain.labels.name.clone(),
            id,
            sides: sides.map(|side| side.map_or(0, |index| self.all[index].number)),
            weight: ((probability * WEIGHT_SCALE).ceil() as u32).min(MAX_PICTURE_WEIGHT),
            allowed_flips: self.allowed_flips,
        };
        Some((mark, &terrain.labels))
    }
}

/// What a tile shows on its eight sides and corners, as indexes within its set's `colours`.
fn sides(tile: &Node, colours: std::ops::Range<usize>) -> Option<[Option<usize>; 8]> {
    let numbers: Vec<u32> = match &tile.get("wangid")?.value {
        Value::Integers(numbers) => numbers.to_vec(),
        Value::Text(text) => {
            text.split(',').map(|number| number.trim().parse().ok()).collect::<Option<_>>()?
        }
        _ => return None,
    };
    let numbers = <[u32; 8]>::try_from(numbers).ok()?;
    let is_known = numbers.iter().all(|&number| number as usize <= colours.len());
    is_known.then(|| numbers.map(|it| Some(colours.start + (it as usize).checked_sub(1)?)))
}

/// The flips, as x, y and diagonal, by which the tileset lets a missing tile be made from another.
fn allowed_flips(tileset: &Node) -> &'static [[bool; 3]] {
    const X: [bool; 3] = [true, false, false];
    const Y: [bool; 3] = [false, true, false];
    const HALF_TURN: [bool; 3] = [true, true, false];
    const RIGHT_TURN: [bool; 3] = [true, false, true];
    const LEFT_TURN: [bool; 3] = [false, true, true];
    let Some(allowed) = tileset.get("transformations") else { return &[] };
    match ["hflip", "vflip", "rotate"].map(|key| matches!(allowed.flag(key), Ok(Some(true)))) {
        [false, false, false] => &[],
        [true, false, false] => &[X],
        [false, true, false] => &[Y],
        [true, true, false] => &[X, Y, HALF_TURN],
        [false, false, true] => &[RIGHT_TURN, HALF_TURN, LEFT_TURN],
        _ => &[X, Y, HALF_TURN, RIGHT_TURN, LEFT_TURN, [false, false, true], [true; 3]],
    }
}

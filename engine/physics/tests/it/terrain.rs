//! A tile map that changes.

use ledgehop_physics::{
    Character, Controller, Controls, Rect, Surface, TILE, Terrain, TileId, TileKind, Tileset, Vec2,
};
use ledgehop_sim::codec::{Baselines, decode, encode, from_tree, to_tree};
use ledgehop_sim::{Rng, pack};

fn at(column: i32, row: i32) -> Vec2 {
    Vec2::new(column, row)
}

/// Solid ground, of which a quarter has been dug at random.
fn quarter_dug(size: Vec2) -> Terrain {
    let mut rng = Rng::new(1);
    let tile_at = |_| if rng.chance(0.25) { TileId::EMPTY } else { TileId::SOLID };
    Terrain::from_text("").generate(size, tile_at).unwrap()
}

fn settled(terrain: &Terrain, feet: Vec2) -> Vec2 {
    let mut character = Character::at(feet);
    for _ in 0..60 {
        Controller::default().step(&mut character, Controls::default(), terrain, &[]);
    }
    character.position
}

#[test]
fn collision_follows_the_cells_and_a_clone_keeps_its_own() {
    let whole = Terrain::from_text("   \n###\n   \n###");
    let mut dug = whole.clone();
    let feet = at(TILE * 3 / 2, TILE);
    assert!(dug.set(at(1, 1), TileId::EMPTY));
    assert_eq!(settled(&dug, feet).y, 3 * TILE);
    assert_eq!(settled(&whole, feet).y, TILE);

    assert!(dug.set(at(1, 2), TileId::SLOPE_UP));
    let on_slope = settled(&dug, feet).y;
    assert!((2 * TILE..2 * TILE + TILE / 2).contains(&on_slope), "{on_slope}");
    assert!(dug.set(at(1, 2), TileId::EMPTY));
    assert_eq!(settled(&dug, feet).y, 3 * TILE);
}

#[test]
fn a_cell_has_its_tiles_name_and_properties() {
    let mut tileset = Tileset::default();
    let ore = tileset.add(TileKind::new("ore", Surface::Solid).with_property("worth", 5));
    let legend = |letter| if letter == 'o' { ore } else { TileId::from_letter(letter) };
    let terrain = Terrain::from_letters(tileset, "#o\n#", legend);
    assert_eq!(terrain.tileset().find("ore"), Some(terrain.tile(at(1, 0))));
    assert_eq!(terrain.kind(at(1, 0)).property("worth"), Some(5));
    assert_eq!(terrain.kind(at(0, 0)).property::<i32>("worth"), None);
    assert_eq!(terrain.kind(at(1, 1)).name(), "empty");
    assert_eq!(terrain.cell(1, 0), Some(Surface::Solid));
}

#[test]
fn a_cell_outside_and_an_unknown_tile_change_nothing() {
    let mut terrain = Terrain::from_text("##\n##");
    let before = terrain.clone();
    for cell in [at(-1, 0), at(2, 0), at(0, 2), at(i32::MAX, i32::MIN)] {
        assert!(!terrain.set(cell, TileId::HAZARD));
        assert_eq!(terrain.tile(cell), TileId::EMPTY);
    }
    assert!(!terrain.set(at(0, 0), TileId(999)));
    assert!(!terrain.set(at(0, 0), TileId::SOLID));
    assert_eq!(terrain, before);
    let everything = Rect { min: at(i32::MIN, i32::MIN), max: at(i32::MAX, i32::MAX) };
    assert_eq!(terrain.cells_under(everything).count(), 4);
}

#[test]
fn a_terrain_past_the_limit_is_refused_with_its_size() {
    let small = Terrain::from_text("#");
    for size in [at(1025, 1024), at(-1, 4), at(i32::MAX, i32::MAX)] {
        assert!(small.generate(size, |_| TileId::SOLID).is_err());
    }
    let mut large = Terrain::new(1025, vec![None; 1025 * 1024]);
    assert!(!large.set(at(0, 0), TileId::SOLID));
    let error = to_tree(&large).unwrap_err().to_string();
    assert!(error.contains("at most 1048576 cells, and not 1025 by 1024"), "{error}");
}

#[test]
fn it_lists_exactly_the_cells_that_changed() {
    let before = quarter_dug(at(700, 40));
    let mut after = before.clone();
    let cells = [at(0, 0), at(699, 3), at(350, 39)];
    for cell in cells {
        assert!(after.set(cell, TileId::LADDER));
    }
    after.set(at(9, 9), TileId::WATER);
    after.set(at(9, 9), before.tile(at(9, 9)));
    assert_eq!(after.changes_since(&before).unwrap(), cells);
    assert_eq!(after.changes_since(&quarter_dug(at(40, 700))), None);
}

#[test]
fn it_reads_back_with_any_number_of_kinds_in_a_chunk() {
    let mut tileset = Tileset::default();
    for number in 0..300 {
        tileset.add(TileKind::new(&number.to_string(), Surface::Solid).with_grip(0.1));
    }
    for kinds in [1, 2, 3, 5, 17, 300] {
        let tiles = (0..37 * 21).map(|at| TileId(at % kinds));
        let mut terrain = Terrain::from_tiles(tileset.clone(), 37, tiles);
        terrain.add_shape(Surface::Hazard, &[at(0, 0), at(900, 0), at(0, 900)], true);
        assert_eq!(from_tree::<Terrain>(&to_tree(&terrain).unwrap()).unwrap(), terrain);
        assert_eq!(pack::decode::<Terrain>(&pack::encode(&terrain)).unwrap(), terrain);
    }
}

#[test]
fn the_largest_terrain_fits_a_snapshot_and_one_dug_cell_takes_a_few_bytes() {
    let mut terrain = quarter_dug(at(1024, 1024));
    let before = to_tree(&terrain).unwrap();
    let whole = encode(&before, Baselines::default()).unwrap();
    assert!(whole.len() < ledgehop_sim::limits::SNAPSHOT_BYTES / 4, "{}", whole.len());

    let cell =
        terrain.cells_under(terrain.bounds()).skip(500_005).find(|&it| terrain.tile(it).0 > 0);
    terrain.set(cell.unwrap(), TileId::EMPTY);
    let from = Baselines { recent: Some(&before), ..Baselines::default() };
    let delta = encode(&to_tree(&terrain).unwrap(), from).unwrap();
    assert!(delta.len() < 24, "{}", delta.len());
    assert_eq!(from_tree::<Terrain>(&decode(&delta, from).unwrap()).unwrap(), terrain);
}

//! A terrain's tiles are the map's own.

use ledgehop_core::physics::{Rect, Surface, Terrain, TileId, Vec2};
use ledgehop_level::*;

use crate::support::*;

pub(crate) fn names(terrain: &Terrain, row: i32) -> Vec<&str> {
    (0..terrain.size().x).map(|column| terrain.kind(Vec2::new(column, row)).name()).collect()
}

#[test]
fn a_tile_has_its_name_and_properties_and_a_terrain_is_one_tile() {
    let terrain = Folder::new().literal("mine.tmx").terrain();
    let row = ["empty", "ramp", "belt", "pool", "pool", "dirt", "dirt", "empty"];
    assert_eq!(names(&terrain, 2), row);
    assert_eq!(terrain.tileset().iter().filter(|(_, kind)| kind.name() == "dirt").count(), 1);
    assert_eq!(terrain.kind(Vec2::new(0, 3)).property("hardness"), Some(2));
    assert_eq!(terrain.kind(Vec2::new(2, 2)).conveyor_speed(), 13);
    assert_eq!(terrain.cell(3, 2), Some(Surface::Water));
}

#[test]
fn a_tile_that_the_map_does_not_use_can_be_placed() {
    for (map, name) in [("mine.tmx", "ice"), ("mine.ldtk", "Ice")] {
        let mut terrain = Folder::new().literal(map).terrain();
        assert!(terrain.set(Vec2::ZERO, terrain.tileset().find(name).unwrap()));
        let ice = terrain.kind(Vec2::ZERO);
        assert_eq!((ice.surface(), ice.grip_percent()), (Some(Surface::Solid), 10));
    }
}

#[test]
fn digging_a_slope_or_spikes_removes_their_shapes() {
    let terrain = Folder::new().import("cave.tmx").level.terrain();
    for (column, surface) in [(2, Surface::Solid), (4, Surface::Hazard)] {
        let (mut dug, cell) = (terrain.clone(), Vec2::new(column, 2));
        assert!(dug.touches(Rect::of_cell(cell), surface));
        dug.set(cell, TileId::EMPTY);
        assert!(!dug.touches(Rect::of_cell(cell), surface));
    }
}

#[test]
fn int_grid_values_are_tiles_with_their_icons_properties() {
    let level = Folder::new().literal("mine.ldtk");
    assert_eq!(cells(&level), ["....", "##~."]);
    let terrain = level.terrain();
    assert_eq!(names(&terrain, 0), ["empty", "empty", "empty", "wall"]);
    assert_eq!(names(&terrain, 1), ["dirt", "dirt", "Water", "empty"]);
    assert_eq!(terrain.kind(Vec2::new(0, 1)).property("hardness"), Some(2));
    let granite = terrain.tileset().find("granite").unwrap();
    assert_eq!(terrain.tileset().get(granite).surface(), Some(Surface::Solid));
}

#[test]
fn tiles_inherit_the_properties_of_their_layer_with_all_the_words() {
    let weak = properties(&[("breakable", "true")]) + "<data";
    let layers =
        layer("ground", &["..", "1."]) + &layer("ground", &["..", ".1"]).replace("<data", &weak);
    let terrain = load(&tmx([2, 2], "", &layers)).level.terrain();
    let is_breakable = |column| terrain.kind(Vec2::new(column, 1)).property::<bool>("breakable");
    assert_eq!([0, 1].map(is_breakable), [None, Some(true)]);
}

/// Collision as it was before tiles had shapes of their own: plain cells, and the level's shapes.
fn flattened(level: &Level) -> Terrain {
    let mut terrain = Terrain::from_text(&cells(level).join("\n"));
    for shape in &level.shapes {
        let surface = match shape.material {
            Material::OneWay => Surface::OneWay,
            Material::Hazard => Surface::Hazard,
            Material::Ladder => Surface::Ladder,
            _ => Surface::Solid,
        };
        let points = Vec::from_iter(shape.points.iter().map(|&point| Vec2::from(point)));
        terrain.add_shape(surface, &points, shape.closed);
    }
    terrain
}

#[track_caller]
fn assert_tiles_keep_the_collision(level: &Level) {
    let (terrain, flat) = (level.terrain(), flattened(level));
    for cell in terrain.cells_under(terrain.bounds()) {
        assert_eq!(terrain.cell(cell.x, cell.y), flat.cell(cell.x, cell.y), "{}", level.name);
        for inset in [[-9, 5], [60, 200], [130, 120], [215, 40], [240, 235]].map(Vec2::from) {
            let probe = Rect::new(cell * TILE + inset, Vec2::new(20, 20));
            for surface in [Surface::Solid, Surface::OneWay, Surface::Hazard, Surface::Ladder] {
                let touched = [&terrain, &flat].map(|it| it.touches(probe, surface));
                assert_eq!(touched[0], touched[1], "{} at {probe:?}", level.name);
            }
        }
    }
}

#[test]
fn the_built_in_levels_collide_as_their_cells_and_shapes_say() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/levels");
    for name in ["downs", "quarry", "fangs", "brook", "geode"] {
        let level = import(format!("{folder}/{name}.tmx").as_ref()).unwrap().level;
        assert_tiles_keep_the_collision(&level);
    }
}

/// Tiled itself exported the JSON.
#[test]
fn terrain_sets_and_typed_properties_are_the_same_in_json() {
    let from_json = renamed(Folder::new().literal("mine.tmj"), "mine.tmx");
    assert_eq!(from_json, Folder::new().literal("mine.tmx"));
}

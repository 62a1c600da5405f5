//! The art follows the terrain.

use ledgehop_core::physics::{Terrain, TileId, Vec2};
use ledgehop_level::*;

use crate::support::*;

/// The id in [`SHEET`] of each tile of a row that a view draws in grids, or a dot for none.
fn drawn(level: &Level, terrain: &Terrain, row: i32) -> String {
    let art = TerrainArt::new(level, terrain);
    let mut text = String::new();
    for cell in (0..terrain.size().x).map(|column| Vec2::new(column, row)) {
        let mut tiles = Vec::new();
        for (index, layer) in level.art.layers.iter().enumerate() {
            if let LayerContent::Grid { cells, .. } = &layer.content
                && art.shows_layer(index)
                && art.keeps_tile(index, cell)
            {
                tiles.extend(cells[(row * level.width as i32 + cell.x) as usize]);
            }
        }
        for index in (0..=level.art.layers.len()).filter(|&index| art.has_cell_art(index)) {
            if let Some(CellArt::Tile(tile)) = art.cell_art(index, cell) {
                tiles.push(tile);
            }
        }
        let id = |tile: &TileRef| {
            let [left, top, ..] = level.art.tiles[tile.index()].source_px;
            (top / 4 + left / 16).to_string() + if tile.flip_x() { "'" } else { "" }
        };
        text +=
            &if tiles.is_empty() { ".".into() } else { String::from_iter(tiles.iter().map(id)) };
    }
    text
}

#[test]
fn a_dug_cell_and_its_neighbours_are_auto_tiled_and_the_rest_keep_their_art() {
    let level = Folder::new().literal("mine.tmx");
    let mut terrain = level.terrain();
    let dirt = terrain.tile(Vec2::new(1, 3));
    terrain.set(Vec2::new(1, 3), TileId::EMPTY);
    assert_eq!(drawn(&level, &terrain, 3), "2.011111");
    assert_eq!(drawn(&level, &terrain, 2), ".354411.", "the author drew no ends here");
    terrain.set(Vec2::new(1, 3), dirt);
    assert_eq!(drawn(&level, &terrain, 3), "11111111");
}

#[test]
fn a_generated_terrain_of_another_size_is_drawn_over_the_backdrops() {
    let level = Folder::new().literal("mine.tmx");
    let terrain = level.terrain();
    let row = ["empty", "dirt", "dirt", "dirt", "ice", "ramp", "dirt", "empty", "solid", "solid"];
    let row = row.map(|name| terrain.tileset().find(name).unwrap());
    let made = terrain.generate(Vec2::new(10, 300), |cell| row[cell.x as usize]).unwrap();
    assert_eq!(drawn(&level, &made, 299), ".012632.01");
    let art = TerrainArt::new(&level, &made);
    assert_eq!([0, 1].map(|layer| art.shows_layer(layer)), [true, false]);
}

fn terrain_set(extra: &str, kind: &str, wang_ids: &[&str]) -> Level {
    let marks = wang_ids.iter().enumerate();
    let marks = marks.map(|(id, sides)| format!(r#"<wangtile tileid="{id}" wangid="{sides}"/>"#));
    let solid = properties(&[("collision", "solid")]);
    let tiles = format!(
        r#"{extra}<wangsets><wangset name="set" type="{kind}"><wangcolor name="dirt">{solid}</wangcolor>
        <wangcolor name="air"/>{}</wangset></wangsets>"#,
        String::from_iter(marks)
    );
    load_literal(&tmx([1, 1], &tiles, ""))
}

fn of_dirt(level: &Level, rows: &[&str]) -> Terrain {
    let terrain = level.terrain();
    let dirt = terrain.tileset().find("dirt").unwrap();
    let size = Vec2::new(rows[0].len() as i32, rows.len() as i32);
    let is_dirt = |cell: Vec2| rows[cell.y as usize].as_bytes()[cell.x as usize] == b'#';
    terrain.generate(size, |cell| if is_dirt(cell) { dirt } else { TileId::EMPTY }).unwrap()
}

#[test]
fn a_set_of_corners_draws_edges_and_fills_ground_that_is_too_thin_for_them() {
    let corners = ["0,1,0,1,0,1,0,1", "0,2,0,1,0,2,0,2", "0,2,0,1,0,1,0,2", "0,2,0,2,0,1,0,2"];
    let level = terrain_set("", "corner", &corners);
    let terrain = of_dirt(&level, &[".......", ".###.#.", ".###..."]);
    assert_eq!(drawn(&level, &terrain, 1), ".123.0.");
}

#[test]
fn a_missing_edge_is_flipped_from_another_if_the_tileset_allows_it() {
    let edges = ["0,0,1,0,0,0,0,0", "0,0,1,0,0,0,1,0"];
    let level =
        terrain_set(r#"<transformations hflip="1"/><tile id="7" type="dirt"/>"#, "edge", &edges);
    assert_eq!(drawn(&level, &of_dirt(&level, &[".###.#."]), 0), ".010'.7.");
}

#[test]
fn variants_follow_their_probabilities_and_stay_the_same_for_a_cell() {
    let chances = r#"<tile id="1" probability="0.25"/><tile id="2" probability="0"/>"#;
    let level = terrain_set(chances, "mixed", &["1,1,1,1,1,1,1,1"; 3]);
    let row = drawn(&level, &of_dirt(&level, &[&"#".repeat(1000)]), 0);
    assert!((150..250).contains(&row.matches('1').count()) && !row.contains('2'), "{row}");
    assert_eq!(drawn(&level, &of_dirt(&level, &[&"#".repeat(50)]), 0), row[..50]);
}

#[test]
fn water_behind_the_ground_stays_when_the_ground_is_dug() {
    let stating = |value, rows| {
        layer("a", rows).replace("<data", &(properties(&[("collision", value)]) + "<data"))
    };
    let level =
        load_literal(&tmx([2, 1], "", &(stating("water", &["55"]) + &stating("solid", &["1."]))));
    let mut terrain = level.terrain();
    terrain.set(Vec2::ZERO, TileId::EMPTY);
    assert_eq!(drawn(&level, &terrain, 0), "44");
}

#[test]
fn an_int_grids_art_goes_with_its_cell_and_a_placed_value_shows_its_icon() {
    let level = Folder::new().literal("mine.ldtk");
    let mut terrain = level.terrain();
    terrain.set(Vec2::new(3, 1), terrain.tile(Vec2::new(0, 1)));
    terrain.set(Vec2::new(0, 1), TileId::EMPTY);
    assert_eq!(drawn(&level, &terrain, 1), ".2.1");
}

#[test]
fn collision_that_has_no_picture_is_drawn_in_a_plain_colour() {
    let level = Folder::new().literal("mine.tmx");
    let mut terrain = level.terrain();
    terrain.set(Vec2::ZERO, TileId::LADDER);
    let art = TerrainArt::new(&level, &terrain).cell_art(1, Vec2::ZERO);
    assert!(matches!(art, Some(CellArt::Colour(_))), "{art:?}");
}

#[test]
fn a_themes_ground_is_auto_tiled_with_all_the_words() {
    let map = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/levels/meadow.tmx");
    let import = import(map.as_ref()).unwrap();
    let (level, mut terrain) = (&import.level, import.level.terrain());
    let untouched = import.terrain_png(&terrain).unwrap();
    let hole = Vec2::new(3, terrain.size().y - 1);
    assert_eq!(terrain.kind(hole).name(), "solid");
    terrain.set(hole, TileId::EMPTY);
    let art = TerrainArt::new(level, &terrain);
    let id = |cell| match art.cell_art(level.art.layers.len() - 1, cell) {
        Some(CellArt::Tile(tile)) => Some(column_of(tile, level)),
        _ => None,
    };
    let beside = [-2, -1, 0, 1].map(|step| id(hole + Vec2::new(step, 0)));
    assert_eq!(beside, [None, Some(2), None, Some(8)], "open to the east, and to the west");
    assert_ne!(import.terrain_png(&terrain).unwrap(), untouched);
}

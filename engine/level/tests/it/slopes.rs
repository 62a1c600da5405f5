//! A tile that is called a slope is one, though it has no collision shapes.

use ledgehop_level::*;

use crate::support::*;

const RISING: [[i32; 2]; 3] = [[0, TILE], [TILE, 0], [TILE, TILE]];
const FALLING: [[i32; 2]; 3] = [[0, 0], [0, TILE], [TILE, TILE]];
const ALONE: [&str; 3] = ["......", "..2...", "111111"];
const HILL: [&str; 3] = ["......", ".2112.", "111111"];

/// Tile 2 has these properties.
fn map(pairs: &[(&str, &str)], rows: &[&str]) -> String {
    let tile = format!("<tile id='1'>{}</tile>", properties(pairs));
    tmx([6, rows.len()], &tile, &layer("ground", rows))
}

/// The corners of each shape, from the corner of its cell.
fn outlines(level: &Level) -> Vec<Vec<[i32; 2]>> {
    let within_cell = |shape: &CollisionShape| {
        let least = |axis: usize| shape.points.iter().map(|at| at[axis]).min().unwrap();
        let corner = [0, 1].map(|axis| least(axis) / TILE * TILE);
        sorted(&Vec::from_iter(
            shape.points.iter().map(|at| [at[0] - corner[0], at[1] - corner[1]]),
        ))
    };
    level.shapes.iter().map(within_cell).collect()
}

fn slopes(pairs: &[(&str, &str)], rows: &[&str]) -> Vec<Vec<[i32; 2]>> {
    outlines(&load(&map(pairs, rows)).level)
}

#[test]
fn a_slope_faces_the_way_that_its_value_says() {
    for value in ["up_right", "UpRight", "up", "/", "right", "br", "45", "1", "0,1", "[0, 16]"] {
        assert_eq!(slopes(&[("slope", value)], &ALONE), [RISING], "{value}");
    }
    for value in ["up_left", "down", "down_right", "left", "bottom_left", "-45", "135", "1 0"] {
        assert_eq!(slopes(&[("slope", value)], &ALONE), [FALLING], "{value}");
    }
    assert_eq!(slopes(&[("slope", "true"), ("slope_dir", "down")], &ALONE), [FALLING]);
}

#[test]
fn the_ground_beside_a_slope_decides_what_its_value_leaves_open() {
    for pair in [("slope", "true"), ("isSlope", "yes"), ("slope", "left"), ("type", "ramp")] {
        assert_eq!(slopes(&[pair], &HILL), [RISING, FALLING], "{pair:?}");
    }
    assert_eq!(slopes(&[("slope", "up_right")], &HILL), [RISING, RISING]);
    let any = [("slope", "true")];
    assert_eq!(slopes(&any, &["......", "..22..", "111111"]), [RISING, FALLING]);
    let ceiling = slopes(&any, &["111111", "112...", "......", "111111"]);
    assert_eq!(ceiling, [[[0, 0], [0, TILE], [TILE, 0]]]);
}

#[test]
fn slopes_side_by_side_make_one_gentle_ramp() {
    let low = vec![[0, TILE], [TILE, TILE / 2], [TILE, TILE]];
    let high = vec![[0, TILE / 2], [0, TILE], [TILE, 0], [TILE, TILE]];
    assert_eq!(slopes(&[("slope", "true")], &["......", "..2211", "111111"]), [low, high]);
}

#[test]
fn heights_are_measured_from_the_edge_that_fits_the_ground() {
    let step = ["......", "..2111", "111111"];
    let heights = |left, right| [("slope", "true"), ("left_y", left), ("right_y", right)];
    let low = [[0, TILE], [TILE, TILE / 2], [TILE, TILE]];
    assert_eq!(slopes(&heights("0", "8"), &step), [low]);
    assert_eq!(slopes(&heights("16", "8"), &step), [low]);
    let nez = [("nez:isSlope", "true"), ("nez:slopeTopLeft", "0"), ("nez:slopeTopRight", "15")];
    assert_eq!(slopes(&nez, &ALONE), [FALLING]);
}

#[test]
fn a_flipped_slope_faces_the_other_way() {
    for value in ["up_right", "0,1"] {
        let flipped = map(&[("slope", value)], &ALONE).replace(",2,", ",2147483650,");
        assert_eq!(outlines(&load(&flipped).level), [FALLING], "{value}");
    }
}

#[test]
fn a_slope_takes_the_outline_of_its_picture() {
    let is_opaque = |x: u32, y: u32| x / 16 != 1 || 2 * (y % 16) >= 16 + x % 16;
    let sheet =
        image::RgbaImage::from_fn(64, 32, |x, y| [9, 9, 9, 255 * u8::from(is_opaque(x, y))].into());
    let mut file = std::io::Cursor::new(Vec::new());
    sheet.write_to(&mut file, image::ImageFormat::Png).unwrap();
    let folder = Folder::new().with("tiles.png", file.into_inner());
    let level = folder.with("map.tmx", map(&[("slope", "7")], &ALONE)).import("map.tmx").level;
    assert_eq!(outlines(&level), [[[0, TILE / 2], [0, TILE], [TILE, TILE]]]);
}

#[test]
fn a_slope_can_be_placed_as_an_object() {
    let tile = format!("<tile id='1'>{}</tile>", properties(&[("slope", "up_right")]));
    let ramp = objects("ground", "<object gid='2' x='64' y='48' width='16' height='16'/>");
    assert_eq!(outlines(&load(&on_a_floor(&tile, &ramp)).level), [RISING]);
}

#[test]
fn slopes_in_an_unnamed_layer_do_not_stop_it_from_being_the_ground() {
    let level = load(&map(&[("slope", "true")], &HILL).replace("\"ground\"", "\"main\"")).level;
    assert_eq!((&*cells(&level)[2], level.shapes.len()), ("######", 2));
}

#[test]
fn a_tile_stays_square_if_it_is_no_slope_or_has_no_direction() {
    let pairs = [
        ("slope", "false"),
        ("slope", "0"),
        ("slope", "none"),
        ("slope", ""),
        ("slopeFriction", "2"),
    ];
    for pair in pairs {
        assert_eq!(cells(&load(&map(&[pair], &HILL)).level)[1], ".####.", "{pair:?}");
    }
    assert_eq!(cells(&load(&map(&[("slope", "true")], &ALONE)).level)[1], "..#...");
}

#[test]
fn slopes_are_a_guess_that_a_side_file_overrules_and_a_game_does_not_get() {
    let map = map(&[("slope", "up_right")], &ALONE);
    assert_mentions(&load(&map).report.guessed, "make it solid under [tiles]");
    let overruled = with_side_file(&map, "tiles.'sheet:1' = 'solid'");
    let literal = Folder::new().with("map.tmx", map).try_import_with(Words::TERRAIN, "map.tmx");
    for import in [overruled, literal.unwrap()] {
        assert_eq!(cells(&import.level)[1], "..#...");
    }
}

//! Levels that are joined from a map's chunks.

use std::collections::BTreeMap;

use ledgehop_core::physics::{Rect, Surface, Terrain, TileId, Vec2};
use ledgehop_level::*;

use crate::objects::Thing;
use crate::support::*;
use crate::tile_kinds::names;

fn blank(level: &Level) -> Terrain {
    level.terrain().generate(Vec2::new(8, 5), |_| TileId::SOLID).unwrap()
}

/// The map's first chunk as it is drawn, and beside that its mirror image, both one row down.
fn placed_twice(level: &Level) -> (Terrain, Vec<Object<Thing>>) {
    let chunk = level.chunks().unwrap().remove(0);
    let (mut terrain, mut things) = (blank(level), Vec::new());
    chunk.place(&mut terrain, &mut things, Vec2::new(0, 1), Facing::AsDrawn).unwrap();
    chunk.place(&mut terrain, &mut things, Vec2::new(4, 1), Facing::Mirrored).unwrap();
    (terrain, things)
}

#[test]
fn a_chunk_has_its_name_size_properties_and_tiles() {
    let level = Folder::new().literal("mine.tmx");
    let chunk = level.chunks::<Thing>().unwrap().remove(0);
    assert_eq!((chunk.name(), chunk.size()), ("West", Vec2::new(4, 4)));
    assert_eq!(chunk.properties::<BTreeMap<String, u8>>().unwrap()["rarity"], 4);
    assert_eq!(chunk.tile(Vec2::new(2, 2)), level.terrain().tileset().find("belt").unwrap());
    assert_eq!(chunk.tile(Vec2::new(5, 2)), TileId::EMPTY);
}

#[test]
fn a_mirrored_chunk_has_its_slopes_and_conveyors_turned_round() {
    let (terrain, _) = placed_twice(&Folder::new().literal("mine.tmx"));
    let row = ["empty", "ramp", "belt", "pool", "pool", "belt", "ramp", "empty"];
    assert_eq!(names(&terrain, 3), row);
    assert_eq!([2, 5].map(|x| terrain.kind(Vec2::new(x, 3)).conveyor_speed()), [13, -13]);
    let is_solid = |x| {
        terrain.touches(Rect::new(Vec2::new(x, 3 * TILE + 60), Vec2::new(8, 8)), Surface::Solid)
    };
    let near_ends = [TILE + 8, 2 * TILE - 16, 6 * TILE + 8, 7 * TILE - 16];
    assert_eq!(near_ends.map(is_solid), [false, true, true, false]);
    assert_eq!(terrain.tile(Vec2::new(0, 4)), terrain.tile(Vec2::new(7, 4)));
}

#[test]
fn objects_move_with_their_chunk_and_refer_to_their_own_copy() {
    let (_, things) = placed_twice(&Folder::new().literal("mine.tmx"));
    assert_eq!(things.len(), 6);
    assert_eq!(things[0].data, Thing::Lever { opens: ObjectId(1) });
    assert_eq!(things[3].data, Thing::Lever { opens: ObjectId(4) });
    assert_eq!(things[4].rect, Rect::new(Vec2::new(4 * TILE, TILE), Vec2::new(TILE, 2 * TILE)));
    assert_eq!(things[5].points, [Vec2::new(7 * TILE, 384), Vec2::new(6 * TILE, 448)]);
    assert_eq!((things[1].is_mirrored, things[4].is_mirrored), (false, true));
}

#[test]
fn an_ldtk_chunk_mirrors_the_points_in_its_fields() {
    let level = Folder::new().literal("mine.ldtk");
    assert_eq!(level.chunks::<Thing>().unwrap()[0].name(), "Roost");
    let (_, things) = placed_twice(&level);
    let Thing::Bat(bat) = &things[2].data else { panic!("{things:?}") };
    assert_eq!(
        Vec::from_iter(bat.route.iter().map(|it| it.cell())),
        [[6, 1], [4, 2]].map(Vec2::from)
    );
    assert_eq!(bat.home, things[3].id);
}

#[test]
fn collision_that_is_an_object_is_cut_to_the_chunk() {
    let solid = properties(&[("collision", "solid")]);
    let list = format!(
        r#"<object type="chunk" width="32" height="16"/>
        <object type="Rail" x="16" width="48" height="8">{solid}</object>"#
    );
    let (terrain, _) = placed_twice(&load_literal(&tmx([4, 1], "", &objects("a", &list))));
    let is_solid = |x| terrain.touches(Rect::of_cell(Vec2::new(x, 1)), Surface::Solid);
    assert_eq!([0, 1, 4, 5].map(is_solid), [false, true, true, false]);
}

#[test]
fn a_chunk_that_does_not_fit_changes_nothing() {
    let level = Folder::new().literal("mine.tmx");
    let chunk = level.chunks::<Thing>().unwrap().remove(0);
    let (mut terrain, mut things) = (blank(&level), Vec::new());
    for cell in [[5, 0], [0, -1], [i32::MAX, i32::MIN]] {
        let error =
            chunk.place(&mut terrain, &mut things, cell.into(), Facing::AsDrawn).unwrap_err();
        assert_error(&error, ErrorKind::Invalid, "chunk 'West' does not fit");
    }
    assert_eq!((terrain, things.len()), (blank(&level), 0));
}

#[test]
fn a_badly_drawn_chunk_is_an_error_that_names_it() {
    let misplaced = "mine.tmx: object 1 named 'West' of class 'chunk': a chunk must be";
    for (size, words) in [
        (r#"width="60" height="64""#, misplaced),
        (r#"width="64" height="80""#, misplaced),
        (r#"width="64" height="0""#, misplaced),
        (r#"width="32" height="64""#, "refers to object 4, which is not in its chunk 'West'"),
    ] {
        let folder = Folder::new().replacing("mine.tmx", r#"width="64" height="64""#, size);
        let error = folder.literal("mine.tmx").chunks::<Thing>().unwrap_err();
        assert_error(&error, ErrorKind::Invalid, words);
    }
}

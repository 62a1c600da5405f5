//! LDtk's formats and features.

use ledgehop_level::*;
use serde_json::{Value, json};

use crate::support::*;

fn edited(edit: impl FnOnce(&mut Value)) -> Folder {
    let mut project = serde_json::from_str(&Folder::new().text("keep.ldtk")).unwrap();
    edit(&mut project);
    Folder::new().with("keep.ldtk", project.to_string())
}

#[test]
fn values_groups_and_enum_tags_give_collision() {
    let Import { level, report, images, .. } = Folder::new().import("keep.ldtk");
    assert_eq!(cells(&level), ["......", "H....^", "######"]);
    assert_eq!((report.tile_layers, report.tiles, report.objects, report.spawns), (1, 7, 2, 1));
    assert_eq!((&*level.name, images), ("Gatehouse", vec![SHEET.to_vec()]));
}

#[test]
fn stacked_flipped_and_loose_auto_tiles_keep_their_order() {
    let art = Folder::new().import("keep.ldtk").level.art;
    let [below, above] = [0, 1].map(|layer| grid(&art.layers[layer])[12].unwrap());
    assert_eq!([below, above].map(|tile| art.tiles[tile.index()].source_px[0]), [0, 16]);
    assert!(above.flip_x() && !below.flip_x());
    let loose = &sprites(&art.layers[2])[0];
    assert_eq!((loose.centre, loose.opacity, loose.tile.flip_y()), ([1.75, 2.375], 0.5, true));
}

#[test]
fn entities_keep_their_path_fields_and_tile() {
    let level = Folder::new().import("keep.ldtk").level;
    let wisp = only(&level, EntityKind::Enemy);
    assert_eq!((&*wisp.class, &*wisp.id, &*wisp.properties["topspeed"]), ("Wisp", "b", "1.5"));
    assert_eq!(wisp.path, [[0, 0], [2 * TILE, 0]]);
    assert_eq!(level.art.tiles[wisp.tile.unwrap().index()].source_px, [48, 16, 16, 16]);
}

#[test]
fn an_int_grid_without_art_is_drawn_in_its_colours() {
    let import = Folder::new().import("keep.ldtk#Cellar");
    assert_eq!(grid(&import.level.art.layers[0]).iter().flatten().count(), 3);
    assert_eq!(pixel(&decode_image(&import.images[0]).unwrap(), 0, 0), [0x33, 0x66, 0x33, 255]);
}

#[test]
fn a_level_is_picked_by_name_or_index() {
    let folder = Folder::new();
    assert_eq!(folder.import("keep.ldtk#cellar").level.name, "Cellar");
    assert_eq!(folder.import("keep.ldtk#1").level.name, "Cellar");
    assert_mentions(&folder.import("keep.ldtk").report.ignored, "level 'Cellar'; add #1");
    assert_error(
        &folder.refusal("keep.ldtk#2"),
        ErrorKind::Invalid,
        "no level '2'; it has Gatehouse, Cellar",
    );
}

#[test]
fn levels_are_found_in_every_world() {
    let folder = edited(|project| {
        let levels = project["levels"].take();
        project["worlds"] = json!([
            {"identifier": "Day", "levels": [levels[0]]}, {"identifier": "Night", "levels": [levels[1]]}
        ]);
    });
    assert_eq!(folder.import("keep.ldtk").report.levels, ["Day/Gatehouse", "Night/Cellar"]);
    assert_eq!(folder.import("keep.ldtk#Night/Cellar").level.width, 3);
}

#[test]
fn an_external_level_is_the_same_level() {
    let mut level = Value::Null;
    let folder = edited(|project| {
        level = project["levels"][0].clone();
        project["levels"][0]["layerInstances"] = Value::Null;
        project["levels"][0]["externalRelPath"] = json!("keep/a.ldtkl");
    });
    assert_error(&folder.refusal("keep.ldtk"), ErrorKind::Unreadable, "a.ldtkl");
    let folder = folder.with("keep/a.ldtkl", level.to_string());
    assert_eq!(folder.import("keep.ldtk").level, Folder::new().import("keep.ldtk").level);
    assert_error(&folder.refusal("keep/a.ldtkl"), ErrorKind::Unsupported, "give the project");
}

#[test]
fn a_background_image_is_cropped_and_scaled() {
    let folder = edited(|project| {
        project["levels"][0]["bgRelPath"] = json!("tiles.png");
        project["levels"][0]["__bgPos"] =
            json!({"topLeftPx": [8, 0], "scale": [2, 2], "cropRect": [4, 0, 40, 24]});
    });
    let art = folder.import("keep.ldtk").level.art;
    assert_eq!(art.layers[0].offset, [0.5, 0.0]);
    assert_eq!((art.tiles[0].source_px, art.tiles[0].size), ([4, 0, 40, 24], [5.0, 3.0]));
}

#[test]
fn a_tile_larger_than_its_cell_hangs_from_its_layers_pivot() {
    let centre = |pivot: [f64; 2]| {
        let folder = edited(|project| {
            project["defs"]["tilesets"][0]["tileGridSize"] = json!(32);
            project["defs"]["layers"][0]["tilePivotX"] = json!(pivot[0]);
            project["defs"]["layers"][0]["tilePivotY"] = json!(pivot[1]);
            let layer = &mut project["levels"][0]["layerInstances"][1];
            layer["autoLayerTiles"] = json!([]);
            layer["gridTiles"] = json!([{"px": [32, 16], "src": [0, 0]}]);
        });
        sprites(&folder.import("keep.ldtk").level.art.layers[0])[0].centre
    };
    assert_eq!([[0.0, 0.0], [0.5, 1.0]].map(centre), [[3.0, 2.0], [2.5, 1.0]]);
}

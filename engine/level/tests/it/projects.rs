//! A map uses, and so sends to players, only the files of its own project.

use std::fs;
use std::path::{Path, PathBuf};

use ledgehop_level::ErrorKind::{OutsideProject, Unreadable};
use ledgehop_level::*;

use crate::support::*;

/// The fixtures twice over: in the project's `game/maps`, and outside it in `private`.
struct Disk(tempfile::TempDir);

impl Disk {
    fn new() -> Self {
        let disk = Self(tempfile::tempdir().unwrap());
        for (name, bytes) in Folder::new().0 {
            let name = name.display();
            disk.write(&format!("game/maps/{name}"), &bytes);
            disk.write(&format!("private/secret-{name}"), &bytes);
        }
        disk.write("private/passport.png", passport());
        disk
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    /// Writes a map whose image layer names `image`.
    fn map_showing(&self, image: &str) -> PathBuf {
        self.map_at("game/maps/a.tmx", image)
    }

    fn map_at(&self, path: &str, image: &str) -> PathBuf {
        self.write(path, tmx([1, 1], "", &image_layer("", image)))
    }
}

fn passport() -> Vec<u8> {
    png([3, 2], [9, 8, 7])
}

fn image_layer(attributes: &str, image: &str) -> String {
    format!(r#"<imagelayer {attributes}><image source="{image}"/></imagelayer>"#)
}

#[track_caller]
fn assert_refused(map: &Path) {
    let error = import(map).map(|import| import.report).unwrap_err();
    assert_error(&error, OutsideProject, "--allow-folder");
    assert!(error.to_string().ends_with("private\""), "{error}");
    assert_eq!(Mending::open(map).err().map(|error| error.kind()), Some(OutsideProject));
}

#[test]
fn an_image_outside_the_project_is_refused_however_its_path_is_written() {
    let disk = Disk::new();
    let absolute = disk.path("private/passport.png");
    for image in [
        "../../private/passport.png",
        r"..\..\private\passport.png",
        "../tilesets/../../private/passport.png",
        absolute.to_str().unwrap(),
    ] {
        assert_refused(&disk.map_showing(image));
    }
}

#[test]
fn every_kind_of_reference_is_held_to_the_project() {
    let fixtures = Folder::new();
    for (map, file, named) in [
        ("cave.tmx", "cave.tmx", "cave.tsx"),
        ("cave.tmx", "cave.tmx", "lift.tx"),
        ("cave.tmj", "cave.tmj", "lift.tx"),
        ("cave.tmx", "cave.tsx", "tiles.png"),
        ("keep.ldtk", "keep.ldtk", "tiles.png"),
    ] {
        let disk = Disk::new();
        let text = fixtures.text(file).replace(named, &format!("../../private/secret-{named}"));
        disk.write(&format!("game/maps/{file}"), text);
        assert_refused(&disk.path(&format!("game/maps/{map}")));
    }
    let tile = |inside: &str| {
        tmx([1, 1], &format!(r#"<tile id="0">{inside}</tile>"#), &layer("ground", &["1"]))
    };
    let ldtk = |level: &str| format!(r#"{{"defs": {{}}, "levels": [{{{level}}}]}}"#);
    for map in [
        tile(r#"<image source="../../private/passport.png"/>"#),
        tile(r#"<objectgroup><object template="../../private/secret-lift.tx"/></objectgroup>"#),
        r#"{"maps": [{"fileName": "../../private/secret-cave.tmx"}]}"#.into(),
        ldtk(r#""pxWid": 16, "pxHei": 16, "bgRelPath": "../../private/passport.png""#),
        ldtk(r#""externalRelPath": "../../private/secret-keep.ldtk""#),
    ] {
        assert_refused(&Disk::new().write("game/maps/a.json", map));
    }
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_counts_as_the_place_that_it_leads_to() {
    let disk = Disk::new();
    let link = |from, to| std::os::unix::fs::symlink(disk.path(to), disk.path(from)).unwrap();
    link("game/maps/sky.png", "private/passport.png");
    assert_refused(&disk.map_showing("sky.png"));
    link("game/tilesets", "private");
    assert_refused(&disk.map_showing("../tilesets/passport.png"));
    link("game/maps/cave.tmx.ledgehop.toml", "private/secret-mended.toml");
    assert_refused(&disk.path("game/maps/cave.tmx"));

    link("game/maps/own.png", "game/maps/tiles.png");
    link("shortcut", "game");
    disk.map_showing("own.png");
    assert_eq!(import(&disk.path("shortcut/maps/a.tmx")).unwrap().images[0], SHEET);
}

#[cfg(unix)]
#[test]
fn a_link_is_not_followed_out_when_the_importer_finds_it_by_itself() {
    let disk = Disk::new();
    let link = |from, to| std::os::unix::fs::symlink(disk.path(to), disk.path(from)).unwrap();
    link("game/maps/room-0-0.tmx", "private/secret-cave.tmx");
    let world = r#"{"patterns": [{"regexp": "room-([0-9])-([0-9])"}]}"#;
    assert_refused(&disk.write("game/maps/a.world", world));

    link("game/maps/sky.png", "private/passport.png");
    let import = import(&disk.map_showing("missing/sky.png")).unwrap();
    assert!(!import.images.contains(&passport()));
    assert_mentions(&import.report.warnings, "cannot read the image");
}

#[test]
fn a_map_in_a_folder_of_its_own_cannot_use_the_art_beside_that_folder() {
    let disk = Disk::new();
    disk.write("Documents/art/private/portrait.png", passport());
    assert_refused(&disk.map_at("Documents/castle/a.tmx", "../art/private/portrait.png"));
    assert_refused(&disk.map_at("Documents/castle/maps/a.tmx", "../../art/private/portrait.png"));

    disk.write("Downloads/art/sky.png", SHEET);
    let unpacked = disk.map_at("Downloads/levels/a.tmx", "../art/sky.png");
    assert_eq!(import(&unpacked).unwrap().images[0], SHEET);
}

#[test]
fn no_map_on_a_drive_can_use_the_home_folders_on_it() {
    let disk = Disk::new();
    let image = disk.write("drive/Users/bo/private/passport.png", passport());
    for map in ["drive/a.tmx", "drive/maps/a.tmx", "drive/Users/bo/a.tmx"] {
        assert_refused(&disk.map_at(map, image.to_str().unwrap()));
    }
}

#[test]
fn a_map_in_a_home_folder_still_has_its_side_file() {
    let disk = Disk::new();
    disk.write("Users/bo/a.tmx.ledgehop.toml", "tile_px = 8");
    let map = disk.write("Users/bo/a.tmx", tmx([1, 1], "", ""));
    assert_eq!(import(&map).unwrap().level.art.pixels_per_tile, 8.0);
}

#[test]
fn no_file_that_comes_with_a_map_can_allow_a_folder() {
    let disk = Disk::new();
    let map = disk.map_showing("../../private/passport.png");
    for folder in ["game/maps", "game", "."] {
        disk.write(&format!("{folder}/a.tiled-project"), r#"{"folders": ["../../private", ".."]}"#);
    }
    assert_refused(&map);
    disk.write("game/maps/a.tmx.ledgehop.toml", r#"allow-folder = ["../../private"]"#);
    assert_refused(&map);
}

#[test]
fn an_allowed_folder_can_be_used_and_its_neighbours_cannot() {
    let disk = Disk::new();
    let allowed = disk.write("private-art/deep/sky.png", SHEET);
    allow_folder(&disk.path("private-art")).unwrap();
    let import = import(&disk.map_showing("../../private-art/deep/sky.png")).unwrap();
    assert_eq!(import.images[0], SHEET);
    assert_eq!(Path::new(&import.report.sent[1]), allowed);
    assert_refused(&disk.map_showing("../../private-art/../private/passport.png"));

    for not_a_folder in [allowed, disk.path("nowhere")] {
        assert_error(&allow_folder(&not_a_folder).unwrap_err(), Unreadable, "the folder");
    }
}

#[test]
fn a_copy_beside_the_map_stands_in_for_a_file_outside_the_project() {
    let disk = Disk::new();
    disk.write("game/maps/passport.png", SHEET);
    let import = import(&disk.map_showing("../../private/passport.png")).unwrap();
    assert_eq!(import.images[0], SHEET);
    assert_mentions(&import.report.warnings, "passport.png is outside the map's project; using");
}

#[test]
fn the_report_lists_exactly_the_files_that_are_sent() {
    let disk = Disk::new();
    for name in ["sky", "gradient", "hidden"] {
        disk.write(&format!("game/art/{name}.png"), passport());
    }
    let backdrops = image_layer("", "../art/sky.png")
        + &image_layer(r#"repeatx="1""#, "../art/gradient.png")
        + &image_layer(r#"visible="0""#, "../art/hidden.png");
    let map = Folder::new().text("cave.tmx").replace("</map>", &(backdrops + "</map>"));
    let Import { images, report, .. } = import(&disk.write("game/maps/cave.tmx", map)).unwrap();
    let expected = "maps/cave.tmx art/gradient.png art/sky.png maps/cave.tsx maps/lift.tx \
                    maps/tiles.png";
    let expected = Vec::from_iter(expected.split(' ').map(|file| disk.path("game").join(file)));
    assert_eq!(Vec::from_iter(report.sent.iter().map(PathBuf::from)), expected);
    assert_eq!(images.len(), 3);
    assert!(report.sent.iter().all(|file| report.to_string().contains(file)));
}

#[test]
fn equal_repeating_images_are_sent_once_and_both_files_are_listed() {
    let disk = Disk::new();
    let backdrops = ["left.png", "right.png"].map(|name| {
        disk.write(&format!("game/maps/{name}"), passport());
        image_layer(r#"repeatx="1""#, name)
    });
    let map = disk.write("game/maps/a.tmx", tmx([1, 1], "", &backdrops.concat()));
    let Import { level, report, .. } = import(&map).unwrap();
    assert_eq!([level.art.tiles[0].image, level.art.tiles[1].image], [Some(0); 2]);
    assert_mentions(&report.sent, "left.png");
    assert_mentions(&report.sent, "right.png");
}

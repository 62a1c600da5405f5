//! Saying what things are, into the side file.

use std::fs;

use ledgehop_level::*;

use crate::support::*;

fn open(folder: &tempfile::TempDir, side_file: &[u8]) -> Mending {
    let chest = r#"<object id="7" type="chest" x="32" y="16" width="16" height="16"/>"#;
    let layers = layer("ground", &["....", "....", "1111"])
        + &layer("Odd Rocks", &["....", "..2."])
        + &objects("a", chest);
    fs::write(folder.path().join("map.tmx"), tmx([4, 3], "", &layers)).unwrap();
    fs::write(folder.path().join("tiles.png"), SHEET).unwrap();
    fs::write(folder.path().join("map.tmx.ledgehop.toml"), side_file).unwrap();
    Mending::open(&folder.path().join("map.tmx")).unwrap()
}

#[test]
fn each_override_is_a_line_of_the_side_file_and_changes_the_level() {
    let folder = tempfile::tempdir().unwrap();
    let mut mending = open(&folder, b"");
    let items = mending.items_at([2.5, 1.5]);
    let labels = Vec::from_iter(items.iter().map(|item| item.label.as_str()));
    assert_eq!(
        labels,
        ["Object '7'", "Every 'chest'", "Layer 'a'", "Tile 'sheet:1'", "Layer 'Odd Rocks'"]
    );
    let changes = [
        Override::Meaning(items[0].clone(), Some("coin")),
        Override::Meaning(items[3].clone(), Some("ladder")),
        Override::Spawn([0.2, 1.9]),
        Override::Goal([3.5, 1.5]),
        Override::Scale(8.0),
    ];
    for change in changes {
        let (text, mended) = mending.with(&change).unwrap();
        fs::write(mending.side_file(), text).unwrap();
        mending = mended;
    }
    let written = fs::read_to_string(mending.side_file()).unwrap();
    assert_eq!(written, include_str!("../fixtures/mended.toml"));
    let Import { level, report, .. } = import(&folder.path().join("map.tmx")).unwrap();
    assert_eq!((level.width, report.ladders, feet(&level)), (8, 4, [TILE, 4 * TILE]));
    assert_eq!(
        [EntityKind::Coin, EntityKind::Goal].map(|kind| only(&level, kind).position[0]),
        [4 * TILE, 13 * TILE / 2]
    );
}

#[test]
fn what_a_person_wrote_in_the_side_file_stays() {
    let folder = tempfile::tempdir().unwrap();
    let theirs = "# mine\nversion = 1\n[layers]\nodd_rocks = \"solid\" # for now\n";
    let as_notepad_saves =
        Vec::from_iter(format!("\u{FEFF}{theirs}").encode_utf16().flat_map(u16::to_le_bytes));
    let mending = open(&folder, &as_notepad_saves);
    let layer = mending.items_at([2.5, 1.5]).pop().unwrap();
    assert_eq!(layer.meaning, "solid");
    let say = |meaning| mending.with(&Override::Meaning(layer.clone(), meaning)).unwrap().0;
    assert_eq!(say(Some("hazard")), theirs.replace("solid", "hazard"));
    assert_eq!(say(None), "# mine\nversion = 1\n[layers]\n");
    assert!(mending.with(&Override::Scale(0.0)).is_err());
}

#[test]
fn mending_one_level_of_a_project_leaves_the_others_as_they_were() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in Folder::new().0 {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let level =
        |name: &str| import(&folder.path().join(format!("keep.ldtk#{name}"))).unwrap().level;
    let gatehouse = level("Gatehouse");
    let mut mending = Mending::open(&folder.path().join("keep.ldtk#1")).unwrap();
    for change in
        [Override::Spawn([1.5, 0.5]), Override::Spawn([2.5, 0.5]), Override::Goal([0.5, 0.5])]
    {
        let (text, mended) = mending.with(&change).unwrap();
        fs::write(mending.side_file(), text).unwrap();
        mending = mended;
    }
    assert_eq!(level("Gatehouse"), gatehouse);
    let cellar = level("Cellar");
    assert_eq!([feet(&cellar)[0], only(&cellar, EntityKind::Goal).position[0]], [5 * TILE / 2, 0]);
    let written = fs::read_to_string(mending.side_file()).unwrap();
    assert_eq!(written, include_str!("../fixtures/mended-project.toml"));
}

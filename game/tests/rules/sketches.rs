//! Levels from the editor: their limits, and their form as Tiled maps.

use ledgehop_core::{Game, Rng};
use ledgehop_game::Platformer;
use ledgehop_game::sketch::{Block, Edit, Fixture, FixtureKind, Sketch, Theme};

fn placed(kind: FixtureKind, cell: [u8; 2], change: impl FnOnce(&mut Fixture)) -> Edit {
    let mut fixture = Fixture::new(kind, cell);
    change(&mut fixture);
    Edit::Swap(None, Some(fixture))
}

/// Full to its limits, at random.
fn scribble(seed: u64, size: [usize; 2]) -> Sketch {
    let mut rng = Rng::new(seed);
    let mut sketch = Sketch::default().with(&Edit::Resize(size)).unwrap();
    let kinds = Vec::from_iter(FixtureKind::all());
    let name = Edit::Rename(" <\"Zoë\" & 🦊>".into());
    let mut edits = vec![name, Edit::Restyle(Theme::ALL[seed as usize % 3])];
    for round in 0..900 {
        let mut cell = || size.map(|side| rng.range(0..side as i32) as u8);
        let cells = Vec::from_iter(std::iter::repeat_with(&mut cell).take(3));
        let kind = kinds.get(round % 16).copied().unwrap_or(FixtureKind::Coin);
        edits.push(placed(kind, cell(), |it| match kind {
            FixtureKind::Sign => it.text = "🦊".repeat(Fixture::MOST_CHARS - 2) + "<'",
            _ if kind.links() => it.link = round as u8 % 3,
            _ if kind.travels() => it.path = vec![[2, -1], [0, 3], [0, 0]],
            _ if kind.stretches() => it.length = 1 + round as u8 % 5,
            _ => {}
        }));
        edits.push(Edit::Paint { block: Block::ALL[round % 8], over: None, cells });
    }
    for edit in edits {
        sketch = sketch.with(&edit).unwrap_or(sketch);
    }
    sketch
}

#[test]
fn a_saved_level_opens_as_it_was_and_leaves_the_importer_no_doubt() {
    for seed in 0..3 {
        let sketch = scribble(seed, [40, 22]);
        assert_eq!(Sketch::from_tmx(sketch.to_tmx().as_bytes()), Ok((sketch.clone(), true)));
        let import = sketch.import().unwrap();
        assert_eq!((import.report.origin, import.report.cell), ([0.0; 2], [1.0; 2]));
        assert_eq!(import.report.warnings, [""; 0]);
    }
}

#[test]
fn the_largest_level_can_be_brought_to_a_room() {
    let file = scribble(1, [256, 64]).to_bytes();
    assert!(file.len() < ledgehop_core::limits::BROUGHT_LEVEL_BYTES, "{}", file.len());
    Platformer::read_brought_level(&file).unwrap();
}

#[test]
fn the_first_editors_level_opens_whole_and_so_does_tileds_copy_of_it() {
    let [ours, tileds] = [
        &include_bytes!("../../samples/level-v1.tmx")[..],
        include_bytes!("../../samples/level-v1-tiled.tmx"),
    ]
    .map(|map| Sketch::from_tmx(map).unwrap());
    assert!(
        ours.1 && FixtureKind::all().all(|kind| ours.0.fixtures().iter().any(|it| it.kind == kind))
    );
    assert_eq!(ours, tileds);
}

#[test]
fn an_edit_outside_the_level_or_past_a_limit_is_refused_with_its_reason() {
    use FixtureKind::{Coin, Enemy, Lift, Sign, Spawn};
    let paint = |cells: Vec<[u8; 2]>| Edit::Paint { block: Block::Ground, over: None, cells };
    let cases = [
        (paint(vec![[40, 0]]), "outside the level"),
        (paint(vec![[0, 0]; 129]), "at most 128 cells"),
        (placed(Lift, [38, 9], |_| {}), "outside the level"),
        (placed(Enemy, [9, 9], |it| it.path = vec![[i16::MIN, 0]]), "outside the level"),
        (
            placed(Enemy, [9, 9], |it| it.path = (1..10).map(|x| [x, 0]).collect()),
            "at most 8 stops",
        ),
        (placed(Lift, [9, 9], |it| it.length = 0), "from 1 to 16"),
        (placed(Coin, [9, 9], |it| it.text = "hi".into()), "cannot be changed in that way"),
        (placed(Sign, [9, 9], |it| it.text = "\u{1b}[2J".into()), "control characters"),
        (placed(Coin, [2, 3], |_| {}), "there already"),
        (placed(Spawn, [2, 0], |_| {}), "an open cell"),
        (Edit::Swap(Some(Fixture::new(Coin, [9, 9])), None), "someone else"),
        (Edit::Resize([usize::MAX, 22]), "from 20 by 12 to 256 by 64"),
        (Edit::Resize([32, 22]), "erase what is there first"),
        (Edit::Rename(" ".into()), "needs a name"),
        (Edit::Rename("a".repeat(33)), "at most 32"),
    ];
    for (edit, words) in cases {
        let why = Sketch::default().with(&edit).unwrap_err();
        assert!(why.contains(words), "{edit:?}: {why}");
    }
    let crowd = (0..33)
        .try_fold(Sketch::default(), |sketch, x| sketch.with(&placed(Enemy, [x, 9], |_| {})));
    assert!(crowd.unwrap_err().contains("at most 32 of each"));
}

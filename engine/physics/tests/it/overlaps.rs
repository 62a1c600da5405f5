//! Overlap queries and trigger areas.

use ledgehop_physics::TriggerEvent::{Entered, Left};
use ledgehop_physics::*;
use ledgehop_sim::Rng;

fn random_box(rng: &mut Rng) -> Rect {
    let most = if rng.chance(0.02) { 40 * TILE } else { 2 * TILE };
    let [x, y] = [0; 2].map(|_| rng.range(-20 * TILE..20 * TILE));
    Rect::new(Vec2::new(x, y), Vec2::new(rng.range(0..most), rng.range(0..most)))
}

#[test]
fn the_index_gives_what_trying_every_box_gives_in_the_same_order() {
    let mut rng = Rng::new(1);
    for count in (0..40).chain([65, 129, 700]) {
        let boxes = Vec::from_iter((0..count).map(|_| random_box(&mut rng)));
        let index = SpatialIndex::new(boxes.iter().copied().enumerate());
        let slowly = |area: Rect| Vec::from_iter((0..count).filter(|&at| boxes[at].overlaps(area)));
        for area in (0..20).map(|_| random_box(&mut rng)) {
            assert_eq!(Vec::from_iter(index.overlapping(area)), slowly(area));
        }
        let pairs = (0..count).flat_map(|at| slowly(boxes[at]).into_iter().map(move |it| (at, it)));
        assert_eq!(Vec::from_iter(index.pairs()), Vec::from_iter(pairs.filter(|(a, b)| a < b)));
    }
}

#[test]
fn a_trigger_reports_each_entry_and_exit_once() {
    let cell = |column| Rect::of_cell(Vec2::new(column, 0));
    let areas = [("gate", cell(1)), ("pool", cell(2).union(cell(3)))];
    let mut triggers = Triggers::default();
    let mut walk_to = |column: Option<i32>| {
        triggers.update(areas, &SpatialIndex::new(column.map(|column| (7, cell(column)))))
    };
    assert_eq!(walk_to(Some(0)), []);
    assert_eq!(walk_to(Some(1)), [Entered("gate", 7)]);
    assert_eq!(walk_to(Some(2)), [Left("gate", 7), Entered("pool", 7)]);
    assert_eq!(walk_to(Some(3)), []);
    assert_eq!(walk_to(None), [Left("pool", 7)]);
    walk_to(Some(3));
    assert_eq!(Vec::from_iter(triggers.inside("pool")), [7]);
}

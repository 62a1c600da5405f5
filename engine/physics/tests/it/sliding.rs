//! Move-and-slide, for boxes that are not characters.

use ledgehop_physics::*;

fn small_box(x: f32, y: f32) -> KinematicBox {
    KinematicBox::new(Rect::standing(Vec2::from_tiles(x, y), Vec2::new(TILE / 2, TILE / 2)))
}

fn drop_one_tick(item: &mut KinematicBox, terrain: &Terrain, movers: &[Mover]) -> Collisions {
    item.fall(6, TILE / 2);
    item.move_and_slide(terrain, movers)
}

#[test]
fn a_box_goes_over_a_hill_on_the_ground_and_stops_at_a_wall() {
    let terrain = Terrain::from_text("\n   /#\\  #\n#########");
    let mut walker = small_box(0.5, 2.0);
    let mut highest = i32::MAX;
    let collisions = (0..200).map(|_| {
        walker.velocity.x = 20;
        let collisions = drop_one_tick(&mut walker, &terrain, &[]);
        assert!(walker.grounded());
        highest = highest.min(walker.position.y);
        collisions
    });
    let wall = { collisions }.find(Collisions::hit_wall).unwrap();
    assert_eq!((wall.impact.x, highest, walker.rect().max.x), (20, TILE, 8 * TILE));
}

#[test]
fn a_box_lands_on_a_one_way_ledge_unless_it_ignores_them() {
    let terrain = Terrain::from_text("\n\n---\n\n###");
    for (ignores_one_way, floor) in [(false, 2), (true, 4)] {
        let mut item = small_box(1.5, 4.0);
        item.ignores_one_way = ignores_one_way;
        item.velocity.y = -100;
        (0..90).for_each(|_| _ = drop_one_tick(&mut item, &terrain, &[]));
        assert_eq!(item.position.y, floor * TILE);
    }
}

#[test]
fn a_box_rides_a_platform_and_is_crushed_by_it() {
    let terrain = Terrain::from_text("##########\n\n\n\n");
    let mut item = small_box(1.5, 3.0);
    let mut deck = Rect::new(Vec2::from_tiles(1.0, 3.0), Vec2::from_tiles(2.0, 0.5));
    drop_one_tick(&mut item, &terrain, &[Mover::new(9, MoverKind::Solid, deck, Vec2::ZERO)]);
    let mut ride = |ticks| {
        let moved = Vec2::new(8, -8);
        let crushed = (0..ticks).map(|_| {
            deck = deck.moved(moved);
            drop_one_tick(&mut item, &terrain, &[Mover::new(9, MoverKind::Solid, deck, moved)])
                .crushed
        });
        (crushed.filter(|&crushed| crushed).count(), item.position)
    };
    assert_eq!(ride(32), (0, Vec2::from_tiles(2.5, 2.0)));
    assert!(ride(20).0 > 0);
}

#[test]
fn a_bouncing_box_comes_to_rest_and_the_fastest_passes_no_wall() {
    let terrain = Terrain::from_text("#####\n#   #\n#   #\n#####  ");
    let mut item = small_box(2.5, 2.0);
    item.velocity = Vec2::new(i32::MAX, i32::MIN);
    let mut bounces = 0;
    for _ in 0..300 {
        let collisions = drop_one_tick(&mut item, &terrain, &[]);
        item.bounce(collisions, 50);
        bounces += usize::from(collisions.hit_ceiling() || collisions.hit_wall());
        assert!(
            Rect::new(Vec2::new(TILE, TILE), Vec2::new(3 * TILE, 2 * TILE))
                .contains(item.rect().centre())
        );
    }
    assert!(bounces > 3 && item.grounded() && item.velocity == Vec2::ZERO, "{item:?}");
}

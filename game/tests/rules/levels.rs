//! What the levels promise.

use ledgehop_core::physics::{Footing, MoverKind, Rect, Surface, TILE, Vec2};
use ledgehop_core::{Button, Game, Rng};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::Signal;
use ledgehop_level::{EntityKind, Material};

use crate::support::{Play, SECOND, levels_of, load, shared_levels};

fn built_in() -> impl Iterator<Item = (&'static str, &'static str)> {
    Platformer::MODES.iter().flat_map(|mode| mode.levels.iter().map(|&level| (mode.name, level)))
}

/// Checks that each spawn has flat ground and clear air for `tiles` to each side, and `headroom`.
fn assert_clear_spawns(game: &Platformer, tiles: i32, headroom: i32) {
    let course = &game.course;
    for &feet in &course.spawns {
        let column = feet.x / TILE;
        let row = feet.y / TILE;
        for x in column - tiles..=column + tiles {
            assert_eq!(course.terrain.cell(x, row), Some(Surface::Solid), "floor at {x}");
        }
        let room = Rect::standing(feet, Vec2::new((2 * tiles + 1) * TILE, (headroom + 1) * TILE));
        let surfaces = [Surface::Solid, Surface::OneWay, Surface::Hazard, Surface::Ladder];
        assert!(!surfaces.iter().any(|&it| course.terrain.touches(room, it)), "near {column}");
        let props = course.crates.iter().chain(course.springs.iter().map(|(spring, _)| spring));
        assert!(!props.into_iter().any(|prop| prop.rect.overlaps(room)), "prop near {column}");
        for time in 0..30 * SECOND {
            assert!(!course.platforms.iter().any(|platform| platform.rect(time).overlaps(room)));
        }
    }
}

#[test]
fn arena_is_one_walled_screen_of_crates_and_platforms() {
    let game = load("free", "arena");
    let level = &game.level;
    let course = &game.course;
    assert_eq!((level.width, level.height), (40, 22));
    let border =
        (0..40).flat_map(|x| [(x, 0), (x, 21)]).chain((0..22).flat_map(|y| [(0, y), (39, y)]));
    for (x, y) in border {
        assert_eq!(course.terrain.cell(x, y), Some(Surface::Solid), "wall at {x}, {y}");
    }
    assert!(!course.terrain.touches(course.terrain.bounds(), Surface::Hazard));
    assert!(course.crates.len() >= 4 && course.platforms.len() >= 2);
    assert!(course.platforms.iter().all(|platform| platform.kind == MoverKind::OneWay));
    assert!(course.coins.is_empty() && course.enemies.is_empty() && course.goals.is_empty());
    assert_clear_spawns(&game, 4, 4);
}

#[test]
fn a_crowd_running_at_random_in_the_arena_comes_to_no_harm() {
    let mut play = Play::new(load("free", "arena"), 64);
    let mut rng = Rng::new(1);
    play.run(1);
    let at_first = play.state().crates[0].1;
    for _ in 0..100 {
        for player in 1..=64 {
            let side = if rng.chance(0.5) { Button::LEFT } else { Button::RIGHT };
            play.hold(player, &[side, Button::UP][..rng.range(1..3) as usize]);
        }
        play.run(24);
        for (item, returns) in &play.state().crates {
            assert_eq!(*returns, at_first);
            assert!(
                !play.game().course.terrain.touches(item.rect().grown(-TILE / 4), Surface::Solid)
            );
        }
    }
    assert_eq!(play.count(|signal| matches!(signal, Signal::Died { .. })), 0);
}

#[test]
fn the_default_level_starts_gently_and_holds_every_kind_of_thing() {
    let game = load("free", levels_of("free")[0]);
    assert!(game.level.width > 40);
    assert_clear_spawns(&game, 6, 0);
    use EntityKind::*;
    for kind in [Coin, Goal, Checkpoint, Spring, Crate, MovingPlatform, Enemy, Sign] {
        assert!(game.level.entities.iter().any(|entity| entity.kind == kind), "no {kind:?}");
    }
    let terrain = &game.course.terrain;
    for surface in [Surface::OneWay, Surface::Hazard, Surface::Ladder] {
        assert!(terrain.touches(terrain.bounds(), surface), "no {surface:?}");
    }
    let mut solids = game.level.shapes.iter().filter(|shape| shape.material == Material::Solid);
    assert!(solids.any(|shape| shape.points.len() == 3), "no slope");
}

#[test]
fn each_kind_of_match_has_a_level_in_each_theme() {
    for mode in ["race", "tag", "coop"] {
        let theme = |level: &&str| load(mode, level).level.properties["theme"].clone();
        assert_eq!(Vec::from_iter(levels_of(mode).iter().map(theme)), ["meadow", "cavern", "keep"]);
    }
}

#[test]
fn tag_levels_fit_one_screen() {
    for level in levels_of("tag") {
        let level = load("tag", level).level;
        assert!(level.width <= 40 && level.height <= 23, "{}", level.name);
    }
}

#[test]
fn built_in_levels_load_without_guesses_and_have_at_least_four_safe_spawns() {
    for (mode, level) in built_in() {
        assert_eq!(Platformer::read_level(level).unwrap().notes, [""; 0], "{level}");
        let game = load(mode, level);
        let count = game.course.spawns.len().max(4) as u8;
        let mut play = Play::new(game, count);
        play.run(10 * SECOND);
        let places = Vec::from_iter((1..=count).map(|player| play.feet(player.into())));
        assert_eq!(places, play.game().course.spawns, "{level}");
        assert_eq!(play.heard, [], "{level}");
    }
}

#[test]
fn nothing_hurts_whoever_waits_at_a_checkpoint() {
    for (mode, level) in built_in() {
        let flags = load(mode, level).course.checkpoints.clone();
        let mut play = Play::new(load(mode, level), flags.len() as u8);
        for (player, flag) in (1..).zip(&flags) {
            play.put(player, flag.rect.feet());
        }
        play.run(15 * SECOND);
        for (player, flag) in play.state().players.iter().zip(&flags) {
            let body = player.body;
            assert_eq!(
                (body.position, body.footing),
                (flag.rect.feet(), Footing::Ground),
                "{level}"
            );
        }
        assert_eq!(play.count(|signal| matches!(signal, Signal::Died { .. })), 0, "{level}");
    }
}

/// However a crate is pushed, it ends on a plate, under a ledge, or back at home.
#[test]
fn a_crate_that_is_needed_and_pushed_the_wrong_way_comes_back() {
    let co_op = levels_of("coop").iter().map(|&level| (level, 0));
    // The meadow's first crate is only a toy.
    for (level, first) in co_op.chain([("meadow", 1)]) {
        for index in first..load("coop", level).course.crates.len() {
            let comes_back = [-20, 20].map(|speed| {
                let mut play = Play::new(load("coop", level), 0);
                for _ in 0..10 * SECOND {
                    play.state_mut().crates[index].0.velocity.x = speed;
                    play.step();
                }
                let (item, returns) = play.state().crates[index];
                let mut plates = play.game().course.plates.iter();
                let ledge_top = item.rect().moved(Vec2::new(speed.signum() * TILE, -4 * TILE - 32));
                let is_step = !play.game().course.terrain.touches(ledge_top, Surface::Solid);
                let is_used = is_step || plates.any(|plate| plate.rect.overlaps(item.rect()));
                assert!(returns > 0 || is_used, "{level}: crate {index} is stuck");
                returns > 0
            });
            assert_ne!(comes_back[0], comes_back[1], "{level}: crate {index}");
        }
    }
}

/// Reads `../shared/levels`.
#[test]
fn on_other_peoples_levels_a_player_spawns_lands_and_runs() {
    for level in shared_levels(&[
        "arcade/tiled_maps/map_with_ladders.json",
        "bevy_ecs_tiled/demo.tmx",
        "jelly-jumper/tilemaps/level1.tmx",
        "ldtk/SeparateLevelFiles.ldtk",
        "ldtk/Typical_2D_platformer_example.ldtk",
        "macroquad/map.json",
        "melonjs/map/map1.json",
        "melonjs/map/map1.tmx",
        "sticker-knight/map/sandbox.tmx",
        "tiny-platformer/level.json",
    ]) {
        let runs = [Button::LEFT, Button::RIGHT].map(|side| {
            let mut play = Play::new(load("free", &level), 1);
            play.until(3 * SECOND, |play| play.player(1).body.grounded());
            assert_eq!(play.player(1).warps, 1, "{level}: died on the way down");
            let start = play.feet(1);
            play.hold(1, &[side]);
            play.run(15);
            (play.feet(1) - start).x.abs()
        });
        assert!(runs.iter().any(|&run| run > TILE), "{level}: ran {runs:?}");
    }
}

//! Each part of the platformer kit does in Workshop what the manual says that it does.

#[path = "../../examples/workshop/rules/mod.rs"]
mod rules;

use ledgehop_core::physics::{Character, RigidBody, TILE, TileId, Vec2};
use ledgehop_core::testkit::{Simulation, sync_test};
use ledgehop_core::{
    Button, Game, Input, Link, MatchRunner, PlayerId, Profile, RoomSettings, Rules,
};
use ledgehop_gfx::SpriteSheet;
use ledgehop_level::{Importer, Words};
use rules::objects::Class;
use rules::{BOMB, DIG, Explosion, Player, Purse, ROPE, State, Totals, Workshop};

const ADA: PlayerId = PlayerId(1);
const RIGHT: &[Button] = &[Button::RIGHT];

struct Play(MatchRunner);

impl Play {
    fn on(level: &str, seed: u64) -> Self {
        let mut play =
            Self(MatchRunner::new(Rules::of::<Workshop>(), None, Some(level), seed).unwrap());
        play.0.add_player(ADA, 0);
        play.hold(&[], 1);
        play
    }

    /// The yard, with the player's feet at this place in tiles.
    fn at(x: f32, y: f32) -> Self {
        let mut play = Self::on("yard", 1);
        play.move_to(x, y);
        play
    }

    fn move_to(&mut self, x: f32, y: f32) {
        let players = &mut self.0.state_mut::<Workshop>().players;
        players.get_mut(&ADA).unwrap().body = Character::at(Vec2::from_tiles(x, y));
    }

    fn hold(&mut self, buttons: &[Button], ticks: usize) -> Vec<Explosion> {
        self.0.set_input(ADA, buttons.iter().fold(Input::default(), |all, &it| all.with(it, true)));
        (0..ticks).flat_map(|_| self.0.step().unwrap().emitted::<Workshop>()).collect()
    }

    #[track_caller]
    fn hold_until(&mut self, buttons: &[Button], is_done: impl Fn(&Self) -> bool) {
        let has_happened = (0..600).any(|_| {
            self.hold(buttons, 1);
            is_done(self)
        });
        assert!(has_happened, "the player is at {:?}", self.feet());
    }

    fn state(&self) -> &State {
        self.0.state::<Workshop>()
    }

    fn player(&self) -> &Player {
        &self.state().players[&ADA]
    }

    fn feet(&self) -> [f32; 2] {
        self.player().body.position.in_tiles()
    }

    fn tile(&self, column: i32, row: i32) -> TileId {
        self.state().level.terrain.tile(Vec2::new(column, row))
    }

    fn ridden(&self) -> &RigidBody {
        let id = self.player().body.riding().unwrap();
        self.state().level.rigid.bodies().iter().find(|body| body.id().0 == id).unwrap()
    }
}

#[test]
fn a_press_digs_one_cell_of_dirt_and_never_rock() {
    let mut play = Play::at(2.5, 16.0);
    play.hold(&[Button::DOWN, DIG], 60);
    assert!(play.tile(2, 16) == TileId::EMPTY && play.tile(2, 17) != TileId::EMPTY);
    for _ in 0..10 {
        play.hold(&[], 1);
        play.hold(&[Button::DOWN, DIG], 20);
    }
    assert_eq!(play.feet(), [2.5, 23.0]);
    assert_eq!(play.0.room_save::<Totals>().unwrap().cells_dug, 7);
}

#[test]
fn a_bomb_is_thrown_on_release_and_digs_where_it_comes_to_rest() {
    let mut play = Play::at(59.5, 16.0);
    play.hold(&[BOMB], 10);
    assert!(play.state().level.bombs.is_empty());
    let [Explosion(at)] = play.hold(&[], 100)[..] else { panic!("one bomb explodes") };
    assert!(at.x > 62 * TILE && at.y == 16 * TILE, "{at:?}");
    assert_eq!(play.tile(at.cell().x, 16), TileId::EMPTY);
}

#[test]
fn the_seed_decides_the_cave() {
    let cave = |seed| Play::on("cave", seed).state().level.terrain.clone();
    assert_eq!(cave(1).size(), Vec2::new(50, 26));
    assert!(cave(1) == cave(1) && cave(1) != cave(2));
}

#[test]
fn an_exit_leads_to_the_spawn_of_a_new_cave() {
    let mut play = Play::at(102.5, 16.0);
    play.hold(&[], 2);
    assert!(play.0.game::<Workshop>().is_cave());
    assert_eq!(play.player().body.position, play.state().level.spawn);
}

#[test]
fn a_reload_makes_the_same_cave_afresh_and_leaves_players_where_they_are() {
    let mut play = Play::on("cave", 1);
    let cave = play.state().level.terrain.clone();
    play.hold(&[Button::DOWN, DIG], 30);
    assert!(play.state().level.terrain != cave);

    let game = play.0.game::<Workshop>();
    let reloaded = game.adopt_reloaded(play.state().clone(), play.0.tick()).unwrap();
    assert!(reloaded.level.terrain == cave);
    assert_eq!(reloaded.players[&ADA].body, play.player().body);
    assert!(game.adopt(reloaded, play.0.tick()).unwrap().level.terrain != cave);
}

#[test]
fn a_reference_to_nothing_gives_the_error_that_the_manual_shows() {
    let map = include_str!("../../examples/workshop/assets/yard.tmx")
        .replace(r#"type="object" value="2""#, r#"type="object" value="99""#);
    let tileset = include_bytes!("../../examples/workshop/assets/tiles.tsx");
    let files = [("yard.tmx", map.as_bytes()), ("tiles.tsx", tileset)];
    let level = Importer::new(Words::NONE).import_embedded(&files).unwrap().level;
    let error = level.objects::<Class>().err().unwrap();
    let page = std::fs::read_to_string("../../docs/platformer.md").unwrap();
    assert!(page.contains(&format!("\n{error}\n")), "{error}");
}

#[test]
fn the_seesaw_tips_toward_whoever_stands_on_it() {
    for (x, side) in [(8.5, -1.0), (13.5, 1.0)] {
        let mut play = Play::at(x, 14.0);
        play.hold(&[], 90);
        assert!(play.ridden().angle() * side > 0.2);
    }
}

#[test]
fn the_bridge_carries_a_runner_over_the_water() {
    let mut play = Play::at(15.5, 16.0);
    play.hold_until(RIGHT, |play| {
        assert!(play.feet()[1] < 18.0);
        play.feet()[0] > 27.5
    });
}

#[test]
fn the_wrecking_ball_knocks_the_tower_down() {
    let mut play = Play::on("yard", 1);
    let is_top_block = |body: &&RigidBody| body.position().cell() == Vec2::new(36, 12);
    let top = play.state().level.rigid.bodies().iter().find(is_top_block).unwrap().id();
    play.hold_until(&[], |play| {
        play.state().level.rigid.body(top).unwrap().position().y > 14 * TILE
    });
}

#[test]
fn the_cart_drives_the_way_that_its_rider_faces() {
    let mut play = Play::at(55.5, 15.0);
    play.hold(&[], 120);
    assert!(play.ridden().position().x > 60 * TILE, "{:?}", play.feet());
    play.hold(&[Button::LEFT], 1);
    play.hold_until(&[], |play| play.ridden().position().x < 58 * TILE);
}

#[test]
fn a_player_hangs_from_a_rope_from_their_own_rope_and_from_a_ledge() {
    for (x, y, buttons) in [(47.5, 12.0, &[Button::UP]), (45.5, 12.0, &[ROPE])] {
        let mut play = Play::at(x, y);
        play.hold(buttons, 20);
        assert!(play.player().body.hanging(), "{buttons:?}");
    }
    let mut play = Play::at(43.6, 6.5);
    play.hold(RIGHT, 60);
    assert!(play.player().body.hanging());
}

#[test]
fn ice_slides_a_belt_carries_and_water_is_swum() {
    let mut play = Play::at(41.5, 16.0);
    play.hold(&[], 2);
    play.hold(RIGHT, 20);
    play.hold(&[], 8);
    assert!(play.player().body.velocity.x > 0);
    play.move_to(48.0, 16.0);
    play.hold(&[], 30);
    assert!(play.feet()[0] > 49.5);
    play.move_to(20.0, 20.5);
    play.hold(&[], 10);
    assert!(play.player().body.swimming());
}

#[test]
fn the_lift_leads_to_the_lever_which_opens_the_gate_that_it_refers_to() {
    let mut play = Play::at(70.0, 15.5);
    play.hold_until(&[], |play| play.feet()[1] <= 8.0);
    assert_ne!(play.tile(80, 15), TileId::EMPTY);
    play.hold_until(RIGHT, |play| play.tile(80, 15) == TileId::EMPTY);
    assert_ne!(play.tile(80, 12), TileId::EMPTY);
}

#[test]
fn a_sign_is_read_from_entering_until_leaving() {
    let mut play = Play::on("yard", 1);
    play.hold_until(RIGHT, |play| play.player().reading.is_some());
    play.hold_until(RIGHT, |play| play.player().reading.is_none());
}

#[test]
fn the_frog_jumps_a_wall_to_catch_a_player_and_the_bat_flies_to_one() {
    let is_caught = |play: &Play| play.player().body.position == play.state().level.spawn;
    for (enemy, x, y) in [(0, 86.5, 16.0), (1, 96.5, 14.0)] {
        let mut play = Play::at(x, y);
        play.0.state_mut::<Workshop>().level.enemies.all.remove(1 - enemy);
        play.hold_until(&[], is_caught);
    }
}

#[test]
fn a_gem_adds_once_to_the_purse_that_the_player_came_with() {
    let mut play = Play(MatchRunner::new(Rules::of::<Workshop>(), None, None, 1).unwrap());
    play.0.add_player(ADA, 0);
    play.0.set_player_save(ADA, &Purse { gems: 40 });
    play.0.set_room_save(&Totals { cells_dug: 9 });
    play.hold_until(RIGHT, |play| play.feet()[0] > 7.5);
    play.hold(&[Button::LEFT], 30);
    assert_eq!(play.0.player_save::<Purse>(ADA).unwrap().gems, 41);
    assert_eq!(play.state().totals.cells_dug, 9);
}

#[test]
fn the_sheet_has_the_animations_that_the_view_plays() {
    let json = include_bytes!("../../examples/workshop/assets/hero.json");
    assert_eq!(SpriteSheet::animations_in(json).unwrap(), ["idle", "run"]);
}

#[test]
fn a_late_joiner_on_a_bad_link_gets_the_level_as_it_now_is() {
    sync_test::<Workshop>(1, &RoomSettings::default(), 200).unwrap();

    let mut sim = Simulation::<Workshop>::new(1, RoomSettings::default());
    let ada = sim.join(Profile::new("Ada"), Link::bad()).unwrap();
    sim.run(2.0);
    sim.session(ada).set_input(0, Input::default().with(Button::DOWN, true).with(DIG, true));
    sim.run(1.0);
    let bo = sim.join(Profile::new("Bo"), Link::bad()).unwrap();
    sim.run(1.0);
    sim.converge().unwrap();
    let (_, seen) = sim.confirmed_state(bo).unwrap();
    assert_eq!(seen.level.terrain.tile(Vec2::new(2, 16)), TileId::EMPTY);
}

//! Burrow's rules, caves and computer player.

use ledgehop_core::physics::{Character, Rect, RigidBody, Surface, TILE, Terrain, TileId, Vec2};
use ledgehop_core::{Button, Game, Input, MatchRunner, PlayerId, Rules};
use ledgehop_game::Burrow;
use ledgehop_game::burrow::*;

const ADA: PlayerId = PlayerId(1);
const BO: PlayerId = PlayerId(2);

struct Dig(MatchRunner);

fn run_at(seed: u64, depth: u8) -> Run {
    let mut run = Run::new(seed);
    run.depth = depth;
    run
}

impl Dig {
    /// People who have just entered the stage at `depth`, as a saved run takes them there.
    fn at_depth(depth: u8, people: &[PlayerId]) -> Self {
        let mut runner = MatchRunner::new(Rules::of::<Burrow>(), None, None, 1).unwrap();
        runner.set_room_save(&run_at(1, depth));
        (0..).zip(people).for_each(|(slot, &player)| runner.add_player(player, slot));
        runner.step().unwrap();
        Self(runner)
    }

    /// Ada at `@` in a cave that is drawn as text, with one enemy of this kind at `e`.
    fn drawn(text: &str, enemy: Option<EnemyKind>) -> Self {
        let mut dig = Self::at_depth(0, &[ADA]);
        let tileset = dig.state().cave.terrain.tileset().clone();
        let [dirt, rock] = ["dirt", "rock"].map(|name| tileset.find(name).unwrap());
        let feet_of = |letter| {
            let found = (1..).zip(text.lines()).find_map(|(y, row)| Some((row.find(letter)?, y)));
            found.map(|(x, y)| Vec2::new(x as i32 * TILE + TILE / 2, y * TILE)).unwrap()
        };
        let state = dig.state_mut();
        state.cave = Cave::default();
        state.cave.terrain = Terrain::from_letters(tileset, text, |letter| match letter {
            '#' => dirt,
            'R' => rock,
            'e' if enemy == Some(EnemyKind::Fish) => TileId::WATER,
            _ => TileId::from_letter(letter),
        });
        enemy
            .into_iter()
            .for_each(|kind| state.cave.add_enemy(kind, feet_of('e') - Vec2::new(0, 32)));
        state.diggers[0].body = Character::at(feet_of('@'));
        state.diggers[0].safe_until = 0;
        dig
    }

    fn state(&self) -> &State {
        self.0.state::<Burrow>()
    }

    fn state_mut(&mut self) -> &mut State {
        self.0.state_mut::<Burrow>()
    }

    fn ada(&self) -> &Digger {
        &self.state().diggers[0]
    }

    fn put(&mut self, index: usize, feet: Vec2) {
        self.state_mut().diggers[index].body = Character::at(feet);
    }

    /// Ada holds `buttons`. Returns what is emitted meanwhile.
    fn hold(&mut self, buttons: &[Button], ticks: usize) -> Vec<Signal> {
        self.0.set_input(
            ADA,
            buttons.iter().fold(Input::default(), |input, &it| input.with(it, true)),
        );
        (0..ticks).flat_map(|_| self.0.step().unwrap().emitted::<Burrow>()).collect()
    }

    fn tap(&mut self, buttons: &[Button]) -> Vec<Signal> {
        [self.hold(buttons, 1), self.hold(&[], 1)].concat()
    }

    fn is_hurt_within(&mut self, ticks: usize) -> bool {
        (0..ticks).any(|_| {
            self.hold(&[], 1);
            self.ada().hearts < 4
        })
    }
}

#[test]
fn every_cave_can_be_completed_on_foot_and_no_two_are_alike() {
    let dig = Dig::at_depth(0, &[]);
    let game = dig.0.game::<Burrow>();
    let mut seen = Vec::new();
    for depth in 0..STAGES.len() as u8 {
        let run = run_at(depth.into(), depth);
        let cave = game.cave_of(&run);
        assert!(game.can_be_completed(&cave), "{run:?}");
        assert_eq!(cave.crystal().is_some(), run.stage() == Stage::Cave);
        assert_eq!(cave.landmarks.exit.is_none(), cave.queen.is_some());
        assert_eq!(cave.terrain, game.cave_of(&run).terrain);
        let start = Rect::new(cave.landmarks.entrance, Vec2::ZERO).grown(2 * TILE);
        assert!(!cave.terrain.touches(start, Surface::Hazard));
        assert!(!seen.contains(&cave.terrain));
        seen.push(cave.terrain);
    }
    let mut walled = game.cave_of(&run_at(1, 0));
    (0..walled.terrain.size().x)
        .for_each(|x| _ = walled.terrain.set(Vec2::new(x, 14), TileId::SOLID));
    assert!(!game.can_be_completed(&walled));
}

#[test]
fn the_exit_opens_with_the_crystal_and_the_run_is_saved() {
    let mut dig = Dig::at_depth(0, &[ADA]);
    let cave = &dig.state().cave;
    let (crystal, exit) = (cave.crystal().unwrap(), cave.landmarks.exit.unwrap());
    dig.put(0, exit);
    dig.tap(&[Button::UP]);
    assert_eq!(dig.state().ending, None);
    dig.put(0, crystal);
    assert_eq!(dig.hold(&[], 1), [Signal::Unlocked { player: ADA }]);
    dig.put(0, exit);
    dig.tap(&[Button::UP]);
    assert_eq!(dig.0.room_save::<Run>().unwrap().depth, 1);
    assert_eq!(dig.hold(&[], 40), [Signal::Entered { stage: 2 }]);
    assert_eq!(dig.state().cave.terrain, Dig::at_depth(1, &[ADA]).state().cave.terrain);
}

#[test]
fn a_bomb_digs_dirt_and_not_rock_frees_ore_and_hurts_whoever_stays() {
    let mut dig = Dig::drawn("\n\n\n   @   \n##R####\n#######\n#######\nRRRRRRR", None);
    dig.state_mut().cave.ore.push(Vec2::new(3, 5));
    dig.tap(&[Button::DOWN, BOMB]);
    assert_eq!(dig.ada().bombs, 2);
    let signals = dig.hold(&[], 100);
    let dug = [(1, 4), (3, 4), (4, 4), (5, 4), (2, 5), (3, 5), (4, 5)].map(|(x, y)| (x, y, '.'));
    assert!(signals.contains(&Signal::Tiles { cells: dug.into() }), "{signals:?}");
    assert_eq!(dig.ada().hearts, 3);
    let has_gems = dig.ada().belongings.gems == 5;
    assert!(has_gems || dig.state().cave.loot[0].kind == LootKind::BigGem);
}

#[test]
fn each_enemy_gets_to_a_digger_in_its_own_way_and_only_that() {
    use EnemyKind::*;
    let level = "RRRRRRRRR\n\n\n\n\n @    e\nRRRRRRRRR";
    let step_up = "RRRRRRRRR\n\n\n\n  @\nRRR     e\nRRRRRRRRR";
    let high_ledge = "RRRRRRRRR\n\n  @\nRRR\n\n       e\n\n\nRRRRRRRRR";
    let behind_dirt = "RRRRRRRRR\n   ##\n   ##\n @ ##e\nRRRRRRRRR";
    let pool = "\n @\n~~~~~e~\nRRRRRRR";
    let shore = "\n @\nRRR~~e~\nRRRRRRR";
    let cases = [
        (Beetle, level, step_up),
        (Frog, step_up, high_ledge),
        (Bat, high_ledge, behind_dirt),
        (Grub, behind_dirt, high_ledge),
        (Fish, pool, shore),
    ];
    for (kind, within_reach, out_of_reach) in cases {
        assert!(Dig::drawn(within_reach, Some(kind)).is_hurt_within(400), "{kind:?}");
        assert!(!Dig::drawn(out_of_reach, Some(kind)).is_hurt_within(400), "{kind:?}");
    }
}

#[test]
fn a_lunge_or_a_stomp_beats_a_beetle_without_a_scratch() {
    let mut lunging = Dig::drawn("\n\n @ e   \nRRRRRRR", Some(EnemyKind::Beetle));
    lunging.state_mut().diggers[0].dashed_at = 1000;
    lunging.hold(&[DASH], 10);
    let mut stomping = Dig::drawn(" @\n\nReR\nRRR", Some(EnemyKind::Beetle));
    stomping.hold(&[], 25);
    for dig in [lunging, stomping] {
        assert!(dig.state().cave.enemies.is_empty() && dig.ada().hearts == 4);
    }
}

#[test]
fn a_boulder_that_plugs_a_shaft_is_broken_from_below_with_no_bomb() {
    let mut dig = Dig::drawn("\n\n\nRR--RR\nRR  RR\nRR@ RR\nRRRRRR", None);
    let boulder = RigidBody::circle(Vec2::from_tiles(3.0, 2.25), TILE * 3 / 4).with_mass(6.0);
    dig.state_mut().cave.rigid.add(boulder.with_tag(Prop::Boulder as u32)).unwrap();
    dig.state_mut().diggers[0].dashed_at = 1000;
    dig.hold(&[JUMP], 60);
    assert_eq!((dig.ada().body.position.y, dig.state().cave.rigid.bodies().len()), (6 * TILE, 1));
    dig.hold(&[Button::UP, DASH], 10);
    assert!(dig.state().cave.rigid.is_empty());
}

#[test]
fn a_friend_revives_a_ghost_and_a_defeat_costs_gems_and_restarts_the_cave() {
    let mut dig = Dig::at_depth(2, &[ADA, BO]);
    dig.state_mut().diggers[0].hearts = 0;
    assert_eq!(dig.hold(&[], 100), [Signal::Revived { player: ADA }]);

    dig.state_mut().diggers[0].belongings.gems = 40;
    dig.state_mut().diggers.iter_mut().for_each(|digger| digger.hearts = 0);
    assert_eq!(dig.hold(&[], 200), [Signal::Defeated, Signal::Entered { stage: 3 }]);
    assert_eq!((dig.ada().hearts, dig.state().run.defeats), (4, 1));
    assert_eq!(dig.0.player_save::<Belongings>(ADA).unwrap().gems, 30);
}

#[test]
fn the_shop_sells_only_what_is_paid_for_and_it_is_kept_for_the_next_run() {
    let mut dig = Dig::at_depth(2, &[ADA]);
    let wares = &dig.state().cave.landmarks.wares;
    dig.put(0, wares.iter().find(|(ware, _)| *ware == Ware::Helmet).unwrap().1);
    dig.state_mut().diggers[0].belongings.gems = 120;
    assert_eq!(dig.tap(&[Button::UP]), [Signal::Bought { player: ADA }]);
    assert_eq!(dig.tap(&[Button::UP]), []);
    let saved: Belongings = dig.0.player_save(ADA).unwrap();
    assert_eq!(saved.gems, 70);

    let mut later = Dig::at_depth(0, &[]);
    later.0.set_player_save(ADA, &saved);
    later.0.add_player(ADA, 0);
    later.hold(&[], 1);
    assert_eq!((later.ada().hearts, later.ada().belongings.gems), (5, 70));
}

#[test]
fn a_computer_player_goes_from_the_last_cave_to_a_win() {
    let mut dig = Dig::at_depth(7, &[]);
    dig.0.add_computer(BO, 1);
    let is_won = |signal: &Signal| matches!(signal, Signal::Won { .. });
    let mut ticks = 0..10 * 3600;
    assert!(ticks.any(|_| dig.0.step().unwrap().emitted::<Burrow>().iter().any(is_won)));
    let next: Run = dig.0.room_save().unwrap();
    assert_eq!((next.depth, next.best_ticks), (0, Some(dig.state().run.ticks)));
}

#[test]
fn a_computer_player_comes_to_a_person_and_leaves_the_exit_to_them() {
    let mut dig = Dig::at_depth(2, &[ADA]);
    dig.0.add_computer(BO, 1);
    dig.hold(&[], 1);
    dig.put(1, dig.state().cave.landmarks.exit.unwrap());
    assert_eq!(dig.hold(&[], 300), []);
    let apart = dig.state().diggers[1].body.position - dig.ada().body.position;
    assert!(apart.length() < 3 * TILE, "{apart:?}");
}

#[test]
fn a_map_that_is_not_burrows_is_refused_with_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bare.tmx");
    std::fs::write(&path, r#"<map width="4" height="4" tilewidth="16" tileheight="16"/>"#).unwrap();
    let content = Burrow::read_level(path.to_str().unwrap()).unwrap();
    let error = Burrow::load(&ledgehop_core::Config::new("adventure", "bare", content)).err();
    assert_eq!(error.unwrap().to_string(), "the map has no tile called dirt");
}

#[test]
fn a_map_whose_lair_has_no_queen_is_refused() {
    let read = |path: &std::path::Path| {
        let file = ledgehop_assets::read(path)?;
        Ok(String::from_utf8(file).map_or_else(
            |not_text| not_text.into_bytes(),
            |text| text.replace("queen", "gem").into(),
        ))
    };
    let importer = ledgehop_level::Importer::new(ledgehop_level::Words::NONE);
    let content = importer.import_from("burrow/caves.tmx".as_ref(), &read).unwrap().into_content();
    let error = Burrow::load(&ledgehop_core::Config::new("adventure", "caves", content)).err();
    assert_eq!(error.unwrap().to_string(), "the chunk \"lair\" needs 1 queen, and has 0");
}

use serde::{Deserialize, Serialize};

use super::*;
use crate::{Button, Mode, Setting, Signals};

const LAPS: Setting = Setting::number("laps", 1, 9, 3);

/// Up ends the match, right asks for the next level, and down for the chosen one.
struct Tour(String);

#[derive(Clone, Default, Serialize, Deserialize)]
struct Log {
    seed: u64,
    laps: i32,
    events: Vec<Event>,
    left_presses: u32,
    adoptions: u32,
}

impl Game for Tour {
    type State = Log;
    type Signal = Tick;
    const NAME: &str = "tour";
    const MODES: &[Mode] = &[Mode::matches("race", &["a", "b", "c"]).touring()];
    const OPTIONS: &[Setting] = &[LAPS];

    fn read_level(_: &str) -> Result<Content, LoadError> {
        Ok(Content::default())
    }

    fn load(config: &Config) -> Result<Self, LoadError> {
        Ok(Self(config.level.clone()))
    }

    fn start(&self, seed: u64) -> Log {
        Log { seed, ..Log::default() }
    }

    fn adopt(&self, log: Log, _: Tick) -> Option<Log> {
        Some(Log { adoptions: log.adoptions + 1, ..log })
    }

    fn step(&self, log: &mut Log, frame: &Frame, signals: &mut Signals<Tick>) {
        log.events.extend(frame.events.iter().cloned());
        log.laps = frame.option(LAPS);
        log.left_presses += u32::from(frame.pressed(PlayerId(1), Button::LEFT));
        signals.emit(frame.tick);
        let input = frame.input(PlayerId(1));
        if input.held(Button::UP) {
            signals.end_match();
        } else if input.held(Button::RIGHT) {
            signals.next_level();
        } else if input.held(Button::DOWN) {
            signals.return_to_chosen_level();
        }
    }
}

fn runner(level: Option<&str>) -> MatchRunner {
    let mut runner = MatchRunner::new(Rules::of::<Tour>(), None, level, 7).unwrap();
    runner.add_player(PlayerId(1), 0);
    runner
}

fn press(runner: &mut MatchRunner, button: Button) -> TickResult {
    runner.set_input(PlayerId(1), Input::default().with(button, true));
    runner.step().unwrap()
}

fn level_after(runner: &mut MatchRunner, button: Button) -> String {
    press(runner, button);
    runner.game::<Tour>().0.clone()
}

const JOIN: Event = Event::Join { player: PlayerId(1), slot: 0 };

#[test]
fn a_match_that_the_rules_end_ends_once_on_the_next_tick() {
    let mut runner = runner(None);
    runner.start_match();
    let ends = [(); 3].map(|()| press(&mut runner, Button::UP).has_ended_match);
    assert_eq!(ends, [true, false, false]);
    assert_eq!(runner.state::<Tour>().events, [JOIN, Event::Start, Event::End]);
}

#[test]
fn levels_rotate_unless_one_is_named_and_the_rules_can_return_to_the_chosen_one() {
    let presses = [Button::RIGHT, Button::RIGHT, Button::RIGHT, Button::RIGHT, Button::DOWN];
    let mut rotating = runner(None);
    assert_eq!(presses.map(|button| level_after(&mut rotating, button)), ["b", "c", "a", "b", "a"]);
    assert_eq!(level_after(&mut runner(Some("b")), Button::RIGHT), "b");
}

#[test]
fn a_reset_seats_everyone_on_the_chosen_level_with_its_seed() {
    let mut runner = runner(None);
    runner.start_match();
    press(&mut runner, Button::RIGHT);
    runner.reset(99);
    assert_eq!(press(&mut runner, Button::LEFT).emitted::<Tour>(), [2]);
    let log = runner.state::<Tour>();
    assert_eq!((&*runner.game::<Tour>().0, log.seed, &log.events[..]), ("a", 99, &[JOIN][..]));
    assert!(!runner.is_match_on());
}

#[test]
fn the_rules_never_hear_of_a_player_who_comes_and_goes_between_ticks() {
    let mut runner = runner(None);
    runner.add_player(PlayerId(2), 1);
    runner.remove_player(PlayerId(2));
    assert_eq!(runner.step().unwrap().frame.events, [JOIN]);
}

#[test]
fn an_option_is_checked_and_goes_in_a_frame_only_when_it_changes() {
    let mut runner = runner(None);
    assert_eq!(runner.set_option("laps", "10"), Err("laps is a number from 1 to 9".into()));
    let mut has_seating_after = |laps| {
        runner.set_option("laps", laps).unwrap();
        runner.step().unwrap().frame.seating.is_some()
    };
    assert_eq!(["5", "5", "6"].map(&mut has_seating_after), [true, false, true]);
    assert_eq!(runner.state::<Tour>().laps, 6);
}

#[test]
fn a_resumed_world_loses_and_gains_only_the_players_that_differ() {
    let mut first = runner(None);
    first.add_player(PlayerId(2), 1);
    first.step().unwrap();
    let (level, world) = (first.level().clone(), first.world().clone());
    let mut second = MatchRunner::resume(level.clone(), level, world, Seeds::new(0, false));
    second.add_player(PlayerId(1), 0);
    second.add_player(PlayerId(3), 1);
    second.reconcile_players();
    let changes =
        [Event::Leave { player: PlayerId(2) }, Event::Join { player: PlayerId(3), slot: 1 }];
    assert_eq!(second.pending_events(), changes);
}

#[test]
fn a_button_that_is_held_through_a_reset_is_not_pressed_again() {
    let mut runner = runner(None);
    runner.step().unwrap();
    let is_pressed = |runner: &mut MatchRunner| {
        press(runner, Button::LEFT).frame.pressed(PlayerId(1), Button::LEFT)
    };
    assert_eq!([(); 2].map(|()| is_pressed(&mut runner)), [true, false]);
    assert_eq!(runner.state::<Tour>().left_presses, 1);
    runner.reset(1);
    assert_eq!([(); 2].map(|()| is_pressed(&mut runner)), [false, false]);
    assert_eq!(runner.state::<Tour>().left_presses, 0);
}

#[test]
fn a_game_that_implements_only_adopt_gets_both_new_levels_and_reloads_there() {
    let mut runner = runner(None);
    press(&mut runner, Button::RIGHT);
    assert!(runner.continue_on(runner.level().clone(), LevelChange::Reload));
    assert_eq!(runner.state::<Tour>().adoptions, 2);
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Visits(u32);

impl Save for Visits {}

/// Counts the worlds that the room and each player have been in.
struct Guestbook;

impl Game for Guestbook {
    type State = ();
    type Signal = ();
    const NAME: &str = "guestbook";
    const SAVES: crate::Saves = crate::Saves::NONE.room::<Visits>().player::<Visits>();

    fn load(_: &Config) -> Result<Self, LoadError> {
        Ok(Self)
    }

    fn start(&self, _: u64) {}

    fn step(&self, (): &mut (), frame: &Frame, signals: &mut Signals<()>) {
        if let Some(Visits(visits)) = frame.room_save() {
            signals.save_room(&Visits(visits + 1));
        }
        for event in &frame.events {
            if let Event::Join { player, .. } = *event {
                let Visits(visits) = frame.player_save(player).unwrap_or(Visits(0));
                signals.save_player(player, &Visits(visits + 1));
            }
        }
    }
}

#[test]
fn each_world_gets_the_latest_saves_once_and_a_reset_gets_none() {
    let mut runner = MatchRunner::new(Rules::of::<Guestbook>(), None, None, 7).unwrap();
    runner.add_player(PlayerId(1), 0);
    runner.add_computer(PlayerId(2), 1);
    runner.set_room_save(&Visits(10));
    runner.set_player_save(PlayerId(1), &Visits(20));
    let visits_after_two_ticks = |runner: &mut MatchRunner| {
        runner.step().and_then(|_| runner.step()).unwrap();
        let [person, computer] = [1, 2].map(|id| runner.player_save(PlayerId(id)));
        [runner.room_save(), person, computer].map(|save| save.map(|Visits(visits)| visits))
    };
    assert_eq!(visits_after_two_ticks(&mut runner), [Some(11), Some(21), None]);
    runner.choose_level(runner.level().clone());
    assert_eq!(visits_after_two_ticks(&mut runner), [Some(12), Some(22), None]);
    runner.reset(7);
    assert_eq!(visits_after_two_ticks(&mut runner), [None, Some(1), None]);
}

#[test]
fn the_rules_may_name_any_level_but_never_one_outside_the_folder_of_the_current_file() {
    let next = |current: Option<&str>, name: &str| {
        let mut level = runner(current).level().clone();
        level.source = current.map(String::from);
        level.source_of_next(name).ok().map(|source| source.replace('\\', "/"))
    };
    assert_eq!(next(Some("a"), "bonus").unwrap(), "bonus");
    assert_eq!(next(Some("maps/one.tmx"), "two.tmx").unwrap(), "maps/two.tmx");
    assert_eq!([next(Some("maps/one.tmx"), "b").unwrap(), next(None, "b").unwrap()], ["b", "b"]);
    for name in ["../two.tmx", "/etc/passwd", "..", "c:two.tmx", "a\\b", ""] {
        assert_eq!(next(Some("maps/one.tmx"), name), None, "{name}");
    }
    assert_eq!([next(Some("a"), "secret.tmx"), next(None, "bonus")], [None, None]);
}

#[test]
fn a_muted_step_gives_the_state_and_the_level_of_an_ordinary_one() {
    let [mut heard, mut muted] = [runner(None), runner(None)];
    heard.start_match();
    muted.start_match();
    for button in
        [Button::LEFT, Button::LEFT, Button::RIGHT, Button::LEFT, Button::UP, Button::LEFT]
    {
        press(&mut heard, button);
        muted.set_input(PlayerId(1), Input::default().with(button, true));
        muted.step_muted().unwrap();
    }
    for runner in [heard, muted] {
        let log = runner.state::<Tour>();
        assert_eq!((&*runner.game::<Tour>().0, log.left_presses, log.adoptions), ("b", 2, 1));
        assert_eq!(log.events, [JOIN, Event::Start, Event::End]);
    }
}

#[test]
fn a_copy_of_a_runner_goes_on_alone() {
    let mut first = runner(None);
    press(&mut first, Button::LEFT);
    let mut copy = first.try_clone().unwrap();
    press(&mut copy, Button::UP);
    press(&mut copy, Button::LEFT);
    let presses = |runner: &MatchRunner| (runner.tick(), runner.state::<Tour>().left_presses);
    assert_eq!([presses(&first), presses(&copy)], [(1, 0), (3, 1)]);
}

//! A client steps whatever state a server sends it.

use ledgehop_core::{Event, Frame, Game, Input, MatchRunner, PlayerId, Rng, Rules, Signals};
use ledgehop_game::Burrow;
use ledgehop_game::burrow::Run;
use rmpv::Value;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::support::{Play, SECOND, load};

const EXTREMES: [i64; 12] = [
    0,
    1,
    -1,
    127,
    -128,
    255,
    1 << 16,
    1 << 29,
    i32::MAX as i64,
    i32::MIN as i64,
    u32::MAX as i64,
    i64::MAX,
];

fn encode(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).unwrap()
}

/// Changes one number, or one list's length, somewhere in `value`.
fn spoil(value: &mut Value, rng: &mut Rng) {
    let mut pick = |count: usize| rng.range(0..count as i32) as usize;
    match value {
        Value::Map(fields) if !fields.is_empty() => {
            let at = pick(fields.len());
            spoil(&mut fields[at].1, rng);
        }
        Value::Array(items) if !items.is_empty() => match (pick(items.len()), pick(12)) {
            (at, 0) => items.truncate(at),
            (at, 1) => items.extend(vec![items[at].clone(); 3]),
            (at, _) => spoil(&mut items[at], rng),
        },
        Value::Boolean(flag) => *flag = !*flag,
        _ => {
            *value = EXTREMES.get(pick(EXTREMES.len() + 1)).map_or(u64::MAX.into(), |&it| it.into())
        }
    }
}

/// `state` with many changes, each of which leaves it readable.
fn spoiled<S: Clone + Serialize + DeserializeOwned>(state: &S, rng: &mut Rng) -> S {
    let mut value: Value = rmp_serde::from_slice(&encode(state)).unwrap();
    let mut state = state.clone();
    for _ in 0..rng.range(20..150) {
        let mut changed = value.clone();
        spoil(&mut changed, rng);
        if let Ok(readable) = rmp_serde::from_slice(&encode(&changed)) {
            value = changed;
            state = readable;
        }
    }
    state
}

#[test]
fn no_state_makes_the_rules_or_a_computer_player_panic() {
    let mut rng = Rng::new(1);
    for (mode, level) in [
        ("free", "arena"),
        ("race", "meadow"),
        ("tag", "geode"),
        ("coop", "quarry"),
        ("brawl", "rafts"),
        ("traps", "brook"),
        ("brawl", "gorge"),
        ("traps", "rickety"),
        ("party", "arena"),
    ] {
        let mut play = Play::new(load(mode, level), 3).piloted(1);
        play.happen(Event::Start);
        // These follow the honest game first, so that they have plans when the states turn bad.
        let recruiter = play.game().pilot(0).unwrap();
        let mut pilots = [1, 2, 3].map(|id| (PlayerId(id), recruiter.recruit(id.into()).unwrap()));
        for _ in 0..if mode == "party" { SECOND } else { 7 * SECOND } {
            for (id, pilot) in &mut pilots {
                pilot.steer(play.game(), play.state(), play.tick(), *id);
            }
            play.step();
        }
        let game = play.game();
        let honest = play.state();
        let mut differed = 0;
        for _ in 0..150 {
            let mut state = spoiled(honest, &mut rng);
            differed += u32::from(state != *honest);
            let start = [0, 500, u64::MAX - 8][rng.range(0..3) as usize];
            for tick in start..start + 8 {
                let inputs =
                    pilots.iter_mut().map(|(id, it)| (*id, it.steer(game, &state, tick, *id)));
                let events =
                    [Event::Start, Event::End, Event::Join { player: PlayerId(9), slot: 255 }];
                let events = events.into_iter().filter(|_| rng.chance(0.03)).collect();
                let frame = Frame::new(tick + 1, inputs.collect(), events);
                game.step(&mut state, &frame, &mut Signals::default());
                game.bodies(&state, tick, &mut Vec::new());
                encode(&game.observe(&state, tick));
            }
            assert!(game.adopt_reloaded(state.clone(), start).is_some());
            assert!(game.adopt(state, start).is_some());
        }
        assert!(differed > 100, "only {differed} states were spoiled");
    }
}

#[test]
fn no_state_panics_burrow() {
    let mut rng = Rng::new(1);
    for depth in [1, 2, 9] {
        let mut run = Run::new(1);
        run.depth = depth;
        let mut runner = MatchRunner::new(Rules::of::<Burrow>(), None, None, 1).unwrap();
        runner.set_room_save(&run);
        runner.add_player(PlayerId(1), 0);
        runner.add_player(PlayerId(2), 1);
        runner.step().unwrap();
        runner.set_input(PlayerId(1), Input::default().with_buttons(0xF2));
        runner.step().unwrap();
        let game = runner.game::<Burrow>();
        let mut sound = runner.state::<Burrow>().clone();
        // Fewer things make spoiling quicker, and more of it lands on each kind.
        sound.cave.loot.truncate(3);
        for _ in 0..if depth == 1 { 4 } else { 30 } {
            let mut state = spoiled(&sound, &mut rng);
            let start = if rng.chance(0.2) { u64::MAX - 20 } else { 2 };
            for tick in (1..=20).map(|ticks| start + ticks) {
                let input = |id| (PlayerId(id), Input::default().with_buttons(rng.bits() as u32));
                let frame = Frame::new(tick, [1, 2].map(input).into(), Vec::new());
                game.step(&mut state, &frame, &mut Signals::default());
                game.bodies(&state, tick, &mut Vec::new());
            }
            let seen = encode(&game.observe(&state, start));
            assert!(rmp_serde::from_slice::<Value>(&seen).unwrap().is_map());
        }
    }
}

//! Bots that were written against an earlier `world` of the plain protocol still find all of it.

use ledgehop_core::{Button, Game, Input, MatchRunner, PlayerId, Rules};
use ledgehop_game::Platformer;
use rmpv::Value;

/// Where `then` has something that `now` lacks or has otherwise. `now` may have more keys.
fn lost(then: &Value, now: &Value) -> Option<String> {
    match (then, now) {
        (Value::Map(entries), _) => entries.iter().find_map(|(key, then)| {
            Some(format!(".{}{}", key.as_str()?, lost(then, &now[key.as_str()?])?))
        }),
        (Value::Array(items), _) => items
            .iter()
            .enumerate()
            .find_map(|(at, then)| Some(format!("[{at}]{}", lost(then, &now[at])?))),
        _ => (then != now).then(|| format!(" was {then}, and is {now}")),
    }
}

/// The sample is a `state` in `arena`, after a player has run right for half a second.
#[test]
fn the_world_keeps_every_key_and_value_of_a_recorded_state() {
    let sample: Value =
        rmp_serde::from_slice(include_bytes!("../../samples/plain-state-v1.msgpack")).unwrap();
    let mut runner = MatchRunner::new(Rules::of::<Platformer>(), None, Some("arena"), 1).unwrap();
    runner.skip_to(1);
    runner.add_player(PlayerId(2), 0);
    while Some(runner.tick()) < sample["tick"].as_u64() {
        let is_running = (62..92).contains(&runner.tick());
        runner.set_input(PlayerId(2), Input::default().with(Button::RIGHT, is_running));
        runner.step().unwrap();
    }
    let world = runner.game::<Platformer>().observe(runner.state::<Platformer>(), runner.tick());
    let world = rmp_serde::from_slice(&rmp_serde::to_vec_named(&world).unwrap()).unwrap();
    assert_eq!(lost(&sample["world"], &world), None);
}

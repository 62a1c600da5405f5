//! What one rollback costs: a clone of the confirmed state, and eight ticks of four players.

use ledgehop_core::physics::Vec2;
use ledgehop_core::testkit::RandomPlayer;
use ledgehop_core::{Game, MatchRunner, PlayerId, Rules, Signals};
use ledgehop_game::Platformer;

fn main() {
    divan::main();
}

#[divan::bench(args = [false, true], sample_count = 500)]
fn eight_ticks_in_arena_with_every_crate_moving(bencher: divan::Bencher, crates_moving: bool) {
    let mut runner = MatchRunner::new(Rules::of::<Platformer>(), None, Some("arena"), 1).unwrap();
    let mut players = [1, 2, 3, 4].map(|id| (PlayerId(id), RandomPlayer::new(id.into())));
    for (&(player, _), slot) in players.iter().zip(0..) {
        runner.add_player(player, slot);
    }
    let mut step = |runner: &mut MatchRunner| {
        for (id, random) in &mut players {
            runner.set_input(*id, random.input((runner.tick() + 1) as f64 / 60.0));
        }
        runner.step().unwrap().frame
    };
    for _ in 0..600 {
        step(&mut runner);
    }
    let mut confirmed = runner.state::<Platformer>().clone();
    let frames = [(); 8].map(|()| step(&mut runner));
    let game = runner.game::<Platformer>();
    for (item, _) in confirmed.crates.iter_mut().filter(|_| crates_moving) {
        item.velocity = Vec2::new(40, -10);
    }
    bencher.bench(|| {
        let mut state = confirmed.clone();
        for frame in &frames {
            game.step(&mut state, frame, &mut Signals::default());
        }
        state
    });
}

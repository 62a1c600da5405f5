//! What one rollback costs: a clone of the confirmed state, and eight ticks of four players.

use ledgehop_core::physics::Vec2;
use ledgehop_core::testkit::RandomPlayer;
use ledgehop_core::{Config, Event, Frame, Game, PlayerId, Signals};
use ledgehop_game::Platformer;

fn main() {
    divan::main();
}

#[divan::bench(args = [false, true], sample_count = 500)]
fn eight_ticks_in_arena_with_every_crate_moving(bencher: divan::Bencher, crates_moving: bool) {
    let game =
        Platformer::load(&Config::new("free", "arena", Platformer::read_level("arena").unwrap()))
            .unwrap();
    let mut players = [1, 2, 3, 4].map(|id| (PlayerId(id), RandomPlayer::new(id.into())));
    let mut joins = Vec::from_iter(
        players.iter().zip(0..).map(|(&(player, _), slot)| Event::Join { player, slot }),
    );
    let frames = Vec::from_iter((1..=608).map(|tick| {
        let inputs = players.iter_mut().map(|(id, random)| (*id, random.input(tick as f64 / 60.0)));
        Frame::new(tick, inputs.collect(), std::mem::take(&mut joins))
    }));
    let mut confirmed = game.start(1);
    for frame in frames[..600].iter() {
        game.step(&mut confirmed, frame, &mut Signals::default());
    }
    for (item, _) in confirmed.crates.iter_mut().filter(|_| crates_moving) {
        item.velocity = Vec2::new(40, -10);
    }
    bencher.bench(|| {
        let mut state = confirmed.clone();
        for frame in frames[600..].iter() {
            game.step(&mut state, frame, &mut Signals::default());
        }
        state
    });
}

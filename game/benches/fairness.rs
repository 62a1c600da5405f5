//! Prints how computer players fare in each mode: by seat among equals, and the strongest against the
//! weakest. Every match is seeded, so every machine prints the same.
//!
//! `LEDGEHOP_MATCHES` sets how many are played, and any arguments name the modes. `LEDGEHOP_SEATS`
//! sets how many equals play each, and leaves out the duels, which do not depend on it.

#[path = "../tests/support/mod.rs"]
mod support;

use ledgehop_core::Tick;
use ledgehop_game::platformer::options::SKILL;
use support::{Play, SECOND, levels_of, load};

const MODES: [&str; 5] = ["race", "tag", "brawl", "traps", "party"];
/// With mixed skills, these slots have the weakest and the strongest.
const EASY: u8 = 1;
const HARD: u8 = 2;

/// The place in `slots` of the outright winner, and how long it took.
fn play(mode: &str, seed: u64, slots: &[u8], skill: &'static str) -> (Option<usize>, Tick) {
    let levels = levels_of(mode);
    let game = load(mode, levels[(seed / 2) as usize % levels.len()]);
    let mut play =
        Play::seeded(game, seed, slots.iter().copied()).with_option(SKILL, skill).piloted(seed);
    let standings = play.play_out(3600).standings;
    let is_outright = !standings[0].ties_with(&standings[1]);
    (is_outright.then_some(standings[0].player.0 as usize - 1), play.tick())
}

/// The results in no particular order, from two threads.
fn for_each_seed<T: Send>(count: u64, work: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let half = |first| Vec::from_iter((first..count).step_by(2).map(&work));
    std::thread::scope(|scope| {
        let odd = scope.spawn(|| half(1));
        half(0).into_iter().chain(odd.join().unwrap()).collect()
    })
}

fn main() {
    let matches: u64 =
        std::env::var("LEDGEHOP_MATCHES").map_or(200, |count| count.parse().unwrap());
    let seats = std::env::var("LEDGEHOP_SEATS").ok().map(|count| count.parse::<u8>().unwrap());
    let slots = &Vec::from_iter(0..seats.unwrap_or(4));
    let named = Vec::from_iter(std::env::args().filter(|name| MODES.contains(&name.as_str())));
    let percent = |count: usize| format!("{:.1}%", count as f64 * 100.0 / matches as f64);
    println!("| Mode | Wins by seat | Draws | Minutes | Hard beats easy |\n|---|---|---|---|---|");
    for mode in
        MODES.into_iter().filter(|&mode| named.is_empty() || named.iter().any(|it| it == mode))
    {
        let is_won_by_hard = |seed: u64| {
            let slots = if seed.is_multiple_of(2) { [EASY, HARD] } else { [HARD, EASY] };
            play(mode, seed, &slots, "mixed").0.is_some_and(|winner| slots[winner] == HARD)
        };
        let equals = for_each_seed(matches, |seed| play(mode, seed, slots, "normal"));
        let duels = for_each_seed(if seats.is_some() { 0 } else { matches }, is_won_by_hard);
        let hard_wins =
            seats.map_or(percent(duels.iter().filter(|&&won| won).count()), |_| "".into());
        let wins = |seat| percent(equals.iter().filter(|(winner, _)| *winner == seat).count());
        let seats = Vec::from_iter((0..slots.len()).map(|seat| wins(Some(seat)))).join(", ");
        let ticks: Tick = equals.iter().map(|(_, ticks)| ticks).sum();
        let minutes = ticks as f64 / (matches * 60 * SECOND) as f64;
        println!("| {mode} | {seats} | {} | {minutes:.1} | {hard_wins} |", wins(None));
    }
}

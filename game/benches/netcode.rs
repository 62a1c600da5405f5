//! Prints the netcode table of `docs/performance.md`. It runs in virtual time from fixed seeds, so
//! every machine prints the same.

#[path = "../tests/measure/mod.rs"]
mod measure;

use ledgehop_core::{InputDelay, Link, SyncMode};

fn on_each_link<T: Send>(figure: impl Fn(Link) -> T + Sync) -> [T; 4] {
    let far = measure::link("delay=150ms,jitter=15ms,loss=10%");
    let links = [measure::link("delay=0.5ms"), Link::wifi(), Link::bad(), far];
    let figure = &figure;
    std::thread::scope(|scope| {
        links.map(|link| scope.spawn(move || figure(link))).map(|thread| thread.join().unwrap())
    })
}

fn rows_for_four(title: &str, input_delay: InputDelay) {
    let results = on_each_link(|link| measure::four_who_touch(link, input_delay, 0..10));
    let row = |name: &str, figure: fn(&measure::Touching) -> String| {
        println!("| {name} | {} |", results.each_ref().map(figure).join(" | "));
    };
    row(title, |it| format!("{:.1}", it.corrections_per_min));
    row("· the largest jump that is drawn in a frame, in tiles", |it| {
        format!("{:.2}", it.largest_jump)
    });
    if input_delay == InputDelay::Auto {
        row("· that delay", |it| format!("{:.0} ms", it.input_delay_ms));
    }
}

fn row(name: &str, figure: impl Fn(Link) -> String + Sync) {
    let cells = on_each_link(figure);
    println!("| {name} | {} |", cells.join(" | "));
}

fn main() {
    println!("| | LAN | Wi-Fi | Bad link | 300 ms, 10% |\n|---|---|---|---|---|");
    row("Ticks from key press to your own movement, at worst", |link| {
        measure::response_ticks(link, SyncMode::State).to_string()
    });
    row("Corrections over 1/8 tile a minute, alone, over 20 minutes", |link| {
        let count: u64 =
            (0..4).map(|seed| measure::random_play(seed, link, 5.0, true).corrections).sum();
        format!("{:.2}", count as f64 / 20.0)
    });
    rows_for_four("The same, for each of four who touch", InputDelay::Ticks(0));
    rows_for_four("The same, with `auto` input delay", InputDelay::Auto);
    row("Frames with nothing to interpolate", |link| {
        let stats = measure::random_play(1, link, 10.0, false);
        format!("{:.2}%", stats.starved_frames as f64 * 100.0 / stats.frames as f64)
    });
    row("Clock error over an hour at 200 ppm, p99", |link| {
        let (error_ms, backward) = measure::clock_error_ms(link, 60.0);
        format!("{error_ms:.1} ms{}", if backward { ", RAN BACKWARD" } else { "" })
    });
    row("Play resumes after a 3 s outage, at worst", |link| {
        format!("{:.2} s", measure::outage_recovery_s(link))
    });
    row("Updates a second with UDP blocked", |link| {
        format!("{:.1}", measure::updates_per_s_without_udp(link))
    });
    row("Apparent tags that the server refuses", |link| {
        let (seen, refused) = measure::apparent_tags(link, 0..24);
        format!("{refused} of {seen}")
    });
    row("Apparent shoves and stomps that it denies", |link| {
        let (seen, denied) = measure::apparent_blows(link, 0..24);
        format!("{denied} of {seen}")
    });
    let mispredictions = [0, 25, 75, 150].map(|ms| {
        measure::random_play(1, measure::link(&format!("delay={ms}ms")), 5.0, true).mispredictions
    });
    println!(
        "\nCorrections of any size in 5 minutes alone, with round trips of 0, 50, 150 and 300 ms: {mispredictions:?}"
    );
}

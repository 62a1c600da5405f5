//! What making and removing a bullet on each tick multiplies the bytes by, on the bad link.
//!
//! The target is under 2. Each delta repeats the bullets that are not yet acknowledged, so bullets
//! that cannot be foreseen miss it when they are sent as deltas.

#[path = "../tests/engine/turnover.rs"]
mod turnover;

use ledgehop_core::Link;
use turnover::{DELTAS, FAN, SCATTER, STEPS, STREAM, cost_of_turnover};

fn main() {
    let costs = [
        ("scattered, as steps", cost_of_turnover::<SCATTER, STEPS>(Link::bad())),
        ("a stream, as deltas", cost_of_turnover::<STREAM, DELTAS>(Link::bad())),
        ("a fan, as deltas", cost_of_turnover::<FAN, DELTAS>(Link::bad())),
        ("scattered, as deltas", cost_of_turnover::<SCATTER, DELTAS>(Link::bad())),
    ];
    for (bullets, cost) in costs {
        println!("{bullets}: {cost:.2} times the bytes");
    }
}

//! What a debugger asks of a room.

use ledgehop_sim::Tick;
use serde::{Deserialize, Serialize};

/// Something that only a client with the host's debug key may ask.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum DebugRequest {
    /// Has the host keep the last minute from now on.
    KeepHistory,
    /// Stops the clock, or with `false` starts it again.
    SetPaused(bool),
    /// Runs one tick, if the clock has stopped.
    Step,
    /// Takes the room back in time. Every client loses its connection, and gets its seat back.
    Rewind {
        /// The tick to go back to. If that is no longer kept, it is the oldest that is.
        tick: Tick,
        /// Whether the room then waits there.
        is_paused: bool,
    },
    /// Asks for the world at the first tick, and the frames up to the second.
    Stretch(Tick, Tick),
}

//! Replays: a match as a file that stays playable when the rules change.
//!
//! It stores each tick's state by field name, and not only the inputs. `docs/formats.md` gives
//! the layout.

mod format;
mod playback;
mod recorder;
mod stretch;

pub use format::ReplayError;
pub use playback::{Replay, Verified};
pub use recorder::Recorder;
pub use stretch::{PackedStretch, Stretch};

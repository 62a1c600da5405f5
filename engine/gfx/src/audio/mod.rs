//! Which sounds and music play, and how loudly. This is the same on every platform.

mod crossfade;
mod library;
mod speaker;

pub(crate) use crossfade::DEFAULT_FADE_S;
pub(crate) use library::{SAMPLE_RATES, SoundSource};
pub(crate) use speaker::Speaker;

//! Trading a little delay for fewer corrections.

use std::fmt;
use std::str::FromStr;

use crate::limits;

/// How long a player's input waits before it shows. Meanwhile other players' inputs arrive, so less
/// has to be guessed. As text it is `auto` or a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputDelay {
    /// This many ticks, up to [`limits::INPUT_DELAY_TICKS`]. With 0 it shows on the next tick.
    Ticks(u8),
    /// As long as the round trip calls for, up to 6 ticks. There is none for a player who is alone,
    /// or whose round trip is under 40 ms. If a player picks this, the game's own cap still holds.
    Auto,
    /// As [`InputDelay::Auto`], up to this many ticks.
    AutoUpTo(u8),
}

impl FromStr for InputDelay {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let most = limits::INPUT_DELAY_TICKS;
        match text.parse() {
            Ok(ticks) if ticks <= most => Ok(Self::Ticks(ticks)),
            _ if text.eq_ignore_ascii_case("auto") => Ok(Self::Auto),
            _ => Err(format!("an input delay is auto, or from 0 to {most} ticks")),
        }
    }
}

impl fmt::Display for InputDelay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ticks(ticks) => ticks.fmt(f),
            Self::Auto | Self::AutoUpTo(_) => "auto".fmt(f),
        }
    }
}

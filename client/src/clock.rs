//! Times as players read them.

use ledgehop_core::{TICKS_PER_SECOND, Tick};

/// Minutes and seconds, with hundredths if `exact`.
pub(crate) fn clock(ticks: Tick, exact: bool) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    let hundredths = ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND;
    let whole = format!("{}:{:02}", seconds / 60, seconds % 60);
    if exact { format!("{whole}.{hundredths:02}") } else { whole }
}

//! What the debugger is looking at.

use ledgehop_core::Rules;
use ledgehop_sim::moment::Moment;

use crate::app::window::DrawRequest;

/// A room or a replay, on one frame.
pub(in crate::app) struct Subject<'a> {
    /// What the window would draw if there were no debugger.
    pub(in crate::app) live: DrawRequest<'a>,
    pub(in crate::app) rules: Rules,
    /// The newest world from the server, if the stage is a prediction beyond it.
    pub(in crate::app) confirmed: Option<&'a Moment>,
    pub(in crate::app) is_paused: bool,
    /// Whether it may be paused, stepped and rewound.
    pub(in crate::app) may_control: bool,
    /// Whether it reads the tuning file on this machine.
    pub(in crate::app) may_tune: bool,
}

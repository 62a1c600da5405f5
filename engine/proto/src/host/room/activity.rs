//! Whether there is someone at a client.

use ledgehop_sim::codec::Timed;
use ledgehop_sim::{Input, Seconds, Tick, limits};

#[derive(Clone, Copy)]
pub(super) struct Activity {
    /// When they last pressed or said something.
    pub(super) active_at: Seconds,
    /// When they were last active or had nothing to do, whichever is later.
    pub(super) excused_at: Seconds,
    /// When they last had the room to themselves.
    pub(super) alone_at: Seconds,
    pub(super) is_warned: bool,
    /// Each of the client's players' newest buttons and axes, and their tick.
    controls: [(Tick, Input); limits::LOCAL_PLAYERS],
}

impl Activity {
    pub(super) fn new(now: Seconds) -> Self {
        let controls = Default::default();
        Self { active_at: now, excused_at: now, alone_at: now, is_warned: false, controls }
    }

    pub(super) fn show(&mut self, now: Seconds) {
        self.active_at = now;
        self.excuse(now);
    }

    pub(super) fn excuse(&mut self, now: Seconds) {
        self.excused_at = now;
        self.is_warned = false;
    }

    /// Whether a person has made any of these changes. A client repeats old changes, and by itself
    /// changes its claim, and its pointer as the camera moves.
    pub(super) fn has_new_press(&mut self, changes: &[Timed]) -> bool {
        let mut has_pressed = false;
        for &Timed { who, tick, input } in changes {
            let known = self.controls.get_mut(who as usize).filter(|(newest, _)| tick > *newest);
            let Some(known) = known else { continue };
            let pressed = input.with_pointer(None).with_claim(0);
            has_pressed |= pressed != known.1;
            *known = (tick, pressed);
        }
        has_pressed
    }
}

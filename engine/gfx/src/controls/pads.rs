//! Gamepads' states as events.

use macroquad::input::KeyCode;

use super::control::Control;
use super::events::WindowEvent;
use super::scheme::PRESS;
use crate::devices::Pad;

const SELECT: u32 = 8;
const START: u32 = 9;

#[derive(Default)]
pub(crate) struct Pads {
    pub(crate) states: Vec<Pad>,
}

impl Pads {
    /// Takes this frame's `states`, and adds what has changed to its `events`. A gamepad is shared by
    /// every program, so it counts only while the window has the focus.
    pub(crate) fn follow(
        &mut self,
        mut states: Vec<Pad>,
        has_focus: bool,
        events: &mut Vec<WindowEvent>,
    ) {
        if !has_focus {
            states.clear();
        }
        let change = |is_down: &dyn Fn(&Pad) -> bool| {
            let [was, is] =
                [&self.states, &states].map(|pads| pads.iter().filter(|pad| is_down(pad)).count());
            (was != is).then_some(is > was)
        };
        for control in Control::on_pad() {
            if let Some(is_down) = change(&|pad| control.push_on(pad) > PRESS) {
                events.push(WindowEvent::Pad(control, is_down));
            }
        }
        if change(&|pad| pad.is_down(START)) == Some(true) {
            events.push(WindowEvent::KeyDown(KeyCode::Escape, false));
        }
        if change(&|pad| pad.is_down(SELECT)) == Some(true) {
            events.push(WindowEvent::Ready);
        }
        self.states = states;
    }
}

/// Which of `pads` gamepads one of `players` has. They go to the last players, which leaves the keyboard
/// to the first.
pub(crate) fn usual_pad([player, players]: [usize; 2], pads: usize) -> Option<usize> {
    player.checked_sub(players.saturating_sub(pads)).filter(|&at| at < pads && player < players)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gamepad_moves_only_the_window_that_has_the_focus() {
        let mut pads = Pads::default();
        let mut frame = |has_focus| {
            let mut events = Vec::new();
            pads.follow(
                vec![Pad { triggers: [0.0, 0.8], ..Pad::default() }],
                has_focus,
                &mut events,
            );
            (pads.states.len(), events.pop())
        };
        let trigger = |is_down| Some(WindowEvent::Pad(Control::RightTrigger, is_down));
        assert_eq!(frame(true), (1, trigger(true)));
        assert_eq!(frame(false), (0, trigger(false)));
        assert_eq!(frame(false), (0, None));
        assert_eq!(frame(true), (1, trigger(true)));
    }
}

//! What is held down for the game, as opposed to for a menu or the chat.

use std::collections::BTreeSet;

use ledgehop_core::physics::TILE;
use ledgehop_core::{Axis, Button, Input};

use super::bindings::Mapping;
use super::control::Control;
use super::events::WindowEvent;
use super::scheme::directions;
use super::touch::{Part, TouchControls};
use crate::devices::Pad;

#[derive(Default)]
pub(crate) struct HeldControls {
    /// Keys and mouse buttons.
    down: BTreeSet<Control>,
    /// The mouse points from when it moves until something else takes over.
    pointing: bool,
    pub(crate) touch: TouchControls,
    /// The mouse's place in the world, in tiles.
    pub(crate) pointer: [f32; 2],
}

impl HeldControls {
    pub(crate) fn apply(&mut self, event: WindowEvent, mapping: Mapping, players: usize) {
        let steers = |control| {
            ["left", "right"].iter().any(|way| mapping.usable(0, players, way).contains(&control))
        };
        match (event, event.control()) {
            (WindowEvent::Pad(control, _), _) => self.pointing &= control.stick() != Some(1),
            (_, Some((control, true))) => {
                self.down.insert(control);
                self.pointing &= !(mapping.scheme.pointer_yields && steers(control));
            }
            (_, Some((control, false))) => self.down.retain(|held| *held != control),
            (WindowEvent::MouseMoved, _) => self.pointing = true,
            (WindowEvent::FocusLost, _) => self.release(mapping),
            (WindowEvent::PointerGone, _) => self.pointing = false,
            _ => {}
        }
    }

    pub(crate) fn release(&mut self, mapping: Mapping) {
        *self =
            Self { pointing: self.pointing && !mapping.scheme.pointer_yields, ..Self::default() };
    }

    /// The input of `player`, one of `players` at this machine.
    pub(crate) fn input(&self, [player, players]: [usize; 2], mapping: Mapping, pad: Pad) -> Input {
        let thumbs = if player == 0 { self.touch.sticks() } else { Pad::default() };
        let Mapping { layout, scheme, .. } = mapping;
        // How far each of an action's controls is pushed, and how far it must be to press a button.
        let pushes = |action: &str| {
            let own = mapping.usable(player, players, action).into_iter().map(|control| {
                let push = if self.down.contains(&control) { 1.0 } else { control.push_on(&pad) };
                (push, scheme.firmness(control, false))
            });
            let touched = scheme
                .defaults(0, action)
                .map(|it| (it.push_on(&thumbs), scheme.firmness(it, true)));
            Vec::from_iter(own.chain(touched))
        };
        let is_touched = |part| player == 0 && self.touch.is_held(part);
        let mut input = Input::default();
        for (button, name) in (0..).map(Button).zip(&layout.buttons) {
            let is_pushed = pushes(name).iter().any(|(push, needed)| push > needed);
            input = input.with(button, is_touched(Part::Button(button)) || is_pushed);
        }
        for (axis, name) in (0..).map(Axis).zip(&layout.axes) {
            let [minus, plus] = [0, 1].map(|way| {
                let touch = f32::from(is_touched(Part::Way(axis, way)));
                pushes(&directions(name)[way]).iter().fold(touch, |most, &(push, _)| push.max(most))
            });
            input = input.with_axis(axis, plus - minus);
        }
        let pointer = self.pointer.map(|tiles| (tiles * TILE as f32) as i32);
        input.with_pointer((self.pointing && player == 0).then_some(pointer))
    }
}

#[cfg(test)]
mod tests {
    use crate::draw::{ScreenLayout, TouchLayout};
    use ledgehop_core::{Layout, Pointer};
    use macroquad::input::{KeyCode, MouseButton};
    use macroquad::miniquad::TouchPhase;

    use super::Control::*;
    use super::*;
    use crate::controls::events::Finger;
    use crate::controls::{Bindings, Scheme, usual_pad};

    #[derive(Default)]
    struct Setup {
        layout: Layout,
        scheme: Scheme,
        bindings: [Bindings; 2],
        held: HeldControls,
        pads: Vec<Pad>,
    }

    impl Setup {
        fn platformer() -> Self {
            let layout = Layout::arrows().button("jump").with_pointer(Pointer::Own);
            Self { scheme: Scheme::usual(&layout), layout, ..Self::default() }
        }

        fn shooter() -> Self {
            let layout = Layout::default().button("left").button("fire").axis("aim").axis("gas");
            let scheme = Scheme::new()
                .button("left", [A, LeftStickLeft])
                .button("fire", [MouseLeft, RightTrigger])
                .axis("aim", [RightStickLeft], [RightStickRight, E])
                .axis("gas", [], [LeftTrigger]);
            Self { scheme, layout: layout.with_pointer(Pointer::Own), ..Self::default() }
        }

        fn after(&mut self, events: &[WindowEvent], seat: [usize; 2]) -> Input {
            let [keys, pads] = &self.bindings;
            let mapping = Mapping { layout: &self.layout, scheme: &self.scheme, keys, pads };
            for &event in events {
                self.held.apply(event, mapping, seat[1]);
            }
            let pad = usual_pad(seat, self.pads.len()).map(|at| self.pads[at]);
            self.held.input(seat, mapping, pad.unwrap_or_default())
        }

        fn buttons(&mut self, events: &[WindowEvent], seat: [usize; 2]) -> Vec<u8> {
            let input = self.after(events, seat);
            (0..5).filter(|&button| input.held(Button(button))).collect()
        }
    }

    fn press(key: KeyCode) -> WindowEvent {
        WindowEvent::KeyDown(key, false)
    }

    #[test]
    fn each_player_has_their_own_keys_and_the_last_get_the_gamepads() {
        let mut setup = Setup::platformer();
        let keys = [KeyCode::Right, KeyCode::W, KeyCode::Space].map(press);
        setup.pads = vec![Pad { axes: [-0.9, -0.6, 0.0, 0.0], ..Pad::default() }];
        assert_eq!(
            [0, 1, 2].map(|at| setup.buttons(&keys, [at, 3])),
            [vec![1, 4], vec![2], vec![0]]
        );
        setup.bindings[0].bind(1, "jump", Space);
        assert_eq!([0, 1].map(|at| setup.buttons(&[], [at, 3])), [vec![1], vec![2, 4]]);
    }

    #[test]
    fn no_usual_key_is_shift_but_a_saved_one_holds_and_a_key_that_another_has_is_noticed() {
        let mut setup = Setup::platformer();
        let shifts = [KeyCode::LeftShift, KeyCode::RightShift].map(press);
        assert_eq!([0, 1, 2, 3].map(|at| setup.buttons(&shifts, [at, 4]).len()), [0; 4]);
        setup.bindings[0].bind(1, "jump", LeftShift);
        assert_eq!(setup.buttons(&[], [1, 4]), [4]);

        let [keys, pads] = &setup.bindings;
        let mapping = Mapping { layout: &setup.layout, scheme: &setup.scheme, keys, pads };
        let rivals =
            [LeftShift, J, Space, PadSouth].map(|control| mapping.rival_for(0, "jump", control));
        assert_eq!(rivals, [Some((1, "jump".into())), Some((2, "left".into())), None, None]);
        assert_eq!(mapping.rival_for(0, "jump", Left), Some((0, "left".into())));
    }

    #[test]
    fn losing_focus_lets_go_of_everything() {
        let mut setup = Setup::platformer();
        assert_eq!(setup.buttons(&[press(KeyCode::Right)], [0, 1]), [1]);
        assert_eq!(setup.buttons(&[WindowEvent::FocusLost], [0, 1]), [0u8; 0]);
    }

    #[test]
    fn the_game_chooses_whether_a_movement_key_turns_the_pointer_off() {
        let aim_and_run = [WindowEvent::MouseMoved, press(KeyCode::A)];
        let points = |mut setup: Setup| setup.after(&aim_and_run, [0, 1]).pointer().is_some();
        assert_eq!([Setup::platformer(), Setup::shooter()].map(points), [false, true]);
    }

    #[test]
    fn twin_sticks_and_triggers_are_analog_and_take_over_from_the_mouse() {
        let mut setup = Setup::shooter();
        setup.pads = vec![Pad { axes: [-0.5, 0.0, -0.5, 0.0], triggers: [0.25, 0.6], buttons: 0 }];
        let events = [WindowEvent::MouseMoved, WindowEvent::Pad(RightStickLeft, true)];
        let input = setup.after(&events, [0, 1]);
        assert_eq!(([0, 1].map(|at| input.axis(Axis(at))), input.pointer()), ([-64, 32], None));
        assert_eq!(setup.buttons(&[], [0, 1]), [0, 1]);
    }

    #[test]
    fn mouse_buttons_pads_and_axes_can_all_be_rebound() {
        let mut setup = Setup::shooter();
        setup.bindings[0].bind(0, "left", MouseLeft);
        setup.bindings[0].bind(0, "aim-", Q);
        setup.bindings[1].bind(0, "left", RightTrigger);
        let click = WindowEvent::Mouse(MouseButton::Left, true);
        assert_eq!(setup.buttons(&[click, press(KeyCode::Q)], [0, 1]), [0]);
        assert_eq!(setup.after(&[], [0, 1]).axis(Axis(0)), -127);
        setup.pads = vec![Pad { triggers: [0.0, 1.0], ..Pad::default() }];
        assert_eq!(setup.buttons(&[WindowEvent::FocusLost], [0, 1]), [0]);
    }

    #[test]
    fn one_thumb_runs_while_the_other_jumps() {
        for screen in [[360.0, 640.0], [640.0, 360.0]] {
            let mut setup = Setup::platformer();
            let thumbs = ScreenLayout::new(screen, TouchLayout::Playing).thumbs;
            setup.held.touch.arrange(&setup.layout, &setup.scheme, thumbs);
            let centre = |area: [f32; 4]| [0, 1].map(|axis| area[axis] + area[axis + 2] / 2.0);
            let centres = Vec::from_iter(setup.held.touch.states().map(|(it, _)| centre(it.area)));
            let [stick, jump] = centres[..] else { panic!("{centres:?}") };
            let mut held_after = |id, phase, at| {
                assert!(setup.held.touch.take(Finger { id, phase, at }));
                setup.buttons(&[], [0, 1])
            };
            assert_eq!(held_after(1, TouchPhase::Started, [stick[0] + 50.0, stick[1] - 20.0]), [1]);
            assert_eq!(held_after(2, TouchPhase::Started, jump), [1, 4]);
            assert_eq!(held_after(1, TouchPhase::Moved, [0.0, 0.0]), [0, 2, 4]);
            assert_eq!(held_after(1, TouchPhase::Ended, stick), [4]);
            assert!(!setup.held.touch.take(Finger {
                id: 3,
                phase: TouchPhase::Started,
                at: [180.0, 40.0]
            }));
        }
    }
}

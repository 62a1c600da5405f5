//! Which controls work a game's buttons and axes until a player says otherwise.

use ledgehop_core::{Layout, Pointer};

use super::control::Control::{self, *};

pub(crate) const ARROWS: [&str; 4] = ["left", "right", "up", "down"];
/// For each player: the arrows, and then the game's other buttons in their order. None is Shift, five
/// presses of which make Windows ask about Sticky Keys.
const USUAL_KEYS: [[Control; 8]; 4] = [
    [Left, Right, Up, Down, Space, X, C, V],
    [A, D, W, S, G, Q, E, F],
    [J, L, I, K, U, O, H, Y],
    [Kp4, Kp6, Kp8, Kp5, Kp0, Kp7, Kp9, Kp1],
];
const USUAL_PAD: [Control; 10] = [
    PadLeft,
    PadRight,
    PadUp,
    PadDown,
    PadSouth,
    PadWest,
    PadEast,
    PadNorth,
    LeftBumper,
    RightBumper,
];
const STICKS: [[Control; 2]; 4] = [
    [LeftStickLeft, LeftStickRight],
    [LeftStickUp, LeftStickDown],
    [RightStickLeft, RightStickRight],
    [RightStickUp, RightStickDown],
];
/// A stick or a trigger counts as a button beyond this.
pub(crate) const PRESS: f32 = 0.45;
const TOUCH_PRESS: f32 = 0.22;

#[derive(Clone, Debug)]
struct Entry {
    player: usize,
    action: String,
    control: Control,
}

/// A game's default controls, from [`View::controls`](crate::View::controls). Players can rebind them.
#[derive(Clone, Debug, Default)]
pub struct Scheme {
    entries: Vec<Entry>,
    player: usize,
    pub(crate) pointer_yields: bool,
    /// Whether it began as [`Scheme::usual`].
    pub(crate) is_usual: bool,
    pub(crate) up_jumps: bool,
}

/// The names by which the two directions of an axis are bound.
pub(super) fn directions(axis: &str) -> [String; 2] {
    ["-", "+"].map(|sign| format!("{axis}{sign}"))
}

/// What can be bound in a layout: its buttons, and each direction of its axes.
pub(crate) fn actions(layout: &Layout) -> Vec<String> {
    let axes = layout.axes.iter().flat_map(|axis| directions(axis));
    layout.buttons.iter().cloned().chain(axes).collect()
}

impl Scheme {
    /// Nothing is bound yet, and the mouse always points.
    pub fn new() -> Self {
        Self::default()
    }

    /// What a game gets if it says nothing: arrows, WASD, IJKL and the number pad for four players,
    /// with other buttons on the keys beside them, and axes on the sticks. The pointer yields.
    pub fn usual(layout: &Layout) -> Self {
        let up_jumps = layout.find_button("jump").is_none();
        let mut scheme = Self { pointer_yields: true, is_usual: true, up_jumps, ..Self::default() };
        let others =
            layout.buttons.iter().map(String::as_str).filter(|name| !ARROWS.contains(name));
        let ordered = Vec::from_iter(ARROWS.into_iter().chain(others));
        for (player, keys) in USUAL_KEYS.into_iter().enumerate().rev() {
            scheme = scheme.player(player);
            for (name, key) in ordered.iter().zip(keys) {
                scheme = scheme.button(name, [key]);
            }
        }
        for (name, control) in ordered.iter().zip(USUAL_PAD) {
            scheme = scheme.button(name, [control]);
        }
        for (name, [minus, plus]) in layout.axes.iter().zip(STICKS) {
            scheme = scheme.axis(name, [minus], [plus]);
        }
        // A direction that an axis has taken presses no arrow.
        for (name, &lean) in ARROWS.iter().zip(STICKS.as_flattened()).skip(2 * layout.axes.len()) {
            scheme = scheme.button(name, [lean]);
        }
        let first_other = ordered.get(ARROWS.len());
        if first_other.is_none() {
            scheme = scheme.button("up", [PadSouth]);
        }
        if layout.pointer != Pointer::None {
            scheme =
                scheme.button(first_other.unwrap_or(&""), [MouseLeft]).button("up", [MouseRight]);
        }
        let actions = actions(layout);
        scheme.entries.retain(|entry| actions.contains(&entry.action));
        scheme
    }

    /// Adds controls for the layout's button of this name.
    #[must_use]
    pub fn button(mut self, name: &str, controls: impl IntoIterator<Item = Control>) -> Self {
        let player = self.player;
        let entry = |control| Entry { player, action: name.into(), control };
        self.entries.extend(controls.into_iter().map(entry));
        self
    }

    /// Adds controls that push the layout's axis of this name one way and the other.
    #[must_use]
    pub fn axis(
        self,
        name: &str,
        minus: impl IntoIterator<Item = Control>,
        plus: impl IntoIterator<Item = Control>,
    ) -> Self {
        let [minus_name, plus_name] = directions(name);
        self.button(&minus_name, minus).button(&plus_name, plus)
    }

    /// What is added after this is for another player at the same keyboard, counted from 0. Every
    /// player's gamepad has the first's controls, and someone alone has the second's keys too.
    #[must_use]
    pub fn player(self, player: usize) -> Self {
        Self { player, ..self }
    }

    /// Whether the mouse stops pointing, until it next moves, when a key for left or right is pressed.
    #[must_use]
    pub fn pointer_yields(self, pointer_yields: bool) -> Self {
        Self { pointer_yields, ..self }
    }

    /// Whether up makes a character jump, so that a gamepad's stick has to be pushed almost straight
    /// up to press it, and hints list it with `jump`. [`Scheme::usual`] assumes so unless the layout has
    /// a button named `jump`.
    #[must_use]
    pub fn up_jumps(self, up_jumps: bool) -> Self {
        Self { up_jumps, ..self }
    }

    pub(crate) fn defaults(&self, player: usize, action: &str) -> impl Iterator<Item = Control> {
        let is_theirs = move |entry: &Entry| {
            entry.player == player || (entry.player == 0 && entry.control.is_on_pad())
        };
        let entries =
            self.entries.iter().filter(move |entry| entry.action == action && is_theirs(entry));
        entries.map(|entry| entry.control)
    }

    pub(super) fn uses_stick(&self, stick: usize) -> bool {
        self.entries.iter().any(|entry| entry.control.stick() == Some(stick))
    }

    /// How far a control must be pushed to press a button.
    pub(super) fn firmness(&self, control: Control, by_touch: bool) -> f32 {
        match control {
            LeftStickUp | LeftStickDown if self.is_usual && by_touch => 0.6,
            LeftStickUp if self.up_jumps => 2.0 * PRESS,
            LeftStickUp | LeftStickDown if self.is_usual => 1.5 * PRESS,
            LeftStickLeft | LeftStickRight if by_touch => TOUCH_PRESS,
            _ => PRESS,
        }
    }

    /// A name that is bound but is not in `layout`.
    pub(crate) fn stray_name(&self, layout: &Layout) -> Option<&str> {
        let actions = actions(layout);
        let stray = self.entries.iter().find(|entry| !actions.contains(&entry.action))?;
        Some(&stray.action)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_players_each_have_their_own_key_and_a_face_button_for_four_actions() {
        let names = ["jump", "dash", "bomb", "rope"];
        let scheme = Scheme::usual(&names.into_iter().fold(Layout::arrows(), Layout::button));
        let controls = |player| names.map(|name| Vec::from_iter(scheme.defaults(player, name)));
        assert_eq!(controls(0), [[Space, PadSouth], [X, PadWest], [C, PadEast], [V, PadNorth]]);
        let mut keys =
            Vec::from_iter((0..4).flat_map(controls).flatten().filter(|it| !it.is_on_pad()));
        keys.sort();
        keys.dedup();
        assert_eq!(keys.len(), 16);
    }

    #[test]
    fn a_diagonal_stick_presses_up_unless_up_jumps() {
        let with_jump = Scheme::usual(&Layout::arrows().button("jump"));
        let schemes =
            [Scheme::usual(&Layout::arrows()), with_jump.clone(), with_jump.up_jumps(true)];
        assert_eq!(schemes.map(|it| it.firmness(LeftStickUp, false) < 0.7), [false, true, false]);
    }
}

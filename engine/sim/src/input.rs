//! What a player's controller can do, and what it is doing on one tick.

use serde::{Deserialize, Serialize};

use crate::limits;

/// One player's controller on one tick. Buttons and axes are numbered as in
/// [`Game::controls`](crate::Game::controls).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// A bit for each [`Button`] that is down.
    pub buttons: u32,
    pub(crate) axes: [i8; limits::AXES],
    pub(crate) pointer: Option<[i32; 2]>,
    pub(crate) claim: u32,
}

/// A button's place in a game's [`Layout`]. [`layout!`](crate::layout) numbers buttons by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Button(pub u8);

impl Button {
    /// The first button of [`Layout::arrows`].
    pub const LEFT: Self = Self(0);
    /// The second button of [`Layout::arrows`].
    pub const RIGHT: Self = Self(1);
    /// The third button of [`Layout::arrows`].
    pub const UP: Self = Self(2);
    /// The fourth button of [`Layout::arrows`].
    pub const DOWN: Self = Self(3);

    fn bit(self) -> u32 {
        1u32.checked_shl(self.0.into()).unwrap_or(0)
    }
}

/// An analog axis's place in a game's [`Layout`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis(pub u8);

impl Input {
    /// Whether `button` is down.
    pub fn held(&self, button: Button) -> bool {
        self.buttons & button.bit() != 0
    }

    /// 1 if only `plus` is down, -1 if only `minus` is, and otherwise 0.
    pub fn direction(&self, minus: Button, plus: Button) -> i32 {
        i32::from(self.held(plus)) - i32::from(self.held(minus))
    }

    /// How far `axis` is pushed, from -127 to 127.
    pub fn axis(&self, axis: Axis) -> i32 {
        self.axes.get(usize::from(axis.0)).map_or(0, |&value| value.into())
    }

    /// Where the pointer is, in 1/256 tile, if this controller has one and it is in use.
    pub fn pointer(&self) -> Option<[i32; 2]> {
        self.pointer
    }

    /// What the player's own screen showed; see [`Game::claim`](crate::Game::claim).
    pub fn claim(&self) -> u32 {
        self.claim
    }

    /// The same input with `button` down or up.
    #[must_use]
    pub fn with(mut self, button: Button, down: bool) -> Self {
        self.buttons =
            if down { self.buttons | button.bit() } else { self.buttons & !button.bit() };
        self
    }

    /// The same input with exactly the buttons down whose bits are set.
    #[must_use]
    pub fn with_buttons(self, buttons: u32) -> Self {
        Self { buttons, ..self }
    }

    /// The same input with `axis` pushed to `value`, from -1 to 1.
    #[must_use]
    pub fn with_axis(mut self, axis: Axis, value: f32) -> Self {
        if let Some(slot) = self.axes.get_mut(usize::from(axis.0)) {
            *slot = (value.clamp(-1.0, 1.0) * 127.0).round() as i8;
        }
        self
    }

    /// The same input pointing at `position`, in 1/256 tile.
    #[must_use]
    pub fn with_pointer(mut self, position: Option<[i32; 2]>) -> Self {
        let reach = limits::POINTER_REACH;
        self.pointer = position.map(|point| point.map(|value| value.clamp(-reach, reach)));
        self
    }

    /// The same input with a claim, for tests of rules that read one.
    #[must_use]
    pub fn with_claim(mut self, claim: u32) -> Self {
        self.claim = claim;
        self
    }
}

/// Whose mouse pointer a controller has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Pointer {
    /// It has none.
    #[default]
    None,
    /// The player's own.
    Own,
    /// One pointer for all who share it: it is wherever the last of them moved it.
    Shared,
}

/// The named buttons and axes of a controller. A game lists those it reads, each client declares
/// those it has, and the two are matched by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layout {
    /// Up to 32 button names.
    pub buttons: Vec<String>,
    /// Up to 4 axis names.
    pub axes: Vec<String>,
    /// The mouse pointer.
    pub pointer: Pointer,
}

impl Layout {
    /// `left`, `right`, `up` and `down`, in the order of [`Button`]'s constants.
    pub fn arrows() -> Self {
        ["left", "right", "up", "down"].into_iter().fold(Self::default(), Self::button)
    }

    /// Adds a button after the others.
    #[must_use]
    pub fn button(mut self, name: &str) -> Self {
        self.buttons.push(name.into());
        self
    }

    /// Adds an axis after the others.
    #[must_use]
    pub fn axis(mut self, name: &str) -> Self {
        self.axes.push(name.into());
        self
    }

    /// Sets the pointer.
    #[must_use]
    pub fn with_pointer(mut self, pointer: Pointer) -> Self {
        self.pointer = pointer;
        self
    }

    /// The button called `name`.
    pub fn find_button(&self, name: &str) -> Option<Button> {
        self.buttons.iter().position(|button| button == name).map(|at| Button(at as u8))
    }

    /// The axis called `name`.
    pub fn find_axis(&self, name: &str) -> Option<Axis> {
        self.axes.iter().position(|axis| axis == name).map(|at| Axis(at as u8))
    }
}

/// Checks a layout against the limits.
///
/// # Errors
/// A sentence that states them.
pub fn check_layout(layout: &Layout) -> Result<(), String> {
    let mut names = layout.buttons.iter().chain(&layout.axes);
    if layout.buttons.len() > limits::BUTTONS
        || layout.axes.len() > limits::AXES
        || names.any(|name| name.len() > limits::LABEL_BYTES)
    {
        return Err(format!(
            "a controller has at most {} buttons and {} axes, with names of up to {} bytes",
            limits::BUTTONS,
            limits::AXES,
            limits::LABEL_BYTES
        ));
    }
    Ok(())
}

/// The part of a game's controls that one client declared.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mask {
    buttons: u32,
    axes: [bool; limits::AXES],
    /// Whose pointer it has.
    pub pointer: Pointer,
}

impl Mask {
    /// What `declared` and `game` have in common.
    pub fn new(game: &Layout, declared: &Layout) -> Self {
        let buttons = declared.buttons.iter().filter_map(|name| game.find_button(name));
        Self {
            buttons: buttons.fold(0, |bits, button| bits | button.bit()),
            axes: std::array::from_fn(|at| {
                game.axes.get(at).is_some_and(|name| declared.axes.contains(name))
            }),
            pointer: if game.pointer == Pointer::None { Pointer::None } else { declared.pointer },
        }
    }

    /// Drops whatever was not declared, and brings the rest into range.
    pub fn apply(&self, mut input: Input) -> Input {
        input.buttons &= self.buttons;
        for (value, declared) in input.axes.iter_mut().zip(self.axes) {
            *value = if declared { (*value).max(-127) } else { 0 };
        }
        input.with_pointer(input.pointer.filter(|_| self.pointer != Pointer::None))
    }
}

//! Everything that a player can press or push.

use std::fmt;

use macroquad::input::{KeyCode, MouseButton};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::devices::Pad;

/// Where a control's state is read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ControlSource {
    Key(KeyCode),
    Mouse(MouseButton),
    /// A button, by its number on the web's standard gamepad.
    PadButton(u32),
    Trigger(usize),
    /// One of a gamepad's axes, and the direction along it.
    Stick(usize, f32),
}

macro_rules! controls {
    ($($key:ident)*; $($(#[$doc:meta])* $name:ident = $source:expr,)*) => {
        /// A key, a mouse button, or part of a gamepad. A key is named for its place on a US
        /// keyboard, whatever is printed on it. The window keeps Escape, Enter, Tab and the function
        /// keys, and R between matches.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Control {
            $(#[doc = "A key."] $key,)*
            $($(#[$doc])* $name,)*
        }

        impl Control {
            const ALL: &[Self] = &[$(Self::$key,)* $(Self::$name,)*];

            pub(crate) fn source(self) -> ControlSource {
                match self {
                    $(Self::$key => ControlSource::Key(KeyCode::$key),)*
                    $(Self::$name => $source,)*
                }
            }
        }
    };
}

controls! {
    Left Right Up Down Space LeftShift RightShift LeftControl RightControl LeftAlt RightAlt
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
    Key0 Key1 Key2 Key3 Key4 Key5 Key6 Key7 Key8 Key9
    Kp0 Kp1 Kp2 Kp3 Kp4 Kp5 Kp6 Kp7 Kp8 Kp9 KpAdd KpSubtract KpMultiply KpDivide KpDecimal
    Apostrophe Comma Minus Period Slash Semicolon Equal LeftBracket RightBracket Backslash
    GraveAccent Backspace Insert Delete Home End PageUp PageDown;
    /// The left mouse button.
    MouseLeft = ControlSource::Mouse(MouseButton::Left),
    /// The right mouse button.
    MouseRight = ControlSource::Mouse(MouseButton::Right),
    /// The middle mouse button.
    MouseMiddle = ControlSource::Mouse(MouseButton::Middle),
    /// The lowest face button.
    PadSouth = ControlSource::PadButton(0),
    /// The face button on the right.
    PadEast = ControlSource::PadButton(1),
    /// The face button on the left.
    PadWest = ControlSource::PadButton(2),
    /// The highest face button.
    PadNorth = ControlSource::PadButton(3),
    /// The left shoulder button.
    LeftBumper = ControlSource::PadButton(4),
    /// The right shoulder button.
    RightBumper = ControlSource::PadButton(5),
    /// The left trigger, which is analog.
    LeftTrigger = ControlSource::Trigger(0),
    /// The right trigger, which is analog.
    RightTrigger = ControlSource::Trigger(1),
    /// The left stick, pressed in.
    LeftStickPress = ControlSource::PadButton(10),
    /// The right stick, pressed in.
    RightStickPress = ControlSource::PadButton(11),
    /// Up on the direction pad.
    PadUp = ControlSource::PadButton(12),
    /// Down on the direction pad.
    PadDown = ControlSource::PadButton(13),
    /// Left on the direction pad.
    PadLeft = ControlSource::PadButton(14),
    /// Right on the direction pad.
    PadRight = ControlSource::PadButton(15),
    /// The left stick, pushed left. A touch screen shows each stick that a game uses.
    LeftStickLeft = ControlSource::Stick(0, -1.0),
    /// The left stick, pushed right.
    LeftStickRight = ControlSource::Stick(0, 1.0),
    /// The left stick, pushed up.
    LeftStickUp = ControlSource::Stick(1, -1.0),
    /// The left stick, pushed down.
    LeftStickDown = ControlSource::Stick(1, 1.0),
    /// The right stick, pushed left.
    RightStickLeft = ControlSource::Stick(2, -1.0),
    /// The right stick, pushed right.
    RightStickRight = ControlSource::Stick(2, 1.0),
    /// The right stick, pushed up.
    RightStickUp = ControlSource::Stick(3, -1.0),
    /// The right stick, pushed down.
    RightStickDown = ControlSource::Stick(3, 1.0),
}

impl Control {
    /// The control as players know it, in English. Its name in `settings.toml` is what it displays as.
    pub(crate) fn symbol(self) -> String {
        let own = match self {
            Self::Left => "←",
            Self::Right => "→",
            Self::Up => "↑",
            Self::Down => "↓",
            Self::Apostrophe => "'",
            Self::Comma => ",",
            Self::Minus => "-",
            Self::Period => ".",
            Self::Slash => "/",
            Self::Semicolon => ";",
            Self::Equal => "=",
            Self::LeftBracket => "[",
            Self::RightBracket => "]",
            Self::Backslash => "\\",
            Self::GraveAccent => "`",
            Self::KpAdd => "Keypad +",
            Self::KpSubtract => "Keypad -",
            Self::KpMultiply => "Keypad *",
            Self::KpDivide => "Keypad /",
            Self::KpDecimal => "Keypad .",
            Self::MouseLeft => "Click",
            Self::MouseRight => "Right-click",
            Self::MouseMiddle => "Middle-click",
            Self::PadSouth => "Bottom button",
            Self::PadEast => "Right button",
            Self::PadWest => "Left button",
            Self::PadNorth => "Top button",
            Self::PadUp => "D-pad ↑",
            Self::PadDown => "D-pad ↓",
            Self::PadLeft => "D-pad ←",
            Self::PadRight => "D-pad →",
            _ => return spaced(&self.to_string().replace("Kp", "Keypad ")),
        };
        own.into()
    }

    pub(crate) fn of(source: ControlSource) -> Option<Self> {
        Self::ALL.iter().copied().find(|control| control.source() == source)
    }

    pub(crate) fn on_pad() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|control| control.is_on_pad())
    }

    pub(crate) fn is_on_pad(self) -> bool {
        !matches!(self.source(), ControlSource::Key(_) | ControlSource::Mouse(_))
    }

    pub(crate) fn is_on_mouse(self) -> bool {
        matches!(self.source(), ControlSource::Mouse(_))
    }

    /// Which stick it is a direction of.
    pub(crate) fn stick(self) -> Option<usize> {
        if let ControlSource::Stick(axis, _) = self.source() { Some(axis / 2) } else { None }
    }

    /// How far it is pushed on `pad`, from 0 to 1.
    pub(crate) fn push_on(self, pad: &Pad) -> f32 {
        match self.source() {
            ControlSource::PadButton(number) => f32::from(pad.is_down(number)),
            ControlSource::Trigger(side) => pad.triggers[side],
            ControlSource::Stick(axis, direction) => (pad.axes[axis] * direction).max(0.0),
            ControlSource::Key(_) | ControlSource::Mouse(_) => 0.0,
        }
    }
}

/// `LeftStickUp` as `Left stick up`.
fn spaced(name: &str) -> String {
    let split = |(at, letter): (usize, char)| match letter.is_ascii_uppercase() && at > 0 {
        true => format!(" {}", letter.to_ascii_lowercase()),
        false => letter.into(),
    };
    name.char_indices().map(split).collect()
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{self:?}").trim_start_matches("Key"))
    }
}

impl Serialize for Control {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        writer.serialize_str(&self.to_string())
    }
}

impl<'de> Deserialize<'de> for Control {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        parse_control(&String::deserialize(reader)?).map_err(serde::de::Error::custom)
    }
}

fn parse_control(name: &str) -> Result<Control, String> {
    let plain = name.replace([' ', '_'], "");
    let mut all = Control::ALL.iter().copied();
    all.find(|control| control.to_string().eq_ignore_ascii_case(&plain)).ok_or_else(|| {
        let examples = "a letter, a digit, Left, Space, LeftShift, MouseLeft or PadSouth";
        format!("{name:?} is no key that can be bound; try {examples}")
    })
}

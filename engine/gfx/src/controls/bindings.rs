//! Which key is which button, for each player at this machine.

use std::collections::BTreeMap;
use std::fmt;

use macroquad::input::KeyCode::{self, *};
use serde::{Deserialize, Serialize};

/// For each player: left, right, up, down, and then the game's other buttons in their order.
const DEFAULTS: [&[KeyCode]; 4] = [
    &[Left, Right, Up, Down, Space, X, C, V],
    &[A, D, W, S, LeftShift, Q, E, F],
    &[J, L, I, K, U, O, H, Y],
    &[Kp4, Kp6, Kp8, Kp5, Kp0, Kp7, Kp9, Kp1],
];
const ARROWS: [&str; 4] = ["left", "right", "up", "down"];

/// The keys that can be bound. The window keeps Escape, Enter, Tab, R and the function keys.
#[rustfmt::skip]
const BINDABLE: &[KeyCode] = &[
    Left, Right, Up, Down, Space, LeftShift, RightShift, LeftControl, RightControl, LeftAlt, RightAlt,
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, S, T, U, V, W, X, Y, Z,
    Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9,
    Kp0, Kp1, Kp2, Kp3, Kp4, Kp5, Kp6, Kp7, Kp8, Kp9, KpAdd, KpSubtract, KpMultiply, KpDivide, KpDecimal,
    Apostrophe, Comma, Minus, Period, Slash, Semicolon, Equal, LeftBracket, RightBracket, Backslash,
    GraveAccent, Backspace, Insert, Delete, Home, End, PageUp, PageDown,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Key(pub(crate) KeyCode);

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{:?}", self.0).trim_start_matches("Key"))
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        key.to_string()
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let plain = name.replace([' ', '_'], "");
        let found = BINDABLE
            .iter()
            .map(|&code| Self(code))
            .find(|key| key.to_string().eq_ignore_ascii_case(&plain));
        found.ok_or_else(|| format!("{name:?} is no key that can be bound; try a letter, a digit, Left, Space or LeftShift"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum LocalPlayer {
    Player1,
    Player2,
    Player3,
    Player4,
}

const PLAYERS: [LocalPlayer; 4] =
    [LocalPlayer::Player1, LocalPlayer::Player2, LocalPlayer::Player3, LocalPlayer::Player4];

/// The keys that have been changed from the defaults, by the button's name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bindings(BTreeMap<LocalPlayer, BTreeMap<String, Key>>);

impl Bindings {
    pub(crate) fn can_bind(code: KeyCode) -> bool {
        BINDABLE.contains(&code)
    }

    pub(crate) fn bind(&mut self, player: usize, button: &str, code: KeyCode) {
        self.0.entry(PLAYERS[player]).or_default().insert(button.into(), Key(code));
    }

    /// The key for each of a game's `buttons`. A default gives way to a key that was chosen.
    pub(crate) fn keys(&self, player: usize, buttons: &[String]) -> Vec<Option<Key>> {
        let mut extras = ARROWS.len()..;
        let is_chosen = |key: &Key| {
            self.0
                .values()
                .flatten()
                .any(|(button, chosen)| chosen == key && buttons.contains(button))
        };
        let key = |button: &String| {
            let place =
                ARROWS.iter().position(|arrow| arrow == button).or_else(|| extras.next())?;
            let chosen = self.0.get(&PLAYERS[player]).and_then(|keys| keys.get(button)).copied();
            chosen.or(DEFAULTS[player]
                .get(place)
                .map(|&code| Key(code))
                .filter(|key| !is_chosen(key)))
        };
        buttons.iter().map(key).collect()
    }
}

//! X11's numbers for keys.

use std::ffi::c_uint;

use macroquad::input::KeyCode::{self, *};
use x11_dl::keysym::*;

/// The keys that type, in runs from a first keycode. Their codes are the same on every server.
#[rustfmt::skip]
const RUNS: [(c_uint, &[KeyCode]); 6] = [
    (10, &[Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0, Minus, Equal]),
    (24, &[Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket]),
    (38, &[A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, GraveAccent]),
    (51, &[Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash]),
    (65, &[Space]),
    (79, &[Kp7, Kp8, Kp9, KpSubtract, Kp4, Kp5, Kp6, KpAdd, Kp1, Kp2, Kp3, Kp0, KpDecimal]),
];

/// The others go by what they mean, so that a Caps Lock that has been made Escape is Escape.
#[rustfmt::skip]
const NAMED: [(c_uint, KeyCode); 34] = [
    (XK_Escape, Escape), (XK_Return, Enter), (XK_KP_Enter, KpEnter), (XK_Tab, Tab),
    (XK_BackSpace, Backspace), (XK_Insert, Insert), (XK_Delete, Delete),
    (XK_Left, Left), (XK_Right, Right), (XK_Up, Up), (XK_Down, Down),
    (XK_Home, Home), (XK_End, End), (XK_Page_Up, PageUp), (XK_Page_Down, PageDown),
    (XK_Shift_L, LeftShift), (XK_Shift_R, RightShift),
    (XK_Control_L, LeftControl), (XK_Control_R, RightControl),
    (XK_Alt_L, LeftAlt), (XK_Alt_R, RightAlt), (XK_ISO_Level3_Shift, RightAlt),
    (XK_KP_Multiply, KpMultiply), (XK_KP_Divide, KpDivide),
    (XK_F1, F1), (XK_F2, F2), (XK_F3, F3), (XK_F4, F4), (XK_F5, F5),
    (XK_F6, F6), (XK_F7, F7), (XK_F8, F8), (XK_F9, F9), (XK_F11, F11),
];

/// The key with this code, whose symbol without Shift is `symbol`.
pub(super) fn identify(code: c_uint, symbol: c_uint) -> KeyCode {
    let in_run = |&(first, keys): &(c_uint, &[KeyCode])| {
        keys.get(code.checked_sub(first)? as usize).copied()
    };
    let named = || NAMED.iter().find(|(known, _)| *known == symbol).map(|&(_, key)| key);
    named().or_else(|| RUNS.iter().find_map(in_run)).unwrap_or(Unknown)
}

/// Pasting goes by the letter, and by the key's place only in a script that has no V.
pub(super) fn pastes(key: KeyCode, symbol: c_uint) -> bool {
    symbol == XK_v || (key == V && symbol > XK_ydiaeresis)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_letter_v_pastes_wherever_it_is() {
        assert!(pastes(Period, XK_v));
        assert!(!pastes(V, XK_k));
        assert!(pastes(V, XK_Cyrillic_em));
    }
}

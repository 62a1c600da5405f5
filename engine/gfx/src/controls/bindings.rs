//! Which control is which button, for each player at this machine.

use std::collections::BTreeMap;

use ledgehop_core::Layout;
use serde::{Deserialize, Serialize};

use super::control::Control;
use super::scheme::{ARROWS, Scheme, actions};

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

/// The controls that have been changed from the defaults, by the action's name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bindings(BTreeMap<LocalPlayer, BTreeMap<String, Control>>);

impl Bindings {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn bind(&mut self, player: usize, action: &str, control: Control) {
        self.0.entry(PLAYERS[player]).or_default().insert(action.into(), control);
    }

    fn chosen(&self, player: usize, action: &str) -> Option<Control> {
        self.0.get(&PLAYERS[player])?.get(action).copied()
    }
}

/// A game's controls, as a player has left them.
#[derive(Clone, Copy)]
pub(crate) struct Mapping<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) scheme: &'a Scheme,
    pub(crate) keys: &'a Bindings,
    pub(crate) pads: &'a Bindings,
}

impl Mapping<'_> {
    /// All that works one action. A default gives way to a control that was chosen.
    pub(crate) fn controls(&self, player: usize, action: &str) -> Vec<Control> {
        let chosen = [self.keys, self.pads].map(|bindings| bindings.chosen(player, action));
        // Choosing a key leaves the mouse as it was.
        let is_replaced = |usual: Control| {
            let replaces = |new: &Control| {
                new.is_on_pad() == usual.is_on_pad() && (new.is_on_mouse() || !usual.is_on_mouse())
            };
            chosen.iter().flatten().any(replaces)
        };
        let defaults = self.scheme.defaults(player, action);
        let kept = defaults.filter(|&usual| !is_replaced(usual) && !self.is_taken(player, usual));
        let mut controls = Vec::from_iter(chosen.into_iter().flatten().chain(kept));
        controls.sort_by_key(|control| control.is_on_pad());
        controls
    }

    /// The first of those that is not on a gamepad.
    pub(crate) fn key(&self, player: usize, action: &str) -> Option<Control> {
        self.controls(player, action).into_iter().find(|control| !control.is_on_pad())
    }

    /// The first button that is no arrow, or else up. A player joins by pressing it.
    pub(crate) fn main_button(&self) -> &str {
        let mut buttons = self.layout.buttons.iter().map(String::as_str);
        buttons.find(|name| !ARROWS.contains(name)).unwrap_or("up")
    }

    /// Who would lose `control` if `player` bound it to `action`, and what it does for them. Players
    /// share the keyboard, and each has their own gamepad.
    pub(crate) fn rival_for(
        &self,
        player: usize,
        action: &str,
        control: Control,
    ) -> Option<(usize, String)> {
        let sharers = (0..PLAYERS.len()).filter(|&other| other == player || !control.is_on_pad());
        let uses =
            sharers.flat_map(|other| actions(self.layout).into_iter().map(move |it| (other, it)));
        let mut others =
            uses.filter(|(other, its_action)| (*other, its_action.as_str()) != (player, action));
        others.find(|(other, action)| self.controls(*other, action).contains(&control))
    }

    fn is_taken(&self, player: usize, control: Control) -> bool {
        // Players share the keyboard, and each has a gamepad.
        let rivals = self.keys.0.values().chain(self.pads.0.get(&PLAYERS[player]));
        let mut takers = rivals.flatten().filter(|(_, chosen)| **chosen == control);
        takers.any(|(action, _)| actions(self.layout).contains(action))
    }

    /// All that works one action for one of `players`. Someone alone may use the second player's keys too.
    pub(super) fn usable(&self, player: usize, players: usize, action: &str) -> Vec<Control> {
        let mut controls = self.controls(player, action);
        if players == 1 {
            controls.extend(self.controls(1, action).into_iter().filter(|it| !it.is_on_pad()));
        }
        controls
    }

    /// Whether `control` does anything in the game.
    pub(crate) fn uses(&self, control: Control, players: usize) -> bool {
        let is_for = |action: &String| {
            (0..players).any(|at| self.usable(at, players, action).contains(&control))
        };
        actions(self.layout).iter().any(is_for)
    }
}

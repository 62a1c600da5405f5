//! The page that binds keys, mouse buttons and gamepad controls.

use ledgehop_core::limits::LOCAL_PLAYERS;
use macroquad::input::KeyCode;

use crate::app::menus::context::{Context, Page};
use crate::controls::{Bindings, Control, Mapping, WindowEvent, actions};
use crate::titles::titled;
use crate::{Color, Ui};

#[derive(Default)]
pub(super) struct KeysPage {
    /// Whose controls are shown, and for which of the program's games.
    player: usize,
    game: usize,
    /// The action that is waiting for a control.
    binding: Option<String>,
}

/// What else `control` does, if `player` is about to bind it to `action`.
fn conflict(mapping: Mapping, player: usize, action: &str, control: Control) -> Option<String> {
    let key = control.symbol();
    match mapping.rival_for(player, action, control) {
        Some((other, lost)) if other == player => {
            Some(format!("{key} was the key for {}. Give that another.", titled(&lost)))
        }
        Some((other, lost)) => Some(format!(
            "{key} was player {}'s key for {}. Give them another.",
            other + 1,
            titled(&lost)
        )),
        None => (control == Control::R)
            .then(|| "Between matches, R still says that you are ready.".into()),
    }
}

impl KeysPage {
    fn mapping<'a>(&self, cx: &'a Context) -> Mapping<'a> {
        cx.program.view_setup(cx.program.games[self.game].name()).mapping(&cx.preferences.value)
    }

    fn bind(&self, action: &str, control: Control, cx: &mut Context) {
        let conflict = conflict(self.mapping(cx), self.player, action, control);
        cx.save(|saved| {
            let bindings = if control.is_on_pad() { &mut saved.pads } else { &mut saved.keys };
            bindings.bind(self.player, action, control);
        });
        if cx.nav.message.is_none() {
            cx.nav.set_error(conflict);
        }
    }
}

impl Page for KeysPage {
    fn show(&mut self, ui: Ui, cx: &mut Context) -> &'static str {
        let games = Vec::from_iter(cx.program.games.iter().map(|rules| titled(rules.name())));
        if games.len() > 1 {
            let names = Vec::from_iter(games.iter().map(String::as_str));
            self.game = ui.choice("Game", self.game, &names).unwrap_or(self.game);
        }
        let number = ui.number("Player", self.player + 1, 1..=LOCAL_PLAYERS);
        self.player = number.map_or(self.player, |number| number - 1);
        let mapping = self.mapping(cx);
        for action in actions(mapping.layout) {
            let controls = mapping.controls(self.player, &action);
            let shown = match controls[..] {
                _ if self.binding.as_ref() == Some(&action) => {
                    ui.hud.translate("press a key or a button")
                }
                [] => ui.hud.translate("none"),
                _ => Vec::from_iter(controls.iter().map(|it| ui.hud.translate(&it.symbol())))
                    .join(", "),
            };
            if ui.entry(&ui.hud.translate(&titled(&action)), &shown) {
                self.binding = Some(action);
            }
        }
        if ui.button("Reset every key") {
            cx.save(|preferences| {
                preferences.keys = Bindings::default();
                preferences.pads = Bindings::default();
            });
        }
        ui.phrase(
            "Enter opens the chat, Tab the scores, F3 the network graphs and F11 the full screen.",
            Color::MUTED,
        );
        "Keys"
    }

    fn intercept(&mut self, event: WindowEvent, cx: &mut Context) -> bool {
        let Some(action) = &self.binding else { return false };
        match (event, event.control()) {
            (WindowEvent::KeyDown(KeyCode::Escape, _), _) => self.binding = None,
            (WindowEvent::KeyDown(_, true), _) => {}
            (_, Some((control, true))) => {
                self.bind(action, control, cx);
                self.binding = None;
            }
            (WindowEvent::KeyDown(..), None) => {
                cx.nav.set_error("That key cannot be bound. Press another, or Esc.".to_owned())
            }
            _ => {}
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use ledgehop_core::Layout;

    use super::*;
    use crate::Scheme;

    #[test]
    fn a_key_that_already_does_something_is_shown_as_a_conflict() {
        let layout = &Layout::arrows().button("jump").button("dash");
        let (scheme, none) = (&Scheme::usual(layout), &Bindings::default());
        let on_dash = |control| {
            conflict(Mapping { layout, scheme, keys: none, pads: none }, 0, "dash", control)
        };
        assert_eq!(on_dash(Control::Left).unwrap(), "← was the key for Left. Give that another.");
        assert_eq!(
            on_dash(Control::PadSouth).unwrap(),
            "Bottom button was the key for Jump. Give that another."
        );
        assert_eq!(on_dash(Control::W).unwrap(), "W was player 2's key for Up. Give them another.");
        assert!(on_dash(Control::R).unwrap().contains("ready"));
        assert_eq!([on_dash(Control::X), on_dash(Control::B)], [None, None]);
    }
}

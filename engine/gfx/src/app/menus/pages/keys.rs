//! The page that binds keys, mouse buttons and gamepad controls.

use ledgehop_core::limits::LOCAL_PLAYERS;
use macroquad::input::KeyCode;

use crate::app::menus::context::{Context, Page};
use crate::app::titles::titled;
use crate::controls::{Bindings, Control, Mapping, WindowEvent, actions};
use crate::{Color, Ui};

#[derive(Default)]
pub(super) struct KeysPage {
    /// Whose controls are shown, and for which of the program's games.
    player: usize,
    game: usize,
    /// The action that is waiting for a control.
    binding: Option<String>,
}

impl KeysPage {
    fn mapping<'a>(&self, cx: &'a Context) -> Mapping<'a> {
        cx.program.view_setup(cx.program.games[self.game].name()).mapping(&cx.preferences.value)
    }

    fn bind(&self, action: &str, control: Control, cx: &mut Context) {
        let rival = self.mapping(cx).rival_for(self.player, control);
        cx.save(|saved| {
            let bindings = if control.is_on_pad() { &mut saved.pads } else { &mut saved.keys };
            bindings.bind(self.player, action, control);
        });
        if let Some((other, action)) = rival.filter(|_| cx.nav.message.is_none()) {
            let number = other + 1;
            cx.nav.set_error(format!(
                "{control} was also player {number}'s key for {action}. Give them another."
            ));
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
                _ if self.binding.as_ref() == Some(&action) => "press a key or a button".into(),
                [] => "none".into(),
                _ => Vec::from_iter(controls.iter().map(Control::to_string)).join(", "),
            };
            if ui.entry(&titled(&action), &shown) {
                self.binding = Some(action);
            }
        }
        if ui.button("Reset every key") {
            cx.save(|preferences| {
                preferences.keys = Bindings::default();
                preferences.pads = Bindings::default();
            });
        }
        ui.phrase("Enter chat, Tab scores, R ready\nF3 network, F11 full screen", Color::MUTED);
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

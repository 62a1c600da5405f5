//! The pages for a player's own settings.

use ledgehop_core::limits::{INPUT_DELAY_TICKS, LOCAL_PLAYERS, NAME_CHARS};
use ledgehop_core::{Command, InputDelay, Rules, TICKS_PER_SECOND};
use macroquad::input::KeyCode;

use super::context::Context;
use super::list::pick;
use super::page::{Next, Page};
use crate::Color;
use crate::app::titles::titled;
use crate::controls::{Bindings, Control, WindowEvent, actions};
use crate::preferences::LOUDEST;

impl Context<'_, '_> {
    fn name(&self) -> String {
        self.launch.name.clone().unwrap_or_else(|| self.preferences.value.name.clone())
    }

    pub(super) fn settings(&mut self) -> &'static str {
        let chosen = self.preferences.value.clone();
        let name = self.name();
        self.list.field("Name", self.drafts.name.get_or_insert(name), NAME_CHARS, false);
        let worn = self.avatar();
        if let Some(avatar) = self.list.avatar("Avatar", worn) {
            self.save(|preferences| preferences.avatar = avatar);
            self.identify(avatar);
        }
        if let Some(volume) = self.list.number("Sound", chosen.sound.into(), 0, LOUDEST.into()) {
            self.save(|preferences| preferences.sound = volume as u8);
        }
        if let Some(volume) = self.list.number("Music", chosen.music.into(), 0, LOUDEST.into()) {
            self.save(|preferences| preferences.music = volume as u8);
        }
        if let Some(shake) =
            self.list.choice("Screen shake", &chosen.shake, &[true, false], |&on| {
                if on { "On" } else { "Off" }.into()
            })
        {
            self.save(|preferences| preferences.shake = shake);
        }
        self.input_delay();
        if !self.list.is_touch() {
            self.signpost("Keys", Next::Open(Page::Keys));
        }
        "Settings"
    }

    fn input_delay(&mut self) {
        let fixed = (0..=INPUT_DELAY_TICKS).map(|ticks| Some(InputDelay::Ticks(ticks)));
        let delays = Vec::from_iter([None, Some(InputDelay::Auto)].into_iter().chain(fixed));
        let name = |delay: &Option<InputDelay>| match *delay {
            None => "Default".into(),
            Some(InputDelay::Ticks(ticks)) => {
                format!("{} ms", u64::from(ticks) * 1000 / TICKS_PER_SECOND)
            }
            Some(_) => "Auto".into(),
        };
        let current = self.launch.input_delay.or(self.preferences.value.input_delay);
        if let Some(delay) = self.list.choice("Input delay", &current, &delays, name) {
            self.launch.input_delay = None;
            self.save(|preferences| preferences.input_delay = delay);
        }
    }

    /// A room gives a free avatar to someone who has picked none.
    fn avatar(&self) -> u8 {
        match self.preferences.value.avatar {
            0 => self.seated_at(0).map_or(0, |(_, given)| given),
            picked => picked,
        }
    }

    fn identify(&mut self, avatar: u8) {
        let command = Command::Identify(self.name(), avatar);
        if let Some(client) = &mut self.client {
            client.session_mut().command(command);
        }
    }

    pub(super) fn save_typed_text(&mut self) {
        if let Some(name) = self.drafts.name.take().filter(|name| *name != self.name()) {
            self.launch.name = None;
            self.save(|preferences| preferences.name = name);
            self.identify(self.avatar());
        }
        self.save_guest_name();
        if let Some(address) =
            self.drafts.address.take().filter(|address| *address != self.preferences.value.address)
        {
            self.save(|preferences| preferences.address = address);
        }
    }

    pub(super) fn keys(&mut self) -> &'static str {
        let player = self.drafts.keys_player;
        let game = self.drafts.keys_game;
        let names = Vec::from_iter(self.games.iter().map(Rules::name));
        let picked = pick(&mut self.list, "Game", names[game], &names)
            .and_then(|name| names.iter().position(|known| *known == name));
        let numbered = self.list.number("Player", player + 1, 1, LOCAL_PLAYERS);
        self.drafts.keys_player = numbered.map_or(player, |number| number - 1);
        self.drafts.keys_game = picked.unwrap_or(game);
        let mapping = self.program.view_setup(names[game]).mapping(&self.preferences.value);
        for action in actions(mapping.layout) {
            let shown = match Vec::from_iter(
                mapping.controls(player, &action).iter().map(Control::to_string),
            ) {
                _ if self.drafts.binding.as_ref() == Some(&action) => {
                    "press a key or a button".into()
                }
                names if names.is_empty() => "none".into(),
                names => names.join(", "),
            };
            if self.list.entry(&titled(&action), &shown) {
                self.drafts.binding = Some(action);
            }
        }
        if self.list.button("Reset every key") {
            self.save(|preferences| {
                preferences.keys = Bindings::default();
                preferences.pads = Bindings::default();
            });
        }
        self.list
            .note("Enter chat, Tab scores, R ready\nF3 network, F11 full screen", Color::MUTED);
        "Keys"
    }

    /// Takes the event that comes while an action is waiting for its control.
    pub(super) fn bind(&mut self, event: WindowEvent) {
        match (event, event.control()) {
            (WindowEvent::KeyDown(KeyCode::Escape, _), _) => self.drafts.binding = None,
            (WindowEvent::KeyDown(_, true), _) => {}
            (_, Some((control, true))) => {
                let player = self.drafts.keys_player;
                let action = self.drafts.binding.take().unwrap_or_default();
                let view_setup = self.program.view_setup(self.games[self.drafts.keys_game].name());
                let rival = view_setup.mapping(&self.preferences.value).rival_for(player, control);
                self.save(|saved| {
                    let bindings =
                        if control.is_on_pad() { &mut saved.pads } else { &mut saved.keys };
                    bindings.bind(player, &action, control);
                });
                if let Some((other, action)) = rival {
                    let warning = format!(
                        "{control} was also player {}'s key for {action}. Give them another.",
                        other + 1
                    );
                    self.drafts.error.get_or_insert(warning);
                }
            }
            (WindowEvent::KeyDown(..), None) => {
                self.drafts.error = Some("That key cannot be bound. Press another, or Esc.".into())
            }
            _ => {}
        }
    }
}

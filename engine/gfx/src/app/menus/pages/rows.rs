//! Rows that several pages have.

use ledgehop_core::{Command, Phase, Room, Rules, Setting};

use crate::app::menus::context::Context;
use crate::app::titles::{labelled, titled};
use crate::{Screen, Ui};

pub(super) const ADDRESS_CHARS: usize = 600;
pub(super) const PASSWORD_CHARS: usize = 128;

/// The links to the pages that lead into a room with other people.
pub(super) fn ways_in(ui: Ui, cx: &mut Context) {
    cx.nav.link_page(ui, "Play online", Screen::Online);
    if !ledgehop_platform::IS_BROWSER {
        cx.nav.link_page(ui, "Host on LAN", Screen::Host);
    }
    cx.nav.link_page(ui, "Join a room", Screen::Join);
}

/// Whether to stay on the relay. It applies to the present room at once.
pub(super) fn hide_address(ui: Ui, cx: &mut Context) {
    let is_hidden = cx.launch.relays.settings.relay_only;
    if let Some(choice) = ui.choice("Hide my address", is_hidden.into(), &["Off", "On"]) {
        let relay_only = choice == 1;
        cx.launch.relays.settings.relay_only = relay_only;
        cx.save(|preferences| preferences.relay_only = relay_only);
        cx.room.client.iter_mut().for_each(|client| client.set_relay_only(relay_only));
    }
}

/// One of a game's options or choices, with `suffix` after its name. Gives its new value as a word.
pub(super) fn setting(ui: Ui, setting: Setting, suffix: &str, current: i32) -> Option<String> {
    let label = labelled(setting.name()) + suffix;
    ui.select(&label, &setting.word(current), &setting.words(), |word| titled(word))
}

/// The options of the room's mode, unless a match is on.
pub(super) fn open_options(room: &Room, rules: Option<Rules>) -> Vec<Setting> {
    let rules = rules.filter(|_| room.status().phase != Phase::Playing);
    let options = rules.iter().flat_map(Rules::options).copied();
    options.filter(|option| option.is_for(&room.status().mode)).collect()
}

/// A button that calls a vote and returns to the game.
pub(super) fn vote_button(ui: Ui, cx: &mut Context, label: &str, motion: Command) {
    cx.command_button(ui, label, Command::Propose(Box::new(motion)));
}

//! Rows that several pages have.

use ledgehop_core::{Command, Phase, Room, Rules, Setting};
use ledgehop_platform::page;

use crate::Ui;
use crate::app::menus::context::Context;
use crate::titles::{label_of, titled, value_text};

pub(super) const ADDRESS_CHARS: usize = 600;
pub(super) const PASSWORD_CHARS: usize = 128;

/// A phone has no key for this.
pub(super) fn full_screen(ui: Ui) {
    if ui.hud.is_touch && page::can_fill_screen() && ui.button("Full screen") {
        page::toggle_full_screen();
    }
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
    let text = |&value: &i32| ui.hud.translate(&value_text(setting, value));
    ui.select(&(label_of(setting) + suffix), &current, &setting.offered(), text)
        .map(|value| setting.word(value))
}

/// The options of the room's mode, unless a match is on.
pub(super) fn open_options(room: &Room, rules: Option<Rules>) -> Vec<Setting> {
    let rules = rules.filter(|_| room.status().phase != Phase::Playing);
    let options = rules.iter().flat_map(Rules::options).copied();
    options.filter(|&option| room.status().shows(option)).collect()
}

/// A button that calls a vote and returns to the game.
pub(super) fn vote_button(ui: Ui, cx: &mut Context, label: &str, motion: Command) {
    cx.command_button(ui, label, Command::Propose(Box::new(motion)));
}

/// The seats that the menus offer. `--max-players` can give more.
pub(super) fn seats(ui: Ui, current: usize, least: usize, rules: &Rules) -> Option<usize> {
    ui.number("Seats", current, least.max(1)..=rules.max_players.min(8).max(current))
}

/// What a list says of a room that plays `what`.
pub(super) fn room_summary(
    ui: Ui,
    what: &str,
    [players, seats]: [usize; 2],
    has_password: bool,
) -> String {
    let parts = [
        Some(titled(what)),
        Some(format!("{players}/{seats} players")),
        has_password.then(|| "password".into()),
    ];
    Vec::from_iter(parts.iter().flatten().map(|part| ui.hud.translate(part))).join(", ")
}

//! Who is here and ready, between matches.

use ledgehop_core::{Session, Setting};

use super::shortcut::Shortcut;
use super::tables::{can_ready, heading, is_marked_ready, is_ready, role, row};
use crate::draw::LINE;
use crate::titles::{label_of, value_text};
use crate::ui::{MOST_TABLE_ROWS, TABLE_ROW};
use crate::world::{KnownPlayer, KnownPlayers};
use crate::{Align, Color, Hud, Ui};

const MOST_OPTIONS: usize = 4;
pub(super) const WIDTH: f32 = 160.0;

/// A line for each of the game's options that matters in the room's mode.
fn options(hud: &Hud, session: &Session) -> String {
    let status = session.room().status();
    let declared = session.rules().map_or(&[][..], |rules| rules.options()).iter().copied();
    let line = |option: Setting| {
        let [label, value] = [label_of(option), value_text(option, status.option(option))]
            .map(|it| hud.translate(&it));
        format!("{label}: {value}")
    };
    Vec::from_iter(declared.filter(|&option| status.shows(option)).take(MOST_OPTIONS).map(line))
        .join("\n")
}

/// What a player has chosen, or else what they are to the room. A switch is named only if it is on.
fn choices(hud: &Hud, session: &Session, player: &KnownPlayer) -> String {
    let room = session.room();
    let declared = session.rules().map_or(&[][..], |rules| rules.choices());
    let chosen = |&choice: &Setting| {
        let value =
            room.player(player.id).filter(|_| room.status().shows(choice))?.1.choice(choice);
        match choice.word(value).as_str() {
            "off" => None,
            "on" => Some(hud.translate(&label_of(choice))),
            _ => Some(hud.translate(&value_text(choice, value))),
        }
    };
    let chosen = Vec::from_iter(declared.iter().filter_map(chosen));
    if chosen.is_empty() { hud.translate(role(room, player)) } else { chosen.join(", ") }
}

fn ready_button(session: &Session) -> (Shortcut, &'static str, Color) {
    match is_ready(session) {
        true => (Shortcut::Ready, "R  Not ready", Color::WHITE),
        false => (Shortcut::Ready, "R  Ready", Color::GOLD),
    }
}

/// Only the mode and a count, along the bottom of a screen that has no room for the list.
fn in_short(ui: Ui, session: &Session) -> Option<Shortcut> {
    let room = session.room();
    let pressed = can_ready(session).then(|| ui.button_bar(&[ready_button(session)])).flatten();
    let ready = room.players().filter(|(member, _)| member.ready).count();
    let count = format!("{ready} of {} are ready", room.players().count());
    ui.hint(&[heading(room), count].map(|line| ui.hud.translate(&line)).join("\n"), Color::WHITE);
    pressed
}

/// Seats, names and who is ready, in a corner while everyone runs around. `join_key` would add a player
/// at this machine.
pub(in crate::app) fn lobby(
    ui: Ui,
    session: &Session,
    known_players: &KnownPlayers,
    mut join_key: Option<String>,
) -> Option<Shortcut> {
    let hud = ui.hud;
    let room = session.room();
    let (title, options) = (hud.translate(&heading(room)), options(hud, session));
    let seats = room.status().max_players.min(MOST_TABLE_ROWS);
    let lines = hud.wrap(&title, WIDTH).len()
        + if options.is_empty() { 0 } else { hud.wrap(&options, WIDTH).len() };
    let footer = if can_ready(session) { ui.button_height() + 2.0 } else { 0.0 };
    let height = LINE * lines as f32 + TABLE_ROW * seats as f32 + footer + 12.0;
    if hud.is_narrow() || height > ui.reserve_bottom(0.0) - 12.0 {
        return in_short(ui, session);
    }
    let left = hud.size()[0] - WIDTH - 10.0;
    hud.panel([left - 5.0, 6.0, WIDTH + 10.0, height]);
    let mut y = 11.0 + hud.paragraph(&title, [left, 8.0], WIDTH, Align::Left, Color::GOLD);
    let mut players =
        Vec::from_iter(room.players().filter_map(|(_, player)| known_players.get(player.id)));
    players.sort_by_key(|player| player.slot.unwrap_or(u8::MAX));
    for seat in 0..seats {
        if let Some(player) = players.get(seat) {
            let note = hud.shorten(&format!(" {}", choices(hud, session, player)), 76.0);
            row(hud, room, player, [left, y, WIDTH - 12.0], (&note, Color::MUTED));
            let (mark, color) = if is_marked_ready(room, player) {
                ("✓", Color::GREEN)
            } else {
                ("…", Color::MUTED)
            };
            hud.text(mark, [left + WIDTH, y], Align::Right, color);
        } else {
            let offer =
                join_key.take().map_or("Free seat".into(), |key| format!("Press {key} to join"));
            hud.phrase(&offer, [left + 16.0, y], Align::Left, Color::MUTED);
        }
        y += TABLE_ROW;
    }
    hud.paragraph(&options, [left, y + 1.0], WIDTH, Align::Left, Color::MUTED);
    let (shortcut, label, color) = ready_button(session);
    let area = [left, 6.0 + height - footer - 2.0, WIDTH, ui.button_height()];
    (can_ready(session) && ui.colored_button_at(area, label, color)).then_some(shortcut)
}

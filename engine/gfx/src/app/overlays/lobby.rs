//! Who is here and ready, between matches.

use ledgehop_core::{Session, Setting};

use super::shortcut::Shortcut;
use super::tables::{MOST_ROWS, ROW, can_ready, heading, is_marked_ready, is_ready, ping, row};
use crate::app::titles::labelled;
use crate::world::{KnownPlayer, KnownPlayers};
use crate::{Align, Color, Ui};

const MOST_OPTIONS: usize = 4;
const LOBBY_WIDTH: f32 = 164.0;

/// The game's options that matter in the room's mode.
fn options(session: &Session) -> Vec<Setting> {
    let declared = session.rules().map_or(&[][..], |rules| rules.options()).iter().copied();
    declared
        .filter(|option| option.is_for(&session.room().status().mode))
        .take(MOST_OPTIONS)
        .collect()
}

/// The lobby has a row for each seat, and then one for each option.
fn lobby_rows(session: &Session) -> usize {
    session.room().status().max_players.min(MOST_ROWS) + options(session).len()
}

/// What a player has chosen, or in a game with no choices their ping.
fn choices(session: &Session, player: &KnownPlayer) -> String {
    let declared = session.rules().map_or(&[][..], |rules| rules.choices());
    let Some((_, info)) = session.room().player(player.id).filter(|_| !declared.is_empty()) else {
        return ping(session.room(), player);
    };
    Vec::from_iter(declared.iter().map(|&choice| choice.word(info.choice(choice)))).join(", ")
}

fn buttons(ui: Ui, session: &Session) -> Option<Shortcut> {
    let top = 26.0 + ROW * lobby_rows(session) as f32;
    let area = |left: f32| [ui.hud.size()[0] - LOBBY_WIDTH + left, top, 74.0, ui.button_height()];
    let (label, color) =
        if is_ready(session) { ("R  Not ready", Color::WHITE) } else { ("R  Ready", Color::GOLD) };
    let ready = ui.colored_button_at(area(0.0), label, color).then_some(Shortcut::Ready);
    ready.or(ui.button_at(area(78.0), "Esc  Menu").then_some(Shortcut::Back))
}

/// Slots, names, pings and who is ready, in a corner while everyone runs around. `join_key` would
/// add a player at this machine.
pub(in crate::app) fn lobby(
    ui: Ui,
    session: &Session,
    known_players: &KnownPlayers,
    mut join_key: Option<String>,
) -> Option<Shortcut> {
    let hud = ui.hud;
    let room = session.room();
    let left = hud.size()[0] - LOBBY_WIDTH;
    let slots = room.status().max_players.min(MOST_ROWS);
    let footer = if can_ready(session) { ui.button_height() + 4.0 } else { 0.0 };
    hud.panel([left - 6.0, 6.0, LOBBY_WIDTH, 22.0 + ROW * lobby_rows(session) as f32 + footer]);
    let title = hud.shorten(&heading(room), LOBBY_WIDTH - 12.0);
    hud.text(&title, [left, 9.0], Align::Left, Color::GOLD);
    for slot in 0..slots {
        let top = 24.0 + ROW * slot as f32;
        let seated = room.players().find(|(_, player)| player.slot == Some(slot as u8));
        let Some(player) = seated.and_then(|(_, player)| known_players.get(player.id)) else {
            let offer = join_key.take().map_or("empty".into(), |key| format!("{key} to join"));
            hud.phrase(&offer, [left + 16.0, top], Align::Left, Color::MUTED.faded(0.5));
            continue;
        };
        let note = hud.shorten(&choices(session, player), 74.0);
        row(hud, room, player, [left, top, LOBBY_WIDTH - 26.0], (&note, Color::MUTED));
        let is_marked = is_marked_ready(room, player);
        let (mark, color) = if is_marked { ("✓", Color::GREEN) } else { ("…", Color::MUTED) };
        hud.text(mark, [left + LOBBY_WIDTH - 12.0, top], Align::Right, color);
    }
    for (at, option) in (slots..).zip(options(session)) {
        let name = hud.shorten(&hud.reword(&labelled(option.name())), 90.0);
        let value = hud.shorten(&option.word(room.status().option(option)), 56.0);
        let top = 24.0 + ROW * at as f32;
        hud.text(&name, [left, top], Align::Left, Color::MUTED);
        hud.text(&value, [left + LOBBY_WIDTH - 12.0, top], Align::Right, Color::WHITE);
    }
    if can_ready(session) { buttons(ui, session) } else { None }
}

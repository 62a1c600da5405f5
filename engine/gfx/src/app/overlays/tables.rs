//! The scoreboard and the results, and the rows that they share with the lobby.

use ledgehop_core::{ClientId, Phase, Room, Session};

use super::shortcut::Shortcut;
use crate::app::ranking::{MatchPlayers, ranked};
use crate::draw::LINE;
use crate::titles::mode_on_level;
use crate::ui::{MOST_TABLE_ROWS, TABLE_ROW, results_areas};
use crate::world::{KnownPlayer, KnownPlayers};
use crate::{Align, Color, Hud, Scores, Ui};

/// One player across a panel: avatar, shape, name, and something on the right.
pub(super) fn row(
    hud: &Hud,
    room: &Room,
    player: &KnownPlayer,
    [left, top, width]: [f32; 3],
    (note, color): (&str, Color),
) {
    hud.avatar(player.avatar, [left, top]);
    let name = hud.shorten(&player.with_shape(&player.name), width - hud.width(note) - 18.0);
    let away = room.member(player.client).is_some_and(|member| member.away);
    let own = if away { hud.theme.muted } else { player.color.readable_on(hud.theme.ink) };
    hud.text(&name, [left + 15.0, top], Align::Left, own);
    hud.text(note, [left + width, top], Align::Right, color);
}

/// What a player is to the room, in English, if that is more than a player.
pub(super) fn role(room: &Room, player: &KnownPlayer) -> &'static str {
    match room.member(player.client) {
        None => "left",
        Some(member) if member.away => "away",
        Some(member) if member.computer => "computer",
        Some(member) if room.status().leader == Some(member.id) => "host",
        Some(_) => "",
    }
}

fn role_or_ping(room: &Room, player: &KnownPlayer) -> String {
    match (role(room, player), room.ping_ms(player.client)) {
        ("", Some(ms)) => format!("ping {ms} ms"),
        (role, _) => role.into(),
    }
}

pub(super) fn is_marked_ready(room: &Room, player: &KnownPlayer) -> bool {
    room.member(player.client).is_some_and(|member| member.ready)
}

pub(super) fn heading(room: &Room) -> String {
    mode_on_level(&room.status().mode, &room.status().level)
}

pub(in crate::app) fn can_ready(session: &Session) -> bool {
    session.players().iter().any(|&id| session.room().player(id).is_some())
        && !matches!(session.room().status().phase, Phase::Free | Phase::Playing)
}

pub(in crate::app) fn is_ready(session: &Session) -> bool {
    session.id().and_then(|id| session.room().member(id)).is_some_and(|member| member.ready)
}

/// The level after this one, if this client can move the room there and it would not go by itself.
pub(in crate::app) fn next_level(session: &Session) -> Option<String> {
    let status = session.room().status();
    let at = status.levels.iter().position(|level| *level == status.level)?;
    let may_move =
        session.room().may_lead(session.id()?) && !status.tours && status.levels.len() > 1;
    may_move.then(|| status.levels[(at + 1) % status.levels.len()].clone())
}

fn results_buttons(ui: Ui, session: &Session) -> Option<Shortcut> {
    let rematch = match is_ready(session) {
        true => (Shortcut::Ready, "R  Waiting…", Color::WHITE),
        false => (Shortcut::Ready, "R  Play again", Color::GOLD),
    };
    let has_moment = session.highlight_ticks() > 0.0 && !session.is_controller();
    let buttons = [
        can_ready(session).then_some(rematch),
        next_level(session).map(|_| (Shortcut::NextLevel, "N  Next level", Color::WHITE)),
        has_moment.then_some((Shortcut::SaveGif, "M  Save a GIF", Color::WHITE)),
        Some((Shortcut::Back, "Esc  Close", Color::WHITE)),
    ];
    ui.button_bar(&Vec::from_iter(buttons.into_iter().flatten()))
}

pub(in crate::app) fn scoreboard(
    hud: &Hud,
    room: &Room,
    known_players: &KnownPlayers,
    scores: &Scores,
    me: Option<ClientId>,
) {
    let [screen_width, screen_height] = hud.size();
    let width = (screen_width - 16.0).min(280.0);
    let everyone = Vec::from_iter(room.players().map(|(_, player)| player.id));
    let watchers = room.members().filter(|member| member.players.is_empty() && !member.is_screen);
    let watching = Vec::from_iter(watchers.map(|member| member.name.as_str())).join(", ");
    let [heading, title] = [&heading(room), &scores.title].map(|phrase| hud.translate(phrase));
    let lines = hud.wrap(&heading, width).len()
        + hud.wrap(&title, width).len()
        + usize::from(!watching.is_empty());
    let around_rows = LINE * lines as f32 + 12.0;
    let mut rows = ranked(scores, &everyone, known_players);
    rows.truncate(MOST_TABLE_ROWS.min(((screen_height - around_rows) / TABLE_ROW) as usize));
    let height = around_rows + TABLE_ROW * rows.len() as f32;
    let left = ((screen_width - width) / 2.0).floor();
    let mut y = ((screen_height - height) / 2.5).floor();
    hud.dim(0.3);
    hud.panel([left - 6.0, y, width + 12.0, height]);
    y += 3.0 + hud.paragraph(&heading, [left, y + 3.0], width, Align::Left, Color::GOLD);
    y += 4.0 + hud.paragraph(&title, [left, y], width, Align::Left, Color::MUTED);
    let role_width = if width < 260.0 { 0.0 } else { 84.0 };
    for (player, score) in rows {
        if Some(player.client) == me {
            hud.rect([left - 4.0, y - 1.0, width + 8.0, TABLE_ROW], Color::WHITE.faded(0.1));
        }
        let score = hud.translate(if score.is_empty() && player.slot.is_none() {
            "waiting"
        } else {
            score
        });
        row(hud, room, player, [left, y, width - role_width], (&score, Color::WHITE));
        if role_width > 0.0 {
            hud.phrase(&role_or_ping(room, player), [left + width, y], Align::Right, Color::MUTED);
        }
        y += TABLE_ROW;
    }
    if !watching.is_empty() {
        let line = hud.translate(&format!("Watching: {}", hud.shorten(&watching, width / 2.0)));
        hud.text(&line, [left, y], Align::Left, Color::MUTED);
    }
}

pub(in crate::app) fn winner(hud: &Hud, known_players: &KnownPlayers, scores: &Scores) {
    let (text, color) = match &scores.rows[..] {
        [_, (second, _), ..] if scores.place_of(*second) == Some(1) => {
            (hud.translate("A draw"), Color::WHITE)
        }
        [(id, _), ..] if let Some(player) = known_players.get(*id) => {
            let name = hud.shorten(&player.name, 72.0);
            (hud.translate(&format!("{name} wins")), player.color)
        }
        _ => return,
    };
    hud.headline(&text, (hud.size()[1] * 0.3).floor(), color, 3);
}

/// The table after a match. It is at one side, so that the view can draw beside it.
pub(in crate::app) fn results(
    ui: Ui,
    session: &Session,
    known_players: &KnownPlayers,
    match_players: &MatchPlayers,
    scores: &Scores,
) -> Option<Shortcut> {
    let hud = ui.hud;
    let room = session.room();
    let mut rows = ranked(scores, match_players.finishers(), known_players);
    let [[panel_left, top, panel_width, most_height], _] =
        results_areas(hud, room.players().count());
    let [left, width] = [panel_left + 5.0, panel_width - 10.0];
    let title = hud.translate(&scores.title);
    let around_rows = LINE * (1 + hud.wrap(&title, width).len()) as f32 + 10.0;
    rows.truncate(MOST_TABLE_ROWS.min(((most_height - around_rows) / TABLE_ROW) as usize));
    hud.panel([panel_left, top, panel_width, around_rows + TABLE_ROW * rows.len() as f32]);
    hud.phrase("Results", [left, top + 2.0], Align::Left, Color::GOLD);
    let mut y = top
        + LINE
        + 6.0
        + hud.paragraph(&title, [left, top + LINE + 2.0], width, Align::Left, Color::WHITE);
    for (player, score) in rows {
        let place = scores.place_of(player.id);
        let color = if place == Some(1) { Color::GOLD } else { Color::MUTED };
        hud.text(
            &place.map(|it| format!("{it}.")).unwrap_or_default(),
            [left + 11.0, y],
            Align::Right,
            color,
        );
        row(
            hud,
            room,
            player,
            [left + 13.0, y, width - 24.0],
            (&hud.translate(score), Color::WHITE),
        );
        let mark = if is_marked_ready(room, player) { "✓" } else { "" };
        hud.text(mark, [left + width, y], Align::Right, Color::GREEN);
        y += TABLE_ROW;
    }
    results_buttons(ui, session)
}

/// The one way to skip the winner and the deciding moment, so that a thumb that is still tapping does not.
pub(in crate::app) fn skip_button(ui: Ui, top: f32) -> Option<Shortcut> {
    let label = "Esc  Skip";
    let width = ui.button_width(label);
    ui.button_at([ui.hud.size()[0] - width - 2.0, top, width, ui.button_height()], label)
        .then_some(Shortcut::Back)
}

//! The scoreboard and the results, and the rows that they share with the lobby.

use ledgehop_core::{ClientId, Phase, Room, Session};

use super::shortcut::Shortcut;
use crate::app::ranking::{MatchPlayers, ranked};
use crate::app::titles::mode_on_level;
use crate::world::{KnownPlayer, KnownPlayers};
use crate::{Align, Color, Hud, Scores, Ui};

pub(super) const ROW: f32 = 14.0;
pub(super) const MOST_ROWS: usize = 12;
const RESULTS_WIDTH: f32 = 190.0;

/// One player across a panel: avatar, name, and something on the right.
pub(super) fn row(
    hud: &Hud,
    room: &Room,
    player: &KnownPlayer,
    [left, top, width]: [f32; 3],
    (note, color): (&str, Color),
) {
    hud.avatar(player.avatar, [left, top]);
    let name = hud.shorten(&player.name, width - hud.width(note) - 20.0);
    let away = room.member(player.client).is_some_and(|member| member.away);
    let own = if away { hud.theme.muted } else { player.color };
    hud.text(&name, [left + 16.0, top], Align::Left, own);
    hud.phrase(note, [left + width, top], Align::Right, color);
}

pub(super) fn ping(room: &Room, player: &KnownPlayer) -> String {
    let Some(member) = room.member(player.client) else { return "left".into() };
    match room.ping_ms(member.id) {
        _ if member.away => "away".into(),
        _ if room.status().leader == Some(member.id) => "host".into(),
        Some(ms) => format!("{ms} ms"),
        None => String::new(),
    }
}

pub(super) fn is_marked_ready(room: &Room, player: &KnownPlayer) -> bool {
    room.member(player.client).is_some_and(|member| member.ready)
}

pub(super) fn heading(room: &Room) -> String {
    mode_on_level(&room.status().mode, &room.status().level)
}

pub(in crate::app) fn can_ready(session: &Session) -> bool {
    !session.players().is_empty()
        && !matches!(session.room().status().phase, Phase::Free | Phase::Playing)
}

pub(in crate::app) fn is_ready(session: &Session) -> bool {
    session.id().and_then(|id| session.room().member(id)).is_some_and(|member| member.ready)
}

/// The level after this one, if this client can move the room there and it would not go by itself.
pub(in crate::app) fn next_level(session: &Session) -> Option<String> {
    let status = session.room().status();
    let at = status.levels.iter().position(|level| *level == status.level)?;
    let may_move = status.leader == session.id() && !status.tours && status.levels.len() > 1;
    may_move.then(|| status.levels[(at + 1) % status.levels.len()].clone())
}

fn results_buttons(ui: Ui, session: &Session) -> Option<Shortcut> {
    let rematch = match is_ready(session) {
        true => (Shortcut::Ready, "R  Waiting…", Color::WHITE),
        false => (Shortcut::Ready, "R  Rematch", Color::GOLD),
    };
    let has_moment = session.highlight_ticks() > 0.0;
    let buttons = [
        can_ready(session).then_some(rematch),
        next_level(session).map(|_| (Shortcut::NextLevel, "N  Next level", Color::WHITE)),
        has_moment.then_some((Shortcut::SaveGif, "M  Save a GIF", Color::WHITE)),
        Some((Shortcut::Back, "Esc  Lobby", Color::WHITE)),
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
    let width = 260.0;
    let everyone = Vec::from_iter(room.players().map(|(_, player)| player.id));
    let mut rows = ranked(scores, &everyone, known_players);
    rows.truncate(MOST_ROWS);
    let watchers = room.members().filter(|member| member.players.is_empty());
    let watching = Vec::from_iter(watchers.map(|member| member.name.as_str())).join(", ");
    let height = 38.0 + ROW * (rows.len() + usize::from(!watching.is_empty())) as f32;
    let left = (screen_width - width) / 2.0;
    let top = ((screen_height - height) / 2.5).floor();
    hud.panel([left - 8.0, top, width + 16.0, height]);
    hud.text(&heading(room), [left, top + 4.0], Align::Left, Color::GOLD);
    let room_name = hud.shorten(&room.status().name, 120.0);
    hud.text(&room_name, [left + width, top + 4.0], Align::Right, Color::MUTED);
    hud.text(&scores.title, [left, top + 17.0], Align::Left, Color::MUTED);
    let mut y = top + 33.0;
    for (player, score) in rows {
        if Some(player.client) == me {
            hud.rect([left - 4.0, y - 1.0, width + 8.0, ROW], Color::WHITE.faded(0.1));
        }
        row(hud, room, player, [left, y, width - 48.0], (score, Color::WHITE));
        hud.text(&ping(room, player), [left + width, y], Align::Right, Color::MUTED);
        y += ROW;
    }
    if !watching.is_empty() {
        let line = hud.shorten(&hud.reword(&format!("Watching: {watching}")), width);
        hud.text(&line, [left, y], Align::Left, Color::MUTED);
    }
}

pub(in crate::app) fn winner(hud: &Hud, known_players: &KnownPlayers, scores: &Scores) {
    let (text, color) = match &scores.rows[..] {
        [(_, first), (_, second), ..] if first == second => (hud.reword("A draw"), Color::WHITE),
        [(id, _), ..] if let Some(player) = known_players.get(*id) => {
            let name = hud.shorten(&player.name, 72.0);
            (hud.reword(&format!("{name} wins")), player.color)
        }
        _ => return,
    };
    let [width, height] = hud.size();
    hud.large_text(&text, [width / 2.0, height * 0.3], Align::Centre, color, 3);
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
    let left = 16.0;
    let mut rows = ranked(scores, match_players.finishers(), known_players);
    rows.truncate(MOST_ROWS);
    let title = hud.wrap(&scores.title, RESULTS_WIDTH);
    let mut y = 62.0 + 12.0 * title.len() as f32;
    hud.panel([left - 8.0, 28.0, RESULTS_WIDTH + 16.0, y - 22.0 + ROW * rows.len() as f32]);
    hud.large_text(&hud.reword("Results"), [left, 30.0], Align::Left, Color::GOLD, 2);
    for (line, text) in (0u8..).zip(&title) {
        hud.text(text, [left, 56.0 + 12.0 * f32::from(line)], Align::Left, Color::WHITE);
    }
    for (place, (player, score)) in (1..).zip(rows) {
        let color = if place == 1 { Color::GOLD } else { Color::MUTED };
        hud.text(&place.to_string(), [left + 6.0, y], Align::Right, color);
        row(hud, room, player, [left + 10.0, y, RESULTS_WIDTH - 24.0], (score, Color::WHITE));
        let mark = if is_marked_ready(room, player) { "✓" } else { "" };
        hud.text(mark, [left + RESULTS_WIDTH, y], Align::Right, Color::GREEN);
        y += ROW;
    }
    results_buttons(ui, session)
}

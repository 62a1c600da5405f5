//! Lists of players: the lobby, the scoreboard and the results.

use ledgehop_core::{ClientId, Phase, Room, Session, Setting};
use macroquad::input::KeyCode;

use super::buttons::{KeyButton, button_height, button_row, draw_buttons};
use crate::app::ranking::{Lineup, ranked};
use crate::app::titles::{labelled, titled};
use crate::draw::{Attendance, Attendee};
use crate::{Align, Color, Hud, Scores};

const ROW: f32 = 14.0;
const MOST_ROWS: usize = 12;
const MOST_OPTIONS: usize = 4;
const LOBBY_WIDTH: f32 = 164.0;
const RESULTS_WIDTH: f32 = 190.0;

/// One player across a panel: avatar, name, and something on the right.
fn row(
    hud: &Hud,
    room: &Room,
    player: &Attendee,
    [left, top, width]: [f32; 3],
    (note, color): (&str, Color),
) {
    hud.avatar(player.avatar, [left, top]);
    let name = hud.shorten(&player.name, width - hud.width(note) - 20.0);
    let away = room.member(player.client).is_some_and(|member| member.away);
    let own = hud.theme.player(player.side.filter(|_| !away));
    hud.text(&name, [left + 16.0, top], Align::Left, own);
    hud.text(&hud.reword(note), [left + width, top], Align::Right, color);
}

fn ping(room: &Room, player: &Attendee) -> String {
    let Some(member) = room.member(player.client) else { return "left".into() };
    match room.ping_ms(member.id) {
        _ if member.away => "away".into(),
        _ if room.status().leader == Some(member.id) => "host".into(),
        Some(ms) => format!("{ms} ms"),
        None => String::new(),
    }
}

fn is_marked_ready(room: &Room, player: &Attendee) -> bool {
    room.member(player.client).is_some_and(|member| member.ready)
}

fn heading(room: &Room) -> String {
    let status = room.status();
    if status.level.is_empty() {
        titled(&status.mode)
    } else {
        format!("{} on {}", titled(&status.mode), titled(&status.level))
    }
}

pub(in crate::app) fn can_ready(session: &Session) -> bool {
    !session.players().is_empty()
        && !matches!(session.room().status().phase, Phase::Free | Phase::Playing)
}

pub(in crate::app) fn is_ready(session: &Session) -> bool {
    session.id().and_then(|id| session.room().member(id)).is_some_and(|member| member.ready)
}

/// Those that matter in this mode.
fn options(session: &Session) -> Vec<Setting> {
    let declared = session.rules().map_or(&[][..], |rules| rules.options()).iter().copied();
    declared
        .filter(|option| option.is_for(&session.room().status().mode))
        .take(MOST_OPTIONS)
        .collect()
}

/// One for each seat, and then one for each option.
fn lobby_rows(session: &Session) -> usize {
    session.room().status().max_players.min(MOST_ROWS) + options(session).len()
}

/// What a player has chosen, or in a game with no choices their ping.
fn choices(session: &Session, player: &Attendee) -> String {
    let declared = session.rules().map_or(&[][..], |rules| rules.choices());
    let Some((_, info)) = session.room().player(player.id).filter(|_| !declared.is_empty()) else {
        return ping(session.room(), player);
    };
    Vec::from_iter(declared.iter().map(|&choice| choice.word(info.choice(choice)))).join(", ")
}

pub(in crate::app) fn lobby_buttons(hud: &Hud, session: &Session) -> Vec<KeyButton> {
    if !can_ready(session) {
        return Vec::new();
    }
    let top = 26.0 + ROW * lobby_rows(session) as f32;
    let area = |left: f32| [hud.size()[0] - LOBBY_WIDTH + left, top, 74.0, button_height(hud)];
    let ready = if is_ready(session) { "R  Not ready" } else { "R  Ready" };
    vec![
        KeyButton {
            key: KeyCode::R,
            label: ready.into(),
            area: area(0.0),
            is_urged: !is_ready(session),
        },
        KeyButton {
            key: KeyCode::Escape,
            label: "Esc  Menu".into(),
            area: area(78.0),
            is_urged: false,
        },
    ]
}

/// The level after this one, if this client can move the room there and it would not go by itself.
pub(in crate::app) fn next_level(session: &Session) -> Option<String> {
    let status = session.room().status();
    let at = status.levels.iter().position(|level| *level == status.level)?;
    let may_move = status.leader == session.id() && !status.tours && status.levels.len() > 1;
    may_move.then(|| status.levels[(at + 1) % status.levels.len()].clone())
}

pub(in crate::app) fn results_buttons(hud: &Hud, session: &Session) -> Vec<KeyButton> {
    let rematch = if is_ready(session) { "R  Waiting…" } else { "R  Rematch" };
    let offers = [
        (KeyCode::R, rematch, can_ready(session)),
        (KeyCode::N, "N  Next level", next_level(session).is_some()),
        (KeyCode::M, "M  Save a GIF", session.highlight_ticks() > 0.0),
        (KeyCode::Escape, "Esc  Lobby", true),
    ];
    let offered = offers.into_iter().filter(|&(.., is_offered)| is_offered);
    let urged = (!is_ready(session)).then_some(KeyCode::R);
    button_row(hud, &Vec::from_iter(offered.map(|(key, label, _)| (key, label))), urged)
}

/// Slots, names, pings and who is ready, in a corner while everyone runs around. `join_key` would
/// add a player at this machine.
pub(in crate::app) fn lobby(
    hud: &Hud,
    session: &Session,
    attendance: &Attendance,
    mut join_key: Option<String>,
) {
    let room = session.room();
    let left = hud.size()[0] - LOBBY_WIDTH;
    let slots = room.status().max_players.min(MOST_ROWS);
    let footer = if can_ready(session) { button_height(hud) + 4.0 } else { 0.0 };
    hud.panel([left - 6.0, 6.0, LOBBY_WIDTH, 22.0 + ROW * lobby_rows(session) as f32 + footer]);
    hud.text(
        &hud.shorten(&heading(room), LOBBY_WIDTH - 12.0),
        [left, 9.0],
        Align::Left,
        Color::GOLD,
    );
    for slot in 0..slots {
        let top = 24.0 + ROW * slot as f32;
        let seated = room.players().find(|(_, player)| player.slot == Some(slot as u8));
        let Some(player) = seated.and_then(|(_, player)| attendance.get(player.id)) else {
            hud.text(
                &hud.reword(
                    &join_key.take().map_or("empty".into(), |key| format!("{key} to join")),
                ),
                [left + 16.0, top],
                Align::Left,
                Color::MUTED.faded(0.5),
            );
            continue;
        };
        row(
            hud,
            room,
            player,
            [left, top, LOBBY_WIDTH - 26.0],
            (&hud.shorten(&choices(session, player), 74.0), Color::MUTED),
        );
        let (mark, color) = if is_marked_ready(room, player) {
            ("✓", Color::GREEN)
        } else {
            ("…", Color::MUTED)
        };
        hud.text(mark, [left + LOBBY_WIDTH - 12.0, top], Align::Right, color);
    }
    for (at, option) in (slots..).zip(options(session)) {
        let name = option.name();
        let value = &option.word(room.status().option(option));
        let top = 24.0 + ROW * at as f32;
        hud.text(
            &hud.shorten(&hud.reword(&labelled(name)), 90.0),
            [left, top],
            Align::Left,
            Color::MUTED,
        );
        hud.text(
            &hud.shorten(value, 56.0),
            [left + LOBBY_WIDTH - 12.0, top],
            Align::Right,
            Color::WHITE,
        );
    }
    draw_buttons(hud, &lobby_buttons(hud, session));
}

pub(in crate::app) fn scoreboard(
    hud: &Hud,
    room: &Room,
    attendance: &Attendance,
    scores: &Scores,
    me: Option<ClientId>,
) {
    let [screen_width, screen_height] = hud.size();
    let width = 260.0;
    let everyone = Vec::from_iter(room.players().map(|(_, player)| player.id));
    let mut rows = ranked(scores, &everyone, attendance);
    rows.truncate(MOST_ROWS);
    let watching = room
        .members()
        .filter(|member| member.players.is_empty())
        .map(|member| member.name.as_str());
    let watching = Vec::from_iter(watching).join(", ");
    let height = 38.0 + ROW * (rows.len() + usize::from(!watching.is_empty())) as f32;
    let left = (screen_width - width) / 2.0;
    let top = ((screen_height - height) / 2.5).floor();
    hud.panel([left - 8.0, top, width + 16.0, height]);
    hud.text(&heading(room), [left, top + 4.0], Align::Left, Color::GOLD);
    hud.text(
        &hud.shorten(&room.status().name, 120.0),
        [left + width, top + 4.0],
        Align::Right,
        Color::MUTED,
    );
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
        hud.text(
            &hud.shorten(&hud.reword(&format!("Watching: {watching}")), width),
            [left, y],
            Align::Left,
            Color::MUTED,
        );
    }
}

pub(in crate::app) fn winner(hud: &Hud, attendance: &Attendance, scores: &Scores) {
    let (text, color) = match &scores.rows[..] {
        [(_, first), (_, second), ..] if first == second => (hud.reword("A draw"), Color::WHITE),
        [(id, _), ..] if let Some(player) = attendance.get(*id) => {
            let name = hud.shorten(&player.name, 72.0);
            (hud.reword(&format!("{name} wins")), hud.theme.player(player.side))
        }
        _ => return,
    };
    let [width, height] = hud.size();
    hud.large_text(&text, [width / 2.0, height * 0.3], Align::Centre, color, 3);
}

/// At one side, so that the view can draw beside it.
pub(in crate::app) fn results(
    hud: &Hud,
    session: &Session,
    attendance: &Attendance,
    lineup: &Lineup,
    scores: &Scores,
) {
    let room = session.room();
    let left = 16.0;
    let mut rows = ranked(scores, lineup.finishers(), attendance);
    rows.truncate(MOST_ROWS);
    let title = hud.wrap(&scores.title, RESULTS_WIDTH);
    let mut y = 62.0 + 12.0 * title.len() as f32;
    hud.panel([left - 8.0, 28.0, RESULTS_WIDTH + 16.0, y - 22.0 + ROW * rows.len() as f32]);
    hud.large_text(&hud.reword("Results"), [left, 30.0], Align::Left, Color::GOLD, 2);
    for (line, text) in (0u8..).zip(&title) {
        hud.text(text, [left, 56.0 + 12.0 * f32::from(line)], Align::Left, Color::WHITE);
    }
    for (place, (player, score)) in (1..).zip(rows) {
        hud.text(
            &place.to_string(),
            [left + 6.0, y],
            Align::Right,
            if place == 1 { Color::GOLD } else { Color::MUTED },
        );
        row(hud, room, player, [left + 10.0, y, RESULTS_WIDTH - 24.0], (score, Color::WHITE));
        hud.text(
            if is_marked_ready(room, player) { "✓" } else { "" },
            [left + RESULTS_WIDTH, y],
            Align::Right,
            Color::GREEN,
        );
        y += ROW;
    }
    draw_buttons(hud, &results_buttons(hud, session));
}

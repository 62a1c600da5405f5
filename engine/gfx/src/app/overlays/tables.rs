//! Lists of players: the lobby, the scoreboard and the results.

use ledgehop_core::{ClientId, Phase, Room, Session};
use macroquad::input::KeyCode;

use crate::app::ranking::{Lineup, ranked};
use crate::app::titles::{labelled, titled};
use crate::attendance::{Attendance, Attendee};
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
    let star = if room.status().leader == Some(player.client) { " ★" } else { "" };
    let name = hud.shorten(&player.name, width - hud.width(note) - 30.0) + star;
    let away = room.member(player.client).is_some_and(|member| member.away);
    let own = hud.theme.player(player.side.filter(|_| !away));
    hud.text(&name, [left + 16.0, top], Align::Left, own);
    hud.text(&hud.reword(note), [left + width, top], Align::Right, color);
}

fn ping(room: &Room, player: &Attendee) -> String {
    let Some(member) = room.member(player.client) else { return "left".into() };
    match room.ping_ms(member.id) {
        _ if member.away => "away".into(),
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

/// One for each seat, and then one for each option.
fn lobby_rows(room: &Room) -> usize {
    room.status().max_players.min(MOST_ROWS) + room.status().options.len().min(MOST_OPTIONS)
}

/// What a player has chosen, or in a game with no choices their ping.
fn choices(session: &Session, player: &Attendee) -> String {
    let declared = session.rules().map_or(&[][..], |rules| rules.choices());
    let Some((_, info)) = session.room().player(player.id).filter(|_| !declared.is_empty()) else {
        return ping(session.room(), player);
    };
    Vec::from_iter(declared.iter().map(|&choice| choice.word(info.choice(choice)))).join(", ")
}

fn button_height(hud: &Hud) -> f32 {
    if hud.is_touch { 28.0 } else { 16.0 }
}

/// The keys that can also be clicked, with their labels and areas.
fn buttons(
    hud: &Hud,
    session: &Session,
    in_results: bool,
) -> Vec<(KeyCode, &'static str, [f32; 4])> {
    let [width, height] = hud.size();
    let ready = is_ready(session);
    let tall = button_height(hud);
    let mut buttons = Vec::new();
    if in_results {
        let area = |left: f32| [width / 2.0 + left, height - tall - 2.0, 130.0, tall];
        let rematch = if ready { "Waiting for the others" } else { "R  Rematch" };
        if can_ready(session) {
            buttons.push((KeyCode::R, rematch, area(-134.0)));
        }
        buttons.push((KeyCode::Escape, "Esc  Back to the lobby", area(4.0)));
    } else if can_ready(session) {
        let top = 26.0 + ROW * lobby_rows(session.room()) as f32;
        let area = |left: f32| [width - LOBBY_WIDTH + left, top, 74.0, tall];
        buttons.push((KeyCode::R, if ready { "R  Not ready" } else { "R  Ready" }, area(0.0)));
        buttons.push((KeyCode::Escape, "Esc  Menu", area(78.0)));
    }
    buttons
}

/// The key whose button is under the mouse.
pub(in crate::app) fn clicked_key(
    hud: &Hud,
    session: &Session,
    in_results: bool,
) -> Option<KeyCode> {
    buttons(hud, session, in_results)
        .into_iter()
        .find(|&(_, _, area)| hud.is_pointed_at(area))
        .map(|(key, ..)| key)
}

fn draw_buttons(hud: &Hud, session: &Session, in_results: bool) {
    for (key, label, area) in buttons(hud, session, in_results) {
        hud.rect(area, Color::INK.faded(0.8));
        hud.rect(area, Color::WHITE.faded(if hud.is_pointed_at(area) { 0.25 } else { 0.1 }));
        let color =
            if key == KeyCode::R && !is_ready(session) { Color::GOLD } else { Color::WHITE };
        let without_key = label.split_once("  ").filter(|_| hud.is_touch);
        let label = without_key.map_or(label, |(_, action)| action);
        let top = area[1] + (area[3] - 14.0) / 2.0;
        hud.text(&hud.reword(label), [area[0] + area[2] / 2.0, top], Align::Centre, color);
    }
}

/// Slots, names, pings and who is ready, in a corner while everyone runs around.
pub(in crate::app) fn lobby(hud: &Hud, session: &Session, attendance: &Attendance) {
    let room = session.room();
    let left = hud.size()[0] - LOBBY_WIDTH;
    let slots = room.status().max_players.min(MOST_ROWS);
    let footer = if can_ready(session) { button_height(hud) + 4.0 } else { 0.0 };
    hud.panel([left - 6.0, 6.0, LOBBY_WIDTH, 22.0 + ROW * lobby_rows(room) as f32 + footer]);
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
                &hud.reword("empty"),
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
    for (at, (name, value)) in (slots..).zip(&room.status().options).take(MOST_OPTIONS) {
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
    draw_buttons(hud, session, false);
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

/// At one side, so that the replay shows beside it.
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
    draw_buttons(hud, session, true);
}

//! A line or two on what is going on: connecting, loading, pauses and hints.

use ledgehop_core::{Phase, Pointer, Session, Status};

use crate::app::couch;
use crate::app::titles::{sentence, titled};
use crate::controls::{ARROWS, Mapping, actions};
use crate::{Align, Color, Hud, Ui};

const SMALL_LEVEL_BYTES: u64 = 100_000;

/// Whether the game's own countdown is about to begin, so that the room's would be a second one.
pub(in crate::app) fn counts_itself_in(session: &Session) -> bool {
    let room = session.room();
    let modes = session.rules().map_or(&[][..], |rules| rules.modes());
    let mut awaited =
        room.members().filter(|it| !it.away && it.players.iter().any(|it| it.slot.is_some()));
    modes.iter().any(|mode| mode.name == room.status().mode && mode.counts_in)
        && awaited.all(|it| it.ready)
}

pub(in crate::app) fn banners(
    hud: &Hud,
    session: &Session,
    status: &Status,
    explanation: Option<&str>,
) {
    let room = session.room();
    let [width, height] = hud.size();
    let middle = [width / 2.0, height * 0.36];
    let room_status = room.status();
    let headline = |text: &str, color, times| {
        hud.large_text(&hud.reword(text), middle, Align::Centre, color, times)
    };
    match (status, room_status.phase) {
        // Between rounds, a small level comes sooner than a bar could be read.
        (&Status::Loading { total: ..SMALL_LEVEL_BYTES, .. }, Phase::Playing) => {}
        (&Status::Loading { done, total, .. }, _) => {
            let [left, top] = [middle[0] - 100.0, middle[1]];
            hud.panel([left, top, 200.0, 36.0]);
            let text = format!("Downloading the level: {} of {} KB", done / 1000, total / 1000);
            hud.phrase(&text, [middle[0], top + 4.0], Align::Centre, Color::WHITE);
            hud.rect([left + 10.0, top + 22.0, 180.0, 6.0], Color::MUTED.faded(0.3));
            let filled = 180.0 * done as f32 / total.max(1) as f32;
            hud.rect([left + 10.0, top + 22.0, filled, 6.0], Color::GOLD);
        }
        (Status::Playing, _) if room_status.paused => headline("Paused", Color::WHITE, 3),
        (Status::Playing, Phase::Countdown(_)) if counts_itself_in(session) => {
            headline("Get ready", Color::GOLD, 2);
        }
        (Status::Playing, Phase::Countdown(seconds)) => {
            headline(&format!("Starting in {seconds}"), Color::GOLD, 2);
        }
        _ => {
            let color = if *status == Status::CutOff { Color::RED } else { Color::WHITE };
            if let Some(text) = explanation {
                hud.note(&hud.reword(text), middle, 300.0, color);
            }
        }
    }
    if room_status.speed != 1.0 && room_status.speed > 0.0 {
        let speed = format!("Speed {}×", room_status.speed);
        hud.phrase(&speed, [width - 6.0, height - 16.0], Align::Right, Color::GOLD);
    }
    if let Some(motion) = &room_status.vote {
        let how = if hud.is_touch { "Answer in the menu." } else { "F1 yes, F2 no" };
        let lines = [&format!("A vote to {}", hud.shorten(motion, 200.0)), how];
        let text = lines.map(|line| hud.reword(line)).join("\n");
        hud.note(&text, [width / 2.0, height * 0.2], 280.0, Color::GOLD);
    }
}

/// What is wrong with the level. A game's maker also keeps seeing the first desync, which a player sees
/// only in the chat.
pub(in crate::app) fn faults(hud: &Hud, session: &Session, is_for_maker: bool) {
    let [width, height] = hud.size();
    let room_status = session.room().status();
    if let Some(desync) = session.first_desync().filter(|_| is_for_maker) {
        let text = hud.shorten(&titled(desync), 1400.0);
        hud.note(&text, [width / 2.0, 4.0], (width - 20.0).min(460.0), Color::RED);
    }
    if let Some(error) = &room_status.level_error {
        let text = hud.shorten(&format!("The level was not reloaded: {error}"), 1400.0);
        hud.note(&text, [width / 2.0, 44.0], (width - 20.0).min(380.0), Color::RED);
    } else if let Some(objection) = &room_status.objection {
        let text = hud.shorten(&sentence(objection), 1400.0);
        hud.note(&text, [width / 2.0, height * 0.55], (width - 20.0).min(380.0), Color::GOLD);
    }
}

/// What to read out to a friend.
pub(in crate::app) fn room_code(hud: &Hud, code: &str) {
    let [width, height] = hud.size();
    hud.phrase(&format!("Room {code}"), [width - 6.0, height - 30.0], Align::Right, Color::WHITE);
}

/// The controls on a first start, or what a spectator can do.
pub(in crate::app) fn hint(
    ui: Ui,
    session: &Session,
    to_teach: Option<Mapping>,
    has_free_seat: bool,
) {
    let hud = ui.hud;
    let seated =
        |&player| session.room().player(player).is_some_and(|(_, info)| info.slot.is_some());
    let me = session.id().and_then(|id| session.room().member(id));
    let is_benched = !session.players().is_empty() && me.is_some_and(|me| me.players.is_empty());
    let text = match to_teach {
        _ if is_benched => "You were idle, and are watching. Move to play again.".into(),
        _ if has_free_seat => "A seat is free. Open the menu to take it.".into(),
        _ if hud.is_touch && session.players().iter().any(seated) => return,
        _ if hud.is_touch && session.players().is_empty() => {
            "Watching. Tap to follow another player.".into()
        }
        _ if hud.is_touch => "You will play from the next round.".into(),
        _ if session.players().is_empty() => {
            "Watching.  ← → follow another player    Enter chat    Esc menu".into()
        }
        _ if !session.players().iter().any(seated) => {
            "You will play from the next round.  ← → follow another player".into()
        }
        Some(mapping) => {
            let places = couch::places(session);
            let line = |&player: &usize| {
                let keys = describe(mapping, player);
                if places.len() > 1 {
                    format!("Player {}:  {keys}\n", player + 1)
                } else {
                    keys + "\n"
                }
            };
            let joining =
                couch::join_key(session, mapping).map(|key| format!("    {key} second player"));
            let joining = joining.filter(|_| places.len() == 1).unwrap_or_default();
            String::from_iter(places.iter().map(line))
                + &hud.reword("Enter chat    Tab scores    Esc menu")
                + &hud.reword(&joining)
        }
        _ => return,
    };
    let text = hud.reword(&text);
    let [width, _] = hud.size();
    let above_buttons = if hud.is_touch && !hud.has_thumb_area() { 32.0 } else { 0.0 };
    let lines = hud.wrap(&text, width - 40.0).len() as f32;
    let top = ui.overlay_floor() - 12.0 * lines - 12.0 - above_buttons;
    hud.note(&text, [width / 2.0, top], width - 40.0, Color::WHITE);
}

/// Each action after the keys that do it, as in `← → move    ↑ Space jump`.
fn describe(mapping: Mapping, player: usize) -> String {
    let up_jumps = mapping.scheme.up_jumps && mapping.layout.find_button("jump").is_some();
    let all = actions(mapping.layout);
    let mut described = Vec::<(&str, String)>::new();
    for name in &all {
        let Some(control) = mapping.key(player, name) else { continue };
        let action = match name.as_str() {
            "up" if up_jumps => "jump",
            "down" if up_jumps => continue,
            arrow if ARROWS.contains(&arrow) => "move",
            other => other.trim_end_matches(['-', '+']),
        };
        match described.iter_mut().find(|(known, _)| *known == action) {
            Some((_, keys)) => *keys += &format!(" {}", control.symbol()),
            None => described.push((action, control.symbol())),
        }
    }
    if player == 0 && mapping.layout.pointer != Pointer::None && !mapping.scheme.pointer_yields {
        described.push(("aim", "Mouse".into()));
    }
    Vec::from_iter(described.iter().map(|(action, keys)| format!("{keys} {action}"))).join("    ")
}

/// Marks the picture as the replay of the deciding moment.
pub(in crate::app) fn replay_frame(hud: &Hud, time: f64) {
    let [width, height] = hud.size();
    for top in [0.0, height - 20.0] {
        hud.rect([0.0, top, width, 21.0], Color::INK);
    }
    let dot = if time.fract() < 0.6 { Color::RED } else { Color::INK };
    hud.text("▶", [8.0, 4.0], Align::Left, dot);
    hud.phrase("The deciding moment", [18.0, 4.0], Align::Left, Color::WHITE);
}

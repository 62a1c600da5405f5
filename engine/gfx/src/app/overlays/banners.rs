//! A line or two on what is going on: connecting, loading, pauses and hints.

use ledgehop_core::{Phase, Room, Session, Status};

use crate::controls::Key;
use crate::preferences::Preferences;
use crate::{Align, Color, Hud};

pub(in crate::app) fn banners(hud: &Hud, room: &Room, status: &Status, explanation: Option<&str>) {
    let [width, height] = hud.size();
    let middle = [width / 2.0, height * 0.36];
    let room_status = room.status();
    match (status, room_status.phase) {
        (&Status::Loading { done, total, .. }, _) => {
            let [left, top] = [middle[0] - 100.0, middle[1]];
            hud.panel([left, top, 200.0, 36.0]);
            let text = format!("Downloading the level: {} of {} KB", done / 1000, total / 1000);
            hud.text(&text, [middle[0], top + 4.0], Align::Centre, Color::WHITE);
            hud.rect([left + 10.0, top + 22.0, 180.0, 6.0], Color::MUTED.faded(0.3));
            hud.rect(
                [left + 10.0, top + 22.0, 180.0 * done as f32 / total.max(1) as f32, 6.0],
                Color::GOLD,
            );
        }
        (Status::Playing, _) if room_status.paused => {
            hud.large_text("Paused", middle, Align::Centre, Color::WHITE, 3)
        }
        (Status::Playing, Phase::Countdown(seconds)) => {
            hud.large_text(
                &format!("Starting in {seconds}"),
                middle,
                Align::Centre,
                Color::GOLD,
                2,
            );
        }
        _ => {
            let color = if *status == Status::CutOff { Color::RED } else { Color::WHITE };
            if let Some(text) = explanation {
                hud.note(text, middle, 300.0, color);
            }
        }
    }
    if room_status.speed != 1.0 && room_status.speed > 0.0 {
        hud.text(
            &format!("Speed {}×", room_status.speed),
            [width - 6.0, height - 16.0],
            Align::Right,
            Color::GOLD,
        );
    }
    if let Some(motion) = &room_status.vote {
        let how = if hud.is_touch { "Answer in the menu." } else { "F1 yes, F2 no" };
        let text = format!("A vote to {}\n{how}", hud.shorten(motion, 200.0));
        hud.note(&text, [width / 2.0, height * 0.2], 280.0, Color::GOLD);
    }
    if let Some(error) = &room_status.level_error {
        let text = hud.shorten(&format!("The level was not reloaded: {error}"), 1400.0);
        hud.note(&text, [width / 2.0, 44.0], (width - 20.0).min(380.0), Color::RED);
    }
}

/// What to read out to a friend, except during a match.
pub(in crate::app) fn room_code(hud: &Hud, room: &Room, code: &str) {
    let [width, height] = hud.size();
    if room.status().phase != Phase::Playing {
        hud.text(&format!("Room {code}"), [width - 6.0, height - 30.0], Align::Right, Color::WHITE);
    }
}

/// The controls on a first start, or what a spectator can do.
pub(in crate::app) fn hint(hud: &Hud, session: &Session, preferences: &Preferences) {
    let seated =
        |&player| session.room().player(player).is_some_and(|(_, info)| info.slot.is_some());
    let me = session.id().and_then(|id| session.room().member(id));
    let is_benched = !session.players().is_empty() && me.is_some_and(|me| me.players.is_empty());
    let text = match session.rules() {
        _ if is_benched => "You were idle, and are watching. Move to play again.".into(),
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
        Some(rules) if preferences.show_controls => {
            let buttons = rules.controls().buttons;
            let players = session.players().len();
            let line = |player: usize| {
                let keys = describe(&preferences.keys.keys(player, &buttons), &buttons);
                if players > 1 { format!("Player {}:  {keys}\n", player + 1) } else { keys + "\n" }
            };
            String::from_iter((0..players).map(line)) + "Enter chat    Tab scores    Esc menu"
        }
        _ => return,
    };
    let [width, height] = hud.size();
    let above_buttons = if hud.is_touch && !hud.has_deck() { 32.0 } else { 0.0 };
    let lines = hud.wrap(&text, width - 40.0).len() as f32;
    hud.note(
        &text,
        [width / 2.0, height - 12.0 * lines - 12.0 - above_buttons],
        width - 40.0,
        Color::WHITE,
    );
}

fn symbol(key: Key) -> String {
    let name = key.to_string();
    let arrow = ["Left", "Right", "Up", "Down"].iter().position(|arrow| *arrow == name);
    arrow.map_or(name, |at| ["←", "→", "↑", "↓"][at].into())
}

/// Each action after the keys that do it, as in `← → move    ↑ Space jump`.
fn describe(keys: &[Option<Key>], buttons: &[String]) -> String {
    let jumps = buttons.iter().any(|button| button == "jump");
    let mut actions = Vec::<(&str, String)>::new();
    for (key, button) in keys.iter().zip(buttons).filter_map(|(key, button)| key.zip(Some(button)))
    {
        let action = match button.as_str() {
            "up" if jumps => "jump",
            "down" if jumps => continue,
            "left" | "right" | "up" | "down" => "move",
            other => other,
        };
        match actions.iter_mut().find(|(known, _)| *known == action) {
            Some((_, keys)) => *keys += &format!(" {}", symbol(key)),
            None => actions.push((action, symbol(key))),
        }
    }
    Vec::from_iter(actions.iter().map(|(action, keys)| format!("{keys} {action}"))).join("    ")
}

/// Marks the picture as the replay of the deciding moment.
pub(in crate::app) fn replay_frame(hud: &Hud, time: f64) {
    let [width, height] = hud.size();
    for top in [0.0, height - 20.0] {
        hud.rect([0.0, top, width, 21.0], Color::INK);
    }
    let dot = if time.fract() < 0.6 { Color::RED } else { Color::INK };
    hud.text("▶", [8.0, 4.0], Align::Left, dot);
    hud.text("The deciding moment", [18.0, 4.0], Align::Left, Color::WHITE);
}

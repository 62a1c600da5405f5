//! A line or two on what is going on: connecting, loading, waiting, pauses and votes.

use ledgehop_core::{Phase, Room, Session, Status};

use crate::titles::{sentence, titled};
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

/// Whom a round is waiting for, and for how long, while its clock stands still.
pub(super) fn waiting_line(hud: &Hud, room: &Room) -> Option<String> {
    let seconds = room.status().waits_s?;
    let awaited = Vec::from_iter(room.members().filter(|member| member.is_awaited));
    Some(hud.translate(&match awaited[..] {
        [one] => format!("Waiting for {}. Starting in {seconds} s", hud.shorten(&one.name, 72.0)),
        _ => format!("Waiting for {} players. Starting in {seconds} s", awaited.len()),
    }))
}

/// `has_briefing` is whether a card says already whom the round is waiting for.
pub(in crate::app) fn banners(
    ui: Ui,
    session: &Session,
    status: &Status,
    explanation: Option<&str>,
    has_briefing: bool,
) {
    let hud = ui.hud;
    let [width, height] = hud.size();
    let middle = [width / 2.0, (height * 0.36).floor()];
    let room_status = session.room().status();
    let headline =
        |text: &str, color, times| _ = hud.headline(&hud.translate(text), middle[1], color, times);
    match (status, room_status.phase) {
        // Between rounds, a small level comes sooner than a bar could be read.
        (&Status::Loading { total: ..SMALL_LEVEL_BYTES, .. }, Phase::Playing) => {}
        (&Status::Loading { done, total, .. }, _) => {
            let text = format!("Downloading the level: {} of {} KB", done / 1000, total / 1000);
            let below = middle[1] + hud.note(&hud.translate(&text), middle, 300.0, Color::WHITE);
            ui.bar(
                [middle[0] - 90.0, below + 2.0, 180.0, 8.0],
                "",
                done as f32 / total.max(1) as f32,
                Color::GOLD,
            );
        }
        (Status::Playing, _) if room_status.paused => headline("Paused", Color::WHITE, 3),
        (Status::Playing, Phase::Countdown(_)) if counts_itself_in(session) => {
            headline("Get ready", Color::GOLD, 2)
        }
        (Status::Playing, Phase::Countdown(seconds)) => {
            headline(&format!("Starting in {seconds}"), Color::GOLD, 2)
        }
        _ => {
            let color = if *status == Status::CutOff { Color::RED } else { Color::WHITE };
            if let Some(text) = explanation {
                hud.note(
                    &hud.translate(text),
                    [middle[0], middle[1].min(height - 110.0).max(0.0)],
                    300.0,
                    color,
                );
            }
        }
    }
    if let Some(line) = waiting_line(hud, session.room()).filter(|_| !has_briefing) {
        ui.hint(&line, Color::WHITE);
    }
    if room_status.speed != 1.0 && room_status.speed > 0.0 {
        in_the_corner(ui, &format!("Speed {}×", room_status.speed), Color::GOLD);
    }
    if let Some(motion) = &room_status.vote {
        let how = if hud.is_touch { "Answer in the menu." } else { "F1 yes, F2 no" };
        let lines = [&format!("A vote to {}", hud.shorten(motion, 200.0)), how];
        ui.hint(&lines.map(|line| hud.translate(line)).join("\n"), Color::GOLD);
    }
}

fn in_the_corner(ui: Ui, phrase: &str, color: Color) {
    ui.hud.phrase(phrase, [ui.hud.size()[0] - 6.0, ui.reserve_bottom(14.0)], Align::Right, color);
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
        let text =
            hud.shorten(&hud.translate(&format!("The level was not reloaded: {error}")), 1400.0);
        hud.note(&text, [width / 2.0, 44.0], (width - 20.0).min(380.0), Color::RED);
    } else if let Some(objection) = &room_status.objection {
        let text = hud.shorten(&hud.translate(&sentence(objection)), 1400.0);
        hud.note(&text, [width / 2.0, height * 0.55], (width - 20.0).min(380.0), Color::GOLD);
    }
}

/// What to read out to a friend.
pub(in crate::app) fn room_code(ui: Ui, code: &str) {
    in_the_corner(ui, &format!("Room {code}"), Color::WHITE);
}

/// Marks the picture as the replay of the deciding moment.
pub(in crate::app) fn replay_frame(hud: &Hud) {
    let [width, height] = hud.size();
    for top in [0.0, height - 20.0] {
        hud.rect([0.0, top, width + 1.0, 21.0], Color::INK);
    }
    hud.text("▶", [8.0, 4.0], Align::Left, Color::RED);
    hud.phrase("The deciding moment", [18.0, 4.0], Align::Left, Color::WHITE);
}

//! Chat and system lines, and typing.

use std::collections::{BTreeSet, VecDeque};

use ledgehop_core::limits::CHAT_CHARS;
use ledgehop_core::{
    CallOutcome, Channel, ClientId, Command, Notice, PlayerId, Room, Route, Session, printable,
};
use ledgehop_platform::page;
use macroquad::input::KeyCode;

use crate::app::window::Window;
use crate::controls::{WindowEvent, edit};
use crate::draw::{LINE, one_line};
use crate::world::KnownPlayers;
use crate::{Align, Color, Hud, Ui};

const KEPT_LINES: usize = 50;
const SHOWN_S: f64 = 8.0;
const WIDEST: f32 = 250.0;
const HELP: &str = "/w NAME TEXT whispers. /join GROUP, /g GROUP TEXT and /part GROUP use a group. /mute NAME hides someone's chat, and /unmute NAME shows it. /ready, /unready and /choose are for between matches. /vote COMMAND calls a vote, and /yes or /no answers. The host also has /start, /end, /pause, /resume, /speed, /mode, /level, /computers, /seats, /set, /kick, /ban and /unban.";

struct Line {
    avatar: Option<u8>,
    /// The speaker, in their own colour.
    name: Option<(String, Color)>,
    text: String,
    color: Color,
    at: f64,
}

#[derive(Default)]
pub(in crate::app) struct Chat {
    lines: VecDeque<Line>,
    typing: Option<String>,
    /// The clients whose chat this player does not want.
    muted: BTreeSet<ClientId>,
}

#[derive(Debug, PartialEq)]
enum Intent {
    Say(Route, String),
    Command(Command),
    Mute(ClientId, bool),
}

/// What a typed line means. A name may hold spaces, so the longest that fits is taken.
fn understand(line: &str, names: &[(ClientId, &str)]) -> Result<Intent, String> {
    let Some(command) = line.strip_prefix('/') else {
        return Ok(Intent::Say(Route::Everyone, line.into()));
    };
    let (word, rest) = command.split_once(' ').unwrap_or((command, ""));
    let addressed = || {
        let fitting = names.iter().filter_map(|&(id, name)| {
            let text =
                rest.get(name.len()..).filter(|text| text.is_empty() || text.starts_with(' '))?;
            (rest[..name.len()].to_lowercase() == name.to_lowercase()).then_some((id, text.trim()))
        });
        let mut fitting = Vec::from_iter(fitting);
        fitting.sort_unstable_by_key(|(_, text)| text.len());
        match fitting[..] {
            [] => Err("Nobody here has that name."),
            [first, second, ..] if first.1 == second.1 => {
                Err("Two people here have that name. One of them can change it in the settings.")
            }
            [found, ..] => Ok(found),
        }
    };
    match word {
        "help" => Err(HELP.into()),
        "w" | "whisper" => {
            Ok(addressed().map(|(id, text)| Intent::Say(Route::Client(id), text.into()))?)
        }
        "g" => rest
            .split_once(' ')
            .map(|(group, text)| Intent::Say(Route::Group(group.into()), text.into()))
            .ok_or(HELP.into()),
        "kick" => Ok(Intent::Command(Command::Kick(addressed()?.0))),
        "ban" => Ok(Intent::Command(Command::Ban(addressed()?.0))),
        "mute" | "unmute" => Ok(Intent::Mute(addressed()?.0, word == "mute")),
        "vote" if rest.starts_with("kick ") || rest.starts_with("ban ") => {
            match understand(&format!("/{rest}"), names)? {
                Intent::Command(motion) => Ok(Intent::Command(Command::Propose(Box::new(motion)))),
                _ => Err(HELP.into()),
            }
        }
        _ => command.parse().map(Intent::Command),
    }
}

impl Chat {
    pub(in crate::app) fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    pub(in crate::app) fn is_muted(&self, client: ClientId) -> bool {
        self.muted.contains(&client)
    }

    pub(in crate::app) fn set_muted(&mut self, client: ClientId, is_muted: bool) {
        if is_muted {
            self.muted.insert(client);
        } else {
            self.muted.remove(&client);
        }
    }

    pub(in crate::app) fn open(&mut self, hud: &Hud) {
        if hud.is_touch {
            page::open_keyboard("", CHAT_CHARS, false);
        }
        self.typing = Some(String::new());
    }

    pub(in crate::app) fn take(&mut self, event: WindowEvent, session: &mut Session, time: f64) {
        match (event, &mut self.typing) {
            (WindowEvent::KeyDown(KeyCode::Escape, _) | WindowEvent::PointerGone, typing) => {
                page::close_keyboard();
                *typing = None;
            }
            (WindowEvent::KeyDown(KeyCode::Enter, false), typing) => {
                let Some(line) = typing.take().filter(|line| !line.trim().is_empty()) else {
                    return;
                };
                let names = Vec::from_iter(
                    session.room().members().map(|member| (member.id, member.name.as_str())),
                );
                match understand(&line, &names) {
                    Ok(Intent::Say(to, text)) => {
                        session.chat(to, &text);
                    }
                    Ok(Intent::Command(command)) => {
                        session.command(command);
                    }
                    Ok(Intent::Mute(client, is_muted)) => {
                        self.set_muted(client, is_muted);
                        self.inform(if is_muted { "Muted." } else { "No longer muted." }, time);
                    }
                    Err(why) => self.add(&why, Color::GOLD, time),
                }
            }
            (event, Some(text)) => edit(text, event, CHAT_CHARS),
            (_, None) => {}
        }
    }

    pub(in crate::app) fn add(&mut self, text: &str, color: Color, at: f64) {
        let text = one_line(&String::from_iter(text.chars().take(2 * CHAT_CHARS)));
        self.lines.push_back(Line { avatar: None, name: None, text, color, at });
        self.lines.drain(..self.lines.len().saturating_sub(KEPT_LINES));
    }

    pub(in crate::app) fn inform(&mut self, text: &str, time: f64) {
        self.add(text, Color::MUTED, time);
    }

    pub(in crate::app) fn hear(
        &mut self,
        notice: &Notice,
        room: &Room,
        players: &KnownPlayers,
        window: &Window,
    ) {
        match notice {
            Notice::Chat(line) if self.is_muted(line.from) => {}
            Notice::Chat(line) => {
                tracing::debug!("chat from {}: {}", printable(&line.name), printable(&line.text));
                let short = |name: &str| window.hud.shorten(name, 70.0);
                let (audience, color) = match &line.to {
                    Route::Client(id) => {
                        let to = room.member(*id).map(|to| short(&to.name)).unwrap_or_default();
                        (format!(" → {to}"), Color::rgb(0xF5B8F0))
                    }
                    Route::Group(group) => (format!(" [{}]", short(group)), Color::GREEN),
                    _ => (String::new(), Color::WHITE),
                };
                // A client's first player has its number, and may have left since speaking.
                let speaker = players.get(PlayerId(line.from.0));
                let own_color = speaker.map_or(window.hud.theme.muted, |speaker| speaker.color);
                let name = (format!("{}{audience}: ", short(&line.name)), own_color);
                self.add(&line.text, color, window.time);
                if let Some(added) = self.lines.back_mut() {
                    added.avatar = Some(line.avatar);
                    added.name = Some(name);
                }
                window.play("chat");
            }
            Notice::Message(message) if message.is_on(Channel::SYSTEM) => {
                let text = String::from_utf8_lossy(&message.data);
                self.inform(&text, window.time);
            }
            Notice::SeatLost(why) => {
                tracing::info!("{why}");
                self.inform(why, window.time);
            }
            Notice::Outcome(_, CallOutcome::Refused(why)) | Notice::Desync(why) => {
                self.add(why, Color::RED, window.time)
            }
            _ => {}
        }
    }

    pub(in crate::app) fn draw(&self, ui: Ui, time: f64) {
        let hud = ui.hud;
        let width = (hud.size()[0] - 30.0).min(WIDEST);
        let mut bottom = ui.overlay_floor() - 2.0;
        if let Some(text) = &self.typing {
            bottom -= 22.0;
            hud.panel([4.0, bottom + 4.0, width + 22.0, 18.0]);
            let tail = hud.shorten_start(text, width);
            let cursor = if time.fract() < 0.6 { "_" } else { "" };
            let (shown, color) = if text.is_empty() {
                (hud.translate("Say something, or /help"), Color::MUTED)
            } else {
                (tail + cursor, Color::WHITE)
            };
            hud.text(&shown, [9.0, bottom + 6.0], Align::Left, color);
        }
        let usual_rows = if hud.is_narrow() { 2.0 } else { 6.0 };
        let top = bottom - LINE * if self.is_typing() { 12.0 } else { usual_rows };
        for line in self.lines.iter().rev() {
            let opacity =
                if self.is_typing() { 1.0 } else { (line.at + SHOWN_S - time).min(1.0) as f32 };
            if opacity <= 0.0 || bottom <= top {
                break;
            }
            let (name, name_color) =
                line.name.as_ref().map_or(("", line.color), |(name, color)| (name, *color));
            // Only the lines that nobody has signed are the game's own.
            let text =
                if line.name.is_some() { line.text.clone() } else { hud.translate(&line.text) };
            let mut rows = hud.wrap(&format!("{name}{text}"), width);
            rows.truncate((bottom / LINE) as usize);
            let height = LINE * rows.len() as f32;
            bottom -= height;
            let left = if line.avatar.is_some() { 21.0 } else { 8.0 };
            let widest = rows.iter().map(|row| hud.width(row)).fold(0.0, f32::max);
            hud.rect([4.0, bottom, left + widest, height], Color::INK.faded(0.8 * opacity));
            for (at, row) in rows.iter().enumerate() {
                let y = bottom + LINE * at as f32;
                hud.text(row, [left, y], Align::Left, line.color.faded(opacity));
            }
            hud.world_text(name, [left + hud.width(name) / 2.0, bottom], name_color.faded(opacity));
            if let Some(avatar) = line.avatar
                && opacity > 0.5
            {
                hud.avatar(avatar, [6.0, bottom]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_lines_reach_whom_they_name() {
        let names = [
            (ClientId(1), "Ада"),
            (ClientId(2), "Ада Б"),
            (ClientId(3), "Bo"),
            (ClientId(4), "Bo"),
        ];
        let say = |to, text: &str| Ok(Intent::Say(to, text.into()));
        assert_eq!(understand("hi /w", &names), say(Route::Everyone, "hi /w"));
        assert_eq!(understand("/w ада б psst", &names), say(Route::Client(ClientId(2)), "psst"));
        assert_eq!(understand("/w Ада Бах", &names), say(Route::Client(ClientId(1)), "Бах"));
        assert_eq!(
            understand("/g red go left", &names),
            say(Route::Group("red".into()), "go left")
        );
        assert_eq!(understand("/speed 2", &names), Ok(Intent::Command(Command::Speed(2.0))));
        assert_eq!(understand("/mute ада б", &names), Ok(Intent::Mute(ClientId(2), true)));
        let motion = Command::Propose(Box::new(Command::Kick(ClientId(1))));
        assert_eq!(understand("/vote kick Ада", &names), Ok(Intent::Command(motion)));
        assert!(
            understand("/w Bo secret", &names).is_err()
                && understand("/w Cy secret", &names).is_err()
        );
    }

    #[test]
    fn help_names_every_command() {
        let help = understand("/help", &[]).unwrap_err();
        let named = Vec::from_iter(help.split([' ', ',', '.']));
        for usage in Command::HELP.split(", ") {
            let command = format!("/{}", usage.split(' ').next().unwrap());
            assert!(named.contains(&command.as_str()), "{command}");
        }
    }

    #[test]
    fn the_newest_50_lines_are_kept() {
        let mut chat = Chat::default();
        for number in 1..=60 {
            chat.add(&number.to_string(), Color::RED, 0.0);
        }
        assert_eq!((chat.lines.len(), &*chat.lines[0].text), (50, "11"));
    }
}

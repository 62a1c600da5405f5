//! The pages for someone who is in a room.

use ledgehop_core::{ClientId, Command, Phase, Room, Rules};

use super::context::Context;
use super::list::pick;
use super::page::{Action, Next, Page};
use crate::Color;
use crate::app::launch::Place;
use crate::draw::one_line;

const SPEEDS: [f64; 7] = [0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 4.0];

impl Context<'_, '_> {
    /// The room, and this client's id in it.
    pub(super) fn whereabouts(&mut self) -> (Room, Option<ClientId>) {
        self.client
            .as_mut()
            .map(|client| (client.session().room().clone(), client.session().id()))
            .unwrap_or_default()
    }

    pub(super) fn mode_names(&self) -> Vec<&'static str> {
        let rules = self.client.as_ref().and_then(|client| client.session().rules());
        rules.iter().flat_map(Rules::modes).map(|mode| mode.name).collect()
    }

    fn command(&mut self, command: impl Into<Option<Command>>) {
        if let Some(client) = &mut self.client
            && let Some(command) = command.into()
        {
            client.session_mut().command(command);
        }
    }

    /// A button that gives a command and returns to the game.
    pub(super) fn order(&mut self, label: &str, command: Command) {
        if self.list.button(label) {
            self.command(command);
            self.next = Some(Next::Close);
        }
    }

    pub(super) fn pause(&mut self) -> &'static str {
        let (room, me) = self.whereabouts();
        self.signpost("Back to the game", Next::Close);
        self.answer_vote(&room);
        if self.can_invite() {
            self.signpost("Invite", Next::Open(Page::Invite));
        }
        if me.is_some() && room.status().leader == me {
            self.signpost("Mode, level and match", Next::Open(Page::Room));
        } else if me.is_some() {
            self.signpost("Call a vote", Next::Open(Page::Vote));
        }
        self.signpost("Players", Next::Open(Page::Players));
        self.signpost("Settings", Next::Open(Page::Settings));
        self.ways_in();
        self.signpost("Leave to the title", Next::Act(Action::Leave));
        self.offer_to_quit();
        if self.launch.place == Place::Offline { "Paused" } else { "Menu" }
    }

    pub(super) fn room(&mut self) -> &'static str {
        let (room, _) = self.whereabouts();
        let status = room.status();
        let modes = self.mode_names();
        let mode = pick(&mut self.list, "Mode", &status.mode, &modes);
        self.command(mode.map(Command::Mode));
        let level = pick(&mut self.list, "Level", &status.level, &status.levels);
        self.command(level.map(Command::Level));
        let computers = self.list.number(
            "Computer players",
            status.computers,
            0,
            status.max_players.clamp(2, 16) - 1,
        );
        self.command(computers.map(Command::Computers));
        let speed =
            self.list.choice("Game speed", &status.speed, &SPEEDS, |speed| format!("{speed}×"));
        self.command(speed.map(Command::Speed));
        match status.phase {
            Phase::Free => {}
            Phase::Playing => self.order("End the match", Command::End),
            _ => self.order("Start the match", Command::Start),
        }
        match status.paused {
            _ if self.launch.place == Place::Offline => {}
            true => self.order("Resume for everyone", Command::Resume),
            false => self.order("Pause for everyone", Command::Pause),
        }
        "Room"
    }

    pub(super) fn players(&mut self) -> &'static str {
        let (room, me) = self.whereabouts();
        for member in room.members() {
            let notes = [
                (Some(member.id) == me, "you".into()),
                (room.status().leader == Some(member.id), "host".into()),
                (member.players.is_empty(), "watching".into()),
                (member.away, "away".into()),
                (self.attendance.is_muted(member.id), "muted".into()),
                (
                    !member.computer,
                    room.ping_ms(member.id).map_or("connected".into(), |ms| format!("{ms} ms")),
                ),
            ];
            let about = Vec::<String>::from_iter(
                notes.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note),
            )
            .join(", ");
            if self.list.entry(&member.name, &about) && Some(member.id) != me {
                self.next = Some(Next::Open(Page::Player(member.id)));
            }
        }
        "Players"
    }

    pub(super) fn player(&mut self, id: ClientId) -> &'static str {
        let (room, me) = self.whereabouts();
        let Some(member) = room.member(id) else {
            self.list.note("They have left.", Color::MUTED);
            return "Player";
        };
        let name = one_line(&member.name);
        self.list.note(&name, Color::WHITE);
        let is_muted = self.attendance.is_muted(id);
        if !member.computer && self.list.button(if is_muted { "Unmute" } else { "Mute" }) {
            self.attendance.set_muted(id, !is_muted);
        }
        if room.status().leader == me {
            self.order("Kick", Command::Kick(id));
            if !member.computer {
                self.order("Ban", Command::Ban(id));
            }
        } else {
            self.propose("Call a vote to kick", Command::Kick(id));
            let hint = format!("To whisper, open the chat and type /w {name} and your words.");
            self.list.note(&hint, Color::MUTED);
        }
        "Player"
    }
}

//! The pages for someone who is in a room.

use ledgehop_core::{ClientId, Command, Phase, Room};

use super::context::Context;
use super::list::pick;
use super::page::{Action, Next, Page};
use crate::Color;
use crate::app::launch::Place;

const SPEEDS: [f64; 7] = [0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 4.0];

impl Context<'_, '_> {
    /// The room, and this client's id in it.
    fn whereabouts(&mut self) -> (Room, Option<ClientId>) {
        self.client
            .as_mut()
            .map(|client| (client.session().room().clone(), client.session().id()))
            .unwrap_or_default()
    }

    fn command(&mut self, command: impl Into<Option<Command>>) {
        if let Some(client) = &mut self.client
            && let Some(command) = command.into()
        {
            client.session_mut().command(command);
        }
    }

    /// A button that gives a command and returns to the game.
    fn order(&mut self, label: &str, command: Command) {
        if self.list.button(label) {
            self.command(command);
            self.next = Some(Next::Close);
        }
    }

    pub(super) fn pause(&mut self) -> &'static str {
        let (room, me) = self.whereabouts();
        self.signpost("Back to the game", Next::Close);
        if self.can_invite() {
            self.signpost("Invite", Next::Open(Page::Invite));
        }
        if me.is_some() && room.status().leader == me {
            self.signpost("Mode, level and match", Next::Open(Page::Room));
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
        let modes = self
            .client
            .as_mut()
            .and_then(|client| client.session().rules())
            .map(|rules| rules.modes())
            .unwrap_or_default();
        let mode = pick(
            &mut self.list,
            "Mode",
            &status.mode,
            &Vec::from_iter(modes.iter().map(|mode| mode.name)),
        );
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
        match room.member(id) {
            None => self.list.note("They have left.", Color::MUTED),
            Some(member) if room.status().leader == me => {
                self.list.note(&member.name, Color::WHITE);
                self.order("Kick", Command::Kick(id));
                if !member.computer {
                    self.order("Ban", Command::Ban(id));
                }
            }
            Some(member) => self.list.note(
                &format!("To whisper, open the chat and type /w {} and your words.", member.name),
                Color::WHITE,
            ),
        }
        "Player"
    }
}

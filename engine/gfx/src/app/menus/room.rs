//! The pages for someone who is in a room.

use ledgehop_core::{ClientId, Command, Phase, PlayerInfo, Room, Rules, Setting};

use super::context::Context;
use super::page::{Next, Page, Purpose};
use crate::Color;
use crate::app::launch::Place;
use crate::app::titles::labelled;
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

    pub(super) fn rules(&self) -> Option<Rules> {
        self.client.as_ref()?.session().rules()
    }

    pub(super) fn command(&mut self, command: impl Into<Option<Command>>) {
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
        self.offer_choices(&room, me);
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
        if self.program.has_couch
            && self.client.as_ref().is_some_and(|it| it.session().players().len() > 1)
        {
            self.signpost("Share this screen", Next::Open(Page::Couch));
        }
        self.signpost("Recent matches", Next::Open(Page::Matches));
        self.ways_in();
        if self.launch.place == Place::Offline { "Paused" } else { "Menu" }
    }

    /// Each local player's choices, while they may be changed. The first player's are remembered.
    fn offer_choices(&mut self, room: &Room, me: Option<ClientId>) {
        let players = me.and_then(|me| room.member(me)).map_or(&[][..], |me| &me.players);
        let can_choose = |(_, player): &(u8, &PlayerInfo)| {
            room.status().phase != Phase::Playing || player.slot.is_none()
        };
        let place = |player: &PlayerInfo| player.id.0.wrapping_sub(me.unwrap_or_default().0) as u8;
        for (local, player) in players.iter().map(|it| (place(it), it)).filter(can_choose) {
            for &choice in self.rules().map_or(&[][..], |rules| rules.choices()) {
                let number = if players.len() > 1 {
                    format!(" {}", local.saturating_add(1))
                } else {
                    String::new()
                };
                let label = labelled(choice.name()) + &number;
                let Some(value) = self.list.setting(&label, choice, player.choice(choice)) else {
                    continue;
                };
                let name = choice.name().to_owned();
                if local == 0 {
                    self.launch.choices.insert(name.clone(), value.clone());
                    self.save(|saved| {
                        saved.choices.insert(name.clone(), value.clone());
                    });
                }
                self.command(Command::Choose(local, name, value));
            }
        }
    }

    /// The game's options, unless a match is on.
    pub(super) fn open_options(&self, room: &Room) -> Vec<Setting> {
        let rules = self.rules().filter(|_| room.status().phase != Phase::Playing);
        let options = rules.iter().flat_map(Rules::options).copied();
        options.filter(|option| option.is_for(&room.status().mode)).collect()
    }

    pub(super) fn room(&mut self) -> &'static str {
        let (room, _) = self.whereabouts();
        let status = room.status();
        self.offer_mode_and_level(Purpose::Room);
        for option in self.open_options(&room) {
            let value = self.list.setting(&labelled(option.name()), option, status.option(option));
            self.command(value.map(|value| Command::Set(option.name().into(), value)));
        }
        if self.rules().is_some_and(|rules| self.program.has_computers(&rules)) {
            let most = status.max_players.clamp(2, 16) - 1;
            let computers = self.list.number("Computer players", status.computers, 0, most);
            self.command(computers.map(Command::Computers));
        }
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
                (self.known_players.is_muted(member.id), "muted".into()),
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
        self.list.quote(&name, Color::WHITE);
        let is_muted = self.known_players.is_muted(id);
        if !member.computer && self.list.button(if is_muted { "Unmute" } else { "Mute" }) {
            self.known_players.set_muted(id, !is_muted);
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

//! The operator's commands, from the terminal or from `admin`.

use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::Sender;
use ledgehop_core::{ClientId, Command, Room};
use ledgehop_proto::PeerName;
use ledgehop_proto::rooms::Code;

use super::listings;
use crate::bans::{Bans, Prefix};
use crate::cli::state_json;
use crate::room::RoomOrder;
use crate::server::{RoomSummary, ServerControl};

/// A command may wait for a large level to load.
const PATIENCE: Duration = Duration::from_secs(30);
const HELP: &str = "rooms, players, say TEXT, ban ADDRESS[/PREFIX], unban [ADDRESS[/PREFIX]], bans, \
    close CODE, drain, health\nIn a room, after `in CODE` if there are many: who, state [PATH], say TEXT";

/// What to print, or why it was not done.
type Answer = Result<String, String>;

pub(crate) struct Operator {
    pub(crate) control: Arc<dyn ServerControl>,
    pub(crate) bans: Arc<Bans>,
}

fn first_word(line: &str) -> (String, &str) {
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    (word.to_lowercase(), rest.trim())
}

fn ok() -> Answer {
    Ok("ok\n".into())
}

fn ask<T>(room: &RoomSummary, order: impl FnOnce(Sender<T>) -> RoomOrder) -> Result<T, String> {
    room.queue.ask_within(PATIENCE, order).ok_or_else(|| "the room does not answer".into())
}

fn roster(room: &RoomSummary) -> Result<Room, String> {
    ask(room, RoomOrder::query(|host| host.room().clone()))
}

impl Operator {
    pub(crate) fn run(&self, line: &str) -> Answer {
        let (word, rest) = first_word(line);
        let rooms = self.control.rooms();
        let single_room = rooms.first().filter(|room| room.code.is_none());
        // A player may be called anything, and must not make a ban on them mean a whole network.
        let is_name =
            single_room.is_some_and(|room| room.report.people.iter().any(|it| it.name == rest));
        match (word.as_str(), Prefix::try_from(rest.to_owned())) {
            ("", _) => Ok(String::new()),
            ("help", _) => Ok(format!("{HELP}, {}\n", Command::HELP)),
            ("rooms", _) => Ok(listings::rooms(&rooms)),
            ("players", _) => Ok(listings::players(&rooms)),
            ("bans", _) => {
                Ok(self.bans.list().into_iter().map(|it| String::from(it) + "\n").collect())
            }
            ("health", _) => self.control.health().map(|word| format!("{word}\n")),
            ("say", _) => announce(&rooms, rest),
            ("ban", Ok(prefix)) if !is_name => self.ban(&rooms, prefix),
            ("unban", prefix) if !rest.is_empty() => self.bans.lift(Some(prefix?)).and(ok()),
            ("unban", _) => self.unban_all(&rooms),
            ("drain", _) if rest.is_empty() => {
                self.control.drain();
                ok()
            }
            ("close", _) if self.control.close(parse_code(rest)?) => ok(),
            ("close", _) => Err(no_such_room()),
            ("in", _) => {
                let (code, line) = first_word(rest);
                let code = Some(parse_code(&code)?);
                self.run_in(
                    rooms.iter().find(|room| room.code == code).ok_or_else(no_such_room)?,
                    line,
                )
            }
            _ if let Some(room) = single_room => self.run_in(room, line),
            ("ban", Err(why)) => Err(format!("{why}, or `in CODE ban ID`")),
            _ => Err("unknown command, or one that needs `in CODE` before it; see `help`".into()),
        }
    }

    fn run_in(&self, room: &RoomSummary, line: &str) -> Answer {
        let (word, rest) = first_word(line);
        let command = match word.as_str() {
            "who" => return Ok(listings::roster(&roster(room)?)),
            "state" => {
                let state = ask(room, RoomOrder::query(|host| host.world().state_value()))?;
                return Ok(state_json(&state.map_err(|error| error.to_string())?, rest)? + "\n");
            }
            "say" => return announce(std::slice::from_ref(room), rest),
            "kick" => Command::Kick(client_called(&roster(room)?, rest)?),
            "ban" => return self.ban_client(room, client_called(&roster(room)?, rest)?),
            _ => line.parse()?,
        };
        give(room, command)
    }

    fn ban(&self, rooms: &[RoomSummary], prefix: Prefix) -> Answer {
        let added = self.bans.add(prefix);
        let is_within =
            move |_, peer: &PeerName| matches!(peer, PeerName::Ip(ip) if prefix.contains(*ip));
        for room in rooms {
            room.queue.with_host(move |host, _| host.remove_banned(is_within));
        }
        added.and(ok())
    }

    /// Others at the same address stay until they leave.
    fn ban_client(&self, room: &RoomSummary, id: ClientId) -> Answer {
        let people = ask(room, RoomOrder::Report)?.people;
        let peer = people.into_iter().find(|person| person.id == id).and_then(|it| it.peer);
        let Some(PeerName::Ip(ip)) = peer else { return give(room, Command::Ban(id)) };
        let added = self.bans.add(ip.into());
        room.queue.with_host(move |host, _| host.remove_banned(|client, _| client == id));
        added.and(ok())
    }

    fn unban_all(&self, rooms: &[RoomSummary]) -> Answer {
        for room in rooms.iter().filter(|room| !room.report.bans.is_empty()) {
            // A room that has ended meanwhile bans nobody.
            give(room, Command::Unban).ok();
        }
        self.bans.lift(None).and(ok())
    }
}

fn give(room: &RoomSummary, command: Command) -> Answer {
    ask(room, |result| RoomOrder::Command(command, result))?.map_err(|no| no.message).and(ok())
}

fn announce(rooms: &[RoomSummary], text: &str) -> Answer {
    for room in rooms {
        let text = text.to_owned();
        room.queue.with_host(move |host, _| host.say(&text));
    }
    ok()
}

fn parse_code(text: &str) -> Result<Code, String> {
    text.parse().map_err(|_| no_such_room())
}

fn no_such_room() -> String {
    "no room has that code; `rooms` lists them".into()
}

fn client_called(room: &Room, id_or_name: &str) -> Result<ClientId, String> {
    if let Ok(id) = id_or_name.parse() {
        return Ok(ClientId(id));
    }
    let named = Vec::from_iter(room.members().filter(|member| member.name == id_or_name));
    let [member] = named[..] else {
        return Err(format!("{} clients have that name; `who` lists their ids", named.len()));
    };
    Ok(member.id)
}

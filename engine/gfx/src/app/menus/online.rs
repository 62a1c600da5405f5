//! The pages for a server that has many rooms.

use ledgehop_core::limits::NAME_CHARS;
use ledgehop_net::RoomChoice;
use ledgehop_net::cli::{RoomList, check_address, parse_code};

use super::context::Context;
use super::page::{Action, Next, Page, Purpose};
use super::start::{ADDRESS_CHARS, PASSWORD_CHARS};
use crate::Color;
use crate::app::launch::{Place, room_name};
use crate::app::titles::{sentence, titled};

/// A code, with room for the spaces that it may be typed with.
const CODE_CHARS: usize = 12;

impl Context<'_, '_> {
    fn ask_for_room(&mut self, choice: RoomChoice) {
        self.launch.place = Place::Remote(self.launch.server.clone());
        self.launch.choice = choice;
        if !self.launch.prefers_watching {
            self.launch.players = self.launch.players.max(1);
        }
        self.next = Some(Next::Act(Action::Launch));
    }

    fn join_by_code(&mut self, code: &str) {
        match parse_code(code) {
            Ok(code) => {
                self.launch.password.clear();
                self.ask_for_room(RoomChoice::Code(code));
            }
            Err(why) => self.drafts.error = Some(sentence(&why)),
        }
    }

    pub(super) fn online(&mut self) -> &'static str {
        if self.launch.server.is_empty() {
            self.list.note("Type the address of a server that has rooms.", Color::MUTED);
            self.choose_server();
            return "Play online";
        }
        if self.list.button("Quick match") {
            self.launch.password.clear();
            self.ask_for_room(RoomChoice::Any);
        }
        self.signpost("Make a room", Next::Open(Page::NewRoom));
        let is_entered = self.list.field("Join by code", &mut self.drafts.code, CODE_CHARS, false);
        self.drafts.code.make_ascii_uppercase();
        if is_entered {
            self.join_by_code(&self.drafts.code.clone());
        }
        self.choose_server();
        self.list_public_rooms();
        "Play online"
    }

    fn choose_server(&mut self) {
        let typed = self.drafts.server.get_or_insert_with(|| self.launch.server.clone());
        let is_entered = self.list.field("Server", typed, ADDRESS_CHARS, false);
        let typed = typed.trim().to_owned();
        let is_chosen = typed != self.launch.server && self.list.button("Use that server");
        if !is_entered && !is_chosen {
            return;
        }
        self.drafts.error = check_address(&typed).err().map(|why| sentence(&why.to_string()));
        if self.drafts.error.is_none() {
            self.launch.server = typed;
            self.drafts.room_list = None;
            self.list.focus_first();
        }
    }

    fn list_public_rooms(&mut self) {
        let open = || RoomList::new(&self.launch.server).map_err(|why| why.to_string());
        let heard = match self.drafts.room_list.get_or_insert_with(open) {
            Ok(list) => list.rooms().cloned(),
            Err(why) => Some(Err(why.clone())),
        };
        let rooms = match heard {
            None => return self.list.note("Asking for the public rooms…", Color::MUTED),
            Some(Err(why)) => return self.list.note(&sentence(&why), Color::RED),
            Some(Ok(rooms)) => rooms,
        };
        let heading = if rooms.is_empty() { "No public rooms yet." } else { "Public rooms" };
        self.list.note(heading, Color::MUTED);
        for room in rooms {
            let lock = if room.password { ", password" } else { "" };
            let about =
                format!("{}, {}/{}{lock}", titled(&room.mode), room.players, room.max_players);
            if self.list.entry(&room.name, &about) {
                self.join_by_code(&room.code.unwrap_or_default());
            }
        }
    }

    pub(super) fn new_room(&mut self) -> &'static str {
        let is_started = self.list.button("Make it");
        let room = &mut self.drafts.new_room;
        let who = |&public: &bool| if public { "Anyone" } else { "Those with the code" }.into();
        room.public = self
            .list
            .choice("Who can join", &room.public, &[false, true], who)
            .unwrap_or(room.public);
        let mode = self.offer_mode_and_level(Purpose::NewRoom);
        let room = &mut self.drafts.new_room;
        room.game.get_or_insert_with(|| self.games[0].name().into());
        room.mode = Some(mode.name.into());
        let own_name = self.launch.name.as_ref().unwrap_or(&self.preferences.value.name);
        let name = room.name.get_or_insert_with(|| room_name(own_name));
        self.list.field("Room name", name, NAME_CHARS, false);
        let password = room.password.get_or_insert_default();
        self.list.field("Password, if any", password, PASSWORD_CHARS, true);
        if is_started {
            let mut room = room.clone();
            room.password = room.password.filter(|password| !password.is_empty());
            self.launch.password.clear();
            self.ask_for_room(RoomChoice::New(room));
        }
        "Make a room"
    }
}

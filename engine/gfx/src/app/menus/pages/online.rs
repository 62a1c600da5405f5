//! The pages for a server that has many rooms.

use ledgehop_core::limits::NAME_CHARS;
use ledgehop_net::RoomChoice;
use ledgehop_net::cli::{RoomList, check_address};

use super::gallery::mode_and_level;
use super::join_field::{BareWord, join_field};
use super::rows::{ADDRESS_CHARS, PASSWORD_CHARS, room_summary};
use crate::app::destination::Place;
use crate::app::launch::room_name;
use crate::app::menus::context::{Context, Page};
use crate::app::menus::navigation::Purpose;
use crate::titles::sentence;
use crate::{Color, Screen, Ui};

/// Whoever watched one room for want of a seat still wants to play in the next.
fn ask_to_play(cx: &mut Context) {
    if !cx.launch.flags.spectate {
        cx.launch.destination.players = cx.launch.destination.players.max(1);
    }
}

fn ask_for_room(choice: RoomChoice, cx: &mut Context) {
    ask_to_play(cx);
    cx.launch.destination.password.clear();
    cx.start(Place::Remote(cx.launch.server.clone()), choice);
}

#[derive(Default)]
pub(super) struct OnlinePage {
    /// The code and the server's address, as they are being typed.
    code: String,
    server: Option<String>,
    room_list: Option<Result<RoomList, String>>,
}

impl Page for OnlinePage {
    fn show(&mut self, ui: Ui, cx: &mut Context) -> &'static str {
        if cx.launch.server.is_empty() {
            ui.phrase("Type the address of a server that has rooms.", Color::MUTED);
            self.choose_server(ui, cx);
            return "Play online";
        }
        if ui.button("Quick match") {
            ask_for_room(RoomChoice::Any, cx);
        }
        cx.nav.link_page(ui, "Make a room", Screen::NewRoom);
        if join_field(&mut self.code, BareWord::MistypedCode, ui, cx) {
            ask_to_play(cx);
        }
        self.choose_server(ui, cx);
        self.public_rooms(ui, cx);
        "Play online"
    }
}

impl OnlinePage {
    fn choose_server(&mut self, ui: Ui, cx: &mut Context) {
        let typed = self.server.get_or_insert_with(|| cx.launch.server.clone());
        let is_entered = ui.field("Server", typed, ADDRESS_CHARS);
        let typed = typed.trim().to_owned();
        let is_chosen = typed != cx.launch.server && ui.button("Use that server");
        if !is_entered && !is_chosen {
            return;
        }
        cx.nav.set_error(check_address(&typed).err().map(|why| sentence(&why.to_string())));
        if cx.nav.message.is_none() {
            cx.launch.server = typed;
            self.room_list = None;
            ui.focus_first();
        }
    }

    fn public_rooms(&mut self, ui: Ui, cx: &mut Context) {
        let open = || RoomList::new(&cx.launch.server).map_err(|why| why.to_string());
        let heard = match self.room_list.get_or_insert_with(open) {
            Ok(list) => list.rooms().cloned(),
            Err(why) => Some(Err(why.clone())),
        };
        let rooms = match heard {
            None => return ui.phrase("Asking for the public rooms…", Color::MUTED),
            Some(Err(why)) => return ui.phrase(&sentence(&why), Color::RED),
            Some(Ok(rooms)) => rooms,
        };
        let heading = if rooms.is_empty() { "No public rooms yet." } else { "Public rooms" };
        ui.phrase(heading, Color::MUTED);
        for room in rooms {
            let about =
                room_summary(ui, &room.mode, [room.players, room.max_players], room.password);
            if ui.entry(&room.name, &about) {
                ask_for_room(RoomChoice::Code(room.code.unwrap_or_default()), cx);
            }
        }
    }
}

pub(super) fn new_room(ui: Ui, cx: &mut Context) -> &'static str {
    let is_started = ui.button("Make it");
    let room = &mut cx.launch.new_room;
    let who =
        |&public: &bool| ui.hud.translate(if public { "Anyone" } else { "Those with the code" });
    room.public =
        ui.select("Who can join", &room.public, &[false, true], who).unwrap_or(room.public);
    let mode = mode_and_level(Purpose::NewRoom, ui, cx);
    let own_name = room_name(cx.launch.player_name(&cx.preferences.value));
    let room = &mut cx.launch.new_room;
    room.game.get_or_insert_with(|| cx.program.games[0].name().into());
    room.mode = Some(mode.name.into());
    let name = room.name.get_or_insert(own_name);
    ui.field("Room name", name, NAME_CHARS);
    let password = room.password.get_or_insert_default();
    ui.password("Password, if any", password, PASSWORD_CHARS);
    if is_started {
        let mut room = room.clone();
        room.password = room.password.filter(|password| !password.is_empty());
        ask_for_room(RoomChoice::New(room), cx);
    }
    "Make a room"
}

//! The pages that lead into a room.

use ledgehop_core::limits::{LOCAL_PLAYERS, NAME_CHARS};
use ledgehop_net::{LanBrowser, RoomChoice};
use ledgehop_platform::{IS_BROWSER, page};

use super::gallery::mode_and_level;
use super::join_field::{BareWord, join_field};
use super::rows::{PASSWORD_CHARS, full_screen, room_summary, seats, setting};
use crate::app::destination::Place;
use crate::app::menus::context::{Context, Page};
use crate::app::menus::navigation::Purpose;

use crate::{Color, Screen, Ui};

const OFFLINE: &str = if IS_BROWSER { "Play offline" } else { "Play on this PC" };
const HOST_IN_PAGE: &str = "Host a room";
const PLAYERS_HERE: &str = if IS_BROWSER { "Players here" } else { "Players at this PC" };

pub(super) fn title(ui: Ui, cx: &mut Context) -> &'static str {
    if let Some(room) = cx.launch.page_room.clone()
        && ui.button("Back to the room")
    {
        cx.start(Place::Remote(room), RoomChoice::Any);
    }
    cx.nav.link_page(ui, OFFLINE, Screen::Offline);
    cx.nav.link_page(ui, if IS_BROWSER { HOST_IN_PAGE } else { "Host on LAN" }, Screen::Host);
    cx.nav.link_page(ui, "Join a room", Screen::Join);
    if IS_BROWSER && ui.button("Watch a replay") {
        page::pick_file();
    }
    cx.nav.link_page(ui, "Settings", Screen::Settings);
    full_screen(ui);
    cx.nav.link_page(ui, "Recent matches", Screen::Matches);
    ""
}

pub(super) fn setup(place: &Place, ui: Ui, cx: &mut Context) -> &'static str {
    if ui.button("Start") {
        cx.launch.destination.players = cx.launch.destination.players.max(1);
        cx.start(place.clone(), RoomChoice::Any);
    }
    let mode = mode_and_level(Purpose::Setup, ui, cx);
    let launch = &mut *cx.launch;
    let has_computers = cx.program.has_computers(&launch.rules);
    launch.destination.players = ui
        .number(PLAYERS_HERE, launch.destination.players.max(1), 1..=LOCAL_PLAYERS)
        .unwrap_or(launch.destination.players);
    let most = launch.room.seats(&launch.rules);
    launch.room.max_players =
        seats(ui, most, launch.destination.players, &launch.rules).or(launch.room.max_players);
    if has_computers {
        let computers = ui.number("Computer players", launch.room.computers, 0..=most - 1);
        launch.room.computers = computers.unwrap_or(launch.room.computers);
    }
    for &option in launch.rules.options().iter().filter(|option| option.is_for(mode.name)) {
        let current = option.value_in(&launch.room.options);
        if let Some(value) = setting(ui, option, "", current) {
            launch.room.options.insert(option.name().into(), value);
        }
    }
    if *place == Place::Offline {
        return OFFLINE;
    }
    if IS_BROWSER {
        return HOST_IN_PAGE;
    }
    ui.field("Room name", &mut launch.room.name, NAME_CHARS);
    ui.password("Password, if any", &mut launch.destination.password, PASSWORD_CHARS);
    "Host on LAN"
}

#[derive(Default)]
pub(super) struct JoinPage {
    /// Listens for the rooms on the LAN.
    browser: Option<Result<LanBrowser, String>>,
}

impl JoinPage {
    fn lan_rooms(&mut self, ui: Ui, cx: &mut Context) {
        let open = || LanBrowser::new().map_err(|error| error.to_string());
        let browser = self.browser.get_or_insert_with(open);
        let rooms = browser.as_mut().map(LanBrowser::rooms).map_err(|error| error.clone());
        ui.follow_entries(rooms.as_ref().map_or(0, Vec::len));
        match &rooms {
            Ok(rooms) if rooms.is_empty() => {
                ui.phrase("Looking for rooms on this network…", Color::MUTED)
            }
            Ok(_) => {}
            Err(error) => ui.phrase(error, Color::RED),
        }
        for room in rooms.unwrap_or_default() {
            let about =
                room_summary(ui, &room.game, [room.players, room.max_players], room.password);
            if ui.entry(&room.name, &about) {
                cx.launch.destination.password.clear();
                cx.start(Place::Remote(room.address.to_string()), RoomChoice::Any);
            }
        }
    }
}

impl Page for JoinPage {
    fn show(&mut self, ui: Ui, cx: &mut Context) -> &'static str {
        if !IS_BROWSER {
            self.lan_rooms(ui, cx);
        }
        let mut address = cx.preferences.value.address.clone();
        join_field(&mut address, BareWord::HostName, ui, cx);
        if address != cx.preferences.value.address {
            cx.save(|preferences| preferences.address.clone_from(&address));
        }
        let count = |&players: &usize| {
            if players == 0 { ui.hud.translate("None: just watch") } else { players.to_string() }
        };
        let players = ui.select(
            PLAYERS_HERE,
            &cx.launch.destination.players,
            &Vec::from_iter(0..=LOCAL_PLAYERS),
            count,
        );
        cx.launch.destination.players = players.unwrap_or(cx.launch.destination.players);
        cx.nav.link_page(ui, "Play online", Screen::Online);
        "Join a room"
    }
}

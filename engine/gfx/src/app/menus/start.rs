//! The pages that lead into a room.

use ledgehop_core::limits::{LOCAL_PLAYERS, NAME_CHARS};
use ledgehop_core::{Command, Refusal, RefusalCode};
use ledgehop_net::{Browser, RoomChoice};
use ledgehop_platform::{IS_BROWSER, page};

use super::context::Context;
use super::page::{Action, Next, Page, Purpose};
use crate::Color;
use crate::app::launch::{Place, server_of};
use crate::app::titles::{labelled, sentence, titled};

pub(super) const ADDRESS_CHARS: usize = 260;
pub(super) const PASSWORD_CHARS: usize = 128;
const OFFLINE: &str = if IS_BROWSER { "Play offline" } else { "Play on this PC" };
const PLAYERS_HERE: &str = if IS_BROWSER { "Players here" } else { "Players at this PC" };

impl Context<'_, '_> {
    pub(super) fn title(&mut self) -> &'static str {
        if let Some(room) = self.launch.page_room.clone()
            && self.list.button("Back to the room")
        {
            self.start(Place::Remote(room));
        }
        self.signpost(OFFLINE, Next::Open(Page::Setup(Place::Offline)));
        self.ways_in();
        if IS_BROWSER && self.list.button("Watch a replay") {
            page::pick_file();
        }
        self.signpost("Settings", Next::Open(Page::Settings));
        self.signpost("Recent matches", Next::Open(Page::Matches));
        ""
    }

    pub(super) fn ways_in(&mut self) {
        self.signpost("Play online", Next::Open(Page::Online));
        if !IS_BROWSER {
            self.signpost("Host on LAN", Next::Open(Page::Setup(Place::HostOnLan)));
        }
        self.signpost("Join a room", Next::Open(Page::Join));
    }

    pub(super) fn start(&mut self, place: Place) {
        if place == Place::Offline {
            self.launch.password.clear();
        }
        self.launch.choice = RoomChoice::Any;
        self.launch.place = place;
        self.next = Some(Next::Act(Action::Launch));
    }

    pub(super) fn lead(&mut self, command: Command, game: &str) {
        let (room, me) = self.whereabouts();
        let is_playing = self.client.as_ref().is_some_and(|it| !it.session().players().is_empty());
        if is_playing && me.is_some() && room.status().leader == me {
            self.command(command);
            self.next = Some(Next::Close);
            return;
        }
        let rules = self.games.iter().find(|rules| rules.name() == game).unwrap_or(&self.games[0]);
        self.launch.aim_at_own_room(*rules, None, self.client.as_deref());
        self.launch.first_command = Some(command);
        self.next = Some(Next::Act(Action::Launch));
    }

    pub(super) fn setup(&mut self, place: &Place) -> &'static str {
        if self.list.button("Start") {
            self.launch.players = self.launch.players.max(1);
            self.start(place.clone());
        }
        let mode = self.offer_mode_and_level(Purpose::Setup);
        let list = &mut self.list;
        let launch = &mut *self.launch;
        let has_computers = self.program.has_computers(&launch.rules);
        launch.players = list
            .number(PLAYERS_HERE, launch.players.max(1), 1, LOCAL_PLAYERS)
            .unwrap_or(launch.players);
        if has_computers {
            let computers = list.number("Computer players", launch.room.computers, 0, 3);
            launch.room.computers = computers.unwrap_or(launch.room.computers);
        }
        for &option in launch.rules.options().iter().filter(|option| option.is_for(mode.name)) {
            let current = option.value_in(&launch.room.options);
            if let Some(value) = list.setting(&labelled(option.name()), option, current) {
                launch.room.options.insert(option.name().into(), value);
            }
        }
        if *place == Place::Offline {
            return OFFLINE;
        }
        list.field("Room name", &mut launch.room.name, NAME_CHARS, false);
        list.field("Password, if any", &mut launch.password, PASSWORD_CHARS, true);
        "Host on LAN"
    }

    fn list_rooms(&mut self) {
        let browser = self
            .drafts
            .browser
            .get_or_insert_with(|| Browser::new().map_err(|error| error.to_string()));
        let rooms = browser.as_mut().map(Browser::rooms).map_err(|error| error.clone());
        self.list.follow_entries(rooms.as_ref().map_or(0, Vec::len));
        match &rooms {
            Ok(rooms) if rooms.is_empty() => {
                self.list.note("Looking for rooms on this network…", Color::MUTED)
            }
            Ok(_) => {}
            Err(error) => self.list.note(error, Color::RED),
        }
        for room in rooms.unwrap_or_default() {
            let lock = if room.password { ", password" } else { "" };
            let about =
                format!("{}, {}/{}{lock}", titled(&room.game), room.players, room.max_players);
            if self.list.entry(&room.name, &about) {
                self.launch.password.clear();
                self.start(Place::Remote(room.address.to_string()));
            }
        }
    }

    pub(super) fn join(&mut self) -> &'static str {
        if !IS_BROWSER {
            self.list_rooms();
        }
        let address =
            self.drafts.address.get_or_insert_with(|| self.preferences.value.address.clone());
        let entered = self.list.field(
            if IS_BROWSER { "Its link" } else { "Or an address or link" },
            address,
            ADDRESS_CHARS,
            false,
        );
        let address = address.clone();
        let count = |&players: &usize| {
            if players == 0 { "None: just watch".into() } else { players.to_string() }
        };
        let players = self.list.choice(
            PLAYERS_HERE,
            &self.launch.players,
            &Vec::from_iter(0..=LOCAL_PLAYERS),
            count,
        );
        self.launch.players = players.unwrap_or(self.launch.players);
        if (self.list.button("Join that address") || entered) && !address.trim().is_empty() {
            self.launch.password.clear();
            self.start(Place::Remote(address));
        }
        "Join a room"
    }

    pub(super) fn refused(&mut self, reason: &Refusal) -> &'static str {
        self.list.note(&sentence(&reason.to_string()), Color::WHITE);
        let code = reason.kind();
        let locked = code == Some(RefusalCode::WrongPassword)
            || (code == Some(RefusalCode::RateLimited) && !self.launch.password.is_empty());
        let entered =
            locked && self.list.field("Password", &mut self.launch.password, PASSWORD_CHARS, true);
        if self.list.button(if locked { "Join" } else { "Try again" }) || entered {
            self.next = Some(Next::Act(Action::Launch));
        }
        if code == Some(RefusalCode::Full)
            && self.launch.players > 0
            && self.list.button("Watch instead")
        {
            self.launch.players = 0;
            self.next = Some(Next::Act(Action::Launch));
        }
        if matches!(&self.launch.place, Place::Remote(at) if server_of(at) == self.launch.server) {
            self.signpost("Other rooms", Next::Open(Page::Online));
        }
        match code {
            Some(RefusalCode::WrongPassword) => "Password needed",
            Some(RefusalCode::Kicked | RefusalCode::BadServer | RefusalCode::Overflow) => {
                "Disconnected"
            }
            Some(RefusalCode::Ended) => "The room has ended",
            Some(RefusalCode::UnknownRoom) => "No such room",
            _ => "Cannot join",
        }
    }
}

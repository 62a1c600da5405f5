//! What to play and where, as the flags and the menus describe it.

use std::path::PathBuf;

use ledgehop_core::limits::{AXES, BUTTONS};
use ledgehop_core::{Layout, Picks, Pointer, Profile, RoomSettings, Rules};
use ledgehop_net::cli::{check_choices, is_served_here};
use ledgehop_net::{Audience, Client, ClientSettings, Error, NewRoom, RoomChoice, ServerSettings};
use ledgehop_platform::files::{cache_folder, data_folder};
use ledgehop_platform::{IS_BROWSER, page};
use ledgehop_proto::web::WebLink;

use super::destination::{Destination, Place};
use super::flags::PlayFlags;
use super::program::AppConfig;
use super::relay_consent::RelayConsent;
use crate::preferences::Preferences;

/// Whom a host invites so that phones can join. A page can listen only at a relay.
pub(super) const PHONES_AUDIENCE: Audience =
    if IS_BROWSER { Audience::Internet } else { Audience::Network };

pub(super) struct Launch {
    /// The flags, for whatever has no field below. The name and the input delay in them win over
    /// the saved ones, until the player changes those in the settings.
    pub(super) flags: PlayFlags,
    pub(super) destination: Destination,
    pub(super) rules: Rules,
    pub(super) room: RoomSettings,
    /// The game's choices that this machine's players start with.
    pub(super) choices: Picks,
    /// The server that "Play online" offers.
    pub(super) server: String,
    /// The room that this page was opened for.
    pub(super) page_room: Option<String>,
    /// The room that "Make a room" would ask a server for.
    pub(super) new_room: NewRoom,
    /// The token of the seat to ask for at the next start.
    pub(super) token: Option<String>,
    pub(super) relays: RelayConsent,
    /// Whom to invite to the next room that it hosts.
    pub(super) invite: Option<Audience>,
}

/// The name of a player's own room, or nothing if the player has no name.
pub(super) fn room_name(player: &str) -> String {
    let short = String::from_iter(player.chars().take(20));
    if short.is_empty() { short } else { format!("{short}'s room") }
}

/// An address without the code or key that a link may end in.
pub(super) fn server_of(address: &str) -> &str {
    address.split('#').next().unwrap_or_default().trim()
}

impl Launch {
    pub(super) fn new(
        flags: &PlayFlags,
        program: &AppConfig,
        saved: &Preferences,
    ) -> Result<Self, Error> {
        let (rules, mut room) = flags.room.settings(&program.games)?;
        room.name = program.program_info().room_name();
        let mut choices = saved.choices.clone();
        let declared = Vec::from_iter(program.games.iter().flat_map(Rules::choices));
        choices.retain(|name, value| {
            declared.iter().any(|it| it.name() == name && it.words().contains(value))
        });
        choices.extend(check_choices(&program.games, &flags.choose)?);
        room.check(&rules).map_err(Error::Setting)?;
        let address = flags.invite_link.as_ref().or(flags.connect.as_ref());
        let remembered = Some(saved.server.as_str()).filter(|server| !server.is_empty());
        let has_code = |address: &&String| {
            flags.code.is_some() || address.parse::<WebLink>().is_ok_and(|link| link.code.is_some())
        };
        let named = flags.rooms.as_deref().or(address.filter(has_code).map(|it| server_of(it)));
        let server = named.or(remembered).unwrap_or(program.server).to_owned();
        let place = match address {
            Some(address) => Place::Remote(address.clone()),
            None if flags.code.is_some() && server.is_empty() => {
                return Err(Error::Setting("--code needs a server; give it with --connect".into()));
            }
            None if flags.code.is_some() || flags.rooms.is_some() => Place::Remote(server.clone()),
            None if flags.offline => Place::Offline,
            None if flags.lan => Place::HostOnLan,
            None => Place::ThisMachine,
        };
        if flags.controller.is_some() && place.remote().is_none() {
            return Err(Error::Setting("a controller needs a link or a server to join".into()));
        }
        let mut games_own = program.relay_settings()?;
        games_own.page = flags.page.clone().or(games_own.page);
        games_own.relay_only = saved.relay_only;
        let destination = Destination {
            place,
            players: if flags.spectate { 0 } else { flags.players.into() },
            password: flags.password.clone().unwrap_or_default(),
            choice: flags.code.clone().map_or(RoomChoice::Any, RoomChoice::Code),
        };
        Ok(Self {
            relays: RelayConsent::new(games_own, &flags.relays, page::host().as_deref()),
            invite: flags.invite.or(flags.screen.then_some(PHONES_AUDIENCE)),
            flags: flags.clone(),
            destination,
            rules,
            room,
            choices,
            server,
            page_room: address.filter(|_| IS_BROWSER).cloned(),
            new_room: NewRoom::default(),
            token: None,
        })
    }

    /// Whether `client` only watches for want of a seat, and one has come free.
    pub(super) fn can_take_seat(&self, client: &Client) -> bool {
        let (session, room) = (client.session(), client.session().room());
        let is_watching = session.id().is_some() && session.players().is_empty();
        let is_guest = client.token().is_some() && client.server().is_none();
        let seats_taken = || {
            let people = room.members().filter(|member| !member.computer);
            people.map(|member| member.players.len()).sum::<usize>()
        };
        is_watching && is_guest && !self.flags.spectate && seats_taken() < room.status().max_players
    }

    pub(super) fn player_name<'a>(&'a self, saved: &'a Preferences) -> &'a str {
        self.flags.name.as_ref().unwrap_or(&saved.name)
    }

    /// Has the next start make a room of the player's own, in free play. `current` ends before then.
    pub(super) fn aim_at_own_room(
        &mut self,
        rules: Rules,
        level: Option<String>,
        current: Option<&Client>,
    ) {
        let is_hosting = current.is_some_and(|client| client.server().is_some());
        self.destination.place = match &self.destination.place {
            Place::Offline => Place::Offline,
            Place::HostOnLan if is_hosting => Place::HostOnLan,
            _ if !is_hosting && !IS_BROWSER && is_served_here(self.flags.port) => Place::Offline,
            _ => Place::ThisMachine,
        };
        if self.rules.name() != rules.name() {
            self.room.options.clear();
        }
        self.rules = rules;
        self.room.mode = None;
        self.room.level = level;
        self.destination.players = self.destination.players.max(1);
    }

    /// The address of the server that a start would join, if it would join one.
    pub(super) fn address(&self) -> Option<String> {
        match &self.destination.place {
            Place::Remote(address) => Some(address.clone()),
            Place::ThisMachine if !IS_BROWSER => Some(self.local_address()),
            _ => None,
        }
    }

    fn local_address(&self) -> String {
        format!("127.0.0.1:{}", self.flags.port)
    }

    /// The server's game is not known yet, so every game's controls are declared. If those are too
    /// many, `None` leaves it to the server to give each game its own.
    fn layout(&self, games: &[Rules], player: usize) -> Option<Layout> {
        let pointer = match player {
            _ if self.flags.shared_pointer => Pointer::Shared,
            0 => Pointer::Own,
            _ => Pointer::None,
        };
        let mut layout = Layout::default().with_pointer(pointer);
        for controls in games.iter().map(Rules::controls) {
            for (all, more) in
                [(&mut layout.buttons, controls.buttons), (&mut layout.axes, controls.axes)]
            {
                let new = Vec::from_iter(more.into_iter().filter(|name| !all.contains(name)));
                all.extend(new);
            }
        }
        if layout.buttons.len() <= BUTTONS && layout.axes.len() <= AXES {
            return Some(layout);
        }
        self.flags.shared_pointer.then(|| self.rules.controls().with_pointer(pointer))
    }

    pub(super) fn start(
        &mut self,
        program: &AppConfig,
        preferences: &Preferences,
    ) -> Result<Client, Error> {
        let mut profile = Profile::new(self.player_name(preferences));
        profile.players = (0..self.destination.players)
            .map(|player| self.layout(&program.games, player))
            .collect();
        profile.avatar = preferences.avatar;
        profile.choices = self.choices.clone();
        profile.can_host = self.flags.controller.is_none();
        // A room of its own would have no screen.
        profile.controller_of = self
            .flags
            .controller
            .filter(|_| self.destination.place.remote().is_some() && self.destination.players == 1);
        profile.has_couch =
            program.has_couch && !self.flags.autopilot && profile.controller_of.is_none();
        profile.bot = self.flags.autopilot;
        let password =
            Some(self.destination.password.clone()).filter(|password| !password.is_empty());

        let mut server = ServerSettings::default();
        server.room = self.room.clone();
        server.port = self.flags.port;
        server.password = password.clone();
        server.relay = self.relays.settings.clone();
        server.lan = self.destination.place == Place::HostOnLan;
        if !profile.name.is_empty() && server.room.name == program.program_info().room_name() {
            server.room.name = room_name(&profile.name);
        }
        let mut settings = ClientSettings::default();
        settings.profile = profile;
        settings.password = password;
        settings.relay = self.relays.settings.clone();
        settings.link = self.flags.link.unwrap_or_default();
        settings.room = self.destination.choice.clone();
        settings.token = self.token.take();
        settings.cache = cache_folder(program.title).map(|folder| folder.join("levels"));
        self.name_save_files(data_folder(program.title), &mut settings);

        let mut client = match &self.destination.place {
            Place::Remote(address) => Client::connect(address, &program.games, settings),
            Place::Offline => Client::offline_with(self.rules, server.room, settings),
            Place::ThisMachine if !IS_BROWSER => self.join_or_host(program, server, settings),
            _ => Client::host(self.rules, server, settings),
        }?;
        if let Some((audience, server)) = self.invite.take().zip(client.server()) {
            server.invite(audience)?;
        }
        client.session_mut().set_autopilot(self.flags.autopilot.then_some(1));
        Ok(client)
    }

    /// The computer plays without saves, so that it never changes the user's own progress.
    fn name_save_files(&self, data: Option<PathBuf>, settings: &mut ClientSettings) {
        if !self.flags.no_saves && !self.flags.autopilot {
            settings.player_secret = data.as_ref().map(|data| data.join("player.toml"));
            settings.saves = self.flags.saves.clone().or_else(|| Some(data?.join("saves")));
        }
    }

    fn join_or_host(
        &self,
        program: &AppConfig,
        server: ServerSettings,
        settings: ClientSettings,
    ) -> Result<Client, Error> {
        let port = self.flags.port;
        if !is_served_here(port) {
            let mut as_host = settings.clone();
            as_host.token = None;
            match Client::host(self.rules, server, as_host) {
                // Another window has been quicker.
                Err(Error::PortTaken(_)) => {}
                hosted => return hosted,
            }
        }
        let has_chosen = self.room.mode.is_some()
            || self.room.level.is_some()
            || !self.room.options.is_empty()
            || self.rules.name() != program.games[0].name();
        if has_chosen {
            tracing::warn!(
                "a server already runs on port {port}, so its game and level are played"
            );
        }
        Client::connect(&self.local_address(), &program.games, settings)
    }
}

#[cfg(test)]
pub(super) mod tests {
    use clap::Parser;

    use super::*;
    use crate::app::flags::WindowFlags;
    use crate::fixture::Chairs;

    pub(in crate::app) fn program() -> AppConfig {
        let mut program = AppConfig::new("Chairs");
        program.add::<Chairs>();
        program
    }

    pub(in crate::app) fn launch(flags: &[&str]) -> (Launch, PlayFlags) {
        let flags = WindowFlags::try_parse_from([&["chairs"], flags].concat()).unwrap().play;
        (Launch::new(&flags, &program(), &Preferences::default()).unwrap(), flags)
    }

    #[test]
    fn a_window_keeps_saves_in_its_data_folder_unless_its_flags_say_otherwise() {
        let files = |flags: &[&str]| {
            let mut settings = ClientSettings::default();
            launch(flags).0.name_save_files(Some("data".into()), &mut settings);
            [settings.player_secret, settings.saves]
        };
        let secret = Some(PathBuf::from("data/player.toml"));
        assert_eq!(files(&[]), [secret.clone(), Some("data/saves".into())]);
        assert_eq!(files(&["--saves", "den"]), [secret, Some("den".into())]);
        assert_eq!([files(&["--no-saves"]), files(&["--autopilot"])], [[None, None], [None, None]]);
    }
}

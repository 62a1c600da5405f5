//! A client: a session, and whatever carries its packets.

mod destination;
mod lookup;
mod offline;
mod online;
mod room_list;
mod settings;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use destination::Destination;
pub use destination::check_address;
use ledgehop_core::{Profile, RoomSettings, Rules, Seconds, Session, Status};
use ledgehop_platform::{IS_BROWSER, development};
use ledgehop_proto::Address;
use ledgehop_proto::connection::Options;
use ledgehop_proto::web::WebLink;
use offline::OfflinePlay;
use online::Online;
pub use room_list::RoomList;
pub use settings::ClientSettings;

use crate::server::ServerOwner;
use crate::system::{now, sleep, until};
use crate::transport::{Relay, Transport, default_transport};
use crate::{Error, PathCounts, RelaySettings, RoomChoice, Server, ServerSettings};

/// Dialling, the handshake's two round trips, and the level.
const OWN_JOIN_UPDATES: usize = 6;

/// A place in a room. Call [`Client::update`] once a frame; nothing here waits for the network.
/// Dropping it leaves the room.
pub struct Client(Backend);

enum Backend {
    Offline(Box<OfflinePlay>),
    Online(Box<Online>),
}

impl Client {
    /// Starts to join the server at `HOST[:PORT]` or at a link, to play whichever of `games` it runs.
    /// It keeps trying until it is answered, and comes back by itself when it is cut off. Whoever
    /// joins by a link takes over as the host only if that is an invite through a relay.
    ///
    /// # Errors
    /// If `address` is not one, or names a relay that [`ClientSettings::relay`] does not allow.
    pub fn connect(
        address: &str,
        games: &[Rules],
        settings: ClientSettings,
    ) -> Result<Self, Error> {
        let (saves, relays) = (settings.saves.clone(), settings.relay.clone());
        let mut options = settings.into_options(games);
        let dev_launch = development::launch().filter(|launch| launch.server == address);
        options.debug_key = dev_launch.map(|launch| launch.debug_key.clone());
        let client = Self::look_up(default_transport(), address, options, &relays)?;
        Ok(client.succeeding_with(saves, relays))
    }

    pub(crate) fn look_up(
        transport: Arc<dyn Transport>,
        address: &str,
        mut options: Options,
        relays: &RelaySettings,
    ) -> Result<Self, Error> {
        Ok(Self::from_online(match address.parse()? {
            Destination::Lobby(host, port) => Online::look_up(transport, host, port, options)?,
            Destination::Invite(link) => Online::join_by_relay(link, relays, options)?,
            Destination::Link(link, web) => {
                options.by_web = true;
                options.profile.can_host = false;
                if let Some(key) = link.key.clone().filter(|_| options.password.is_empty()) {
                    options.password = key;
                }
                if let Some(code) = link.code.clone().filter(|_| options.room == RoomChoice::Any) {
                    options.room = RoomChoice::Code(code);
                }
                Online::join(web, link.address(), options)
            }
        }))
    }

    /// As [`Client::connect`], on any transport.
    pub fn connect_on(
        transport: Arc<dyn Transport>,
        address: Address,
        games: &[Rules],
        settings: ClientSettings,
    ) -> Self {
        let (saves, relays) = (settings.saves.clone(), settings.relay.clone());
        Self::from_online(Online::join(transport, address, settings.into_options(games)))
            .succeeding_with(saves, relays)
    }

    /// Starts a server in this program and joins it as its leader. When this client goes, another
    /// whose [`Profile::can_host`] is set takes over.
    ///
    /// # Errors
    /// As for [`Server::start`].
    pub fn host(
        rules: Rules,
        server: ServerSettings,
        settings: ClientSettings,
    ) -> Result<Self, Error> {
        if !IS_BROWSER {
            return Self::host_on(default_transport(), rules, server, settings);
        }
        // A page has no ports, so its lobby is at a relay's endpoint, which is offline until it invites.
        let relay = Relay::start(&server.relay)?;
        let mut client = Self::host_on(Arc::new(relay.clone()), rules, server, settings)?;
        client.server().inspect(|server| server.adopt_relay(relay));
        // Each step of joining its own room would otherwise take a frame.
        (0..OWN_JOIN_UPDATES).for_each(|_| client.update());
        Ok(client)
    }

    /// As [`Client::host`], on any transport.
    ///
    /// # Errors
    /// As for [`Server::start`].
    pub fn host_on(
        transport: Arc<dyn Transport>,
        rules: Rules,
        mut server: ServerSettings,
        mut settings: ClientSettings,
    ) -> Result<Self, Error> {
        settings.password.clone_from(&server.password);
        server.saves = server.saves.or(settings.saves.take());
        let (saves, relays) = (server.saves.clone(), server.relay.clone());
        let server = Server::open(&*transport, rules, &server, ServerOwner::Player)?;
        Ok(Self::from_online(Online::host(transport, server, settings.into_options(&[rules])))
            .succeeding_with(saves, relays))
    }

    /// The same client, which keeps saves in `folder` and invites by `relays` if it takes over as the host.
    fn succeeding_with(mut self, folder: Option<PathBuf>, relays: RelaySettings) -> Self {
        if let Backend::Online(online) = &mut self.0 {
            online.saves = folder;
            online.relay_settings = relays;
        }
        self
    }

    fn from_online(online: Online) -> Self {
        Self(Backend::Online(Box::new(online)))
    }

    /// Plays in this program alone. It opens no socket, and keeps no saves.
    ///
    /// # Errors
    /// If a setting is wrong, the level does not load, or the players do not fit.
    pub fn offline(rules: Rules, room: RoomSettings, profile: Profile) -> Result<Self, Error> {
        Self::offline_with(rules, room, ClientSettings { profile, ..ClientSettings::default() })
    }

    /// As [`Client::offline`], with the profile, the secret and the saves that `settings` gives.
    ///
    /// # Errors
    /// As for [`Client::offline`].
    pub fn offline_with(
        rules: Rules,
        room: RoomSettings,
        settings: ClientSettings,
    ) -> Result<Self, Error> {
        Ok(Self(Backend::Offline(Box::new(OfflinePlay::start(rules, room, settings)?))))
    }

    /// Receives, plays one frame, and sends.
    pub fn update(&mut self) {
        match &mut self.0 {
            Backend::Offline(offline) => offline.update(),
            Backend::Online(online) => online.update(),
        }
    }

    /// Sleeps for `time`, taking in packets as they come so that round trips are timed exactly.
    /// In a browser, which cannot sleep, it returns at once.
    pub fn wait(&mut self, time: Duration) {
        let deadline = now() + time.as_secs_f64();
        while now() < deadline && !IS_BROWSER {
            self.wait_until(deadline);
        }
    }

    /// Sleeps until there is something for [`Client::update`] to do: a packet, or the next tick.
    /// A program with no window can loop over the two.
    pub fn wait_for_work(&mut self) {
        let pause_s = match &self.0 {
            Backend::Offline(offline) => offline.room.time_to_next_update(),
            Backend::Online(online) => online.connection.time_to_next_update(),
        };
        self.wait_until(now() + pause_s);
    }

    fn wait_until(&mut self, deadline: Seconds) {
        match &mut self.0 {
            Backend::Offline(_) => sleep(until(deadline)),
            Backend::Online(online) => online.wait(deadline),
        }
    }

    /// The session, for looking at the room and the measurements.
    pub fn session(&self) -> &Session {
        match &self.0 {
            Backend::Offline(offline) => offline.room.session(),
            Backend::Online(online) => online.connection.session(),
        }
    }

    /// The session: input, what to draw, chat, calls and notices.
    pub fn session_mut(&mut self) -> &mut Session {
        match &mut self.0 {
            Backend::Offline(offline) => offline.room.session_mut(),
            Backend::Online(online) => online.connection.session_mut(),
        }
    }

    fn online(&self) -> Option<&Online> {
        match &self.0 {
            Backend::Offline(_) => None,
            Backend::Online(online) => Some(online),
        }
    }

    /// How it is getting on. Unlike [`Session::status`], it is only `Closed` once this client has
    /// given up, and is `CutOff` while it waits for a server to come back.
    pub fn status(&self) -> Status {
        self.online().map_or_else(|| self.session().status(), |online| online.connection.status())
    }

    /// Whether the server has answered that it is busy, so that the client is asking again.
    pub(crate) fn is_waiting_for_turn(&self) -> bool {
        self.online().is_some_and(|online| online.connection.is_waiting_for_turn())
    }

    /// While it is connecting or cut off, a sentence on what is happening.
    pub fn explanation(&self) -> Option<String> {
        let explanation = self.online()?.connection.explanation()?;
        Some(
            self.relay_trouble()
                .map_or(explanation, |trouble| format!("Cut off: {trouble}. Still trying.")),
        )
    }

    /// The lobby of the room's present host, once that is known. Offline there is none, nor on a
    /// transport that has no IP addresses.
    pub fn address(&self) -> Option<SocketAddr> {
        match self.online()?.connection.address()? {
            Address::Socket(address) => Some(*address),
            _ => None,
        }
    }

    /// The secret that holds this client's seat, for [`ClientSettings::token`].
    pub fn token(&self) -> Option<&str> {
        self.online()?.connection.token()
    }

    /// The code of its room, once it is in one on a server that has many.
    pub fn code(&self) -> Option<&str> {
        Some(&self.online()?.connection.room_link()?.code)
    }

    /// The link that opens the room with that [code](Client::code) in a browser, if its server
    /// has a page. A hosting player's link comes from [`Server::invitation`].
    pub fn room_link(&self) -> Option<String> {
        let room_link = self.online()?.connection.room_link()?;
        let beside_lobby = || Some(WebLink::at((self.address()?.ip(), room_link.web_port?).into()));
        let mut link =
            room_link.link.as_ref().map_or_else(beside_lobby, |link| link.parse().ok())?;
        link.code = Some(room_link.code.clone());
        Some(link.with_key())
    }

    /// Whether nobody else can reach the room: it is offline, or a page hosts it and has invited nobody.
    pub fn is_private(&self) -> bool {
        self.online().is_none() || IS_BROWSER && self.server().is_some() && self.paths().is_none()
    }

    fn relay(&self) -> Option<&Relay> {
        self.online()?.relay.as_ref()
    }

    /// The link that invites friends through a relay, if this client is in such a room. A ban replaces it.
    pub fn invite_link(&self) -> Option<String> {
        Some(self.relay()?.link()?.to_string())
    }

    /// What is wrong with the room's relay, if anything is. A game that has gone direct plays on.
    pub fn relay_trouble(&self) -> Option<String> {
        self.relay()?.trouble()
    }

    /// In a room on a relay, how this client is connected to its host, or if it hosts, how its guests are.
    pub fn paths(&self) -> Option<PathCounts> {
        let is_hosting = self.server().is_some();
        self.relay()?.with_endpoint(|endpoint, _| {
            let direct = usize::from(endpoint.is_direct());
            let own = PathCounts { direct, relayed: 1 - direct };
            endpoint.has_room().then(|| if is_hosting { endpoint.guests() } else { own })
        })
    }

    /// Changes [`RelaySettings::relay_only`]. Setting it closes every direct path.
    pub fn set_relay_only(&mut self, relay_only: bool) {
        self.relay().inspect(|relay| relay.set_relay_only(relay_only));
        self.server().inspect(|server| server.set_relay_only(relay_only));
        if let Backend::Online(online) = &mut self.0 {
            online.relay_settings.relay_only = relay_only;
        }
    }

    /// The server, if this client is the host.
    pub fn server(&self) -> Option<&Server> {
        self.online()?.server.as_ref()
    }
}

//! A client: a session, and whatever carries its packets.

mod dial;
mod line;
mod offline;
mod online;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use ledgehop_core::internal::Cache;
use ledgehop_core::{Link, Profile, RoomSettings, Rules, Session, Status};
use offline::Offline;
use online::Online;

use crate::address::{reachable, split_address};
use crate::storage::DiskCache;
use crate::wait::{now, until};
use crate::{Error, Server, ServerSettings, limits};

/// A client's settings. Change the fields of the default.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ClientSettings {
    /// Who it is, and how many play at it.
    pub profile: Profile,
    /// The room's password.
    pub password: Option<String>,
    /// Faults to add to the connection, for testing.
    pub link: Link,
    /// A folder to keep downloaded levels in.
    pub cache: Option<PathBuf>,
}

/// A place in a room. Call [`Client::update`] once a frame; nothing here waits for the network.
/// Dropping it leaves the room.
pub struct Client {
    session: Session,
    carrier: Carrier,
}

enum Carrier {
    Offline(Box<Offline>),
    Online(Box<Online>),
}

fn session(games: &[Rules], settings: &ClientSettings) -> Session {
    let cache =
        |folder| Box::new(DiskCache { folder, most_bytes: limits::CACHE_BYTES }) as Box<dyn Cache>;
    Session::new(games.into(), settings.profile.clone(), settings.cache.clone().map(cache))
}

impl Client {
    /// Starts to join the server at `HOST[:PORT]`, to play whichever of `games` it runs. It keeps
    /// trying until it is answered, and comes back by itself when it is cut off.
    ///
    /// # Errors
    /// If `address` is not one.
    pub fn connect(
        address: &str,
        games: &[Rules],
        settings: ClientSettings,
    ) -> Result<Self, Error> {
        Self::connect_in(zmq::Context::new(), address, games, settings)
    }

    /// Clients that share a context share one I/O thread.
    pub(crate) fn connect_in(
        context: zmq::Context,
        address: &str,
        games: &[Rules],
        settings: ClientSettings,
    ) -> Result<Self, Error> {
        let online = Online::new(context, split_address(address)?, &settings, None)?;
        Ok(Self { session: session(games, &settings), carrier: Carrier::Online(Box::new(online)) })
    }

    /// Starts a server in this program and joins it as its leader. When this client goes, another
    /// whose [`Profile::can_host`] is set takes over.
    ///
    /// # Errors
    /// As for [`Server::start`].
    pub fn host(
        rules: Rules,
        server: ServerSettings,
        mut settings: ClientSettings,
    ) -> Result<Self, Error> {
        settings.password.clone_from(&server.password);
        let server = Server::start_as(rules, server, true)?;
        let address = reachable(server.address());
        let online = Online::new(
            zmq::Context::new(),
            (address.ip().to_string(), address.port()),
            &settings,
            Some(server),
        )?;
        Ok(Self {
            session: session(&[rules], &settings),
            carrier: Carrier::Online(Box::new(online)),
        })
    }

    /// Plays in this program alone. It opens no socket.
    ///
    /// # Errors
    /// If a setting is wrong, the level does not load, or the players do not fit.
    pub fn offline(rules: Rules, room: RoomSettings, profile: Profile) -> Result<Self, Error> {
        let mut session = Session::new(vec![rules], profile, None);
        let offline = Offline::start(rules, room, &mut session)?;
        Ok(Self { session, carrier: Carrier::Offline(Box::new(offline)) })
    }

    /// Receives, plays one frame, and sends.
    pub fn update(&mut self) {
        match &mut self.carrier {
            Carrier::Offline(offline) => offline.update(&mut self.session),
            Carrier::Online(online) => online.update(&mut self.session),
        }
    }

    /// Sleeps for `time`, taking in packets as they come so that round trips are timed exactly.
    pub fn wait(&mut self, time: Duration) {
        let deadline = now() + time.as_secs_f64();
        while now() < deadline {
            self.wait_until(deadline);
        }
    }

    /// Sleeps until there is something for [`Client::update`] to do: a packet, or the next tick.
    /// A program with no window can loop over the two.
    pub fn wait_for_work(&mut self) {
        let pause = self.session.time_to_next_update();
        self.wait_until(now() + pause);
    }

    fn wait_until(&mut self, deadline: f64) {
        match &mut self.carrier {
            Carrier::Offline(_) => std::thread::sleep(until(deadline)),
            Carrier::Online(online) => online.wait(&mut self.session, deadline),
        }
    }

    /// The session, for looking at the room and the measurements.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The session: input, what to draw, chat, calls and notices.
    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    /// How it is getting on. Unlike [`Session::status`], it is only `Closed` once this client has
    /// given up, and is `CutOff` while it waits for a server to come back.
    pub fn status(&self) -> Status {
        match (self.session.status(), &self.carrier) {
            (Status::Closed(reason), Carrier::Online(_)) if online::is_passing(&reason) => {
                Status::CutOff
            }
            (status, _) => status,
        }
    }

    /// While it is connecting or cut off, a sentence on what is happening.
    pub fn explanation(&self) -> Option<String> {
        match &self.carrier {
            Carrier::Offline(_) => None,
            Carrier::Online(online) => online.explanation(&self.session),
        }
    }

    /// The lobby of the room's present host, once that is known. Offline there is none.
    pub fn address(&self) -> Option<SocketAddr> {
        match &self.carrier {
            Carrier::Offline(_) => None,
            Carrier::Online(online) => online.address(),
        }
    }

    /// The server, if this client is the host.
    pub fn server(&self) -> Option<&Server> {
        match &self.carrier {
            Carrier::Offline(_) => None,
            Carrier::Online(online) => online.server.as_ref(),
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        if let Carrier::Online(online) = &mut self.carrier {
            online.leave(&mut self.session);
        }
    }
}

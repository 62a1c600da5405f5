//! Getting into a room and staying in it: first joins, rejoins, and following or becoming a new host.

use std::io;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

use crossbeam::channel::{self, Receiver};
use ledgehop_core::{Link, Refusal, Seconds, Session, Status, printable};

use super::ClientSettings;
use super::dial::Dial;
use super::line::Line;
use crate::address::{is_nearby, local_address_toward, reachable};
use crate::handshake::{Admission, Knock, Reach};
use crate::secure::Cipher;
use crate::server::spawn;
use crate::wait::{now, wait};
use crate::{Error, Server, ServerSettings};

/// After this much silence the host is looked for, and the first successor takes over.
const SILENCE_S: Seconds = 1.5;
/// The same, when the server has also closed the connection.
const HUNG_UP_S: Seconds = 0.25;
/// Each later successor gives the one before it this long.
const TURN_S: Seconds = 1.5;
const RETRY_S: Seconds = 0.25;
/// A first connection that takes this long gets an explanation.
const SLOW_S: Seconds = 2.0;

/// Whether a session that closed for this reason may yet go on.
pub(super) fn is_passing(reason: &Refusal) -> bool {
    matches!(reason.code.as_str(), "shutdown" | "host_left")
}

pub(super) struct Online {
    name: String,
    lookup: Option<Receiver<io::Result<Vec<SocketAddr>>>>,
    /// The present host's lobby. Before the first welcome, every address that its name has.
    home: Vec<SocketAddr>,
    reach: Reach,
    password: String,
    link: Link,
    started_at: Seconds,
    dials: Vec<Dial>,
    next_dial_at: Seconds,
    /// False once the host is known to keep no seat for this client.
    has_seat: bool,
    line: Option<Line>,
    /// When the server said goodbye.
    closed_at: Option<Seconds>,
    next_takeover_at: Seconds,
    /// After a takeover, the hosts to go back to for as long as nobody has followed: it may be only
    /// this client's link that failed.
    rivals: Vec<SocketAddr>,
    pub(super) server: Option<Server>,
    context: zmq::Context,
}

impl Online {
    pub(super) fn new(
        context: zmq::Context,
        (host, port): (String, u16),
        settings: &ClientSettings,
        server: Option<Server>,
    ) -> Result<Self, Error> {
        let (sender, lookup) = channel::bounded(1);
        let name =
            if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") };
        match host.parse::<IpAddr>() {
            Ok(ip) => drop(sender.send(Ok(vec![SocketAddr::new(ip, port)]))),
            Err(_) => drop(spawn("lookup", move || {
                drop(sender.send((host, port).to_socket_addrs().map(Vec::from_iter)))
            })?),
        }
        Ok(Self {
            name,
            lookup: Some(lookup),
            home: Vec::new(),
            reach: Reach::default(),
            password: settings.password.clone().unwrap_or_default(),
            link: settings.link,
            started_at: now(),
            dials: Vec::new(),
            next_dial_at: 0.0,
            has_seat: false,
            line: None,
            closed_at: None,
            next_takeover_at: 0.0,
            rivals: Vec::new(),
            server,
            context,
        })
    }

    /// This client's own time, which `--link` may make drift.
    fn clock(&self) -> Seconds {
        (now() - self.started_at) * (1.0 + self.link.drift_ppm / 1e6)
    }

    pub(super) fn address(&self) -> Option<SocketAddr> {
        self.home.first().copied()
    }

    pub(super) fn update(&mut self, session: &mut Session) {
        self.exchange(session);
        session.update(self.clock());
        self.exchange(session);
        match session.status() {
            Status::Closed(reason) if is_passing(&reason) => {
                self.closed_at.get_or_insert(now());
                self.line = None;
            }
            Status::Closed(_) => return (self.line, self.dials) = (None, Vec::new()),
            _ => {}
        }
        self.finish_lookup(session);
        self.consider_takeover(session);
        self.keep_dialling(session);
    }

    fn exchange(&mut self, session: &mut Session) {
        let clock = self.clock();
        self.line.iter_mut().for_each(|line| line.exchange(session, clock));
    }

    /// Sleeps until a packet comes or `deadline` passes, and takes the packet in.
    pub(super) fn wait(&mut self, session: &mut Session, deadline: Seconds) {
        let (clock, mut pause) = (self.clock(), deadline - now());
        if let Some(work_at) = self.line.as_ref().and_then(|line| line.next_work(clock)) {
            pause = pause.min(work_at - clock);
        }
        let mut items = Vec::from_iter(self.line.iter().flat_map(Line::watch));
        wait(&mut items, Some(std::time::Duration::from_secs_f64(pause.max(0.0))));
        self.exchange(session);
    }

    pub(super) fn leave(&mut self, session: &mut Session) {
        // A host's own server says the goodbyes, so that they go out in one piece.
        if let Some(line) = self.line.take().filter(|_| self.server.is_none()) {
            session.leave();
            line.close(session, self.clock());
        }
    }

    fn finish_lookup(&mut self, session: &mut Session) {
        let Some(result) = self.lookup.as_ref().and_then(|lookup| lookup.try_recv().ok()) else {
            return;
        };
        self.lookup = None;
        self.home = result.unwrap_or_default();
        self.home.sort_by_key(SocketAddr::is_ipv6);
        self.home.truncate(4);
        if self.home.is_empty() {
            session.close(Refusal::new(
                "unknown_host",
                format!("{} cannot be found; check its spelling", self.name),
            ));
        }
    }

    /// For how long the host has seemed to be gone.
    fn lost_for(&self, session: &Session) -> Option<Seconds> {
        let silent = session.silence() - SILENCE_S - session.update_interval();
        self.closed_at.map(|at| now() - at).or((silent >= 0.0).then_some(silent))
    }

    /// The lobbies that the successors ahead of this client would open.
    fn successors_ahead(&self, session: &Session) -> Vec<SocketAddr> {
        let Some(home) = self.address() else { return Vec::new() };
        let ahead = session
            .successors()
            .iter()
            .take_while(|successor| Some(successor.client) != session.id());
        ahead
            .map(|successor| {
                if successor.address.is_loopback() {
                    home
                } else {
                    SocketAddr::new(successor.address, home.port())
                }
            })
            .collect()
    }

    fn consider_takeover(&mut self, session: &Session) {
        let ahead = self.successors_ahead(session);
        let my_turn =
            self.lost_for(session).is_some_and(|lost| lost >= TURN_S * ahead.len() as f64);
        let rejoining = self.dials.iter().any(Dial::is_committed);
        if !my_turn
            || rejoining
            || self.server.is_some()
            || !self.has_seat
            || now() < self.next_takeover_at
        {
            return;
        }
        self.next_takeover_at = now() + RETRY_S / 2.0;
        let (Some(inheritance), Some(home)) = (session.inheritance(), self.address()) else {
            return;
        };
        let bind = match self.reach {
            Reach { everywhere: true, announced: true } => None,
            Reach { everywhere: true, .. } => Some(crate::address::anywhere(home.ip())),
            _ => Some(local_address_toward(home).unwrap_or(std::net::Ipv4Addr::LOCALHOST.into())),
        };
        let (port, lan, password) =
            (home.port(), self.reach.announced, Some(self.password.clone()));
        match Server::inherit(
            inheritance,
            ServerSettings { port, bind, lan, password, ..ServerSettings::default() },
        ) {
            Ok(server) => {
                tracing::info!(
                    "the host has gone, so this client is now hosting on {}",
                    server.address()
                );
                let is_here = |lobby: &SocketAddr| {
                    lobby.ip().is_loopback()
                        || local_address_toward(*lobby).is_ok_and(|ip| ip == lobby.ip())
                };
                self.rivals =
                    ahead.into_iter().chain([home]).filter(|lobby| !is_here(lobby)).collect();
                (self.home, self.server) = (vec![reachable(server.address())], Some(server));
                (self.line, self.dials, self.next_dial_at) = (None, Vec::new(), 0.0);
            }
            // Most likely the port is still held, by the old host or by a successor on this machine.
            Err(error) => tracing::debug!("cannot take over yet: {error}"),
        }
    }

    fn wanted_lobbies(&mut self, session: &Session) -> Vec<SocketAddr> {
        let others = || {
            session
                .room()
                .members()
                .filter(|member| Some(member.id) != session.id() && !member.computer)
        };
        let settled = self.line.is_some() && session.status() == Status::Playing;
        if settled && (others().any(|member| !member.away) || others().next().is_none()) {
            self.rivals.clear();
        }
        let hung_up = self
            .line
            .as_ref()
            .is_none_or(|line| line.is_hung_up() && session.silence() > HUNG_UP_S);
        let lost = self.lost_for(session).is_some();
        let mut lobbies = if settled { self.rivals.clone() } else { Vec::new() };
        lobbies.extend(self.home.iter().filter(|_| hung_up || lost));
        lobbies.extend(
            self.successors_ahead(session)
                .into_iter()
                .filter(|_| lost && self.server.is_none() && self.has_seat),
        );
        if self.link.is_out(self.clock()) { Vec::new() } else { lobbies }
    }

    fn keep_dialling(&mut self, session: &mut Session) {
        let wanted = self.wanted_lobbies(session);
        self.dials.retain(|dial| {
            !dial.is_stale() && (dial.is_committed() || wanted.contains(&dial.address))
        });
        for address in wanted.into_iter().filter(|_| now() >= self.next_dial_at) {
            if self.dials.iter().all(|dial| dial.address != address) {
                self.dials.extend(Dial::new(&self.context, address));
            }
        }
        for at in 0..self.dials.len() {
            // One name may lead to the same lobby twice, which must not take two seats.
            if !self.has_seat
                && !self.dials[at].is_committed()
                && self.dials.iter().any(Dial::is_committed)
            {
                continue;
            }
            let address = self.dials[at].address;
            let own_server = self.server.as_ref().filter(|_| self.home.contains(&address));
            let knock = || Knock {
                request: session.join_request(self.has_seat),
                owner_key: own_server.map(|server| server.owner_key.clone()),
            };
            match self.dials[at].advance(&self.password, knock) {
                None => continue,
                Some(Ok((admission, cipher))) => self.enter(session, address, admission, cipher),
                Some(Err(refusal)) => {
                    self.dials.remove(at);
                    self.take_refusal(session, address, refusal);
                }
            }
            return;
        }
    }

    fn enter(
        &mut self,
        session: &mut Session,
        lobby: SocketAddr,
        admission: Admission,
        cipher: Cipher,
    ) {
        if self.rivals.contains(&lobby) {
            tracing::info!("the room's host is still there, so this client goes back to it");
            (self.server, self.rivals) = (None, Vec::new());
        }
        // A server out on the internet has no say in opening this machine to its own network.
        let reach = if is_nearby(lobby.ip()) { admission.reach } else { Reach::default() };
        (self.home, self.reach, self.has_seat) = (vec![lobby], reach, true);
        (self.dials, self.closed_at) = (Vec::new(), None);
        let mut port = lobby;
        port.set_port(admission.port);
        match Line::open(&self.context, port, cipher, self.link) {
            Ok(line) => {
                self.line = Some(line);
                session.welcome(self.clock(), admission.welcome);
            }
            Err(error) => {
                session.close(Refusal::new("system", format!("cannot open a socket: {error}")))
            }
        }
    }

    fn take_refusal(&mut self, session: &mut Session, lobby: SocketAddr, refusal: Refusal) {
        self.next_dial_at = now() + RETRY_S;
        match refusal.code.as_str() {
            // Whatever else runs at a successor's address is no concern of this room.
            _ if !self.home.contains(&lobby) => self.rivals.retain(|rival| *rival != lobby),
            // The server has restarted, or the seat has lapsed.
            "bad_token" | "wrong_room" if self.has_seat => self.has_seat = false,
            "rate_limited" if self.has_seat => {}
            _ => session.close(refusal),
        }
    }

    pub(super) fn explanation(&self, session: &Session) -> Option<String> {
        let name = printable(
            &self
                .address()
                .filter(|_| session.id().is_some())
                .map_or(self.name.clone(), |home| home.to_string()),
        );
        let migrates = !session.successors().is_empty();
        Some(match session.status() {
            Status::Connecting if session.id().is_none() && self.clock() > SLOW_S => {
                format!("No answer from {name}. Is the server running? Still trying.")
            }
            Status::Connecting => format!("Connecting to {name}."),
            Status::Closed(reason) if is_passing(&reason) && migrates => {
                "The host left. Another player is taking over.".into()
            }
            Status::Closed(reason) if is_passing(&reason) => {
                format!("Cut off: {reason}. Waiting for {name} to come back.")
            }
            Status::CutOff if migrates => {
                "The host has gone silent. Reconnecting, or finding a new host.".into()
            }
            Status::CutOff => format!("Cut off: {name} has gone silent. Reconnecting."),
            _ => return None,
        })
    }
}

//! Getting into a room and staying in it: dialling, the handshake, rejoining, following a new host,
//! becoming one, and standing down.
//!
//! A window, a bot and the test kit each drive a [`Connection`] in the same way: give it the events
//! of its lines and the time, and carry out its [`Action`]s.

mod actions;
mod dial;
mod entering;
mod explanation;
mod last_host;
mod options;
mod phase;
mod rivals;
mod room_list;
mod sealed_line;
mod target;
mod watchdog;

use actions::Actions;
pub use actions::{Action, LineId, Takeover};
use dial::Dialler;
use explanation::is_temporary;
use last_host::LastHost;
use ledgehop_sim::Seconds;
pub use options::Options;
use phase::ConnectionPhase;
use rivals::{RivalSearch, Survivor};
pub use room_list::RoomListReply;
use target::JoinTarget;

pub use crate::LineEvent;
use crate::relay::Endpoint;
use crate::wire::rooms::RoomLink;
use crate::wire::succession::Candidate;
use crate::{Address, Link, RefusalCode, Session, Status};

/// A host that has closed the line is looked for after this much silence.
const HUNG_UP_S: Seconds = 0.25;

/// What a connection keeps while its own program runs the server.
struct Hosting {
    owner_key: String,
    rivals: RivalSearch,
    survivor: Option<Survivor>,
}

/// A client's whole life in a room, as a state machine.
pub struct Connection {
    session: Session,
    /// What the player asked for, until there is a better name for the server.
    server_name: String,
    password: String,
    link: Link,
    returns_as_newcomer: bool,
    merges: bool,
    by_web: bool,
    target: JoinTarget,
    started_at: Seconds,
    /// Its own time, which starts at zero and may be made to drift.
    now: Seconds,
    /// The present host's lobby. Before the first welcome, every address that its name has.
    home: Vec<Address>,
    phase: ConnectionPhase,
    dialler: Dialler,
    /// Set in any phase while this program runs the server.
    hosting: Option<Hosting>,
    actions: Actions,
}

impl Connection {
    /// A client for the server called `server_name`. It waits to be told where that is.
    pub fn new(now: Seconds, server_name: String, options: Options) -> Self {
        let mut session = Session::new(options.games, options.profile, options.cache);
        session.decoded = options.decoded;
        session.debug_key = options.debug_key;
        Self {
            session,
            server_name,
            password: options.password,
            link: options.link,
            returns_as_newcomer: options.returns_as_newcomer,
            merges: options.merges,
            by_web: options.by_web,
            target: JoinTarget::new(options.room),
            started_at: now,
            now: 0.0,
            home: Vec::new(),
            phase: ConnectionPhase::Joining { earlier_token: options.token },
            dialler: Dialler::new(options.secret, now.to_bits()),
            hosting: None,
            actions: Actions::default(),
        }
    }

    /// Starts to join at whichever of the server's addresses answers. With none, it closes.
    pub fn join(&mut self, addresses: Vec<Address>) {
        if addresses.is_empty() {
            let message = format!("{} cannot be found; check its spelling", self.server_name);
            self.session.close(RefusalCode::UnknownHost.because(message));
        }
        self.home = addresses;
        self.keep_dialling();
    }

    /// Joins the server that this program has started at `address`, as its leader.
    pub fn host(&mut self, address: Address, owner_key: String) {
        self.hosting = Some(Hosting { owner_key, rivals: RivalSearch::default(), survivor: None });
        self.hang_up();
        self.join(vec![address]);
    }

    /// Gives up this client's seats. If it hosts, its own server says the goodbyes, so that they go
    /// out in one piece.
    pub fn leave(&mut self) {
        self.session.leave();
        if self.hosting.is_none()
            && let Some(line) = self.phase.take_line()
        {
            line.close(self.now, &mut self.session, &mut self.actions);
        }
        self.hang_up();
    }

    /// Gives up, because the system will not open a line.
    pub fn fail(&mut self, why: &str) {
        self.session.close(RefusalCode::System.because(format!("cannot open a socket: {why}")));
    }

    /// The session.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The session, for input and drawing.
    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    /// Unlike the session's, this is only `Closed` once it has given up.
    pub fn status(&self) -> Status {
        match self.session.status() {
            Status::Closed(reason) if is_temporary(&reason) => Status::CutOff,
            status => status,
        }
    }

    /// While it is connecting or cut off, a sentence on what is happening.
    pub fn explanation(&self) -> Option<String> {
        if self.target.has_relay && self.session.id().is_none() && self.session.closed.is_none() {
            return Some(explanation::wait_for_host(self.now).into());
        }
        if self.is_waiting_for_turn() && self.session.closed.as_ref().is_none_or(is_temporary) {
            return Some(explanation::SERVER_BUSY.into());
        }
        let is_telling = |address: &&Address| !matches!(address, Address::Relayed(_));
        let known = self.address().filter(|_| self.session.id().is_some()).filter(is_telling);
        let server = known.map_or(self.server_name.clone(), Address::to_string);
        explanation::explain(&self.session, &server, self.now)
    }

    /// Whether the server has answered that it is busy, so that the client is asking again.
    pub fn is_waiting_for_turn(&self) -> bool {
        self.target.is_waiting_for_turn(self.now)
    }

    /// The lobby of the room's present host, once that is known.
    pub fn address(&self) -> Option<&Address> {
        self.home.first()
    }

    /// What gets this client its seat back, once it has one.
    pub fn token(&self) -> Option<&str> {
        self.session.last_welcome().map(|welcome| welcome.token.as_str())
    }

    /// How friends find its room, if the server has many.
    pub fn room_link(&self) -> Option<&RoomLink> {
        self.target.room_link.as_ref()
    }

    /// The line that the session plays on, which is the one worth waiting on.
    pub fn playing_line(&self) -> Option<LineId> {
        self.phase.line().map(|line| line.id)
    }

    /// How long until [`Connection::update`] has anything to do, if nothing arrives.
    pub fn time_to_next_update(&self) -> Seconds {
        self.session.time_to_next_update()
    }

    /// How long until [`Connection::exchange`] has, if faults are holding a packet back.
    pub fn time_to_next_exchange(&self, now: Seconds) -> Option<Seconds> {
        let now = self.own_time(now);
        Some(self.phase.line()?.next_release(now)? - now)
    }

    /// The next thing for the loop around it to do.
    pub fn poll_action(&mut self) -> Option<Action> {
        self.actions.pop()
    }

    fn own_time(&self, now: Seconds) -> Seconds {
        (now - self.started_at) * (1.0 + self.link.drift_ppm / 1e6)
    }

    /// Takes what has happened on one of its lines.
    pub fn handle(&mut self, now: Seconds, id: LineId, event: LineEvent) {
        self.now = self.own_time(now);
        if let ConnectionPhase::Connected(_, line) = &mut self.phase
            && line.id == id
        {
            line.handle(self.now, event, &mut self.session);
        } else if let Some(lobby) = self.dialler.lobby_on(id) {
            self.handle_dial(id, lobby.clone(), event);
        } else if let Some((hosting, welcome)) =
            self.hosting.as_mut().zip(self.session.last_welcome())
        {
            hosting.rivals.handle(self.now, id, event, welcome.room, &mut self.actions);
        }
    }

    /// Moves the packets that are due, and plays no frame.
    pub fn exchange(&mut self, now: Seconds) {
        self.now = self.own_time(now);
        match &mut self.phase {
            ConnectionPhase::Connected(_, line) => {
                line.exchange(self.now, &mut self.session, &mut self.actions)
            }
            _ => while self.session.poll_packet().is_some() {},
        }
    }

    /// Tells `endpoint` whose room this client plays in, and learns where the room's link now leads.
    /// Call it before each [`Connection::update`] in a program that has an endpoint.
    pub fn follow_link(&mut self, endpoint: &mut Endpoint) {
        let host = match self.phase.last_host().map(|host| &host.lobby) {
            Some(&Address::Relayed(host)) => Some(host),
            _ => None,
        };
        let is_searching = match &self.phase {
            ConnectionPhase::Joining { .. } | ConnectionPhase::Reconnecting(_) => true,
            ConnectionPhase::Connected(..) => self.lost_for().is_some(),
            ConnectionPhase::Closed => false,
        };
        let found = endpoint.follow(host, is_searching && self.hosting.is_none());
        self.target.has_relay = endpoint.has_room();
        self.target.link_host = found.map(Address::Relayed);
        // A player's room has successors to ask as well. Any other room is wherever its link leads.
        let successors = &self.session.successors;
        if let Some(found) = &self.target.link_host
            && successors.order.is_empty()
            && successors.host_status.is_none()
        {
            self.home = vec![found.clone()];
        }
    }

    /// Plays one frame, and does whatever it takes to stay in the room.
    pub fn update(&mut self, now: Seconds) {
        self.exchange(now);
        self.session.update(self.now);
        self.exchange(now);
        if let Some(host) = self.phase.last_host_mut() {
            host.watchdog.update(self.now, &self.session);
        }
        match &self.session.closed {
            Some(reason) if is_temporary(reason) => self.take_goodbye(reason.kind()),
            Some(_) => return self.give_up(),
            None => {}
        }
        let other_host = self.phase.last_host().filter(|_| self.hosting.is_none());
        if self.by_web && other_host.is_some_and(|host| host.has_room_ended(&self.session)) {
            let message = "the room's host has gone, and no new one can be reached";
            self.session.close(RefusalCode::Ended.because(message));
            return self.give_up();
        }
        if let (ConnectionPhase::Connected(_, line), Some(lobby)) =
            (&mut self.phase, self.home.first())
        {
            line.follow_move(self.now, self.session.silence(), lobby, &mut self.actions);
        }
        self.consider_takeover();
        self.look_for_rivals();
        self.return_to_door();
        self.keep_dialling();
    }

    fn take_goodbye(&mut self, code: Option<RefusalCode>) {
        if !self.phase.last_host_mut().is_some_and(|host| host.watchdog.note_goodbye()) {
            return;
        }
        self.phase.drop_line(&mut self.actions);
        // A host that gives way names the survivor as its first successor.
        let first = self.session.successors.order.first();
        if code == Some(RefusalCode::Merged)
            && let Some(survivor) = first.and_then(|first| self.lobby_of(first))
        {
            self.home = vec![survivor];
        }
    }

    fn lobby_of(&self, candidate: &Candidate) -> Option<Address> {
        let lobby = candidate.peer.lobby(self.address()?)?;
        (self.target.has_relay || !matches!(lobby, Address::Relayed(_))).then_some(lobby)
    }

    /// The lobbies of `candidates`, but for this client's own and the present host's.
    fn lobbies_of(&self, candidates: &[Candidate]) -> Vec<Address> {
        let others = candidates.iter().filter(|other| Some(other.client) != self.session.id());
        let lobbies = others.filter_map(|other| self.lobby_of(other));
        lobbies.filter(|lobby| !self.home.contains(lobby)).collect()
    }

    /// For how long another program's host has seemed to be gone.
    fn lost_for(&self) -> Option<Seconds> {
        self.phase.last_host().filter(|_| self.hosting.is_none())?.watchdog.lost_for()
    }

    fn consider_takeover(&mut self) {
        if self.hosting.is_none()
            && !self.dialler.is_committed()
            && let Some(host) = self.phase.last_host_mut()
            && let Some(takeover) = host.try_takeover(self.now, &self.session, &self.password)
        {
            self.actions.push(Action::TakeOver(Box::new(takeover)));
        }
    }

    fn look_for_rivals(&mut self) {
        if self.hosting.is_none() || !self.merges {
            return;
        }
        let successors = &self.session.successors;
        let is_reachable = !self.link.is_out(self.now);
        let lobbies = if is_reachable { self.lobbies_of(&successors.missing) } else { Vec::new() };
        // Until this client has joined its own server, the status is the last host's.
        let host_status = successors.host_status.as_ref().filter(|_| self.phase.line().is_some());
        let Some((hosting, host_status)) = self.hosting.as_mut().zip(host_status) else { return };
        hosting.rivals.update(self.now, &lobbies, host_status.alone, &mut self.actions);
        hosting.survivor = hosting.rivals.survivor(self.now, host_status);
    }

    fn return_to_door(&mut self) {
        let is_in_reach = self.phase.line().is_some() && self.lost_for().is_none();
        if let Some(door) = self.target.gives_up_on_server(self.now, is_in_reach) {
            self.phase.drop_line(&mut self.actions);
            self.home = vec![door];
        }
    }

    fn give_up(&mut self) {
        self.hang_up();
        self.phase = ConnectionPhase::Closed;
        if self.hosting.take().is_some() {
            self.actions.push(Action::StandDown(None));
        }
    }

    fn hang_up(&mut self) {
        self.phase.drop_line(&mut self.actions);
        self.dialler.hang_up_all(&mut self.actions);
        if let Some(hosting) = &mut self.hosting {
            hosting.rivals.update(self.now, &[], false, &mut self.actions);
        }
    }

    fn keep_dialling(&mut self) {
        let needs_line = match &self.phase {
            ConnectionPhase::Joining { .. } | ConnectionPhase::Reconnecting(_) => true,
            ConnectionPhase::Connected(LastHost { watchdog, .. }, line) => {
                watchdog.lost_for().is_some() || (line.is_hung_up() && watchdog.quiet_s > HUNG_UP_S)
            }
            ConnectionPhase::Closed => false,
        };
        let mut wanted = Vec::new();
        if needs_line {
            wanted.extend_from_slice(&self.home);
        }
        if self.lost_for().is_some() {
            wanted.extend(self.lobbies_of(&self.session.successors.order));
            wanted.extend(self.lobbies_of(&self.session.successors.missing));
            wanted.extend(self.target.link_host.clone());
        }
        if let Some(survivor) = self.hosting.as_ref().and_then(|it| it.survivor.as_ref()) {
            wanted.push(survivor.lobby.clone());
        }
        if self.link.is_out(self.now) {
            wanted.clear();
        }
        self.dialler.update(self.now, &wanted, &mut self.actions);
    }
}

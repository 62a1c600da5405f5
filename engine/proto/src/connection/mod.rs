//! Getting into a room and staying in it: dialling, the handshake, rejoining, following a new host,
//! becoming one, and standing down.
//!
//! A window, a bot and the test kit each drive a [`Connection`] in the same way: give it the events
//! of its lines and the time, and carry out its [`Action`]s.

mod actions;
mod dial;
mod enquiry;
mod explanation;
mod lookout;
mod options;
mod quest;
mod sealed_line;
mod watchdog;

use actions::Actions;
pub use actions::{Action, LineEvent, LineId, Takeover};
use dial::{Answer, Dialler, Entry, Rebuff};
pub use enquiry::Enquiry;
use explanation::is_passing;
use ledgehop_sim::{Seconds, limits};
use lookout::{Lookout, Survivor};
pub use options::Options;
use quest::Quest;
use sealed_line::SealedLine;
use watchdog::Watchdog;

use crate::wire::features::Feature;
use crate::wire::handshake::{Admission, Exposure, Knock};
use crate::wire::rooms::{Directions, Signpost};
use crate::wire::succession::Candidate;
use crate::{Address, Link, PeerName, Refusal, RefusalCode, Session, Status};

/// A host that has closed the line is looked for after this much silence.
const HUNG_UP_S: Seconds = 0.25;
/// Each later successor gives the one before it this long.
const TURN_S: Seconds = 1.5;
const TAKEOVER_RETRY_S: Seconds = 0.125;
/// A rival that has no place for this host's player is asked again after this long.
const RIVAL_RETRY_S: Seconds = 5.0;
/// After a goodbye, a web client looks for this long beyond the last successor's turn.
const FOLLOW_S: Seconds = 4.0;
/// A data channel backs off under loss, and then cannot keep up with larger updates than this.
const WEB_DATAGRAM_UPDATE_BYTES: u16 = 400;

/// What a connection keeps while its own program runs the server.
struct Hosting {
    owner_key: String,
    lookout: Lookout,
    /// The first-release host that this one took over from.
    elder: Option<Address>,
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
    earlier_token: Option<String>,
    by_web: bool,
    quest: Quest,
    started_at: Seconds,
    /// Its own time, which starts at zero and may be made to drift.
    now: Seconds,
    /// The present host's lobby. Before the first welcome, every address that its name has.
    home: Vec<Address>,
    /// The lobby that last let this client in, and how widely it said it listens.
    admitted_by: Option<(Address, Exposure)>,
    /// A lobby that keeps no seat for this client's token, and takes it only as a newcomer.
    seatless_at: Option<Address>,
    dialler: Dialler,
    line: Option<SealedLine>,
    watchdog: Watchdog,
    next_takeover_at: Seconds,
    hosting: Option<Hosting>,
    actions: Actions,
}

impl Connection {
    /// A client for the server called `server_name`. It waits to be told where that is.
    pub fn new(now: Seconds, server_name: String, options: Options) -> Self {
        let mut session = Session::new(options.games, options.profile, options.cache);
        session.share_decoding(options.decoded);
        Self {
            session,
            server_name,
            password: options.password,
            link: options.link,
            returns_as_newcomer: options.returns_as_newcomer,
            merges: options.merges,
            earlier_token: options.token,
            by_web: options.by_web,
            quest: Quest::new(options.room),
            started_at: now,
            now: 0.0,
            home: Vec::new(),
            admitted_by: None,
            seatless_at: None,
            dialler: Dialler::default(),
            line: None,
            watchdog: Watchdog::default(),
            next_takeover_at: 0.0,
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
        let heals =
            self.session.last_welcome().is_none_or(|last| last.features.has(Feature::Healing));
        let elder = self.address().filter(|_| !heals).cloned();
        self.hosting =
            Some(Hosting { owner_key, lookout: Lookout::default(), elder, survivor: None });
        self.hang_up();
        self.join(vec![address]);
    }

    /// Gives up this client's seats. If it hosts, its own server says the goodbyes, so that they go
    /// out in one piece.
    pub fn leave(&mut self) {
        self.session.leave();
        if self.hosting.is_none()
            && let Some(line) = self.line.take()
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
            Status::Closed(reason) if is_passing(&reason) => Status::CutOff,
            status => status,
        }
    }

    /// While it is connecting or cut off, a sentence on what is happening.
    pub fn explanation(&self) -> Option<String> {
        let known = self.address().filter(|_| self.session.id().is_some());
        let server = known.map_or(self.server_name.clone(), Address::to_string);
        explanation::explain(&self.session, &server, self.now)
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
    pub fn signpost(&self) -> Option<&Signpost> {
        self.quest.signpost()
    }

    /// The line that the session plays on, which is the one worth waiting on.
    pub fn playing_line(&self) -> Option<LineId> {
        self.line.as_ref().map(SealedLine::id)
    }

    /// How long until [`Connection::update`] has anything to do, if nothing arrives.
    pub fn time_to_next_update(&self) -> Seconds {
        self.session.time_to_next_update()
    }

    /// How long until [`Connection::exchange`] has, if faults are holding a packet back.
    pub fn time_to_next_exchange(&self, now: Seconds) -> Option<Seconds> {
        let now = self.own_time(now);
        Some(self.line.as_ref()?.next_release(now)? - now)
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
        if let Some(line) = self.line.as_mut().filter(|line| line.id() == id) {
            line.handle(self.now, event, &mut self.session);
        } else if self.dialler.has(id) {
            self.handle_dial(id, event);
        } else if let Some((hosting, welcome)) =
            self.hosting.as_mut().zip(self.session.last_welcome())
        {
            hosting.lookout.handle(self.now, id, event, welcome.room, &mut self.actions);
        }
    }

    /// Moves the packets that are due, and plays no frame.
    pub fn exchange(&mut self, now: Seconds) {
        self.now = self.own_time(now);
        match &mut self.line {
            Some(line) => line.exchange(self.now, &mut self.session, &mut self.actions),
            None => while self.session.poll_packet().is_some() {},
        }
    }

    /// Plays one frame, and does whatever it takes to stay in the room.
    pub fn update(&mut self, now: Seconds) {
        self.exchange(now);
        self.session.update(self.now);
        self.exchange(now);
        self.watchdog.update(self.now, self.session.silence());
        match self.session.closed() {
            Some(reason) if is_passing(reason) => self.take_goodbye(reason.kind()),
            Some(_) => return self.give_up(),
            None => {}
        }
        if self.by_web && self.has_room_ended() {
            let message = "the room's host has gone, and no new one can be reached";
            self.session.close(RefusalCode::Ended.because(message));
            return self.give_up();
        }
        if let Some((line, lobby)) = self.line.as_mut().zip(self.home.first()) {
            line.follow_move(self.now, self.session.silence(), lobby, &mut self.actions);
        }
        self.consider_takeover();
        self.look_for_rivals();
        self.return_to_door();
        self.keep_dialling();
    }

    fn return_to_door(&mut self) {
        let is_in_reach = self.line.is_some() && self.lost_for().is_none();
        if let Some(door) = self.quest.gives_up_on_server(self.now, is_in_reach) {
            self.drop_line();
            self.home = vec![door];
        }
    }

    fn give_up(&mut self) {
        self.hang_up();
        if self.hosting.take().is_some() {
            self.actions.push(Action::StandDown(None));
        }
    }

    fn hang_up(&mut self) {
        self.drop_line();
        self.dialler.hang_up_all(&mut self.actions);
        if let Some(hosting) = &mut self.hosting {
            hosting.lookout.update(self.now, &[], false, &mut self.actions);
        }
    }

    fn drop_line(&mut self) {
        if let Some(line) = self.line.take() {
            self.actions.hang_up(line.id());
        }
    }

    fn take_goodbye(&mut self, code: Option<RefusalCode>) {
        if !self.watchdog.note_goodbye() {
            return;
        }
        self.drop_line();
        // A host that gives way names the survivor as its first successor.
        let first = self.session.prospects().order().first();
        if code == Some(RefusalCode::Merged)
            && let Some(survivor) = first.and_then(|first| self.lobby_of(first))
        {
            self.home = vec![survivor];
        }
    }

    fn lobby_of(&self, candidate: &Candidate) -> Option<Address> {
        candidate.peer().lobby(self.address()?)
    }

    /// The lobbies of `candidates`, but for this client's own and the present host's.
    fn lobbies_of(&self, candidates: &[Candidate]) -> Vec<Address> {
        let others = candidates.iter().filter(|other| Some(other.client) != self.session.id());
        let lobbies = others.filter_map(|other| self.lobby_of(other));
        lobbies.filter(|lobby| !self.home.contains(lobby)).collect()
    }

    /// For how long another program's host has seemed to be gone.
    fn lost_for(&self) -> Option<Seconds> {
        let is_follower = self.hosting.is_none() && self.session.id().is_some();
        self.watchdog.lost_for(self.session.update_slack_s()).filter(|_| is_follower)
    }

    /// Whether a player hosted the room, and everyone who might have taken over has had the time to.
    fn has_room_ended(&self) -> bool {
        let prospects = self.session.prospects();
        let patience_s = match prospects.order().len() {
            _ if !self.watchdog.has_heard_goodbye() => limits::SEAT_KEPT_S,
            0 => 0.0,
            successors => TURN_S * successors as f64 + FOLLOW_S,
        };
        prospects.standing().is_some() && self.lost_for().is_some_and(|lost_s| lost_s >= patience_s)
    }

    fn consider_takeover(&mut self) {
        let Some((lost_s, id)) = self.lost_for().zip(self.session.id()) else { return };
        let is_my_turn = lost_s >= TURN_S * self.session.prospects().turn_of(id) as f64;
        let is_rejoining = self.dialler.is_committed() || self.seatless_at.is_some();
        if !is_my_turn || is_rejoining || self.now < self.next_takeover_at {
            return;
        }
        self.next_takeover_at = self.now + TAKEOVER_RETRY_S;
        let Some((last_home, exposure)) = self.admitted_by.clone() else { return };
        let Some(inheritance) = self.session.inheritance(self.watchdog.apart_s()) else { return };
        let password = self.password.clone();
        let takeover = Takeover { inheritance, last_home, exposure, password };
        self.actions.push(Action::TakeOver(Box::new(takeover)));
    }

    fn look_for_rivals(&mut self) {
        if self.hosting.is_none() || !self.merges {
            return;
        }
        let prospects = self.session.prospects();
        let is_reachable = !self.link.is_out(self.now);
        let lobbies = if is_reachable { self.lobbies_of(prospects.missing()) } else { Vec::new() };
        // Until this client has joined its own server, the standing is the last host's.
        let standing = prospects.standing().filter(|_| self.line.is_some());
        let Some((hosting, standing)) = self.hosting.as_mut().zip(standing) else { return };
        hosting.lookout.update(self.now, &lobbies, standing.alone, &mut self.actions);
        hosting.survivor = hosting.lookout.survivor(self.now, standing, hosting.elder.as_ref());
    }

    fn keep_dialling(&mut self) {
        let is_hung_up =
            |line: &SealedLine| line.is_hung_up() && self.watchdog.quiet_s() > HUNG_UP_S;
        let is_silent = self.watchdog.lost_for(self.session.update_slack_s()).is_some();
        let mut wanted = Vec::new();
        if is_silent || self.line.as_ref().is_none_or(is_hung_up) {
            wanted.extend_from_slice(&self.home);
        }
        if self.lost_for().is_some() {
            wanted.extend(self.lobbies_of(self.session.prospects().order()));
            wanted.extend(self.lobbies_of(self.session.prospects().missing()));
        }
        if let Some(survivor) = self.hosting.as_ref().and_then(|it| it.survivor.as_ref()) {
            wanted.push(survivor.lobby.clone());
        }
        if self.link.is_out(self.now) {
            wanted.clear();
        }
        self.dialler.update(self.now, &wanted, &mut self.actions);
    }

    fn handle_dial(&mut self, line: LineId, event: LineEvent) {
        let mut dialler = std::mem::take(&mut self.dialler);
        let mut actions = std::mem::take(&mut self.actions);
        let is_committed = dialler.is_committed();
        let knock = |lobby: &Address| self.knock(lobby, is_committed);
        let asking = (self.password.as_str(), &self.quest.choice());
        let answer = dialler.handle(self.now, line, event, asking, knock, &mut actions);
        self.dialler = dialler;
        self.actions = actions;
        match answer {
            Some(Answer { lobby, result: Ok(entry) }) => self.enter(lobby, entry),
            Some(Answer { lobby, result: Err(Rebuff::Refused(refusal)) }) => {
                self.take_refusal(lobby, refusal);
            }
            Some(Answer { lobby, result: Err(Rebuff::Moved(to)) }) => self.move_on(lobby, &to),
            None => {}
        }
    }

    fn move_on(&mut self, door: Address, to: &Directions) {
        if !self.home.contains(&door) {
            return;
        }
        let lobby = dial::follow(&door, to, self.by_web);
        match self.quest.move_from(self.now, door).and(lobby) {
            Ok(lobby) => self.home = vec![lobby],
            Err(refusal) => self.session.turned_away(refusal),
        }
    }

    /// What to ask of `lobby`, while another dial may be committed already.
    fn knock(&self, lobby: &Address, is_committed: bool) -> Option<Knock> {
        let has_token = self.session.id().is_some() && self.seatless_at.as_ref() != Some(lobby);
        // One name may lead to the same lobby twice, which must not take two seats.
        if !has_token && is_committed {
            return None;
        }
        let mut request = self.session.join_request(has_token);
        if self.session.id().is_none() {
            request.token.clone_from(&self.earlier_token);
        }
        request.datagram_update_bytes = self.by_web.then_some(WEB_DATAGRAM_UPDATE_BYTES);
        request.wish = self.quest.choice().into();
        let mut owner_key = None;
        if self.home.contains(lobby) {
            request.or_as_newcomer = self.returns_as_newcomer;
            owner_key = self.hosting.as_ref().map(|hosting| hosting.owner_key.clone());
        } else if let Some(hosting) = &self.hosting {
            let survivor = hosting.survivor.as_ref().filter(|it| it.lobby == *lobby)?;
            request.room = self.session.last_welcome().map(|last| last.room);
            request.rank = survivor.own_rank;
            request.or_as_newcomer = !survivor.is_stale;
        } else {
            // Before that, a host with no seat for it has been apart from the rest of the room.
            let apart_s = self.watchdog.apart_s();
            request.room = self.session.last_welcome().map(|last| last.room);
            request.or_as_newcomer = self.returns_as_newcomer && apart_s > limits::SEAT_KEPT_S;
            request.searching_s = Some(apart_s);
        }
        Some(Knock { request, owner_key })
    }

    fn enter(&mut self, lobby: Address, entry: Entry) {
        let Entry { line, admission: Admission { welcome, port, tag, exposure, signpost }, cipher } =
            entry;
        self.quest.arrive(signpost, &mut self.password);
        tracing::debug!("playing at {lobby}");
        self.hang_up();
        if !self.home.contains(&lobby) && self.hosting.take().is_some() {
            tracing::info!("the room has another host at {lobby}, so this client goes there");
            self.actions.push(Action::StandDown(Some(PeerName::at(&lobby))));
        }
        let socket = match lobby {
            Address::Socket(socket) => Some(socket),
            Address::Named(_) => None,
        };
        let mut playing = line;
        if let Some(mut dedicated) = socket.filter(|_| port != 0) {
            dedicated.set_port(port);
            self.actions.hang_up(line);
            playing = self.actions.dial(&Address::Socket(dedicated));
        }
        self.line =
            Some(SealedLine::new(playing, playing == line, cipher, tag, self.link, welcome.stream));
        self.session.welcome(self.now, welcome, socket.map(|socket| socket.ip()));
        self.watchdog = Watchdog::new(self.now);
        self.admitted_by = Some((lobby.clone(), exposure));
        self.home = vec![lobby];
        self.seatless_at = None;
    }

    fn take_refusal(&mut self, lobby: Address, refusal: Refusal) {
        use RefusalCode::{BadToken, Banned, Full, RateLimited, WrongRoom};
        let is_home = self.home.contains(&lobby);
        if is_home && self.returns_as_newcomer && self.quest.tries_elsewhere(&refusal) {
            self.home = vec![self.quest.door().unwrap_or(&lobby).clone()];
            self.seatless_at = Some(lobby);
            return;
        }
        let is_rival = !is_home && self.hosting.is_some();
        let has_been_in = self.session.id().is_some();
        let may_start_over =
            has_been_in && self.returns_as_newcomer && self.seatless_at.as_ref() != Some(&lobby);
        let is_alone = self.session.prospects().standing().is_some_and(|own| own.alone);
        let survivor = self.hosting.as_ref().and_then(|hosting| hosting.survivor.as_ref());
        let is_stale = survivor.is_some_and(|survivor| survivor.is_stale);
        match refusal.kind() {
            // The server has restarted, or it is of the first release and the seat has lapsed.
            Some(BadToken | WrongRoom) if is_home && may_start_over => {
                self.seatless_at = Some(lobby)
            }
            Some(BadToken) if is_rival && is_stale => {
                self.dialler.rest(lobby, self.now + RIVAL_RETRY_S)
            }
            Some(BadToken) if is_rival => self.seatless_at = Some(lobby),
            // The room is there and will not have this player, who would host an empty one for good.
            Some(Full | Banned) if is_rival && is_alone => self.session.turned_away(refusal),
            Some(Full | Banned) if is_rival => self.dialler.rest(lobby, self.now + RIVAL_RETRY_S),
            Some(RateLimited) if has_been_in => {}
            _ if is_home => self.session.turned_away(refusal),
            // Whatever else runs at a successor's address is no concern of this room.
            _ => {}
        }
    }
}

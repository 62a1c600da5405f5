//! The rooms of a server that has many: which there are, who goes where, and when one ends.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ledgehop_sim::{Rules, Seconds, limits, text};

use serde::{Deserialize, Serialize};

use super::offer::{RoomOffer, first_info};
use crate::host::{JoinAttempt, RoomReport};
use crate::lobby::{LimitedAction, Throttle, at_limit};
use crate::refusal::{draining, no_kept_seat, too_many_neighbours, unknown_room};
use crate::room_choice::{NewRoom, RoomChoice};
use crate::room_code::Code;
use crate::wire::join::Info;
use crate::wire::versions;
use crate::{Identity, PeerName, Refusal, RefusalCode, RoomSettings};

const PASSWORD_CHARS: usize = 128;
/// A room counts as empty when nobody in it has done anything for this long.
const ABANDONED_S: Seconds = 3600.0;

/// A room that is about to be made.
#[derive(Clone)]
pub struct Plan {
    /// Its game.
    pub rules: Rules,
    /// Its settings.
    pub settings: RoomSettings,
    password: String,
    /// What was asked for.
    asked: NewRoom,
    maker: PeerName,
    /// Its maker may be in another app, sending the link, and a phone then suspends the page.
    awaits_guest: bool,
}

/// What lets the next run of a server list a room again.
#[derive(Clone, Serialize, Deserialize)]
pub struct RoomListing {
    code: String,
    asked: NewRoom,
    maker: PeerName,
    awaits_guest: bool,
}

/// Where someone who wants to join should go.
pub enum RoomAssignment {
    /// To a room that there is.
    Existing(Code),
    /// To one that must be made first.
    New(Box<Plan>),
}

/// A room, and `T`, by which its server reaches it.
pub struct DirectoryEntry<T> {
    /// What the room last reported.
    pub report: RoomReport,
    /// The way to it.
    pub handle: T,
    plan: Plan,
    /// Those who have been sent there and are in no report yet, and the seats that they want.
    expected: usize,
    expected_seats: usize,
    occupied_at: Seconds,
}

impl<T> DirectoryEntry<T> {
    /// Whether it is listed, and takes those who ask for any room.
    pub fn is_public(&self) -> bool {
        self.plan.asked.public
    }

    fn seats_taken(&self) -> usize {
        self.report.info.players + self.expected_seats
    }

    fn free_seats(&self) -> usize {
        self.report.info.max_players.saturating_sub(self.seats_taken())
    }

    fn is_empty(&self) -> bool {
        self.report.people.iter().all(|person| person.idle_s > ABANDONED_S) && self.expected == 0
    }

    /// How many of its clients come from the same address as `attempt`.
    fn neighbours_of(&self, attempt: &JoinAttempt) -> usize {
        let household = attempt.identity.name.household();
        let peers = self.report.people.iter().filter_map(|person| person.peer.as_ref());
        peers.filter(|peer| peer.household() == household).count()
    }

    fn would_take(&self, attempt: &JoinAttempt) -> bool {
        let household = attempt.identity.name.household();
        let people = self.report.people.iter();
        let has_place = match attempt.seats() {
            0 => people.filter(|person| person.seats == 0).count() < limits::SPECTATORS,
            seats => seats <= self.free_seats(),
        };
        has_place
            && self.report.bans.iter().all(|banned| banned.household() != household)
            && versions::check_games(&self.plan.rules, &attempt.request.games).is_ok()
    }
}

/// Keeps the list of rooms, as a state machine. Its server makes and runs them.
pub struct Directory<T> {
    offer: RoomOffer,
    rooms: BTreeMap<Code, DirectoryEntry<T>>,
    throttle: Throttle,
    is_draining: bool,
    is_stopping: bool,
    is_at_limit: bool,
}

impl<T> Directory<T> {
    /// One with no rooms.
    pub fn new(offer: RoomOffer) -> Self {
        Self {
            offer,
            rooms: BTreeMap::new(),
            throttle: Throttle::default(),
            is_draining: false,
            is_stopping: false,
            is_at_limit: false,
        }
    }

    /// Every room.
    pub fn rooms(&self) -> &BTreeMap<Code, DirectoryEntry<T>> {
        &self.rooms
    }

    /// A room's password, which may be empty.
    pub fn password_of(&self, code: Code) -> Option<String> {
        self.rooms.get(&code).map(|room| room.plan.password.clone())
    }

    /// Makes no more rooms.
    pub fn drain(&mut self) {
        self.is_draining = true;
    }

    /// Sends everyone away until the server is back. Its rooms must stay listed, or a client that dials
    /// again at once would be told that its room is gone, and would give its seat up.
    pub fn stop(&mut self) {
        self.is_draining = true;
        self.is_stopping = true;
    }

    /// While the rooms that there are need all of the server's time, it makes no more. True if this is news.
    pub fn set_at_limit(&mut self, is_at_limit: bool) -> bool {
        std::mem::replace(&mut self.is_at_limit, is_at_limit) != is_at_limit
    }

    /// Whether it makes no more.
    pub fn is_draining(&self) -> bool {
        self.is_draining
    }

    /// How many more rooms it would make.
    pub fn spare_rooms(&self) -> usize {
        let spare = self.offer.most_rooms.saturating_sub(self.rooms.len());
        if self.is_draining || self.is_at_limit { 0 } else { spare }
    }

    /// The free seats beside people who would play with anyone.
    pub fn open_seats(&self) -> usize {
        let is_joinable = |room: &&DirectoryEntry<T>| self.is_open(room) && !room.is_empty();
        self.rooms.values().filter(is_joinable).map(DirectoryEntry::free_seats).sum()
    }

    fn is_for_anyone(&self, room: &DirectoryEntry<T>) -> bool {
        room.is_public() && room.plan.password == self.offer.password
    }

    fn is_open(&self, room: &DirectoryEntry<T>) -> bool {
        self.is_for_anyone(room) && !self.is_draining
    }

    /// The whole server, as if it were one room.
    pub fn info(&self) -> Info {
        let RoomOffer { games, settings, password, most_rooms, .. } = &self.offer;
        let mut info = first_info(&games[0], settings, password);
        info.players = self.rooms.values().map(DirectoryEntry::seats_taken).sum();
        info.max_players *= most_rooms;
        info
    }

    /// The public rooms: those with a free seat first, and then the fullest.
    pub fn public_rooms(&self) -> Vec<Info> {
        let describe = |(code, room): (&Code, &DirectoryEntry<T>)| Info {
            code: Some(code.to_string()),
            password: !room.plan.password.is_empty(),
            players: room.seats_taken().min(room.report.info.max_players),
            ..room.report.info.clone()
        };
        let public = self.rooms.iter().filter(|(_, room)| room.is_public());
        let mut rooms = Vec::from_iter(public.map(describe));
        rooms.sort_by_key(|room| (room.players == room.max_players, Reverse(room.players)));
        rooms
    }

    /// Finds the room for someone who has passed the lobby.
    ///
    /// # Errors
    /// If there is none, and none can be made.
    pub fn place(
        &mut self,
        now: Seconds,
        attempt: &JoinAttempt,
    ) -> Result<RoomAssignment, Refusal> {
        if self.is_stopping {
            return Err(RefusalCode::Shutdown.because("the server was stopped"));
        }
        let mut wanted = match attempt.request.room_choice.clone() {
            RoomChoice::Code(code) => return self.place_in(code.parse()?, attempt),
            RoomChoice::Any if let Some(code) = self.quick_match_of(attempt) => {
                return self.place_in(code, attempt);
            }
            RoomChoice::New(room) => room,
            RoomChoice::Any
                if attempt.request.token.is_some() && !attempt.request.or_as_newcomer =>
            {
                return Err(no_kept_seat());
            }
            RoomChoice::Any => NewRoom { public: true, ..NewRoom::default() },
        };
        self.check_clients_per_address(attempt)?;
        if attempt.request.room_choice == RoomChoice::Any
            && let Some(code) = self.fullest_for(attempt)
        {
            return Ok(RoomAssignment::Existing(code));
        }
        let is_playable =
            |rules: &&Rules| versions::check_games(rules, &attempt.request.games).is_ok();
        let playable = self.offer.games.iter().find(is_playable);
        wanted.game = wanted.game.or(playable.map(|rules| rules.name().into()));
        let mut plan = self.make_plan(attempt.identity.name.network(), wanted)?;
        plan.awaits_guest = attempt.request.room_choice != RoomChoice::Any;
        // A room is not made for someone whom it would turn away.
        versions::check_games(&plan.rules, &attempt.request.games)?;
        self.allow(now, &attempt.identity)?;
        Ok(RoomAssignment::New(Box::new(plan)))
    }

    fn place_in(&self, code: Code, attempt: &JoinAttempt) -> Result<RoomAssignment, Refusal> {
        let room = self.rooms.get(&code).ok_or_else(unknown_room)?;
        let may_be_back = attempt.request.token.is_some() && room.neighbours_of(attempt) > 0;
        if !may_be_back {
            self.check_clients_per_address(attempt)?;
        }
        Ok(RoomAssignment::Existing(code))
    }

    /// The room that someone who asks for any room was last in, if it is still there. Its code is no
    /// secret, so naming it by a token is not a guess, and a private room is never found in this way.
    fn quick_match_of(&self, attempt: &JoinAttempt) -> Option<Code> {
        let token = attempt.request.token.as_ref().filter(|_| attempt.request.resume.is_some());
        let code = Code::on_token(token?)?;
        self.is_for_anyone(self.rooms.get(&code)?).then_some(code)
    }

    /// One address must not take the seats of every room.
    fn check_clients_per_address(&self, attempt: &JoinAttempt) -> Result<(), Refusal> {
        let most = self.offer.settings.clients_per_address;
        let clients = || self.rooms.values().map(|room| room.neighbours_of(attempt)).sum::<usize>();
        if attempt.identity.trusted || clients() < most {
            Ok(())
        } else {
            Err(too_many_neighbours(most))
        }
    }

    fn fullest_for(&self, attempt: &JoinAttempt) -> Option<Code> {
        // A client that names no game expects the one that `info` names.
        let is_expected = |room: &DirectoryEntry<T>| {
            !attempt.request.games.is_empty()
                || room.plan.rules.name() == self.offer.games[0].name()
        };
        let open = self.rooms.iter().filter(|(_, room)| self.is_open(room) && is_expected(room));
        let fitting = open.filter(|(_, room)| room.would_take(attempt));
        fitting.max_by_key(|(_, room)| room.seats_taken()).map(|(code, _)| *code)
    }

    /// Plans a room for someone who will join it later.
    ///
    /// # Errors
    /// If they ask for something that is not on offer, or no more can be made.
    pub fn plan(&mut self, now: Seconds, from: &Identity, room: NewRoom) -> Result<Plan, Refusal> {
        let plan = self.make_plan(from.name.network(), room)?;
        self.allow(now, from)?;
        Ok(plan)
    }

    /// Every room, for [`Directory::replan`].
    pub fn listings(&self) -> impl Iterator<Item = (Code, RoomListing)> {
        self.rooms.iter().map(|(&code, room)| {
            let Plan { rules, asked, maker, awaits_guest, .. } = room.plan.clone();
            // The next run may have another first game.
            let asked = NewRoom { game: Some(rules.name().into()), ..asked };
            (code, RoomListing { code: code.to_string(), asked, maker, awaits_guest })
        })
    }

    /// Plans a room that an earlier run had. If its game, mode or level is no longer on offer, it gets
    /// the usual ones, and stays as private as it was. `None` if there is no space for it.
    pub fn replan(&self, listing: RoomListing) -> Option<(Code, Plan)> {
        let RoomListing { code, mut asked, maker, awaits_guest } = listing;
        let code = code.parse().ok().filter(|code| !self.rooms.contains_key(code))?;
        asked.password.take_if(|_| !self.offer.password.is_empty());
        let usual = NewRoom { game: None, mode: None, level: None, ..asked.clone() };
        let plan = self.make_plan(maker.clone(), asked).or_else(|_| self.make_plan(maker, usual));
        Some((code, Plan { awaits_guest, ..plan.ok().filter(|_| self.spare_rooms() > 0)? }))
    }

    fn make_plan(&self, maker: PeerName, mut room: NewRoom) -> Result<Plan, Refusal> {
        let (rules, settings) = self.offer.settings_for(&room).map_err(Refusal::bad_request)?;
        let shared = &self.offer.password;
        room.password.take_if(|own| own.is_empty() || own == shared);
        let password = room.password.clone().unwrap_or(shared.clone());
        if password != *shared {
            if !shared.is_empty() {
                return Err(Refusal::bad_request("every room here has the server's password"));
            }
            text::check_length("a password", &password, PASSWORD_CHARS)
                .map_err(Refusal::bad_request)?;
        }
        Ok(Plan { rules, settings, password, asked: room, maker, awaits_guest: true })
    }

    fn allow(&mut self, now: Seconds, from: &Identity) -> Result<(), Refusal> {
        if self.is_draining {
            return Err(draining());
        }
        if self.is_at_limit {
            return Err(at_limit());
        }
        if self.spare_rooms() == 0 {
            let message = format!("the server is full: it has {} rooms", self.rooms.len());
            return Err(RefusalCode::Full.because(message));
        }
        let most = self.offer.settings.clients_per_address;
        let maker = from.name.network();
        let made = self.rooms.values().filter(|room| room.plan.maker == maker);
        if !from.trusted && made.count() >= most {
            let message = format!("at most {most} rooms may have been made from one address");
            return Err(RefusalCode::RateLimited.because(message));
        }
        self.throttle.spend(now, from, LimitedAction::MakeRoom)
    }

    /// A code that no room has.
    pub fn fresh_code(&self, random_bits: impl FnMut() -> u64) -> Code {
        let mut codes = std::iter::repeat_with(random_bits).map(Code::from_bits);
        codes.find(|code| !self.rooms.contains_key(code)).expect("the codes never end")
    }

    /// Lists a room that has been made.
    pub fn add(&mut self, now: Seconds, code: Code, plan: Plan, handle: T) {
        let info = first_info(&plan.rules, &plan.settings, &plan.password);
        let report = RoomReport { info, ..RoomReport::default() };
        let entry = DirectoryEntry {
            report,
            handle,
            plan,
            expected: 0,
            expected_seats: 0,
            occupied_at: now,
        };
        self.rooms.insert(code, entry);
    }

    /// Holds seats for someone who is on their way to a room.
    pub fn expect(&mut self, code: Code, seats: usize) {
        if let Some(room) = self.rooms.get_mut(&code) {
            room.expected += 1;
            room.expected_seats += seats;
        }
    }

    /// Takes a room's report. `answered` has the seats of each expected person that it has dealt with.
    pub fn report(&mut self, now: Seconds, code: Code, report: RoomReport, answered: &[usize]) {
        let Some(room) = self.rooms.get_mut(&code) else { return };
        let was_empty = room.is_empty();
        let was_attended = room.report.people.iter().any(|person| person.is_connected);
        let has_maker_left = was_attended && report.people.is_empty();
        room.plan.awaits_guest &= report.people.len() < 2 && !has_maker_left;
        room.report = report;
        if !was_empty || !room.is_empty() {
            room.occupied_at = now;
        }
        room.expected = room.expected.saturating_sub(answered.len());
        room.expected_seats = room.expected_seats.saturating_sub(answered.iter().sum());
    }

    /// Takes a room off the list.
    pub fn remove(&mut self, code: Code) -> Option<T> {
        self.rooms.remove(&code).map(|room| room.handle)
    }

    /// Takes those that have stood empty for long enough off the list.
    pub fn remove_empty(&mut self, now: Seconds) -> Vec<T> {
        let RoomOffer { empty_s, first_guest_s, .. } = self.offer;
        let is_over = |room: &DirectoryEntry<T>| {
            let patience_s = if room.plan.awaits_guest { first_guest_s } else { empty_s };
            room.is_empty() && now - room.occupied_at >= patience_s
        };
        self.rooms.extract_if(.., |_, room| is_over(room)).map(|(_, room)| room.handle).collect()
    }
}

//! Which of a server's rooms a connection is after, as it is sent on, let in and cut off.

use ledgehop_sim::Seconds;

use crate::rooms::{Code, RoomChoice};
use crate::wire::rooms::RoomLink;
use crate::{Address, Refusal, RefusalCode};

/// A front door is asked this often for one room, since a server that it names may have filled up.
const MOST_MOVES: u8 = 4;
/// A fleet's server that is out of reach for this long may be gone for good.
const GONE_S: Seconds = 6.0;
const LONGEST_WAIT_S: Seconds = 30.0;

pub(super) struct JoinTarget {
    /// What the player asked for.
    wanted: RoomChoice,
    /// The room that it has been let into.
    pub(super) room_link: Option<RoomLink>,
    /// The front door that it came by, and how often that has sent it on.
    pub(super) door: Option<Address>,
    moves: u8,
    /// Whether this program is on the room's relay, and so can dial the peers that are there.
    pub(super) has_relay: bool,
    /// Whoever answers at the key in the room's link, while the client is looking for a host.
    pub(super) link_host: Option<Address>,
    /// When its server was last within reach, or newly named.
    reached_at: Seconds,
    /// When the server first and last said that it is busy, since the client was last let in.
    put_off: Option<(Seconds, Seconds)>,
}

impl JoinTarget {
    pub(super) fn new(wanted: RoomChoice) -> Self {
        Self {
            wanted,
            room_link: None,
            door: None,
            moves: 0,
            has_relay: false,
            link_host: None,
            reached_at: 0.0,
            put_off: None,
        }
    }

    /// Whether it has been given a room by a server that would find that room again by its token, which
    /// does not count as guessing a code. A front door needs the code.
    pub(super) fn is_in_quick_match(&self) -> bool {
        self.wanted == RoomChoice::Any && self.room_link.is_some() && self.door.is_none()
    }

    /// What to ask for now.
    pub(super) fn choice(&self) -> RoomChoice {
        if self.is_in_quick_match() {
            return RoomChoice::Any;
        }
        let own = self.room_link.as_ref().map(|room_link| RoomChoice::Code(room_link.code.clone()));
        own.unwrap_or_else(|| self.wanted.clone())
    }

    /// Notes the room that it is in. If that was made with a password, it is needed from now on.
    pub(super) fn arrive(&mut self, room_link: Option<RoomLink>, password: &mut String) {
        if let (RoomChoice::New(room), Some(_)) = (&self.wanted, &room_link)
            && let Some(own) = room.password.as_ref().filter(|own| !own.is_empty())
        {
            password.clone_from(own);
        }
        self.room_link = room_link.filter(|room_link| room_link.code.parse::<Code>().is_ok());
        self.moves = 0;
        self.put_off = None;
    }

    /// Notes that the server is busy. False once it has been for too long to keep a newcomer waiting.
    pub(super) fn note_busy(&mut self, now: Seconds) -> bool {
        let since = self.put_off.map_or(now, |(since, _)| since);
        self.put_off = Some((since, now));
        self.reached_at = now;
        now - since < LONGEST_WAIT_S
    }

    pub(super) fn is_waiting_for_turn(&self, now: Seconds) -> bool {
        self.put_off.is_some_and(|(_, last)| now - last < GONE_S)
    }

    /// Notes that `door` sends it on.
    pub(super) fn move_from(&mut self, now: Seconds, door: Address) -> Result<(), Refusal> {
        self.reached_at = now;
        self.door.get_or_insert(door);
        self.moves += 1;
        if self.moves > MOST_MOVES {
            let message = "the front door names no server that can be joined";
            return Err(RefusalCode::BadServer.because(message));
        }
        Ok(())
    }

    /// The front door, if it is time to ask there again.
    pub(super) fn gives_up_on_server(
        &mut self,
        now: Seconds,
        is_in_reach: bool,
    ) -> Option<Address> {
        if is_in_reach {
            self.reached_at = now;
        }
        self.door.clone().filter(|_| now - self.reached_at > GONE_S)
    }

    /// Whether another room, or another server of the fleet, would do after this refusal.
    pub(super) fn tries_elsewhere(&mut self, refusal: &Refusal) -> bool {
        let is_set_on_one = matches!(self.choice(), RoomChoice::Code(_));
        match refusal.kind() {
            Some(RefusalCode::UnknownRoom) if self.wanted == RoomChoice::Any => {
                self.room_link.take().is_some()
            }
            Some(RefusalCode::Full) => !is_set_on_one && (1..MOST_MOVES).contains(&self.moves),
            _ => false,
        }
    }
}

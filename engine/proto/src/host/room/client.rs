//! One entry in the roster.

use ledgehop_sim::{ClientId, Digest, Member, Phase, PlayerId, PlayerInfo, Seconds, limits};

use super::activity::Activity;
use crate::token_bucket::TokenBucket;
use crate::wire::succession::{Candidate, ClientRecord};

/// A client counts toward its host's rank if it has been heard this recently.
const HEARD_LATELY_S: Seconds = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Presence {
    /// Ledgehop's own client.
    Native,
    Plain,
    Computer,
    /// It was with the last host, and has had no time to find this one.
    Expected,
    /// It has dropped out, and its place is kept.
    Away,
}

/// A client. Only the roster changes one.
pub(super) struct Client {
    pub(super) member: Member,
    pub(super) record: ClientRecord,
    pub(super) presence: Presence,
    /// Its silence is counted from here, which leaves out the host's own stalls.
    pub(super) silent_since: Seconds,
    /// When it last showed that it is following the room.
    pub(super) heard_at: Option<Seconds>,
    /// Whether it has ever used the lanes that it was given.
    pub(super) has_spoken: bool,
    pub(super) chat_budget: TokenBucket,
    pub(super) activity: Activity,
    /// The players that it had before it was made a spectator for being idle.
    pub(super) idle_players: Vec<PlayerInfo>,
    /// Of those who could lead, the highest does, and among equals the oldest.
    pub(super) precedence: u64,
    /// The hash of the debug key that it last connected with.
    pub(super) debug_key: Option<Digest>,
}

impl Client {
    pub(super) fn new(
        member: Member,
        record: ClientRecord,
        presence: Presence,
        now: Seconds,
    ) -> Self {
        Self {
            member,
            record,
            presence,
            silent_since: now,
            heard_at: None,
            has_spoken: false,
            chat_budget: TokenBucket::new(limits::CHAT_PER_S, limits::CHAT_BURST),
            activity: Activity::new(now),
            idle_players: Vec::new(),
            precedence: 0,
            debug_key: None,
        }
    }

    pub(super) fn id(&self) -> ClientId {
        self.member.id
    }

    /// The ids of the client's players, and of any that it may add. They are numbered on from its own.
    pub(super) fn own_players(&self) -> impl Iterator<Item = PlayerId> {
        let count = match self.record.has_couch {
            true => limits::LOCAL_PLAYERS,
            false => self.seats() + self.idle_players.len(),
        };
        (self.id().0..=u32::MAX).take(count).map(PlayerId)
    }

    /// The player at this place among the client's own, if that player is in the room.
    pub(super) fn player_at(&self, local: u8) -> Option<&PlayerInfo> {
        let id = self.own_players().nth(local.into())?;
        self.member.players.iter().find(|player| player.id == id)
    }

    pub(super) fn seats(&self) -> usize {
        self.member.players.len()
    }

    pub(super) fn is_connected(&self) -> bool {
        matches!(self.presence, Presence::Native | Presence::Plain)
    }

    pub(super) fn is_heard(&self, now: Seconds) -> bool {
        self.is_connected() && self.heard_at.is_some_and(|at| now - at < HEARD_LATELY_S)
    }

    /// Whether it is a connected program with a player in the game.
    pub(super) fn is_playing(&self) -> bool {
        self.is_connected() && self.member.players.iter().any(|player| player.slot.is_some())
    }

    /// Whether it has a player who has no slot in the game yet.
    pub(super) fn is_unseated(&self) -> bool {
        self.member.players.iter().any(|player| player.slot.is_none())
    }

    pub(super) fn is_controller(&self) -> bool {
        self.member.controller_of.is_some()
    }

    /// For how long its place is kept once it has dropped out.
    pub(super) fn kept_s(&self) -> Seconds {
        if self.is_controller() { limits::CONTROLLER_SEAT_KEPT_S } else { limits::SEAT_KEPT_S }
    }

    /// A program may stand still on purpose.
    pub(super) fn is_program(&self) -> bool {
        self.presence == Presence::Plain || self.record.always_ready
    }

    /// For how long it has done nothing.
    pub(super) fn idle_s(&self, now: Seconds) -> Seconds {
        if self.is_program() { 0.0 } else { now - self.activity.active_at }
    }

    /// For how long it has done nothing while others were in the room.
    pub(super) fn idle_in_company_s(&self, now: Seconds) -> Seconds {
        self.idle_s(now).min(now - self.activity.alone_at)
    }

    /// Whether a newcomer may take its place when the room is full.
    pub(super) fn yields(&self, phase: Phase) -> bool {
        // A controller's seat is kept for so long that it would lock others out of the next match.
        let is_needed =
            if self.is_controller() { phase == Phase::Playing } else { phase != Phase::Free };
        self.presence == Presence::Away && (!is_needed || !self.has_spoken || self.seats() == 0)
    }

    /// What another host is told of it.
    pub(super) fn handoff_entry(&self) -> (Member, ClientRecord) {
        let mut member = self.member.clone();
        member.away = self.presence == Presence::Away;
        member.is_awaited = false;
        (member, self.record.clone())
    }

    /// Where it would host the room, if it is willing to.
    pub(super) fn candidate(&self) -> Option<Candidate> {
        let peer = self.record.peer.clone().filter(|_| self.record.can_host)?;
        Some(Candidate { client: self.id(), peer })
    }
}

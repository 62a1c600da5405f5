//! A hosting player's search for another host of the same room, and whether to give way to it.

use std::collections::BTreeMap;

use ledgehop_sim::{Seconds, pack};

use super::actions::{Actions, LineId};
use crate::wire::join::Info;
use crate::wire::plain;
use crate::wire::succession::{HostStatus, Rank};
use crate::{Address, Lane, LineEvent};

const ASK_EVERY_S: Seconds = 0.4;
/// A line that has brought no answer for this long is dialled afresh, and its rival has gone.
const PATIENCE_S: Seconds = 2.0;
/// Someone who has been missing for this long, while others play on, is looked for less often.
const EAGER_S: Seconds = 120.0;
const BACK_OFF_S: Seconds = 8.0;
const RETRY_S: Seconds = 0.25;
/// A rival that ought to give way, and has not after this long, cannot reach this host.
const GRACE_S: Seconds = 4.0;

struct RivalReply {
    rank: Rank,
    first_at: Seconds,
    last_at: Seconds,
}

/// The search at one lobby.
struct Probe {
    missing_since: Seconds,
    line: Option<LineId>,
    /// When the line was dialled, or last answered.
    alive_at: Seconds,
    /// When to dial, or on an open line to ask again.
    next_at: Seconds,
    reply: Option<RivalReply>,
}

/// A host to give way to.
#[derive(Clone)]
pub(super) struct Survivor {
    pub(super) lobby: Address,
    /// This host's, unless it gives way whatever the ranks are.
    pub(super) own_rank: Option<Rank>,
    /// It has been cut off for longer, and is worth going to only while it keeps this player's seat.
    pub(super) is_stale: bool,
}

#[derive(Default)]
pub(super) struct RivalSearch {
    probes: BTreeMap<Address, Probe>,
}

impl RivalSearch {
    /// Keeps asking at each of `lobbies`.
    pub(super) fn update(
        &mut self,
        now: Seconds,
        lobbies: &[Address],
        alone: bool,
        actions: &mut Actions,
    ) {
        for (_, probe) in self.probes.extract_if(.., |lobby, _| !lobbies.contains(lobby)) {
            if let Some(line) = probe.line {
                actions.hang_up(line);
            }
        }
        for lobby in lobbies {
            let fresh =
                Probe { missing_since: now, line: None, alive_at: now, next_at: now, reply: None };
            self.probes.entry(lobby.clone()).or_insert(fresh).update(now, lobby, alone, actions);
        }
    }

    pub(super) fn handle(
        &mut self,
        now: Seconds,
        line: LineId,
        event: LineEvent,
        room: u64,
        actions: &mut Actions,
    ) {
        let Some(probe) = self.probes.values_mut().find(|probe| probe.line == Some(line)) else {
            return;
        };
        match event {
            LineEvent::Opened => probe.next_at = now,
            LineEvent::Received(_, reply) => {
                // Whatever else runs there is no concern of this room.
                let info = pack::decode::<Info>(&reply).ok().filter(|info| info.room == room);
                if let Some(rank) = info.and_then(|info| info.rank) {
                    probe.see(now, rank);
                }
            }
            LineEvent::Closed => probe.hang_up(now + RETRY_S, actions),
        }
    }

    /// The best rival that this host should give way to.
    pub(super) fn survivor(&self, now: Seconds, own: &HostStatus) -> Option<Survivor> {
        let replies = self.probes.iter().filter_map(|(lobby, probe)| {
            let reply = probe.reply.as_ref().filter(|seen| now - seen.last_at < PATIENCE_S)?;
            // This machine may be known by an address that is not the one it dials itself by.
            let is_own = reply.rank.host == own.rank.host;
            (!is_own).then_some((lobby, reply))
        });
        let (lobby, best) = replies.max_by_key(|(_, seen)| seen.rank)?;
        let lobby = lobby.clone();
        if best.rank > own.rank {
            return Some(Survivor { lobby, own_rank: Some(own.rank), is_stale: false });
        }
        let is_stale = best.rank.time_alone.0 > own.rank.time_alone.0;
        let cannot_come = own.alone && best.last_at - best.first_at > GRACE_S;
        cannot_come.then_some(Survivor { lobby, own_rank: None, is_stale })
    }
}

impl Probe {
    fn update(&mut self, now: Seconds, lobby: &Address, alone: bool, actions: &mut Actions) {
        if self.line.is_some() && now - self.alive_at > PATIENCE_S {
            let is_eager = alone || now - self.missing_since < EAGER_S;
            self.hang_up(if is_eager { now } else { now + BACK_OFF_S }, actions);
        }
        if now < self.next_at {
            return;
        }
        if let Some(line) = self.line {
            actions.send(line, Lane::ZeroMq, plain::tagged("info", &()));
            self.next_at = now + ASK_EVERY_S;
        } else {
            self.line = Some(actions.dial(lobby));
            self.alive_at = now;
            self.next_at = Seconds::INFINITY;
        }
    }

    fn hang_up(&mut self, until: Seconds, actions: &mut Actions) {
        if let Some(line) = self.line.take() {
            actions.hang_up(line);
        }
        self.next_at = until;
    }

    fn see(&mut self, now: Seconds, rank: Rank) {
        let unbroken = self.reply.as_ref().filter(|seen| now - seen.last_at < PATIENCE_S);
        let first_at = unbroken.map_or(now, |seen| seen.first_at);
        self.reply = Some(RivalReply { rank, first_at, last_at: now });
        self.alive_at = now;
    }
}

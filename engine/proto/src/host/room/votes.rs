//! The vote that is on, and who may not call another yet.

use std::collections::BTreeMap;

use ledgehop_sim::{ClientId, Seconds};

use super::client::Client;
use crate::{Command, PeerName, Refusal, RefusalCode};

const VOTE_S: Seconds = 20.0;
/// The address that has lost a vote calls no other for this long.
const BARRED_S: Seconds = 30.0;

struct Motion {
    command: Command,
    caller: Option<PeerName>,
    /// Those who had seats when it was called, and what they have said.
    votes: BTreeMap<ClientId, Option<bool>>,
    ends_at: Seconds,
}

pub(super) enum Verdict {
    Passed(Command),
    Failed,
}

#[derive(Default)]
pub(super) struct Votes {
    motion: Option<Motion>,
    barred_until: BTreeMap<Option<PeerName>, Seconds>,
}

impl Votes {
    pub(super) fn open(
        &mut self,
        now: Seconds,
        caller: &Client,
        command: Command,
        voters: impl Iterator<Item = ClientId>,
    ) -> Result<(), Refusal> {
        if self.motion.is_some() {
            return Err(Refusal::bad_request("a vote is on already"));
        }
        self.barred_until.retain(|_, until| now < *until);
        let household = caller.record.peer.as_ref().map(PeerName::household);
        if self.barred_until.contains_key(&household) {
            let message = format!("after losing a vote, wait {BARRED_S} s to call another");
            return Err(RefusalCode::RateLimited.because(message));
        }
        let votes = voters.map(|id| (id, (id == caller.id()).then_some(true))).collect();
        self.motion = Some(Motion { command, caller: household, votes, ends_at: now + VOTE_S });
        Ok(())
    }

    pub(super) fn cast(&mut self, voter: ClientId, is_yes: bool) -> Result<(), Refusal> {
        let motion = self.motion.as_mut().ok_or_else(|| Refusal::bad_request("no vote is on"))?;
        let message = "only those who had a seat when it was called can vote";
        let vote = motion.votes.get_mut(&voter);
        *vote.ok_or_else(|| RefusalCode::NotAllowed.because(message))? = Some(is_yes);
        Ok(())
    }

    /// Someone who has left for good has no say in the vote.
    pub(super) fn forget(&mut self, voter: ClientId) {
        if let Some(motion) = &mut self.motion {
            motion.votes.remove(&voter);
        }
    }

    /// Ends the vote once it is decided. Those who say nothing are waited for while `is_there`
    /// holds for them, until the time is up. Then they count only against removing someone.
    pub(super) fn decide(
        &mut self,
        now: Seconds,
        is_there: impl Fn(ClientId) -> bool,
    ) -> Option<Verdict> {
        let motion = self.motion.as_ref()?;
        let count = |answer| motion.votes.values().filter(|vote| **vote == answer).count();
        let silent = motion.votes.iter().filter(|(id, vote)| vote.is_none() && is_there(**id));
        let awaited = if now < motion.ends_at { silent.count() } else { 0 };
        let removes = matches!(motion.command, Command::Kick(_) | Command::Ban(_));
        let in_favour = count(Some(true));
        let against = count(Some(false)) + if removes { count(None) - awaited } else { 0 };
        let has_passed = in_favour > against + awaited;
        if !has_passed && in_favour + awaited > against {
            return None;
        }
        let motion = self.motion.take()?;
        if has_passed {
            return Some(Verdict::Passed(motion.command));
        }
        self.barred_until.insert(motion.caller, now + BARRED_S);
        Some(Verdict::Failed)
    }
}

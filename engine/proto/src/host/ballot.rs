//! The vote that is on, and who may not call another yet.

use std::collections::BTreeMap;

use ledgehop_sim::{ClientId, Seconds};

use crate::{Command, Refusal, RefusalCode};

const VOTE_S: Seconds = 20.0;
/// Whoever has lost a vote calls no other for this long.
const REST_S: Seconds = 30.0;

struct Motion {
    command: Command,
    caller: ClientId,
    /// Those who had seats when it was called, and what they have said.
    votes: BTreeMap<ClientId, Option<bool>>,
    ends_at: Seconds,
}

pub(super) enum Verdict {
    Passed(Command),
    Failed,
}

#[derive(Default)]
pub(super) struct Ballot {
    motion: Option<Motion>,
    resting_until: BTreeMap<ClientId, Seconds>,
}

impl Ballot {
    pub(super) fn open(
        &mut self,
        now: Seconds,
        caller: ClientId,
        command: Command,
        voters: impl Iterator<Item = ClientId>,
    ) -> Result<(), Refusal> {
        if self.motion.is_some() {
            return Err(Refusal::bad_request("a vote is on already"));
        }
        self.resting_until.retain(|_, until| now < *until);
        if self.resting_until.contains_key(&caller) {
            let message = format!("after losing a vote, wait {REST_S} s to call another");
            return Err(RefusalCode::RateLimited.because(message));
        }
        let votes = voters.map(|id| (id, (id == caller).then_some(true))).collect();
        self.motion = Some(Motion { command, caller, votes, ends_at: now + VOTE_S });
        Ok(())
    }

    pub(super) fn cast(&mut self, voter: ClientId, is_yes: bool) -> Result<(), Refusal> {
        let motion = self.motion.as_mut().ok_or_else(|| Refusal::bad_request("no vote is on"))?;
        let message = "only those who had a seat when it was called can vote";
        let vote = motion.votes.get_mut(&voter);
        *vote.ok_or_else(|| RefusalCode::NotAllowed.because(message))? = Some(is_yes);
        Ok(())
    }

    /// Ends the vote once it is decided. Those who say nothing are waited for while `is_there`
    /// holds for them, until the time is up, and then do not count.
    pub(super) fn decide(
        &mut self,
        now: Seconds,
        is_there: impl Fn(ClientId) -> bool,
    ) -> Option<Verdict> {
        let motion = self.motion.as_ref()?;
        let count = |answer| motion.votes.values().filter(|vote| **vote == Some(answer)).count();
        let silent = motion.votes.iter().filter(|(id, vote)| vote.is_none() && is_there(**id));
        let awaited = if now < motion.ends_at { silent.count() } else { 0 };
        let has_passed = count(true) > count(false) + awaited;
        if !has_passed && count(true) + awaited > count(false) {
            return None;
        }
        let motion = self.motion.take()?;
        if has_passed {
            return Some(Verdict::Passed(motion.command));
        }
        self.resting_until.insert(motion.caller, now + REST_S);
        Some(Verdict::Failed)
    }
}

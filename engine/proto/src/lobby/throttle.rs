//! How often one address may try to join, make a room, and guess a password or a code.

use std::collections::{BTreeMap, VecDeque};

use ledgehop_sim::Seconds;

use crate::rooms::Code;
use crate::token_bucket::TokenBucket;
use crate::{Identity, PeerName, Refusal, RefusalCode};

/// Addresses whose budgets are remembered.
const ADDRESSES: usize = 4096;
const REMEMBERED_CODES: usize = 32;

/// The refusal for a request that a full queue or table has no room for.
pub fn busy() -> Refusal {
    RefusalCode::RateLimited.because("the server is busy; try again")
}

/// The refusal of a new room, by a server whose rooms need all of its time.
pub(crate) fn at_limit() -> Refusal {
    RefusalCode::Full.because("the server is at its limit, and makes no new rooms; try again later")
}

/// Whether a refusal says only that too many are asking at once, so that asking later may do.
pub(crate) fn is_for_now(refusal: &Refusal) -> bool {
    [busy(), at_limit(), LimitedAction::Join.refusal()].contains(refusal)
}

/// Something that an address may do only so often.
#[derive(Clone, Copy)]
pub(crate) enum LimitedAction {
    Join,
    WrongPassword,
    WrongCode,
    MakeRoom,
    /// Asking a front door for any room, which holds a seat in the fleet for a while.
    HoldSeat,
}

impl LimitedAction {
    const ALL: [Self; 5] =
        [Self::Join, Self::WrongPassword, Self::WrongCode, Self::MakeRoom, Self::HoldSeat];

    /// How many a second, and how many at once.
    fn rate(self) -> (f64, f64) {
        match self {
            Self::Join => (4.0, 40.0),
            Self::WrongPassword => (0.2, 5.0),
            Self::WrongCode => (0.2, 20.0),
            Self::MakeRoom => (0.1, 10.0),
            Self::HoldSeat => (0.2, 20.0),
        }
    }

    fn refusal(self) -> Refusal {
        let (per_s, _) = self.rate();
        RefusalCode::RateLimited.because(match self {
            Self::Join => format!("at most {per_s} attempts to join a second"),
            Self::WrongPassword => "too many wrong passwords; wait a few seconds".into(),
            Self::WrongCode => "too many wrong codes; wait a few seconds".into(),
            Self::MakeRoom => "too many new rooms from this address; wait a few seconds".into(),
            Self::HoldSeat => "too many quick matches from this address; wait a few seconds".into(),
        })
    }

    /// Secrets are kept from other users of the machine too.
    fn spares(self, from: &Identity) -> bool {
        from.trusted && matches!(self, Self::Join | Self::MakeRoom | Self::HoldSeat)
    }
}

/// What one address has left.
struct Budgets {
    by_action: [TokenBucket; LimitedAction::ALL.len()],
    /// Its latest wrong codes. Everyone who was in a room that has gone asks for the same one.
    wrong_codes: VecDeque<Code>,
}

impl Budgets {
    fn full() -> Self {
        let rates = LimitedAction::ALL.map(LimitedAction::rate);
        let by_action = rates.map(|(per_s, burst)| TokenBucket::new(per_s, burst));
        Self { by_action, wrong_codes: VecDeque::new() }
    }

    fn is_in_use(&mut self, now: Seconds) -> bool {
        let mut by_action = self.by_action.iter_mut().zip(LimitedAction::ALL);
        by_action.any(|(budget, action)| budget.left(now) < action.rate().1)
    }
}

#[derive(Default)]
pub(crate) struct Throttle(BTreeMap<PeerName, Budgets>);

impl Throttle {
    /// Counts an action, or refuses it.
    pub(crate) fn spend(
        &mut self,
        now: Seconds,
        from: &Identity,
        action: LimitedAction,
    ) -> Result<(), Refusal> {
        let is_allowed = action.spares(from) || self.budget(now, from, action)?.spend(now);
        if is_allowed { Ok(()) } else { Err(action.refusal()) }
    }

    /// Refuses an attempt that may turn out to count as `action`, if one more would be too many.
    pub(crate) fn check(
        &mut self,
        now: Seconds,
        from: &Identity,
        action: LimitedAction,
    ) -> Result<(), Refusal> {
        let is_allowed = self.budget(now, from, action)?.left(now) >= 1.0;
        if is_allowed { Ok(()) } else { Err(action.refusal()) }
    }

    /// Counts `code` as a wrong guess, or refuses it. Asking again for a wrong one teaches nothing, and is free.
    pub(crate) fn guess(
        &mut self,
        now: Seconds,
        from: &Identity,
        code: Code,
    ) -> Result<(), Refusal> {
        let action = LimitedAction::WrongCode;
        let Budgets { by_action, wrong_codes } = self.budgets(now, from, action)?;
        if wrong_codes.contains(&code) {
            return Ok(());
        }
        if !by_action[action as usize].spend(now) {
            return Err(action.refusal());
        }
        wrong_codes.push_front(code);
        wrong_codes.truncate(REMEMBERED_CODES);
        Ok(())
    }

    /// Takes back a guess that has turned out to be right.
    pub(crate) fn forgive_guess(&mut self, now: Seconds, from: &Identity, code: Code) {
        let action = LimitedAction::WrongCode;
        if let Ok(Budgets { by_action, wrong_codes }) = self.budgets(now, from, action)
            && let Some(at) = wrong_codes.iter().position(|&wrong| wrong == code)
        {
            wrong_codes.remove(at);
            by_action[action as usize].refund();
        }
    }

    fn budget(
        &mut self,
        now: Seconds,
        from: &Identity,
        action: LimitedAction,
    ) -> Result<&mut TokenBucket, Refusal> {
        Ok(&mut self.budgets(now, from, action)?.by_action[action as usize])
    }

    fn budgets(
        &mut self,
        now: Seconds,
        from: &Identity,
        action: LimitedAction,
    ) -> Result<&mut Budgets, Refusal> {
        let network = match action {
            LimitedAction::WrongCode => from.name.site(),
            _ => from.name.network(),
        };
        if self.0.len() >= ADDRESSES && !self.0.contains_key(&network) {
            self.0.retain(|_, budgets| budgets.is_in_use(now));
            if self.0.len() >= ADDRESSES {
                return Err(busy());
            }
        }
        Ok(self.0.entry(network).or_insert_with(Budgets::full))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_wrong_code_counts_once_and_a_right_one_never() {
        let (mut throttle, from) = (Throttle::default(), Identity::ip([192, 0, 2, 7].into()));
        for right in (100..200).map(Code::from_bits) {
            throttle.guess(0.0, &from, right).unwrap();
            throttle.forgive_guess(0.0, &from, right);
        }
        let mut allowed = |codes: std::ops::Range<u64>| {
            codes.filter(|&code| throttle.guess(0.0, &from, Code::from_bits(code)).is_ok()).count()
        };
        assert_eq!([allowed(0..10), allowed(0..10), allowed(10..99)], [10, 10, 10]);
    }

    #[test]
    fn the_networks_of_one_ipv6_site_share_their_guesses() {
        let mut throttle = Throttle::default();
        let mut guess = |ip: &str| {
            throttle
                .spend(0.0, &Identity::ip(ip.parse().unwrap()), LimitedAction::WrongCode)
                .is_ok()
        };
        assert_eq!((0..100).filter(|net| guess(&format!("2001:db8:1:{net}::1"))).count(), 20);
        assert!(guess("2001:db8:2::1"));
    }
}

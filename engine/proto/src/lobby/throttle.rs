//! How often one address may try to join, make a room, and guess a password or a code.

use std::collections::BTreeMap;

use ledgehop_sim::Seconds;

use crate::token_bucket::TokenBucket;
use crate::{Identity, PeerName, Refusal, RefusalCode};

/// Addresses whose budgets are remembered.
const ADDRESSES: usize = 4096;

/// The refusal for a request that a full queue or table has no room for.
pub fn busy() -> Refusal {
    RefusalCode::RateLimited.because("the server is busy; try again")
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

type Budgets = [TokenBucket; LimitedAction::ALL.len()];

fn is_in_use(budgets: &mut Budgets, now: Seconds) -> bool {
    let mut by_action = budgets.iter_mut().zip(LimitedAction::ALL);
    by_action.any(|(budget, action)| budget.left(now) < action.rate().1)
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

    /// Takes back an attempt that has turned out not to count as `action`.
    pub(crate) fn forgive(&mut self, now: Seconds, from: &Identity, action: LimitedAction) {
        if let Ok(budget) = self.budget(now, from, action) {
            budget.refund();
        }
    }

    fn budget(
        &mut self,
        now: Seconds,
        from: &Identity,
        action: LimitedAction,
    ) -> Result<&mut TokenBucket, Refusal> {
        let network = match action {
            LimitedAction::WrongCode => from.name.site(),
            _ => from.name.network(),
        };
        if self.0.len() >= ADDRESSES && !self.0.contains_key(&network) {
            self.0.retain(|_, budgets| is_in_use(budgets, now));
            if self.0.len() >= ADDRESSES {
                return Err(busy());
            }
        }
        let rates = LimitedAction::ALL.map(LimitedAction::rate);
        let full = || rates.map(|(per_s, burst)| TokenBucket::new(per_s, burst));
        Ok(&mut self.0.entry(network).or_insert_with(full)[action as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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

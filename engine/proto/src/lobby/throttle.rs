//! How often one address may try to join, and guess the password.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr};

use ledgehop_sim::Seconds;

use crate::budget::Budget;
use crate::{Identity, PeerName, Refusal, RefusalCode};

const JOINS_PER_S: f64 = 4.0;
const JOIN_BURST: f64 = 40.0;
const GUESSES_PER_S: f64 = 0.2;
const GUESS_BURST: f64 = 5.0;
/// Addresses whose budgets are remembered.
const ADDRESSES: usize = 4096;

/// The refusal for a request that a full queue or table has no room for.
pub fn busy() -> Refusal {
    RefusalCode::RateLimited.because("the server is busy; try again")
}

struct Budgets {
    joins: Budget,
    guesses: Budget,
}

impl Budgets {
    fn is_in_use(&mut self, now: Seconds) -> bool {
        self.joins.left(now) < JOIN_BURST || self.guesses.left(now) < GUESS_BURST
    }
}

#[derive(Default)]
pub(super) struct Throttle(BTreeMap<PeerName, Budgets>);

impl Throttle {
    pub(super) fn spend_join(&mut self, now: Seconds, from: &Identity) -> Result<(), Refusal> {
        if from.trusted || self.budgets(now, from)?.joins.spend(now) {
            return Ok(());
        }
        let message = format!("at most {JOINS_PER_S} attempts to join a second");
        Err(RefusalCode::RateLimited.because(message))
    }

    pub(super) fn check_guesses(&mut self, now: Seconds, from: &Identity) -> Result<(), Refusal> {
        if self.budgets(now, from)?.guesses.left(now) >= 1.0 {
            return Ok(());
        }
        Err(RefusalCode::RateLimited.because("too many wrong passwords; wait a few seconds"))
    }

    pub(super) fn spend_guess(&mut self, now: Seconds, from: &Identity) -> Result<(), Refusal> {
        self.budgets(now, from)?.guesses.spend(now);
        Ok(())
    }

    fn budgets(&mut self, now: Seconds, from: &Identity) -> Result<&mut Budgets, Refusal> {
        let network = match &from.name {
            // Whoever has one IPv6 address has the whole /64 around it.
            PeerName::Ip(IpAddr::V6(ip)) => {
                PeerName::Ip(Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into())
            }
            other => other.clone(),
        };
        if self.0.len() >= ADDRESSES && !self.0.contains_key(&network) {
            self.0.retain(|_, budgets| budgets.is_in_use(now));
            if self.0.len() >= ADDRESSES {
                return Err(busy());
            }
        }
        Ok(self.0.entry(network).or_insert_with(|| Budgets {
            joins: Budget::new(JOINS_PER_S, JOIN_BURST),
            guesses: Budget::new(GUESSES_PER_S, GUESS_BURST),
        }))
    }
}

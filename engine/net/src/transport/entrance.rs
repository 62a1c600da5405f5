//! The way into a server, on any transport.

use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex};

use crossbeam::channel::Sender;
use ledgehop_core::Refusal;
use ledgehop_proto::Identity;
use ledgehop_proto::lobby::{Asked, Greeting, Lobby, Policy, busy};
use ledgehop_proto::wire::plain;

use crate::limits;
use crate::metrics::Metrics;
use crate::queue::{Applicant, Caller, Inbound, Turn};
use crate::system::{lock, now, random_token};

struct Shared {
    lobby: Mutex<Lobby>,
    queue: Sender<Inbound>,
    metrics: Arc<Metrics>,
    unanswered: Arc<AtomicUsize>,
}

/// The way into one server. Clones lead to the same one, from any thread.
#[derive(Clone)]
pub struct Entrance(Arc<Shared>);

impl Entrance {
    pub(crate) fn new(policy: Policy, queue: Sender<Inbound>, metrics: Arc<Metrics>) -> Self {
        let lobby = Mutex::new(Lobby::new(policy));
        Self(Arc::new(Shared { lobby, queue, metrics, unanswered: Arc::default() }))
    }

    /// Another way into the same room, for native clients that know this password instead.
    pub(crate) fn with_password(&self, password: &str) -> Self {
        let policy = lock(&self.0.lobby).policy().clone();
        let policy = Policy { password: password.into(), allow_plain: false, ..policy };
        Self(Arc::new(Shared {
            lobby: Mutex::new(Lobby::new(policy)),
            queue: self.0.queue.clone(),
            metrics: self.0.metrics.clone(),
            unanswered: self.0.unanswered.clone(),
        }))
    }

    pub(super) fn queue(&self) -> &Sender<Inbound> {
        &self.0.queue
    }

    pub(super) fn metrics(&self) -> &Metrics {
        &self.0.metrics
    }

    /// Counts a refusal, and gives the reply that carries it.
    pub(super) fn refuse(&self, refusal: &Refusal) -> Vec<u8> {
        self.metrics().count_refusal(refusal);
        plain::error(refusal)
    }

    /// Takes a message for the lobby. It gives the answer, or `None` if `caller` will be given it.
    pub(super) fn ask(
        &self,
        greeting: &mut Greeting,
        from: &Identity,
        message: &[u8],
        caller: impl FnOnce() -> Arc<dyn Caller>,
    ) -> Result<Option<Vec<u8>>, Refusal> {
        let asked = lock(&self.0.lobby).read(now(), greeting, from, message, random_token)?;
        let take_turn = |most| Turn::take(&self.0.unanswered, most).ok_or_else(busy);
        let inbound = match asked {
            Asked::Answered(reply) => return Ok(Some(reply)),
            Asked::Info => Inbound::Info(caller(), take_turn(limits::INFO_QUEUE)?),
            Asked::Join(application) => {
                let turn = take_turn(limits::JOIN_QUEUE)?;
                Inbound::Join(Box::new(Applicant { caller: caller(), application, turn }))
            }
        };
        self.queue().try_send(inbound).map_err(|_| busy())?;
        Ok(None)
    }
}

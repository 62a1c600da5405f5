//! The way into a server, on any transport.

use std::net::IpAddr;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex};

use ledgehop_core::{Refusal, RefusalCode};
use ledgehop_proto::Identity;
use ledgehop_proto::budget::Budget;
use ledgehop_proto::lobby::{Asked, Call, Greeting, Lobby, Policy, Rooms, busy};
use ledgehop_proto::wire::plain;
use ledgehop_proto::wire::zmtp::Broken;

use crate::bans::Bans;
use crate::metrics::Metrics;
use crate::queue::{Caller, Turn};
use crate::system::{lock, now, random_token};
use crate::transport::handler::{Reception, Request};
use crate::{ServerSettings, limits};

/// ZeroMQ dials again ten times a second, so few of the connections that break are warned of.
const WARNINGS_PER_S: f64 = 1.0 / 60.0;
const WARNING_BURST: f64 = 5.0;

struct Shared {
    lobby: Arc<Mutex<Lobby>>,
    reception: Arc<dyn Reception>,
    bans: Arc<Bans>,
    metrics: Arc<Metrics>,
    unanswered: Arc<AtomicUsize>,
    warnings: Arc<Mutex<Budget>>,
}

/// The way into one server. Clones lead to the same one, from any thread.
#[derive(Clone)]
pub struct Entrance(Arc<Shared>);

impl Entrance {
    pub(crate) fn new(
        settings: &ServerSettings,
        reception: Arc<dyn Reception>,
        bans: Arc<Bans>,
        metrics: Arc<Metrics>,
    ) -> Self {
        let lobby = Arc::new(Mutex::new(Lobby::new(Policy {
            password: settings.password.clone().unwrap_or_default(),
            allow_plain: settings.allow_plain,
            unlimited: settings.room.step_on_input,
            owner_key: random_token(),
        })));
        let warnings = Arc::new(Mutex::new(Budget::new(WARNINGS_PER_S, WARNING_BURST)));
        let unanswered = Arc::default();
        Self(Arc::new(Shared { lobby, reception, bans, metrics, unanswered, warnings }))
    }

    /// What the program that runs the server shows to be its leader.
    pub(crate) fn owner_key(&self) -> String {
        lock(&self.0.lobby).policy().owner_key.clone()
    }

    /// Another way into the same room, for native clients that know this password instead.
    pub(crate) fn with_password(&self, password: &str) -> Self {
        let policy = lock(&self.0.lobby).policy().clone();
        let policy = Policy { password: password.into(), allow_plain: false, ..policy };
        Self(Arc::new(Shared {
            lobby: Arc::new(Mutex::new(Lobby::new(policy))),
            reception: self.0.reception.clone(),
            bans: self.0.bans.clone(),
            metrics: self.0.metrics.clone(),
            unanswered: self.0.unanswered.clone(),
            warnings: self.0.warnings.clone(),
        }))
    }

    pub(super) fn has_many_rooms(&self) -> bool {
        !matches!(self.0.reception.rooms(), Rooms::One)
    }

    pub(super) fn metrics(&self) -> &Metrics {
        &self.0.metrics
    }

    /// Counts a refusal, and gives the reply that carries it.
    pub(super) fn refuse(&self, refusal: &Refusal) -> Vec<u8> {
        self.metrics().count_refusal(refusal);
        plain::error(refusal)
    }

    /// Counts a peer that no reply can reach, and tells the operator instead.
    pub(super) fn note_broken(&self, peer: IpAddr, why: Broken) {
        let code = match why {
            Broken::Endless => RefusalCode::BadRequest,
            _ => RefusalCode::WrongProtocol,
        };
        self.metrics().count_refusal(&code.because(why.to_string()));
        if lock(&self.0.warnings).spend(now()) {
            tracing::warn!("a connection from {peer} was closed: {why}");
        }
    }

    /// Takes a message for the lobby. It gives the answer, or `None` if `caller` will be given it.
    pub(super) fn ask(
        &self,
        greeting: &mut Greeting,
        from: &Identity,
        message: &[u8],
        caller: impl FnOnce() -> Arc<dyn Caller>,
    ) -> Result<Option<Vec<u8>>, Refusal> {
        let call = Call { now: now(), from, rooms: self.0.reception.rooms() };
        let asked = lock(&self.0.lobby).read(call, greeting, message, random_token)?;
        let most_unanswered = match asked {
            Asked::Answered(reply) => return Ok(Some(reply)),
            Asked::Info | Asked::List => limits::INFO_QUEUE,
            _ => {
                self.0.bans.check(from)?;
                limits::JOIN_QUEUE
            }
        };
        let turn = Turn::take(&self.0.unanswered, most_unanswered).ok_or_else(busy)?;
        self.0.reception.take(Request {
            asked,
            from,
            lobby: &self.0.lobby,
            caller: caller(),
            turn,
        })?;
        Ok(None)
    }
}

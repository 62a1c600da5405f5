//! The way into a server, on any transport.

use std::fmt::Display;
use std::sync::{Arc, Mutex, OnceLock};

use ledgehop_core::{Refusal, Seconds};
use ledgehop_proto::Identity;
use ledgehop_proto::lobby::{
    HandshakeState, Lobby, LobbyContext, LobbyRequest, Policy, Rooms, busy,
};
use ledgehop_proto::relay::Command;
use ledgehop_proto::saves::SaveHostId;
use ledgehop_proto::token_bucket::TokenBucket;
use ledgehop_proto::wire::plain;

use super::applicant::JoinRoute;
use super::handler::{CheckedRequest, LobbyHandler};
use super::placement::Placer;
use super::reply::{Permits, ReplyPath, Responder};
use crate::bans::Bans;
use crate::metrics::Metrics;
use crate::system::{Clock, lock, now, random_token};
use crate::{ServerSettings, limits};

/// ZeroMQ dials again ten times a second, so few of the connections that break are warned of.
const WARNINGS_PER_S: f64 = 1.0 / 60.0;
const WARNING_BURST: f64 = 5.0;

type SendCommand = Box<dyn Fn(Command) + Send + Sync>;

/// The way from a room to the relay that its entrance is on, once it is on one.
#[derive(Clone, Default)]
pub(crate) struct RelayHook(Arc<OnceLock<SendCommand>>);

impl RelayHook {
    pub(super) fn set(&self, send: impl Fn(Command) + Send + Sync + 'static) {
        self.0.get_or_init(|| Box::new(send));
    }

    pub(crate) fn send(&self, command: Command) {
        if let Some(send) = self.0.get() {
            send(command);
        }
    }
}

/// What all of one server's entrances have in common.
struct Shared {
    handler: Arc<dyn LobbyHandler>,
    bans: Arc<Bans>,
    metrics: Arc<Metrics>,
    is_unlimited: bool,
    unanswered: Permits,
    warnings: Mutex<TokenBucket>,
    relay: RelayHook,
}

/// The way into one server. Clones lead to the same server, from any thread.
#[derive(Clone)]
pub struct Entrance {
    shared: Arc<Shared>,
    lobby: Arc<Mutex<Lobby>>,
    transport: &'static str,
    clock: Clock,
}

impl Entrance {
    pub(crate) fn new(
        settings: &ServerSettings,
        handler: Arc<dyn LobbyHandler>,
        bans: Arc<Bans>,
        metrics: Arc<Metrics>,
    ) -> Self {
        let is_unlimited = settings.room.step_on_input;
        let lobby = Arc::new(Mutex::new(Lobby::new(Policy {
            password: settings.password.clone().unwrap_or_default(),
            allow_plain: settings.allow_plain,
            unlimited: is_unlimited,
            owner_key: random_token(),
            save_host: None,
        })));
        let warnings = Mutex::new(TokenBucket::new(WARNINGS_PER_S, WARNING_BURST));
        let unanswered = Permits::default();
        let relay = RelayHook::default();
        let shared = Shared { handler, bans, metrics, is_unlimited, unanswered, warnings, relay };
        Self { shared: Arc::new(shared), lobby, transport: "other", clock: Arc::new(now) }
    }

    /// The same entrance, whose clients the metrics count under `transport` in place of `other`.
    #[must_use]
    pub fn named(self, transport: &'static str) -> Self {
        Self { transport, ..self }
    }

    /// The same entrance, which reads `clock` in place of the system's.
    pub(crate) fn with_clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    /// The same entrance, whose lobby asks clients who they are if there is a `save_host`.
    pub(crate) fn with_saves(self, save_host: Option<SaveHostId>) -> Self {
        let policy = Policy { save_host, ..lock(&self.lobby).policy().clone() };
        Self { lobby: Arc::new(Mutex::new(Lobby::new(policy))), ..self }
    }

    /// Another way into the same room, for native clients that their transport has checked already.
    pub(super) fn without_password(&self) -> Self {
        let policy = lock(&self.lobby).policy().clone();
        let policy = Policy { password: String::new(), allow_plain: false, ..policy };
        Self { lobby: Arc::new(Mutex::new(Lobby::new(policy))), ..self.clone() }
    }

    /// The key that makes a client the room's leader. Only the program that runs the server has it.
    pub(crate) fn owner_key(&self) -> String {
        lock(&self.lobby).policy().owner_key.clone()
    }

    pub(crate) fn relay_hook(&self) -> &RelayHook {
        &self.shared.relay
    }

    pub(crate) fn metrics(&self) -> &Arc<Metrics> {
        &self.shared.metrics
    }

    /// Whether clients choose among rooms here, by their codes.
    pub fn has_many_rooms(&self) -> bool {
        !matches!(self.shared.handler.rooms(), Rooms::One)
    }

    /// Counts a refusal in the metrics, and gives the message that tells the peer of it.
    pub fn refuse(&self, refusal: &Refusal) -> Vec<u8> {
        self.shared.metrics.count_refusal(refusal);
        plain::error(refusal)
    }

    /// Counts the refusal of a peer that may never read it, and logs it for the operator.
    pub fn report_broken(&self, peer: impl Display, refusal: &Refusal) {
        self.shared.metrics.count_refusal(refusal);
        if lock(&self.shared.warnings).spend(self.now()) {
            tracing::warn!("a connection from {peer} was closed: {refusal}");
        }
    }

    /// Whether admitted clients may send at any rate.
    pub(super) fn is_unlimited(&self) -> bool {
        self.shared.is_unlimited
    }

    pub(super) fn now(&self) -> Seconds {
        (self.clock)()
    }

    /// Takes a message for the lobby. It gives the answer, or `None` if the answer will come later
    /// by the reply path.
    pub(super) fn ask(
        &self,
        handshake: &mut HandshakeState,
        from: &Identity,
        message: &[u8],
        placer: &Placer,
        reply_path: impl FnOnce() -> ReplyPath,
    ) -> Result<Option<Vec<u8>>, Refusal> {
        let Shared { handler, bans, metrics, unanswered, .. } = &*self.shared;
        let context = LobbyContext { now: self.now(), from, rooms: handler.rooms() };
        let asked = lock(&self.lobby).read(context, handshake, message, random_token)?;
        let most_unanswered = match asked {
            LobbyRequest::Answered(reply) => return Ok(Some(reply)),
            LobbyRequest::Info | LobbyRequest::List => limits::INFO_QUEUE,
            _ => {
                bans.check(from)?;
                limits::JOIN_QUEUE
            }
        };
        let permit = unanswered.take(most_unanswered).ok_or_else(busy)?;
        let responder = Responder { path: reply_path(), permit, metrics: metrics.clone() };
        let route = JoinRoute {
            transport: self.transport,
            placer: placer.clone(),
            clock: self.clock.clone(),
        };
        handler.handle(CheckedRequest { asked, from, lobby: &self.lobby, responder, route })?;
        Ok(None)
    }
}

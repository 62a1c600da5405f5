//! Decrypts, decodes and rate-limits what is sent in an admitted client's name.

use std::sync::Arc;

use ledgehop_sim::{Digest, Seconds};

use crate::cipher::{Cipher, SEALED};
use crate::token_bucket::TokenBucket;
use crate::wire::packet::ClientPacket;
use crate::wire::plain::{Fields, PlainRequest};
use crate::{Identity, Lane, Refusal, RefusalCode};

/// Requests or packets a second, on one connection and from one client.
pub const REQUESTS_PER_S: f64 = 480.0;
/// How many of those may come at once.
pub const REQUEST_BURST: f64 = 960.0;

/// The refusal for a request beyond [`REQUESTS_PER_S`].
pub fn too_fast() -> Refusal {
    RefusalCode::RateLimited.because(format!("at most {REQUESTS_PER_S} requests a second"))
}

pub(super) fn check_plain_allowed(from: &Identity, allowed: bool) -> Result<(), Refusal> {
    if allowed || from.trusted {
        return Ok(());
    }
    Err(RefusalCode::NotAllowed.because(
        "the plain protocol is not encrypted, so other machines need the server's --allow-plain",
    ))
}

/// A message that is proved to be the client's.
pub enum Checked {
    /// From Ledgehop's own client. It is `None` if it had the keys and made no sense.
    Sealed(Option<ClientPacket>),
    /// From a plain client.
    Plain(PlainRequest),
}

/// Stands between one client's lanes and the host.
pub struct Guard {
    token: Digest,
    cipher: Option<Arc<Cipher>>,
    allow_plain: bool,
    /// The client's, over all its connections. Strangers cannot spend it.
    budget: Option<TokenBucket>,
}

impl Guard {
    pub(super) fn new(
        token: &str,
        cipher: Option<Arc<Cipher>>,
        allow_plain: bool,
        unlimited: bool,
    ) -> Self {
        let budget = (!unlimited).then(|| TokenBucket::new(REQUESTS_PER_S, REQUEST_BURST));
        Self { token: Digest::of(token.as_bytes()), cipher, allow_plain, budget }
    }

    /// The hash of the client's token.
    pub fn token(&self) -> Digest {
        self.token
    }

    /// Whether the client may send at any rate.
    pub fn is_unlimited(&self) -> bool {
        self.budget.is_none()
    }

    /// Checks a message from either lane.
    ///
    /// # Errors
    /// What to answer on the reliable lane, if it is malformed or not the client's.
    pub fn check(&self, lane: Lane, from: &Identity, body: &[u8]) -> Result<Checked, Refusal> {
        if lane == Lane::Udp || (self.cipher.is_some() && body.first() == Some(&SEALED)) {
            let opened = self.cipher.as_ref().and_then(|cipher| cipher.open(lane, body));
            let forged = || RefusalCode::BadToken.because("this packet is forged or replayed");
            return Ok(Checked::Sealed(ClientPacket::decode(&opened.ok_or_else(forged)?)));
        }
        check_plain_allowed(from, self.allow_plain)?;
        let fields = Fields::decode(body)?;
        let request = fields.request()?;
        let token = fields.text("token")?.map(|token| Digest::of(token.as_bytes()));
        if token != Some(self.token) || self.cipher.is_some() {
            let message = "this port needs the token that came with it in the welcome";
            return Err(RefusalCode::BadToken.because(message));
        }
        Ok(Checked::Plain(request))
    }

    /// Counts something that is passed on to the host.
    ///
    /// # Errors
    /// If the client is sending too fast.
    pub fn spend(&mut self, now: Seconds) -> Result<(), Refusal> {
        if self.budget.as_mut().is_none_or(|budget| budget.spend(now)) {
            return Ok(());
        }
        Err(too_fast())
    }
}

//! A request to join that has passed the lobby, and waits for the room's answer.

use std::sync::Arc;

use ledgehop_sim::pack;

use super::guard::Guard;
use crate::cipher::Cipher;
use crate::host::Arrival;
use crate::rooms::Code;
use crate::wire::handshake::{self, Admission, Exposure, Verdict};
use crate::wire::join::Welcome;
use crate::wire::plain;
use crate::wire::rooms::Signpost;
use crate::wire::tag::Tag;
use crate::{Lane, Refusal};

/// Where a client goes once it is in.
#[derive(Clone, Copy, Debug)]
pub enum Berth {
    /// Nowhere: it stays on the connection that it came by.
    SameConnection,
    /// To a port of its own.
    Dedicated(u16),
    /// To the lobby's port, which it shares with the others.
    Shared(u16, Tag),
}

/// What Ledgehop's own client has agreed with the lobby.
pub(super) struct Keys {
    /// The rest of the handshake.
    pub(super) answer: Vec<u8>,
    pub(super) cipher: Arc<Cipher>,
}

impl Keys {
    fn seal(&self, verdict: &Verdict) -> Vec<u8> {
        let sealed = self.cipher.seal(Lane::ZeroMq, &pack::encode(verdict)).unwrap_or_default();
        handshake::step("knock", &self.answer, &sealed)
    }
}

/// A request to join, and the means to answer it.
pub struct Application {
    pub(super) arrival: Arrival,
    pub(super) keys: Option<Keys>,
    pub(super) allow_plain: bool,
    pub(super) unlimited: bool,
    pub(super) signpost: Option<Signpost>,
}

impl Application {
    /// What the host decides on.
    pub fn arrival(&self) -> &Arrival {
        &self.arrival
    }

    /// Has its welcome name the room that it has been sent to.
    pub fn send_to(&mut self, code: Code, server: &Signpost) {
        self.arrival.fresh_token = code.put_on(&self.arrival.fresh_token);
        self.signpost = Some(Signpost { code: code.to_string(), ..server.clone() });
    }

    /// What seals the client's packets, unless it speaks the plain protocol.
    pub fn cipher(&self) -> Option<Arc<Cipher>> {
        self.keys.as_ref().map(|keys| keys.cipher.clone())
    }

    /// What will check the client's packets once it is in.
    pub fn guard(&self) -> Guard {
        Guard::new(self.arrival.token(), self.cipher(), self.allow_plain, self.unlimited)
    }

    /// The reply that lets it in.
    pub fn welcome(&self, welcome: Welcome, berth: Berth, exposure: Exposure) -> Vec<u8> {
        let (port, tag) = match berth {
            Berth::SameConnection => (0, None),
            Berth::Dedicated(port) => (port, None),
            Berth::Shared(port, tag) => (port, Some(tag)),
        };
        let signpost = self.signpost.clone();
        let Some(keys) = &self.keys else {
            return plain::welcome(&welcome, port, signpost.as_ref().map(|it| it.code.as_str()));
        };
        // It is on the shared port already, perhaps by another number that a router forwards.
        let port = if tag.is_some() { 0 } else { port };
        keys.seal(&Ok(Admission { welcome, port, tag, exposure, signpost }))
    }

    /// The reply that turns it away.
    pub fn refuse(&self, refusal: &Refusal) -> Vec<u8> {
        match &self.keys {
            Some(keys) => keys.seal(&Err(refusal.clone())),
            None => plain::error(refusal),
        }
    }
}

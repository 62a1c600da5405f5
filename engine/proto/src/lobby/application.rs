//! A request to join that has passed the lobby, and waits for the room's answer.

use std::sync::Arc;

use ledgehop_sim::pack;

use super::guard::Guard;
use crate::cipher::Cipher;
use crate::host::Arrival;
use crate::wire::handshake::{self, Admission, Exposure, Verdict};
use crate::wire::join::Welcome;
use crate::wire::plain;
use crate::{Lane, Refusal};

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
}

impl Application {
    /// What the host decides on.
    pub fn arrival(&self) -> &Arrival {
        &self.arrival
    }

    /// What seals the client's packets, unless it speaks the plain protocol.
    pub fn cipher(&self) -> Option<Arc<Cipher>> {
        self.keys.as_ref().map(|keys| keys.cipher.clone())
    }

    /// What will check the client's packets once it is in.
    pub fn guard(&self) -> Guard {
        Guard::new(self.arrival.token(), self.cipher(), self.allow_plain, self.unlimited)
    }

    /// The reply that lets it in, on `port`, or with 0 on the connection that it came by.
    pub fn welcome(&self, welcome: Welcome, port: u16, exposure: Exposure) -> Vec<u8> {
        match &self.keys {
            Some(keys) => keys.seal(&Ok(Admission { welcome, port, exposure })),
            None => plain::welcome(&welcome, port),
        }
    }

    /// The reply that turns it away.
    pub fn refuse(&self, refusal: &Refusal) -> Vec<u8> {
        match &self.keys {
            Some(keys) => keys.seal(&Err(refusal.clone().into())),
            None => plain::error(refusal),
        }
    }
}

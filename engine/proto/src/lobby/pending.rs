//! A request to join that has passed the lobby, and waits for the room's answer.

use std::sync::Arc;

use ledgehop_sim::pack;

use super::guard::Guard;
use crate::cipher::Cipher;
use crate::host::JoinAttempt;
use crate::rooms::Code;
use crate::wire::handshake::{self, Admission, Exposure, Verdict};
use crate::wire::join::Welcome;
use crate::wire::plain;
use crate::wire::rooms::RoomLink;
use crate::wire::tag::Tag;
use crate::{Lane, Refusal};

/// Where a client goes once it is in.
#[derive(Clone, Copy, Debug)]
pub enum ClientPort {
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
    /// Whether it has shown that it runs this server.
    pub(super) is_owner: bool,
}

impl Keys {
    fn seal(&self, verdict: &Verdict) -> Vec<u8> {
        let sealed = self.cipher.seal(Lane::ZeroMq, &pack::encode(verdict)).unwrap_or_default();
        handshake::step("knock", &self.answer, &sealed)
    }
}

/// A request to join, and the means to answer it.
pub struct PendingJoin {
    pub(super) attempt: JoinAttempt,
    pub(super) keys: Option<Keys>,
    pub(super) allow_plain: bool,
    pub(super) unlimited: bool,
    pub(super) room_link: Option<RoomLink>,
}

impl PendingJoin {
    /// What the host decides on.
    pub fn attempt(&self) -> &JoinAttempt {
        &self.attempt
    }

    /// Has its welcome name the room that it has been sent to.
    pub fn send_to(&mut self, code: Code, server: &RoomLink) {
        self.attempt.fresh_token = code.put_on(&self.attempt.fresh_token);
        self.room_link = Some(RoomLink { code: code.to_string(), ..server.clone() });
    }

    /// What seals the client's packets, unless it speaks the plain protocol.
    pub fn cipher(&self) -> Option<Arc<Cipher>> {
        self.keys.as_ref().map(|keys| keys.cipher.clone())
    }

    /// What will check the client's packets once it is in.
    pub fn guard(&self) -> Guard {
        Guard::new(self.attempt.token(), self.cipher(), self.allow_plain, self.unlimited)
    }

    /// The reply that lets it in.
    pub fn welcome(
        &self,
        welcome: Welcome,
        client_port: ClientPort,
        exposure: Exposure,
    ) -> Vec<u8> {
        let (port, tag) = match client_port {
            ClientPort::SameConnection => (0, None),
            ClientPort::Dedicated(port) => (port, None),
            ClientPort::Shared(port, tag) => (port, Some(tag)),
        };
        let room_link = self.room_link.clone();
        let Some(keys) = &self.keys else {
            return plain::welcome(&welcome, port, room_link.as_ref().map(|it| it.code.as_str()));
        };
        // It is on the shared port already, perhaps by another number that a router forwards.
        let port = if tag.is_some() { 0 } else { port };
        keys.seal(&Ok(Admission { welcome, port, tag, exposure, room_link }))
    }

    /// The reply that turns it away.
    pub fn refuse(&self, refusal: &Refusal) -> Vec<u8> {
        match &self.keys {
            Some(keys) => keys.seal(&Err(refusal.clone())),
            None => plain::error(refusal),
        }
    }
}

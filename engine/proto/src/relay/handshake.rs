//! The Noise handshake that opens a tunnel. It proves both ends' keys whatever the relay says, and that
//! both hold the link's secret.

use snow::HandshakeState;

use super::credentials::Secret;
use super::io::TunnelId;
use crate::cipher::{Cipher, filled};
use crate::peer_key::{PeerKey, SecretKey};

const NOISE: &str = "Noise_KKpsk0_25519_ChaChaPoly_BLAKE2s";
const MESSAGE_BYTES: usize = 128;

/// What both ends know before they start.
pub(super) struct Terms<'a> {
    pub(super) tunnel: TunnelId,
    pub(super) secret: &'a Secret,
    pub(super) dialler: PeerKey,
    pub(super) dialled: PeerKey,
}

/// The dialler's side, while it waits for an answer.
pub(super) struct Initiator(Box<HandshakeState>);

impl Terms<'_> {
    fn prologue(&self) -> Vec<u8> {
        [&b"ledgehop tunnel 1"[..], &self.tunnel, &self.dialler.0, &self.dialled.0].concat()
    }

    fn start(&self, own: &SecretKey, is_dialler: bool) -> Option<HandshakeState> {
        let theirs = if is_dialler { self.dialled } else { self.dialler }.for_noise()?;
        let shared = blake3::derive_key("ledgehop tunnel key", self.secret);
        let (own, prologue) = (own.for_noise(), self.prologue());
        let builder = snow::Builder::new(NOISE.parse().ok()?).prologue(&prologue).ok()?;
        let builder = builder.local_private_key(&own).ok()?.remote_public_key(&theirs).ok()?;
        let builder = builder.psk(0, &shared).ok()?;
        if is_dialler { builder.build_initiator() } else { builder.build_responder() }.ok()
    }

    /// A hello ends in this, so that one from a stranger costs a hash and no key exchange.
    fn tag(&self, message: &[u8]) -> blake3::Hash {
        let key = blake3::derive_key("ledgehop tunnel tag", self.secret);
        blake3::keyed_hash(&key, &[&self.prologue(), message].concat())
    }

    /// The dialler's state, and its hello.
    pub(super) fn greet(&self, own: &SecretKey) -> Option<(Initiator, Vec<u8>)> {
        let mut state = self.start(own, true)?;
        let message = filled(MESSAGE_BYTES, |out| state.write_message(&[], out))?;
        let hello = [&message[..], self.tag(&message).as_bytes()].concat();
        Some((Initiator(Box::new(state)), hello))
    }

    /// The Noise message in a hello, if its sender has the secret.
    pub(super) fn check<'a>(&self, hello: &'a [u8]) -> Option<&'a [u8]> {
        let (message, tag) = hello.split_last_chunk::<{ blake3::OUT_LEN }>()?;
        (message.len() <= MESSAGE_BYTES && self.tag(message) == *tag).then_some(message)
    }

    /// The cipher and the answer. That names `responder`, since a newcomer has dialled the room's key.
    pub(super) fn answer(
        &self,
        dialled: &SecretKey,
        message: &[u8],
        responder: PeerKey,
    ) -> Option<(Cipher, Vec<u8>)> {
        let mut state = self.start(dialled, false)?;
        filled(MESSAGE_BYTES, |out| state.read_message(message, out))?;
        let answer = filled(MESSAGE_BYTES, |out| state.write_message(&responder.0, out))?;
        Some((Cipher::new(state)?, answer))
    }
}

impl Initiator {
    /// Who has answered. A forged answer gives `None`, and leaves the way open for the real one.
    pub(super) fn read(&mut self, answer: &[u8]) -> Option<PeerKey> {
        let named = filled(MESSAGE_BYTES, |out| self.0.read_message(answer, out))?;
        Some(PeerKey(named.try_into().ok()?)).filter(|key| key.for_noise().is_some())
    }

    pub(super) fn finish(self) -> Option<Cipher> {
        Cipher::new(*self.0)
    }
}

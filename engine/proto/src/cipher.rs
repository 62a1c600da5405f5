//! Encryption. SPAKE2 turns the room's password, empty if it has none, into a key that a recording
//! does not reveal. Noise turns that into the keys for both lanes. `docs/security.md` has more.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use snow::{HandshakeState, StatelessTransportState};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use crate::Lane;

const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s";
const PROLOGUE: &[u8] = b"ledgehop 1";
const TAG_BYTES: usize = 16;
const LARGEST_NOISE_MESSAGE: usize = 65535;
/// Starts a sealed packet on the reliable lane. MessagePack never uses it, so no plain request does.
pub(crate) const SEALED: u8 = 0xC1;

/// The first round trip, from either side.
pub(crate) struct Exchange(Spake2<Ed25519Group>);

/// The same on both sides exactly if their passwords were.
pub(crate) struct SharedKey([u8; 32]);

impl Exchange {
    pub(crate) fn start(password: &str, is_client: bool) -> (Self, Vec<u8>) {
        let start = if is_client { Spake2::start_a } else { Spake2::start_b };
        let names = (Identity::new(b"ledgehop client"), Identity::new(b"ledgehop server"));
        let (state, message) = start(&Password::new(password), &names.0, &names.1);
        (Self(state), message)
    }

    pub(crate) fn finish(self, message: &[u8]) -> Option<SharedKey> {
        self.0.finish(message).ok()?.try_into().ok().map(SharedKey)
    }
}

/// The client's side of the second round trip.
pub(crate) struct Knocking(Box<HandshakeState>);

impl SharedKey {
    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    fn noise(&self) -> Option<snow::Builder<'_>> {
        snow::Builder::new(NOISE.parse().ok()?).prologue(PROLOGUE).ok()?.psk(0, &self.0).ok()
    }

    /// Starts the handshake with `request` inside it.
    pub(crate) fn knock(&self, request: &[u8]) -> Option<(Knocking, Vec<u8>)> {
        let mut state = self.noise()?.build_initiator().ok()?;
        let message = filled(LARGEST_NOISE_MESSAGE, |out| state.write_message(request, out))?;
        Some((Knocking(Box::new(state)), message))
    }

    /// The request, the answer to send, and the cipher. `None` if the passwords differ.
    pub(crate) fn answer(&self, knock: &[u8]) -> Option<(Vec<u8>, Vec<u8>, Cipher)> {
        let mut state = self.noise()?.build_responder().ok()?;
        let request = filled(knock.len(), |out| state.read_message(knock, out))?;
        let answer = filled(128, |out| state.write_message(&[], out))?;
        Some((request, answer, Cipher::new(state)?))
    }
}

impl Knocking {
    pub(crate) fn finish(mut self, answer: &[u8]) -> Option<Cipher> {
        filled(answer.len(), |out| self.0.read_message(answer, out))?;
        Cipher::new(*self.0)
    }
}

/// What `fill` writes in a buffer of `capacity` bytes, or `None` if it fails.
pub(crate) fn filled(
    capacity: usize,
    fill: impl FnOnce(&mut [u8]) -> Result<usize, snow::Error>,
) -> Option<Vec<u8>> {
    let mut bytes = vec![0; capacity];
    let length = fill(&mut bytes).ok()?;
    bytes.truncate(length);
    Some(bytes)
}

/// The newest counter that has been accepted, and which of the 128 up to it have.
#[derive(Clone, Default)]
struct ReplayWindow {
    newest: u64,
    seen: u128,
}

impl ReplayWindow {
    fn accept(&mut self, counter: u64) -> bool {
        let shifted = |bits: u128, by: u64| bits.checked_shl(by.try_into().ok()?);
        if counter > self.newest {
            self.seen = shifted(self.seen, counter - self.newest).unwrap_or(0);
            self.newest = counter;
        }
        let fresh = shifted(1, self.newest - counter).filter(|bit| self.seen & bit == 0);
        self.seen |= fresh.unwrap_or(0);
        fresh.is_some()
    }
}

fn side(lane: Lane) -> usize {
    usize::from(lane == Lane::Udp)
}

/// The lanes share keys, so one has the even numbers and the other the odd.
fn nonce(lane: Lane, counter: u64) -> Option<u64> {
    Some(counter.checked_mul(2)? | side(lane) as u64)
}

/// Seals and opens one client's packets. Each lane counts its own, since TCP can lag far behind.
pub struct Cipher {
    keys: StatelessTransportState,
    sent: [AtomicU64; 2],
    received: [Mutex<ReplayWindow>; 2],
    strays: Mutex<ReplayWindow>,
}

impl Cipher {
    pub(crate) fn new(handshake: HandshakeState) -> Option<Self> {
        Some(Self {
            keys: handshake.into_stateless_transport_mode().ok()?,
            sent: Default::default(),
            received: Default::default(),
            strays: Default::default(),
        })
    }

    /// A counter, and then the ciphertext. `None` if it is too long for Noise.
    pub fn seal(&self, lane: Lane, plain: &[u8]) -> Option<Vec<u8>> {
        let counter = self.sent[side(lane)].fetch_add(1, Ordering::Relaxed);
        let mut packet = Vec::with_capacity(plain.len() + 32);
        if lane == Lane::ZeroMq {
            packet.push(SEALED);
        }
        let mut packet = postcard::to_extend(&counter, packet).ok()?;
        let start = packet.len();
        packet.resize(start + plain.len() + TAG_BYTES, 0);
        self.keys.write_message(nonce(lane, counter)?, plain, &mut packet[start..]).ok()?;
        Some(packet)
    }

    /// `None` if it is forged, damaged, or has been opened before.
    pub(crate) fn open(&self, lane: Lane, packet: &[u8]) -> Option<Vec<u8>> {
        let (counter, plain) = self.decrypt(lane, packet)?;
        let mut received = self.received[side(lane)].lock().ok()?;
        received.accept(counter).then_some(plain)
    }

    /// Whether a datagram from an unproved address is sound and new. It can still be opened, so a
    /// copy that outruns the client's own does not spoil it.
    pub fn is_fresh_and_authentic(&self, datagram: &[u8]) -> bool {
        let Some((counter, _)) = self.decrypt(Lane::Udp, datagram) else { return false };
        let received = &self.received[side(Lane::Udp)];
        let is_unopened = received.lock().is_ok_and(|window| window.clone().accept(counter));
        is_unopened && self.strays.lock().is_ok_and(|mut window| window.accept(counter))
    }

    fn decrypt(&self, lane: Lane, packet: &[u8]) -> Option<(u64, Vec<u8>)> {
        let packet = if lane == Lane::ZeroMq { packet.strip_prefix(&[SEALED])? } else { packet };
        let (counter, sealed): (u64, _) = postcard::take_from_bytes(packet).ok()?;
        let nonce = nonce(lane, counter)?;
        let plain = filled(sealed.len(), |out| self.keys.read_message(nonce, sealed, out))?;
        Some((counter, plain))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meet(clients: &str, servers: &str) -> Option<(Cipher, Cipher)> {
        let (client, hello) = Exchange::start(clients, true);
        let (server, reply) = Exchange::start(servers, false);
        let (knocking, knock) = client.finish(&reply)?.knock(b"let me in")?;
        let (request, answer, cipher) = server.finish(&hello)?.answer(&knock)?;
        assert_eq!(request, b"let me in");
        Some((knocking.finish(&answer)?, cipher))
    }

    #[test]
    fn only_the_same_password_gives_keys() {
        assert!(meet("", "").is_some() && meet("fig", "fig").is_some());
        assert!(meet("fog", "fig").is_none() && meet("", "fig").is_none());
    }

    #[test]
    fn forged_replayed_reflected_and_misrouted_packets_are_dropped() {
        let (client, server) = meet("", "").unwrap();
        let packets = Vec::from_iter((0..200).map(|_| client.seal(Lane::Udp, b"jump").unwrap()));
        let mut forged = packets[0].clone();
        forged[2] ^= 1;
        assert_eq!(server.open(Lane::Udp, &forged), None);
        assert_eq!(client.open(Lane::Udp, &packets[0]), None);
        assert_eq!(server.open(Lane::ZeroMq, &[&[SEALED], &packets[0][..]].concat()), None);
        let opened =
            [1, 0, 1, 0, 199, 100, 100, 2].map(|at| server.open(Lane::Udp, &packets[at]).is_some());
        assert_eq!(opened, [true, true, false, false, true, true, false, false]);
    }

    #[test]
    fn a_stray_datagram_is_vouched_for_once_and_can_still_be_opened() {
        let (client, server) = meet("", "").unwrap();
        let [opened, unopened] = [(); 2].map(|()| client.seal(Lane::Udp, b"jump").unwrap());
        let mut forged = unopened.clone();
        forged[2] ^= 1;
        server.open(Lane::Udp, &opened).unwrap();
        let vouched =
            [&opened, &forged, &unopened, &unopened].map(|it| server.is_fresh_and_authentic(it));
        assert_eq!(vouched, [false, false, true, false]);
        assert_eq!(server.open(Lane::Udp, &unopened).unwrap(), b"jump");
    }

    #[test]
    fn the_largest_datagram_is_under_1200_bytes() {
        let (client, _) = meet("", "").unwrap();
        client.sent[1].store(1 << 62, Ordering::Relaxed);
        assert!(
            client.seal(Lane::Udp, &[0; ledgehop_sim::limits::DATAGRAM_BYTES]).unwrap().len()
                < 1200
        );
    }
}

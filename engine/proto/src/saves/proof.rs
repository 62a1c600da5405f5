//! A client's proof that it has its private key for a host.
//!
//! A host has no certificate, so any host can claim another's id. The client therefore never sends
//! its key. It sends the one message of a Noise X handshake, whose prologue is this connection's
//! SPAKE2 key, and that message proves nothing on any other connection.

use ledgehop_sim::Digest;

use super::identity::{PlayerSecret, SaveHostId, SaveIdentity};
use crate::cipher::{SharedKey, filled};

const NOISE: &str = "Noise_X_25519_ChaChaPoly_BLAKE2s";
const KEY_BYTES: usize = 32;
/// Two public keys, and a tag each for the second key and for the empty payload.
const PROOF_BYTES: usize = 96;

fn noise<'a>() -> Option<snow::Builder<'a>> {
    Some(snow::Builder::new(NOISE.parse().ok()?))
}

/// The lobby's side, for one handshake.
pub(crate) struct Verifier {
    host: SaveHostId,
    keys: snow::Keypair,
}

impl Verifier {
    pub(crate) fn new(host: SaveHostId) -> Option<Self> {
        Some(Self { host, keys: noise()?.generate_keypair().ok()? })
    }

    /// What the client is sent: the host's id, and then the public key to address the proof to.
    pub(crate) fn challenge(&self) -> Vec<u8> {
        [self.host.0.as_bytes(), &self.keys.public[..]].concat()
    }

    /// Who made `proof`, if it was made for this challenge on this `connection`.
    pub(crate) fn verify(&self, connection: &SharedKey, proof: &[u8]) -> Option<SaveIdentity> {
        let builder = noise()?.prologue(connection.as_bytes()).ok()?;
        let mut state =
            builder.local_private_key(&self.keys.private).ok()?.build_responder().ok()?;
        state.read_message(proof, &mut []).ok()?;
        state.get_remote_static().map(SaveIdentity::of_public_key)
    }
}

/// The answer to a [`Verifier::challenge`] that came on `connection`. `None` if that is malformed.
pub(crate) fn prove(
    secret: &PlayerSecret,
    connection: &SharedKey,
    challenge: &[u8],
) -> Option<Vec<u8>> {
    let (host, verifier) =
        challenge.split_first_chunk().filter(|(_, key)| key.len() == KEY_BYTES)?;
    let private_key = secret.private_key_for(SaveHostId(Digest::from_bytes(*host)));
    let builder = noise()?.prologue(connection.as_bytes()).ok()?;
    let builder = builder.local_private_key(&private_key).ok()?.remote_public_key(verifier).ok()?;
    let mut state = builder.build_initiator().ok()?;
    filled(PROOF_BYTES, |out| state.write_message(&[], out))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cipher::Exchange;

    fn connection() -> SharedKey {
        Exchange::start("", true).0.finish(&Exchange::start("", false).1).unwrap()
    }

    fn host(name: &str) -> SaveHostId {
        SaveHostId(Digest::of(name.as_bytes()))
    }

    fn secret(name: &str) -> PlayerSecret {
        PlayerSecret(Digest::of(name.as_bytes()))
    }

    fn identify(player: &str, at: &str) -> SaveIdentity {
        let (verifier, line) = (Verifier::new(host(at)).unwrap(), connection());
        let proof = prove(&secret(player), &line, &verifier.challenge()).unwrap();
        verifier.verify(&line, &proof).unwrap()
    }

    #[test]
    fn a_client_is_the_same_on_each_visit_and_different_at_each_host() {
        assert_eq!(identify("Ada", "den"), identify("Ada", "den"));
        assert_eq!(identify("Ada", "den"), secret("Ada").identity_at(host("den")));
        assert_ne!(identify("Ada", "den"), identify("Ada", "loft"));
        assert_ne!(identify("Ada", "den"), identify("Bo", "den"));
    }

    #[test]
    fn a_proof_counts_only_for_its_own_connection_and_challenge() {
        let [real, other] = [(); 2].map(|()| Verifier::new(host("den")).unwrap());
        let line = connection();
        let proof = prove(&secret("Ada"), &line, &real.challenge()).unwrap();
        assert!(real.verify(&line, &proof).is_some());
        assert_eq!(real.verify(&connection(), &proof), None);
        assert_eq!(other.verify(&line, &proof), None);
    }

    #[test]
    fn a_challenge_or_proof_of_the_wrong_length_is_refused() {
        let (verifier, line) = (Verifier::new(host("den")).unwrap(), connection());
        for length in [0, 31, 32, 63, 65, 95, 96, 97, 200] {
            assert_eq!(prove(&secret("Ada"), &line, &vec![7; length]), None);
            assert_eq!(verifier.verify(&line, &vec![7; length]), None);
        }
    }
}

//! How a host knows a player who has no account.

use ledgehop_sim::Digest;
use serde::{Deserialize, Serialize};
use snow::params::DHChoice;
use snow::resolvers::{CryptoResolver, DefaultResolver};

/// Hashes `parts` for one `purpose`. Only the last part may vary in length.
pub(crate) fn derive(purpose: &str, parts: &[&[u8]]) -> Digest {
    Digest::from_bytes(blake3::derive_key(purpose, &parts.concat()))
}

/// A random number that names one host's collection of saves. It is public, and a room keeps it when
/// the room moves to another host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SaveHostId(pub Digest);

/// The random number that a client keeps and never sends. The client's private key for each host
/// follows from it.
#[derive(Clone)]
pub struct PlayerSecret(pub Digest);

/// Gives a client's secret, if it has one. It is called only when a host that keeps saves asks.
pub type SecretSource = Box<dyn Fn() -> Option<PlayerSecret> + Send>;

impl PlayerSecret {
    pub(super) fn private_key_for(&self, host: SaveHostId) -> [u8; 32] {
        blake3::keyed_hash(self.0.as_bytes(), host.0.as_bytes()).into()
    }

    /// What `host` knows this client as, once the client has proved it.
    pub fn identity_at(&self, host: SaveHostId) -> SaveIdentity {
        let keys = DefaultResolver.resolve_dh(&DHChoice::Curve25519);
        let mut keys = keys.expect("snow is built with Curve25519");
        keys.set(&self.private_key_for(host));
        SaveIdentity::of_public_key(keys.pubkey())
    }
}

/// The hash that one host knows a client by. Knowing it does not let anyone pose as that client.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SaveIdentity(pub(super) Digest);

impl SaveIdentity {
    pub(super) fn of_public_key(key: &[u8]) -> Self {
        Self(derive("ledgehop saves 1 identity of a public key", &[key]))
    }

    pub(crate) fn of_plain_secret(host: SaveHostId, secret: &str) -> Self {
        let parts = [host.0.as_bytes(), secret.as_bytes()];
        Self(derive("ledgehop saves 1 identity of a plain secret", &parts))
    }
}

//! What a host, its lobby and its storage share about saves: who a player is, what a save is called,
//! and which of two copies is kept.

mod identity;
mod key;
mod proof;
mod record;
mod task;

pub(crate) use identity::derive;
pub use identity::{PlayerSecret, SaveHostId, SaveIdentity, SecretSource};
pub use key::SaveKey;
pub(crate) use proof::{Verifier, prove};
pub use record::{SaveRecord, SaveWrite};
pub use task::{SaveFault, SaveFaultKind, SaveResult, SaveTask};

//! Why a request was turned down.

use serde::{Deserialize, Serialize};

/// Why a request was turned down.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{}", crate::printable(message))]
#[non_exhaustive]
pub struct Refusal {
    /// A word for programs, such as `full`; `docs/protocol.md` lists them.
    pub code: String,
    /// A sentence for people.
    pub message: String,
}

impl Refusal {
    #[doc(hidden)]
    pub fn new(code: &str, message: impl Into<String>) -> Self {
        Self { code: code.into(), message: message.into() }
    }

    #[doc(hidden)]
    pub fn bad_request(message: impl Into<String>) -> Self {
        Self::new("bad_request", message)
    }
}

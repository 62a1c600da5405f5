//! Chat.

use ledgehop_sim::{ClientId, Route};
use serde::{Deserialize, Serialize};

/// A line of chat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChatLine {
    /// Who said it.
    pub from: ClientId,
    /// Their name at the time.
    pub name: String,
    /// Their avatar at the time.
    pub avatar: u8,
    /// Whom it was for.
    pub to: Route,
    /// What they said, exactly. Pass it through [`printable`](ledgehop_sim::printable) before logging.
    pub text: String,
}

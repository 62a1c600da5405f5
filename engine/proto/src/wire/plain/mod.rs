//! The plain protocol: one MessagePack map in, and one out. `docs/protocol.md` describes it.

mod replies;
mod requests;
#[cfg(test)]
mod tests;
mod values;

pub use replies::{error, info};
pub(crate) use replies::{level, map, ok, setup, signal_event, state, tagged, welcome};
pub use requests::{Fields, NamedInput, PlainRequest};

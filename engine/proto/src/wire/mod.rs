//! What the host and its clients say to each other.
//!
//! Frequent packets use postcard, which is compact but fixed. The rest is MessagePack with field
//! names, where a later release may add fields. Anything else that is new is a feature, and is used
//! only where the join has shown that both sides have it.

pub mod beacon;
pub(crate) mod channels;
pub(crate) mod control;
pub(crate) mod features;
pub(crate) mod fragments;
pub mod handshake;
pub mod join;
pub(crate) mod packed;
pub mod packet;
pub mod plain;
pub mod rooms;
pub(crate) mod stream;
pub mod succession;
pub mod tag;
pub(crate) mod versions;
pub(crate) mod wish;
pub mod zmtp;

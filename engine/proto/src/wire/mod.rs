//! What the host and its clients say to each other.
//!
//! Frequent packets use postcard, which is compact. The rest is MessagePack with field names. Any
//! change to these types, other than the plain protocol's, raises `versions::NATIVE_PROTOCOL`.

pub mod beacon;
pub(crate) mod channels;
pub(crate) mod control;
pub(crate) mod fragments;
pub mod handshake;
pub mod join;
pub mod packet;
pub mod plain;
pub mod rooms;
pub(crate) mod saves;
pub(crate) mod stream;
pub mod succession;
pub mod tag;
pub(crate) mod versions;
pub mod zmtp;

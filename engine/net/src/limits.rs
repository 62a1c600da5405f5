//! The limits that sockets enforce. `docs/limits.md` states them for users.

/// A connection whose peer takes nothing that is sent to it for this long is closed.
pub(crate) const UNREAD_MS: i32 = 10_000;
pub(crate) const LOBBY_CONNECTIONS: usize = 128;
pub(crate) const PORT_CONNECTIONS: usize = 16;
/// Connections to one port from one address other than loopback.
pub(crate) const ADDRESS_CONNECTIONS: usize = 16;
/// Bytes in a datagram as it is sent.
pub(crate) const SEALED_DATAGRAM_BYTES: usize = 1200;
/// Events waiting for the simulation thread.
pub(crate) const EVENT_QUEUE: usize = 2048;
/// How many of the lobby's requests may be unanswered for an `info` to be taken, and for a join.
/// The rest of that queue is for players.
pub(crate) const INFO_QUEUE: usize = EVENT_QUEUE / 4;
pub(crate) const JOIN_QUEUE: usize = EVENT_QUEUE / 2;
/// Messages waiting for one client's thread.
pub(crate) const PORT_QUEUE: usize = 256;
/// Pieces of a replay waiting for the disk, each up to half a second long.
pub(crate) const RECORD_QUEUE: usize = 1024;
/// Rooms in a list.
pub(crate) const FOUND_ROOMS: usize = 256;
/// Bytes in a settings or records file.
pub(crate) const STORED_BYTES: u64 = 16 << 20;
/// Bytes in the cache of levels. The least recently written files go first.
pub(crate) const CACHE_BYTES: u64 = 512 << 20;

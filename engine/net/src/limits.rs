//! The limits that sockets enforce. `docs/limits.md` states them for users.

/// Parts in one ZeroMQ message, its envelope included.
pub(crate) const MESSAGE_PARTS: usize = 8;
/// Bytes in a message's envelope, which every reply repeats.
pub(crate) const ENVELOPE_BYTES: usize = 512;
/// A connection whose peer takes nothing that is sent to it for this long is closed.
pub(crate) const UNREAD_MS: i32 = 10_000;
/// A refused message is skipped up to this many bytes or parts; then its connection is closed.
pub(crate) const SKIPPED_BYTES: u64 = 32 << 20;
pub(crate) const SKIPPED_PARTS: usize = 4096;
pub(crate) const LOBBY_CONNECTIONS: usize = 128;
pub(crate) const PORT_CONNECTIONS: usize = 16;
/// Connections to one port from one address other than loopback.
pub(crate) const ADDRESS_CONNECTIONS: usize = 16;
/// Requests or packets a second on one connection, and the burst allowed.
pub(crate) const REQUESTS: (f64, f64) = (480.0, 960.0);
/// Attempts to join a second from one address other than loopback, and the burst allowed.
pub(crate) const JOINS: (f64, f64) = (4.0, 40.0);
/// Wrong passwords a second from one address, and the burst allowed.
pub(crate) const GUESSES: (f64, f64) = (0.2, 5.0);
/// Addresses whose budgets are remembered.
pub(crate) const ADDRESSES: usize = 4096;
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

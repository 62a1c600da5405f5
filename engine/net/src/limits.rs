//! The limits that sockets enforce. `docs/limits.md` states them for users.

use std::time::Duration;

use crate::crowding::ConnectionLimits;

/// A connection whose peer takes nothing that is sent to it for this long is closed.
pub(crate) const UNREAD_MS: i32 = 10_000;
/// Connections that are not players', at a lobby port and at a web port.
pub(crate) const LOBBY_STRANGERS: ConnectionLimits =
    ConnectionLimits { usual: 128, usual_per_address: 16, most: 1024, most_per_address: 256 };
pub(crate) const WEB_STRANGERS: ConnectionLimits =
    ConnectionLimits { usual: 512, usual_per_address: 64, most: 2048, most_per_address: 256 };
/// A connection counts as being in its handshake for this long, and until it has sent this much.
pub(crate) const HANDSHAKE_S: f64 = 4.0;
pub(crate) const HANDSHAKE_BYTES: usize = 8 * 1024;
/// Connections to a dedicated port, and those of one client to a shared port.
pub(crate) const PORT_CONNECTIONS: usize = 16;
/// Bytes in a datagram as it is sent.
pub(crate) const SEALED_DATAGRAM_BYTES: usize = 1200;
/// Events waiting in a room's queue.
pub(crate) const EVENT_QUEUE: usize = 2048;
/// Orders that may wait beyond a full queue. Only a room that hangs leaves so many unanswered.
pub(crate) const ABANDONED_ORDERS: usize = 256;
/// How many of the lobby's requests may be unanswered for an `info` to be taken, and for a join.
/// The rest of a room's queue is for players.
pub(crate) const INFO_QUEUE: usize = EVENT_QUEUE / 4;
pub(crate) const JOIN_QUEUE: usize = EVENT_QUEUE / 2;
/// Packets waiting to be sent on one client's reliable lane.
pub(crate) const PORT_QUEUE: usize = 256;
/// One client's unanswered plain requests.
pub(crate) const PLAIN_REQUESTS: usize = 128;
/// Pieces of a replay waiting for the disk, each up to half a second long.
pub(crate) const RECORD_QUEUE: usize = 1024;
/// Loads and writes of saves that wait for the disk.
pub(crate) const SAVE_QUEUE: usize = 4096;
/// Saves in a folder, unless a server is given another limit. A save's file is under 12 KiB.
pub(crate) const SAVES: usize = 10_000;
/// Other hosts whose rooms' saves a successor keeps, and saves from each of them.
pub(crate) const INHERITED_FOLDERS: usize = 16;
pub(crate) const INHERITED_SAVES: usize = 500;
/// Rooms in a list.
pub(crate) const FOUND_ROOMS: usize = 256;
/// Bytes in a settings or records file.
pub(crate) const STORED_BYTES: u64 = 16 << 20;
/// Bytes in the cache of levels. The least recently written files go first.
pub(crate) const CACHE_BYTES: u64 = 512 << 20;

/// Bytes in an HTTP request's head, and the time to send it, which is also the time to sit idle.
pub(crate) const WEB_REQUEST_BYTES: usize = 16 * 1024;
pub(crate) const WEB_REQUEST_TIME: Duration = Duration::from_secs(5);
/// The whole life of an HTTP connection: enough for the page at 0.2 Mbit/s.
pub(crate) const WEB_DOWNLOAD_TIME: Duration = Duration::from_secs(120);
/// From opening a WebSocket to being in the room.
pub(crate) const WEB_JOIN_TIME: Duration = Duration::from_secs(5);
/// Datagrams waiting for a data channel.
pub(crate) const WAITING_DATAGRAMS: usize = 16;

/// Addresses and prefixes that the operator may ban.
pub(crate) const SERVER_BANS: usize = 10_000;
/// Bytes in one of the operator's commands.
pub(crate) const COMMAND_BYTES: u64 = 4096;

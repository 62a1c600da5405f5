//! The limits that a server and its clients enforce, as `docs/limits.md` explains them. Games see
//! only those that `ledgehop-core` re-exports.

/// Bytes in one request or ZeroMQ message, over all its parts.
pub const MESSAGE_BYTES: usize = 64 * 1024;
/// How deep a request's maps and lists may nest.
pub const REQUEST_DEPTH: usize = 16;
/// Players in one room.
pub const PLAYERS: usize = 256;
/// Clients without a seat in one room.
pub const SPECTATORS: usize = 32;
/// Players on one client.
pub const LOCAL_PLAYERS: usize = 4;
/// Characters in a player's or room's name.
pub const NAME_CHARS: usize = 32;
/// Characters in a chat line.
pub const CHAT_CHARS: usize = 500;
/// Bytes in the name of a button, axis, channel, group or call.
pub const LABEL_BYTES: usize = 64;
/// Buttons on a controller.
pub const BUTTONS: usize = 32;
/// Axes on a controller.
pub const AXES: usize = 4;
/// How far from the origin a pointer may be, in 1/256 tile.
pub const POINTER_REACH: i32 = 1 << 28;
/// Groups that one client is in.
pub const GROUPS: usize = 8;
/// Banned addresses that a room remembers.
pub const BANS: usize = 256;
/// Bytes in a message that is unreliable or goes to the rules, and in a call or its result.
pub const SMALL_PAYLOAD_BYTES: usize = 900;
/// Bytes in a reliable message on a channel.
pub const PAYLOAD_BYTES: usize = 4 << 20;
/// Bytes of messages waiting for one peer, or half received from one.
pub const BACKLOG_BYTES: usize = 16 << 20;
/// Bytes in a level with its images.
pub const LEVEL_BYTES: usize = 256 << 20;
/// Bytes in a level that a room's leader brings.
pub const BROUGHT_LEVEL_BYTES: usize = 60 * 1024;
/// Files in a level.
pub const LEVEL_PARTS: usize = 4096;
/// Bytes a second of replies to plain `level` requests, over all clients.
pub const DESCRIPTION_BYTES_PER_S: usize = 4 << 20;
/// Calls that one client may have unanswered.
pub const OPEN_CALLS: usize = 32;
/// Messages and calls that wait for one tick.
pub const FRAME_EVENTS: usize = 64;
/// Events that wait for a plain client's next state, or notices for a program's next poll.
pub const WAITING_EVENTS: usize = 4096;
/// Requests that a plain client may have unanswered.
pub const WAITING_REQUESTS: usize = 64;
/// Values in a game's state.
pub const STATE_VALUES: usize = 250_000;
/// How deep a game's state may nest.
pub const STATE_DEPTH: usize = 32;
/// Bytes in an encoded snapshot.
pub const SNAPSHOT_BYTES: usize = 1 << 20;
/// Bytes in a datagram before encryption, which keeps it under 1,200 after.
pub const DATAGRAM_BYTES: usize = 1150;
/// How many ticks ahead of the server an input may be.
pub const INPUT_HORIZON_TICKS: u64 = 240;
/// Seconds of silence, or of never connecting, after which a client is dropped.
pub const SILENCE_S: f64 = 5.0;
/// Seconds for which a dropped client's seats are kept.
pub const SEAT_KEPT_S: f64 = 30.0;
/// The same for a controller, since a phone falls asleep between rounds.
pub const CONTROLLER_SEAT_KEPT_S: f64 = 600.0;
/// Seconds for which a round waits for players to load its level and to read its briefing.
pub const ROUND_WAIT_S: f64 = 20.0;
/// Seconds after which an unanswered call times out. It outlasts a kept seat.
pub const CALL_TIMEOUT_S: f64 = 35.0;
/// Chat lines and room commands that a client may send in a second.
pub const CHAT_PER_S: f64 = 20.0;
/// How many of those may come at once.
pub const CHAT_BURST: f64 = 200.0;
/// Options that a game may declare, and as many choices.
pub const SETTINGS: usize = 32;
/// Values that one option or choice may have.
pub const SETTING_VALUES: u32 = 1000;
/// Ticks that a game may let the rules look back.
pub const REWIND_TICKS: u64 = 60;
/// Pairs of a player and a body that [`Frame::seen_by`](crate::Frame::seen_by) answers for in a tick.
pub const SIGHTINGS: usize = 256;
/// The longest input delay.
pub const INPUT_DELAY_TICKS: u8 = 12;
/// Bytes in one save, as MessagePack with its fields' names.
pub const SAVE_BYTES: usize = 8 * 1024;
/// Seconds between two writes of one save, except for the last, when its owner leaves.
pub const SAVE_INTERVAL_S: f64 = 1.0;
/// Bytes in a game's tuning file.
pub const TUNING_BYTES: usize = 256 * 1024;

//! What a host is started with.

use ledgehop_sim::setup::LevelJob;
use ledgehop_sim::{Digest, LoadError, Rules, Seconds, Tick};

use crate::RoomSettings;
use crate::saves::SaveHostId;

/// What differs between one run of a host and the next.
#[derive(Clone, Copy, Debug)]
pub struct HostStart {
    /// The time at which the host starts.
    pub now: Seconds,
    /// A random number that names this host.
    pub id: u64,
    /// A random number that no client is told. It seeds a game that has secrets.
    pub secret: u64,
    /// The tick that a new room starts at.
    pub first_tick: Tick,
    /// Whether a player runs the host, so that another must take over when they go.
    pub by_player: bool,
    /// Set if the loop around the host has a storage for saves. A successor ignores it, and goes on
    /// as the last host did.
    pub saves: Option<(SaveHostId, RoomSaveOwner)>,
    /// The hash of the key that lets a client pause, step and rewind the room, if any may.
    pub debug_key: Option<Digest>,
}

impl HostStart {
    /// The start of a host that no player runs, with no saves and no debug key, at the first tick.
    pub const fn new(now: Seconds, id: u64, secret: u64) -> Self {
        Self { now, id, secret, first_tick: 1, by_player: false, saves: None, debug_key: None }
    }

    /// Lets a client that knows `key` pause, step and rewind the room. With no key, none may.
    #[must_use]
    pub fn with_debug_key(self, key: Option<&str>) -> Self {
        Self { debug_key: key.map(|key| Digest::of(key.as_bytes())), ..self }
    }
}

/// What a room's own save is found by.
#[derive(Clone, Copy, Debug)]
pub enum RoomSaveOwner {
    /// The host, which has one room.
    Host,
    /// The first player to enter, on a server whose rooms come and go.
    Founder,
}

/// The job that loads the level that a room with these settings starts on.
///
/// # Errors
/// If a setting is wrong.
pub fn first_level(rules: Rules, settings: &RoomSettings) -> Result<LevelJob, LoadError> {
    settings.check(&rules)?;
    let mode = rules.mode(settings.mode.as_deref())?;
    Ok(LevelJob::new(rules, mode, settings.level.clone()))
}

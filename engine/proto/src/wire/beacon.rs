//! What a server broadcasts on the LAN.

use ledgehop_sim::limits::{LABEL_BYTES, NAME_CHARS};
use ledgehop_sim::pack;
use ledgehop_sim::text::cut;
use serde::{Deserialize, Serialize};

use super::join::Info;

const MAGIC: &[u8] = b"LEDGEHOP";

/// The announcement of a room.
#[derive(Serialize, Deserialize)]
pub struct Beacon {
    /// Its lobby's port.
    pub port: u16,
    /// The room.
    pub info: Info,
}

impl Beacon {
    /// The datagram.
    pub fn encode(mut self) -> Vec<u8> {
        self.info.level = cut(&self.info.level, LABEL_BYTES);
        [MAGIC, &pack::encode(&self)].concat()
    }

    /// The beacon in a datagram, with its text cut to the limits.
    pub fn decode(datagram: &[u8]) -> Option<Self> {
        let mut beacon: Self = pack::decode(datagram.strip_prefix(MAGIC)?).ok()?;
        let info = &mut beacon.info;
        info.name = cut(&info.name, NAME_CHARS);
        info.game = cut(&info.game, LABEL_BYTES);
        info.mode = cut(&info.mode, LABEL_BYTES);
        Some(beacon)
    }
}

//! What a host asks of the loop around it.

use std::collections::VecDeque;
use std::path::PathBuf;

use ledgehop_sim::setup::LevelJob;
use ledgehop_sim::{CallId, CallOutcome, ClientId, Seconds};

use crate::saves::SaveTask;
use crate::{Lane, PeerKey, Refusal};

/// Something for the loop around a host to do.
#[derive(Debug)]
pub enum Output {
    /// Seal a packet and send it.
    Packet {
        /// To whom.
        client: ClientId,
        /// On which lane.
        lane: Lane,
        /// The packet.
        bytes: Vec<u8>,
    },
    /// Answer a plain request.
    Reply {
        /// Whose.
        client: ClientId,
        /// The ticket that the request came with.
        ticket: u64,
        /// The answer.
        bytes: Vec<u8>,
    },
    /// Close a client's lanes.
    Close(ClientId),
    /// Append these bytes to the replay.
    Record(Vec<u8>),
    /// What is recorded from now on is another replay.
    NewRecording,
    /// Run this, on another thread if there is one, and give the host the result.
    Load(Box<LevelJob>),
    /// Have the storage do this, on another thread if there is one, and give the host the result.
    Save(SaveTask),
    /// Read the level again whenever it is saved.
    Watch {
        /// What it is read by.
        level: String,
        /// The files that it is read from.
        sources: Vec<PathBuf>,
    },
    /// Tell whoever saved the level or the tuning file that the room now plays it.
    Reloaded,
    /// Count that the room's ticks could not keep up, and it has been slowed.
    Overloaded,
    /// Give these relayed clients what they need to keep the room's link working if they take over.
    RelayedSuccessors(Vec<PeerKey>),
    /// Replace the room's link, since this relayed client is banned and could come back with another key.
    RelayedBan(PeerKey),
    /// Tell the operator how the command with this ticket ended.
    Commanded(u64, Result<(), Refusal>),
    /// Tell the operator how a call to a client ended.
    Outcome(CallId, CallOutcome),
}

pub(super) type Outputs = VecDeque<Output>;

/// When a host next needs to advance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wake {
    /// Only once something arrives.
    Never,
    /// At this time. Whatever arrives meanwhile can wait for it.
    ForTick(Seconds),
    /// At this time, or as soon as something arrives.
    By(Seconds),
}

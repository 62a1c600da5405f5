//! What a session has to tell the program around it.

use std::collections::VecDeque;

use crate::Lane;
use crate::{ChatLine, Refusal};
use ledgehop_sim::clock::Seconds;
use ledgehop_sim::{CallId, CallOutcome, ClientId, Message, Request, Signal, limits};

/// Something that happened.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// The game's rules emitted or cued this.
    Signal(Signal),
    /// Someone said something.
    Chat(ChatLine),
    /// A message came on a channel. On [`Channel::SYSTEM`](ledgehop_sim::Channel::SYSTEM) it is UTF-8 text.
    Message(Message),
    /// A client came.
    Joined(ClientId),
    /// A client went for good.
    Left(ClientId),
    /// A call, a command or a chat line of ours ended.
    Outcome(CallId, CallOutcome),
    /// The host commands this client. [`Session::answer`](crate::Session::answer) gives a result;
    /// otherwise it is acknowledged at the next update.
    Command(Request),
    /// This client's simulation differed from the server's and was repaired. It names the tick, the
    /// first field that differed, and the likely cause.
    Desync(String),
    /// This client has come back to find its seat gone, and has joined as a newcomer. It says why.
    SeatLost(&'static str),
}

/// How a session is getting on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Status {
    /// It has no world to show yet.
    Connecting,
    /// It is downloading the level.
    #[non_exhaustive]
    Loading {
        /// Bytes so far.
        done: u64,
        /// Bytes in all.
        total: u64,
    },
    /// All is well.
    Playing,
    /// The server has been silent for a second or more. Play goes on if it comes back.
    CutOff,
    /// It is over, for this reason.
    Closed(Refusal),
}

/// Measurements of a session. The counts only grow.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// The lane that updates come on.
    pub lane: Lane,
    /// The usual round trip.
    pub round_trip: Seconds,
    /// How far the clock is from the best estimate of the server's.
    pub clock_error: Seconds,
    /// How far ahead of the server local players are.
    pub lead: Seconds,
    /// How long their input waits before it shows.
    pub input_delay: Seconds,
    /// How far behind the server others are drawn.
    pub delay: Seconds,
    /// Updates received.
    pub updates: u64,
    /// Updates that never came.
    pub updates_lost: u64,
    /// Bytes received, before encryption and headers.
    pub bytes_down: u64,
    /// Bytes sent, before encryption and headers.
    pub bytes_up: u64,
    /// Times that a local player was predicted in the wrong place, however slightly.
    pub mispredictions: u64,
    /// Those that were off by more than 1/8 tile, before smoothing.
    pub corrections: u64,
    /// Times that the simulation differed from the server's.
    pub desyncs: u64,
    /// Those that were in the `state` sync mode, which sends the state and not the inputs for the rest of
    /// that level.
    pub fallbacks: u64,
    /// Times that it had to go through a lobby again.
    pub rejoins: u64,
    /// Frames played.
    pub frames: u64,
    /// Frames in which others had to be extrapolated for lack of data.
    pub starved_frames: u64,
}

/// Notices that have not been read. If nobody reads them, the oldest go.
#[derive(Default)]
pub(super) struct Notices {
    queue: VecDeque<Notice>,
    bytes: usize,
}

fn weight(notice: &Notice) -> usize {
    match notice {
        Notice::Message(message) => message.data.len(),
        Notice::Signal(signal) => signal.data.len(),
        _ => 0,
    }
}

impl Notices {
    pub(super) fn push(&mut self, notice: Notice) {
        self.bytes += weight(&notice);
        self.queue.push_back(notice);
        while self.queue.len() > limits::WAITING_EVENTS || self.bytes > 4 * limits::BACKLOG_BYTES {
            self.pop();
        }
    }

    pub(super) fn pop(&mut self) -> Option<Notice> {
        let notice = self.queue.pop_front()?;
        self.bytes -= weight(&notice);
        Some(notice)
    }
}

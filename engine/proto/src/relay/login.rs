//! One key's connection to one relay, which is made again whenever it fails.

use ledgehop_sim::Seconds;

use super::frames::{self, Frame};
use super::io::{Output, Outputs, SocketEvent, SocketId};
use super::servers::RelayUrl;
use crate::peer_key::{PeerKey, SecretKey};

const OPEN_WITHIN_S: Seconds = 8.0;
const PING_EVERY_S: Seconds = 2.0;
/// A relay that has sent nothing for this long after a ping has gone.
const SILENCE_S: Seconds = 5.0;
/// A ping waits behind all that was sent before it, so a rate limit shows as a round trip this long.
const SLOW_S: Seconds = 1.5;
/// The wait after a failure starts at the first, and doubles up to the second.
const RETRY_S: [Seconds; 2] = [0.25, 4.0];
/// A connection that has lasted this long starts the waits afresh.
const SETTLED_S: Seconds = 10.0;

enum State {
    Waiting { until: Seconds },
    Opening { socket: SocketId, since: Seconds },
    Up(Established),
}

struct Established {
    socket: SocketId,
    since: Seconds,
    heard_at: Seconds,
    pinged_at: Seconds,
    /// The last ping's round trip, once its pong has come.
    round_trip_s: Option<Seconds>,
    was_slow: bool,
}

pub(super) struct Login {
    url: RelayUrl,
    key: SecretKey,
    state: State,
    retry_s: Seconds,
    /// Why the last attempt failed, as words that follow the relay's name.
    failure: Option<String>,
}

impl Login {
    pub(super) fn new(url: RelayUrl, key: SecretKey) -> Self {
        let state = State::Waiting { until: Seconds::MIN };
        Self { url, key, state, retry_s: RETRY_S[0], failure: None }
    }

    pub(super) fn url(&self) -> &RelayUrl {
        &self.url
    }

    pub(super) fn key(&self) -> &SecretKey {
        &self.key
    }

    pub(super) fn socket(&self) -> Option<SocketId> {
        match self.state {
            State::Waiting { .. } => None,
            State::Opening { socket, .. } | State::Up(Established { socket, .. }) => Some(socket),
        }
    }

    pub(super) fn up_since(&self) -> Option<Seconds> {
        if let State::Up(up) = &self.state { Some(up.since) } else { None }
    }

    pub(super) fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// What is wrong with the relay, if anything is.
    pub(super) fn trouble(&self, now: Seconds) -> Option<String> {
        let what = match &self.state {
            State::Up(up) => {
                let is_late = up.round_trip_s.is_none() && now - up.pinged_at > SLOW_S;
                (up.was_slow || is_late).then_some("is slow, or is limiting this game's rate")?
            }
            _ => self.failure.as_ref()?,
        };
        Some(format!("the relay {} {what}", self.url.host()))
    }

    /// Sends a packet, or drops it if the relay is not up.
    pub(super) fn send(&self, to: PeerKey, packet: &[u8], outputs: &mut Outputs) {
        if let State::Up(up) = &self.state {
            outputs.push(Output::Write(up.socket, frames::packet(to, packet)));
        }
    }

    pub(super) fn update(&mut self, now: Seconds, outputs: &mut Outputs) {
        match &mut self.state {
            State::Waiting { until } if now >= *until => {
                self.state = State::Opening { socket: outputs.connect(&self.url), since: now };
            }
            State::Opening { since, .. } if now - *since > OPEN_WITHIN_S => {
                self.fail(now, "does not answer".into(), outputs);
            }
            State::Up(up) if up.round_trip_s.is_some() && now - up.pinged_at > PING_EVERY_S => {
                (up.pinged_at, up.round_trip_s) = (now, None);
                outputs.push(Output::Write(up.socket, frames::ping()));
            }
            State::Up(up) if now - up.pinged_at.max(up.heard_at) > SILENCE_S => {
                self.fail(now, "has stopped answering".into(), outputs);
            }
            _ => {}
        }
    }

    /// Takes an event of its socket, and gives any packet that a peer has sent.
    pub(super) fn handle<'a>(
        &mut self,
        now: Seconds,
        event: &'a SocketEvent,
        outputs: &mut Outputs,
    ) -> Option<(PeerKey, &'a [u8])> {
        let frame = match event {
            SocketEvent::Received(bytes) => Frame::decode(bytes)?,
            SocketEvent::Closed(why) => {
                let why = why.as_ref().map(|why| format!(" ({why})")).unwrap_or_default();
                self.fail(now, format!("cannot be reached{why}"), outputs);
                return None;
            }
        };
        match (&mut self.state, frame) {
            (&mut State::Opening { socket, .. }, Frame::Challenge(challenge)) => {
                outputs.push(Output::Write(socket, frames::login(&self.key, &challenge)));
            }
            (&mut State::Opening { socket, .. }, Frame::Confirmed) => {
                self.failure = None;
                self.state = State::Up(Established::new(socket, now));
            }
            (State::Opening { .. }, Frame::Denied(why)) => {
                self.fail(now, format!("refuses this game ({why})"), outputs);
            }
            (State::Up(up), frame) => return up.take(now, frame, outputs),
            _ => {}
        }
        None
    }

    fn fail(&mut self, now: Seconds, why: String, outputs: &mut Outputs) {
        if self.up_since().is_some_and(|since| now - since > SETTLED_S) {
            self.retry_s = RETRY_S[0];
        }
        self.disconnect(outputs);
        self.state = State::Waiting { until: now + self.retry_s };
        self.retry_s = (2.0 * self.retry_s).min(RETRY_S[1]);
        self.failure = Some(why);
    }

    pub(super) fn disconnect(&self, outputs: &mut Outputs) {
        if let Some(socket) = self.socket() {
            outputs.push(Output::Disconnect(socket));
        }
    }
}

impl Established {
    fn new(socket: SocketId, now: Seconds) -> Self {
        let round_trip_s = Some(0.0);
        Self { socket, since: now, heard_at: now, pinged_at: now, round_trip_s, was_slow: false }
    }

    fn take<'a>(
        &mut self,
        now: Seconds,
        frame: Frame<'a>,
        outputs: &mut Outputs,
    ) -> Option<(PeerKey, &'a [u8])> {
        self.heard_at = now;
        match frame {
            Frame::Packet(from, packet) => return Some((from, packet)),
            Frame::Ping(payload) => outputs.push(Output::Write(self.socket, frames::pong(payload))),
            Frame::Pong => {
                self.was_slow = *self.round_trip_s.get_or_insert(now - self.pinged_at) > SLOW_S;
            }
            _ => {}
        }
        None
    }
}

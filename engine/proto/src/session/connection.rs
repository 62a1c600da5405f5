//! Joining and rejoining, choosing a lane, and deciding when to send.

use super::Session;
use super::controls::Controls;
use super::gaps::Gaps;
use super::play::Play;
use super::timing::Timing;
use crate::clock::{STEP_S, Seconds};
use crate::host::Inheritance;
use crate::input::Mask;
use crate::wire::control::{Successor, Up};
use crate::wire::fragments::Assembler;
use crate::wire::join::{JoinRequest, Welcome};
use crate::wire::packet::{self, InputPacket, Ping, ToHost, Want};
use crate::wire::stream::{CONTROL, Stream};
use crate::wire::{Lane, PROTOCOL, udp_patience_s};
use crate::{Refusal, Rules, TICKS_PER_SECOND, limits, pack};

/// The longest and the shortest time between two inputs.
const HEARTBEAT_S: Seconds = 0.1;
const SPACING_S: Seconds = 0.006;
/// On a lossy link a change is sent again on every tick for this long.
const RESEND_S: Seconds = 4.5 * STEP_S;
/// On a clean link, an update this soon after an input goes unacknowledged. Each packet wakes a
/// thread on the server, which costs more than a delta from a slightly older baseline.
const ACKNOWLEDGEMENT_GAP_S: Seconds = 0.045;

pub(super) struct Connection {
    pub(super) welcome: Welcome,
    pub(super) rules: Rules,
    pub(super) stream: Stream,
    pub(super) timing: Timing,
    pub(super) path: Path,
}

/// What holds only until the next welcome.
#[derive(Default)]
pub(super) struct Path {
    pub(super) heard_at: Seconds,
    pub(super) udp_heard_at: Option<Seconds>,
    pub(super) assembler: Assembler,
    /// The newest update's sequence number, and when it came.
    pub(super) seen: Option<(u8, Seconds)>,
    pub(super) gaps: Gaps,
    sequence: u64,
    sent_at: Option<Seconds>,
    changed_at: Option<Seconds>,
}

impl Connection {
    pub(super) fn interval_s(&self) -> Seconds {
        1.0 / f64::from(self.welcome.send_rate)
    }

    pub(super) fn lane(&self, now: Seconds) -> Lane {
        let patience_s = udp_patience_s(self.interval_s());
        if self.path.udp_heard_at.is_some_and(|at| now - at < patience_s) {
            Lane::Udp
        } else {
            Lane::ZeroMq
        }
    }

    /// The predicted time and the drawn time, in ticks.
    pub(super) fn drawing_times(&self, play: Option<&Play>) -> [f64; 2] {
        match play.and_then(|play| play.confirmed.newest) {
            Some(newest) if self.welcome.step_on_input => [newest as f64; 2],
            _ => [self.timing.ticks[1], self.timing.ticks[2]],
        }
    }

    pub(super) fn push(&mut self, message: &Up) {
        self.stream.push(CONTROL, pack::encode(message).into());
    }

    fn input_is_due(&self, now: Seconds) -> bool {
        let Some(sent_at) = self.path.sent_at else { return true };
        let (since, lossy) = (now - sent_at, self.timing.is_lossy(now));
        let unsent = self.path.changed_at > Some(sent_at);
        let at_risk = lossy && self.path.changed_at.is_some_and(|at| now - at < RESEND_S);
        let (gap_s, heartbeat_s) = match (self.timing.ready, lossy) {
            (false, _) => (0.0, STEP_S),
            (true, true) => (0.0, HEARTBEAT_S.min(1.5 * self.interval_s())),
            (true, false) => (ACKNOWLEDGEMENT_GAP_S, HEARTBEAT_S),
        };
        let unacknowledged = self.path.seen.is_some_and(|(_, at)| at > sent_at + gap_s);
        (unsent && (since >= SPACING_S || self.welcome.step_on_input))
            || (at_risk && since >= 0.8 * STEP_S)
            || (unacknowledged && since >= SPACING_S)
            || since >= heartbeat_s
    }
}

/// The interface to the loop that carries a session's packets.
#[doc(hidden)]
impl Session {
    /// The request that gets this client in, or with `rejoin`, back to its seat.
    pub fn join_request(&self, rejoin: bool) -> JoinRequest {
        let known =
            self.connection.as_ref().map(|connection| &connection.welcome).filter(|_| rejoin);
        JoinRequest {
            protocol: PROTOCOL.into(),
            games: self.games.iter().map(|rules| rules.name.into()).collect(),
            profile: self.profile.clone(),
            token: known.map(|welcome| welcome.token.clone()),
            resume: known.map(|welcome| welcome.host),
            room: known.map(|welcome| welcome.room),
        }
    }

    pub fn welcome(&mut self, now: Seconds, welcome: Welcome) {
        self.now = self.now.max(now);
        (self.closed, self.outbox) = (None, Default::default());
        self.stats.rejoins += u64::from(self.connection.is_some());
        let path = Path { heard_at: self.now, ..Path::default() };
        let same_seat = |old: &Connection| {
            (old.welcome.room, old.welcome.client) == (welcome.room, welcome.client)
        };
        let returning = self.connection.as_ref().is_some_and(same_seat);
        if let Some(connection) = self.connection.as_mut().filter(|_| returning && welcome.resumed)
        {
            connection.stream.rewind();
            connection.path = path;
            return;
        }
        let sane = (1..=TICKS_PER_SECOND).contains(&welcome.send_rate.into())
            && welcome.players.len() <= limits::LOCAL_PLAYERS
            && welcome.host_time.abs() < 1e12
            && welcome.timeline.is_sane();
        let Some(&rules) = self.games.iter().find(|rules| rules.name == welcome.game && sane)
        else {
            return self.close(Refusal::new("bad_server", "the server's welcome makes no sense"));
        };
        self.retire_play();
        if self.rules().is_some_and(|before| before.name != rules.name) {
            self.afterimage = None;
        }
        let controls = rules.controls();
        let mask = |layout: &Option<crate::Layout>| {
            Mask::new(&controls, layout.as_ref().unwrap_or(&controls))
        };
        self.controls = Controls::new(self.profile.players.iter().map(mask));
        (self.download, self.legacy, self.successors, self.unanswered) =
            (None, None, Vec::new(), Vec::new());
        let timing = Timing::new(
            self.now,
            welcome.host_time,
            welcome.timeline.clone(),
            1.0 / f64::from(welcome.send_rate),
        );
        let mut connection = Connection { welcome, rules, stream: Stream::default(), timing, path };
        for (&serial, (ask, deadline)) in &mut self.calls {
            match returning {
                true => connection.push(&Up::Call { serial, retry: true, ask: ask.clone() }),
                false => *deadline = 0.0,
            }
        }
        self.connection = Some(connection);
    }

    pub fn share_decoding(&mut self, decoded: super::Decoded) {
        self.decoded = decoded;
    }

    pub fn close(&mut self, reason: Refusal) {
        self.closed = Some(reason);
    }

    pub fn poll_packet(&mut self) -> Option<(Lane, Vec<u8>)> {
        self.outbox.pop_front()
    }

    /// Gives up this client's seats. The packets that say so still have to be sent.
    pub fn leave(&mut self) {
        self.transmit(false);
        self.queue(Lane::ZeroMq, &ToHost::Leave);
        self.close(Refusal::new("left", "you left the room"));
    }

    /// The TCP connection is a new one, so whatever was on the old one may be gone.
    pub fn reconnected(&mut self) {
        self.connection.iter_mut().for_each(|connection| connection.stream.rewind());
    }

    /// How long the server has been silent.
    pub fn silence(&self) -> Seconds {
        self.connection.as_ref().map_or(0.0, |connection| self.now - connection.path.heard_at)
    }

    /// How long until `update` has anything to do, if nothing arrives.
    pub fn time_to_next_update(&self) -> Seconds {
        let timing = self.connection.as_ref().map(|connection| &connection.timing);
        let next_tick = timing.filter(|timing| timing.ready).and_then(Timing::next_tick_at);
        next_tick.map_or(STEP_S / 2.0, |at| at - self.now).clamp(0.001, STEP_S)
    }

    /// The time between updates, beyond what counts as prompt.
    pub fn update_interval(&self) -> Seconds {
        let interval_s = self.connection.as_ref().map_or(0.0, Connection::interval_s);
        (interval_s - HEARTBEAT_S).max(0.0)
    }

    /// Who takes over if the host goes. Nobody does on a dedicated server.
    pub fn successors(&self) -> &[Successor] {
        &self.successors
    }

    /// What this client needs to become the host, if it is a successor.
    pub fn inheritance(&self) -> Option<Inheritance> {
        let play = self
            .play
            .iter()
            .chain(self.afterimage.iter().map(|(play, _)| play))
            .find(|play| !play.confirmed.moments.is_empty())?;
        Some(Inheritance {
            rules: self.rules()?,
            legacy: *self.legacy.clone()?,
            config: play.config.clone(),
            game: play.game.clone()?,
            world: play.confirmed.moments.last()?.world.clone(),
        })
    }
}

impl Session {
    pub(super) fn retire_play(&mut self) {
        let times =
            self.connection.as_ref().map(|connection| connection.drawing_times(self.play.as_ref()));
        if let Some(shown) =
            self.play.take().filter(|play| !play.confirmed.moments.is_empty()).zip(times)
        {
            self.afterimage = Some(shown);
        }
    }

    pub(super) fn queue(&mut self, lane: Lane, packet: &ToHost) {
        let bytes = packet::encode(packet);
        self.stats.bytes_up += bytes.len() as u64;
        self.outbox.push_back((lane, bytes));
    }

    pub(super) fn transmit(&mut self, input_changed: bool) {
        let (now, Some(connection)) = (self.now, &mut self.connection) else { return };
        if input_changed {
            connection.path.changed_at = Some(now);
        }
        let (lane, mut packets) = (connection.lane(now), Vec::new());
        self.stats.lane = lane;
        let input = connection.input_is_due(now).then(|| {
            let (path, timing) = (&mut connection.path, &mut connection.timing);
            (path.sequence, path.sent_at) = (path.sequence + 1, Some(now));
            let confirmed = self.play.as_ref().map(|play| &play.confirmed);
            let ms = |seconds: Seconds| (seconds * 1000.0).round() as u16;
            ToHost::Input(InputPacket {
                sequence: path.sequence,
                want: confirmed.map_or(Want::Nothing, |confirmed| confirmed.want()),
                seen: path.seen.map_or(0, |(sequence, _)| sequence),
                timeline: timing.timeline.revision,
                hears_udp: lane == Lane::Udp,
                ping: timing.ping(now).map(|id| Ping {
                    id,
                    round_trip_ms: ms(timing.round_trip),
                    lead_ms: ms(timing.lead),
                }),
                changes: self
                    .controls
                    .unconfirmed(confirmed.and_then(|confirmed| confirmed.newest).unwrap_or(0)),
            })
        });
        packets.extend(std::iter::from_fn(|| connection.stream.poll(now)).map(ToHost::Stream));
        // UDP is always tried, so that play returns to it as soon as it gets through.
        for lane in
            [Some(Lane::Udp), (lane != Lane::Udp).then_some(Lane::ZeroMq)].into_iter().flatten()
        {
            input.iter().for_each(|input| self.queue(lane, input));
        }
        packets.iter().for_each(|packet| self.queue(Lane::ZeroMq, packet));
    }
}

//! What a session sends: its requests, its joining and leaving, and its input.

use ledgehop_sim::clock::STEP_S;
use ledgehop_sim::codec::encode_timed;
use ledgehop_sim::input::Mask;
use ledgehop_sim::setup::Setup;
use ledgehop_sim::{
    Call, CallId, Channel, Layout, Pointer, Request, Route, Rules, Seconds, TICKS_PER_SECOND,
    limits, pack, text,
};

use super::Session;
use super::inputs::LocalInputs;
use super::membership::{HEARTBEAT_S, LinkState, Membership, NOT_CONNECTED};
use super::play::Play;
use super::successors::Successors;
use super::timing::Timing;
use crate::room_snapshot::UnloadedLevel;
use crate::wire::channels::{check_payload, is_channel_queue, queue_of};
use crate::wire::control::{CallBody, ClientMessage, Routed};
use crate::wire::join::{JoinRequest, Welcome};
use crate::wire::packet::{self, InputPacket, Lag, Ping, ToHost, WantedUpdate};
use crate::wire::stream::Stream;
use crate::{
    Command, DebugRequest, Lane, MigrationState, PeerName, Refusal, RefusalCode, RoomSnapshot,
};

impl Session {
    /// Says something to everyone, a group or one client. The sender hears it too.
    pub fn chat(&mut self, to: Route, line: &str) -> CallId {
        let checked = text::check_length("a chat line", line, limits::CHAT_CHARS);
        self.ask(checked.map(|()| CallBody::Chat { to, text: line.into() }))
    }

    /// Asks the room to do something.
    pub fn command(&mut self, command: Command) -> CallId {
        if let Command::Identify(name, avatar) = &command
            && name.chars().count() <= limits::NAME_CHARS
        {
            self.profile.name = name.clone();
            self.profile.avatar = *avatar;
        }
        self.ask(Ok(CallBody::Room(command)))
    }

    /// Calls the rules, which get it as an [`Event::Call`](ledgehop_sim::Event::Call). It runs at most
    /// once, even across a reconnect, and ends in a [`Notice::Outcome`](super::Notice::Outcome).
    pub fn call<C: Call>(&mut self, call: &C) -> CallId {
        self.ask(Ok(CallBody::Rules { name: C::NAME.into(), data: pack::encode(call).into() }))
    }

    /// Asks something of a room that this client [may debug](Session::may_debug). The window's debugger
    /// calls this.
    pub fn debug(&mut self, request: DebugRequest) -> CallId {
        self.ask(Ok(CallBody::Debug(request)))
    }

    fn ask(&mut self, ask: Result<CallBody, String>) -> CallId {
        self.calls.begin(self.now, ask, self.membership.as_mut(), &mut self.notices)
    }

    /// Gives the result of a [`Notice::Command`](super::Notice::Command), before the next update.
    pub fn answer<C: Call>(&mut self, command: &Request, reply: &C::Reply) {
        if let Some(membership) = &mut self.membership {
            self.calls.answer(command.serial, pack::encode(reply), membership);
        }
    }

    /// Sends a message for the host to route.
    ///
    /// # Errors
    /// If it is not in a room, the channel is not open to clients, `data` is too large for it,
    /// or too much is already waiting to go.
    pub fn send(&mut self, to: Route, channel: Channel, data: &[u8]) -> Result<(), Refusal> {
        let membership = self.membership.as_mut().filter(|_| self.closed.is_none());
        let membership =
            membership.ok_or_else(|| RefusalCode::NotConnected.because(NOT_CONNECTED))?;
        if [Channel::SYSTEM, Channel::CHAT].contains(&channel) {
            let message = format!("only the host sends messages on {}", channel.name());
            return Err(RefusalCode::NotAllowed.because(message));
        }
        let declared = check_payload(&membership.rules, channel.name(), &to, data)?;
        let routed = Routed { to, channel: channel.name().into(), data: data.into() };
        let waiting_bytes = membership.stream.backlog(is_channel_queue) + data.len();
        if !declared.reliable {
            let lane = membership.lane(self.now);
            self.queue(lane, &ToHost::Message(routed));
        } else if waiting_bytes < limits::BACKLOG_BYTES - limits::MESSAGE_BYTES {
            let message = pack::encode(&ClientMessage::Message(routed));
            membership.stream.push(queue_of(declared), message.into());
        } else {
            return Err(RefusalCode::RateLimited.because("too much is already waiting to be sent"));
        }
        Ok(())
    }

    /// The request that gets this client in, or with `rejoin`, back to its seat.
    pub fn join_request(&self, rejoin: bool) -> JoinRequest {
        let known = self.last_welcome().filter(|_| rejoin);
        let version = |rules: &Rules| (rules.name().into(), Some(rules.version));
        JoinRequest {
            games: self.games.iter().map(version).collect(),
            token: known.map(|welcome| welcome.token.clone()),
            resume: known.map(|welcome| welcome.stream),
            room: known.map(|welcome| welcome.room),
            debug_key: self.debug_key.clone(),
            ..JoinRequest::new(self.profile.clone())
        }
    }

    pub(crate) fn last_welcome(&self) -> Option<&Welcome> {
        self.membership.as_ref().map(|membership| &membership.welcome)
    }

    /// Takes a welcome from a host that this client knows as `host`.
    pub fn welcome(&mut self, now: Seconds, welcome: Welcome, host: Option<PeerName>) {
        self.now = self.now.max(now);
        self.closed = None;
        self.outbox.clear();
        self.stats.rejoins += u64::from(self.membership.is_some());
        let same_room = self.last_welcome().is_some_and(|last| last.room == welcome.room);
        let same_seat = same_room && self.id() == Some(welcome.client);
        let link = LinkState { heard_at: self.now, ..LinkState::default() };
        if same_seat
            && welcome.resumed
            && let Some(membership) = &mut self.membership
        {
            membership.stream.rewind();
            membership.link = link;
            return;
        }
        let rules = self.games.iter().find(|rules| rules.name() == welcome.game);
        let Some(&rules) = rules.filter(|_| is_sane(&welcome)) else {
            return self
                .close(RefusalCode::BadServer.because("the server's welcome makes no sense"));
        };
        self.start_afresh(rules);
        self.first_desync = None;
        // In a game that has secrets, each client is sent something else.
        self.decoded.enter(Some(welcome.room).filter(|_| !rules.has_secrets));
        if !same_room {
            self.successors = Successors::default();
        }
        self.successors.change_host(host);
        let interval_s = 1.0 / f64::from(welcome.send_rate);
        let timing = Timing::new(self.now, welcome.host_time, welcome.timeline.clone(), interval_s);
        let mut membership = Membership { welcome, rules, stream: Stream::default(), timing, link };
        self.calls.restart(&mut membership, same_seat);
        self.membership = Some(membership);
    }

    pub(crate) fn note_seat_lost(&mut self, why: &'static str) {
        self.notices.push(super::Notice::SeatLost(why));
    }

    fn start_afresh(&mut self, rules: Rules) {
        self.retire_play();
        if self.rules().is_some_and(|before| before.name() != rules.name()) {
            self.previous_play = None;
        }
        let controls = rules.controls();
        let mask =
            |layout: &Option<Layout>| Mask::new(&controls, layout.as_ref().unwrap_or(&controls));
        let mut masks = Vec::from_iter(self.profile.players.iter().map(mask));
        if let Some(&first) = masks.first().filter(|_| self.profile.has_couch) {
            let mut later = first;
            if later.pointer == Pointer::Own {
                later.pointer = Pointer::None;
            }
            masks.resize(limits::LOCAL_PLAYERS.max(masks.len()), later);
        }
        self.inputs = LocalInputs::new(masks.into_iter());
        self.levels.cancel();
    }

    /// Stops playing a setup, and keeps it on the screen until the next has something to show.
    pub(super) fn retire_play(&mut self) {
        let Some(play) = self.play.take() else { return };
        if let Some(membership) = &self.membership
            && play.newest_world().is_some()
        {
            let times = membership.drawing_times(Some(&play));
            self.previous_play = Some((play, times));
        }
    }

    pub(crate) fn close(&mut self, reason: Refusal) {
        self.closed = Some(reason);
    }

    /// Gives up this client's seats. The packets that say so still have to be sent.
    pub(crate) fn leave(&mut self) {
        self.transmit(false);
        self.queue(Lane::ZeroMq, &ToHost::Leave);
        self.close(RefusalCode::Left.because("you left the room"));
    }

    /// The reliable connection is a new one, so whatever was on the old one may be gone.
    pub(crate) fn reconnected(&mut self) {
        if let Some(membership) = &mut self.membership {
            membership.stream.rewind();
        }
    }

    /// How long until `update` has anything to do, if nothing arrives.
    pub(crate) fn time_to_next_update(&self) -> Seconds {
        let timing = self.membership.as_ref().map(|membership| &membership.timing);
        let next_tick = timing.filter(|timing| timing.ready).and_then(Timing::next_tick_at);
        next_tick.map_or(STEP_S / 2.0, |at| at - self.now).clamp(0.001, STEP_S)
    }

    /// The time between updates, beyond what counts as prompt.
    pub(crate) fn update_slack_s(&self) -> Seconds {
        let interval_s = self.membership.as_ref().map_or(0.0, Membership::interval_s);
        (interval_s - HEARTBEAT_S).max(0.0)
    }

    /// Whether anything has come from the host since its last welcome.
    pub(crate) fn has_heard_host(&self) -> bool {
        self.membership.as_ref().is_some_and(|membership| membership.link.has_heard)
    }

    /// What this client needs to become the host, if it has been given it.
    pub fn migration_state(&self, apart_s: Seconds) -> Option<MigrationState> {
        let mut plays = self.play.iter().chain(self.previous_play.iter().map(|(play, _)| play));
        let play: &Play = plays.find(|play| play.newest_world().is_some())?;
        let game = play.confirmed.game.clone()?;
        Some(MigrationState {
            snapshot: RoomSnapshot {
                handoff: self.successors.handoff.as_deref()?.clone(),
                level: Setup::new(self.rules()?, play.config.clone(), game).ok()?,
                chosen_level: self
                    .levels
                    .chosen()
                    .map(|config| UnloadedLevel { config, source: None }),
                world: play.newest_world()?.clone(),
                misfit: None,
            },
            turn: self.successors.turn_of(self.id()?),
            apart_s: apart_s + self.successors.handoff_outdated_s,
        })
    }

    /// The next packet for the host. The client that owns the session calls this.
    pub fn poll_packet(&mut self) -> Option<(Lane, Vec<u8>)> {
        self.outbox.pop_front()
    }

    fn queue(&mut self, lane: Lane, packet: &ToHost) {
        let bytes = packet::encode(packet);
        self.stats.bytes_up += bytes.len() as u64;
        self.outbox.push_back((lane, bytes));
    }

    pub(super) fn transmit(&mut self, input_changed: bool) {
        let now = self.now;
        let Some(membership) = &mut self.membership else { return };
        if input_changed {
            membership.link.changed_at = Some(now);
        }
        self.stats.lane = membership.lane(now);
        if let Some(input) = self.due_input().map(ToHost::Input) {
            // Datagrams are always tried, so that play returns to them as soon as they get through.
            self.queue(Lane::Udp, &input);
            if self.stats.lane != Lane::Udp {
                self.queue(Lane::ZeroMq, &input);
            }
        }
        while let Some(chunks) = self.membership.as_mut().and_then(|it| it.stream.poll(now)) {
            self.queue(Lane::ZeroMq, &ToHost::Stream(chunks));
        }
    }

    fn due_input(&mut self) -> Option<InputPacket> {
        let now = self.now;
        let membership = self.membership.as_mut().filter(|it| it.input_is_due(now))?;
        let lag = membership.lag_ticks().map(Lag::new);
        let Membership { link, timing, .. } = membership;
        link.sequence += 1;
        link.sent_at = Some(now);
        let confirmed = self.play.as_ref().map(|play| &play.confirmed);
        let newest = confirmed.and_then(|confirmed| confirmed.newest);
        let ms = |seconds: Seconds| (seconds * 1000.0).round() as u16;
        let round_trip_ms = ms(timing.round_trip);
        let lead_ms = ms(timing.lead);
        let want = confirmed.map_or(WantedUpdate::Nothing, |confirmed| confirmed.want());
        let changes = self.inputs.unconfirmed(newest.unwrap_or(0));
        Some(InputPacket {
            sequence: link.sequence,
            want,
            can_step: confirmed.is_some_and(|confirmed| confirmed.can_step()),
            seen: link.seen.map_or(0, |(sequence, _)| sequence),
            timeline: timing.timeline.revision,
            hears_udp: self.stats.lane == Lane::Udp,
            ping: timing.ping(now).map(|id| Ping { id, round_trip_ms, lead_ms }),
            lag,
            changes: encode_timed(&changes, want.tick()).into(),
        })
    }
}

fn is_sane(welcome: &Welcome) -> bool {
    (1..=TICKS_PER_SECOND).contains(&welcome.send_rate.into())
        && welcome.players.len() <= limits::LOCAL_PLAYERS
        && welcome.host_time.abs() < 1e12
        && welcome.timeline.is_sane()
}

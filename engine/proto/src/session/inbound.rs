//! What a session does with the server's packets. None of them is trusted.

use std::sync::Arc;

use ledgehop_sim::codec::CodecError;
use ledgehop_sim::content::SetupInfo;
use ledgehop_sim::ids::LAST_TICK;
use ledgehop_sim::room::is_within_limits;
use ledgehop_sim::rules::Loaded;
use ledgehop_sim::{Blob, Config, Member, Seconds, Tick, debug, limits, pack, printable};

use super::confirmed::Confirmed;
use super::cues::Cue;
use super::desync::Desync;
use super::play::Play;
use super::{Notice, Session};
use crate::wire::control::{ClientMessage, HostMessage};
use crate::wire::packet::{Extra, ToClient, UpdateHeader};
use crate::wire::stream::{CONTROL, LEVEL, StreamPacket};
use crate::{Lane, RefusalCode};

const MOST_MEMBERS: usize = limits::PLAYERS * 2 + limits::SPECTATORS;
/// A message about the room, or about one member of it, is ignored if it is larger than this.
const ROOM_BYTES: usize = 4 << 20;
const NEWS_BYTES: usize = 64 << 10;

impl Session {
    /// Takes a decrypted packet from the host. The client that owns the session calls this.
    pub fn receive(&mut self, now: Seconds, lane: Lane, bytes: &[u8]) {
        let Some(membership) = self.membership.as_mut().filter(|_| self.closed.is_none()) else {
            return;
        };
        let mut packet = postcard::from_bytes(bytes).ok();
        self.stats.bytes_down += bytes.len() as u64;
        membership.link.heard_at = now;
        membership.link.has_heard = true;
        if lane == Lane::Udp {
            membership.link.datagram_heard_at = Some(now);
        }
        if let Some(ToClient::Fragment(fragment)) = packet {
            let whole = membership.link.assembler.add(fragment);
            packet = whole.and_then(|whole| postcard::from_bytes(&whole).ok());
        }
        match packet {
            Some(ToClient::Early(tick, inputs)) if let Some(play) = &mut self.play => {
                play.early_inputs.take(tick, &inputs, &membership.welcome.players)
            }
            Some(ToClient::State(header, state)) if state.tick <= LAST_TICK => {
                self.take_header(now, &header, false);
                if self.play.as_ref().is_some_and(|play| play.confirmed.setup == state.setup) {
                    self.take_world(now, state.tick, header.extras, |it| it.take_state(&state));
                }
            }
            Some(ToClient::Steps(header, steps)) => {
                self.take_header(now, &header, true);
                if let Some(newest) = self.play.as_ref().and_then(|play| play.confirmed.newest) {
                    let tick = steps.tick(newest).min(LAST_TICK);
                    self.take_world(now, tick, header.extras, |confirmed| {
                        confirmed.take_steps(tick, &steps).map(|()| None)
                    });
                }
            }
            Some(ToClient::KeepAlive(header)) => self.take_header(now, &header, false),
            Some(ToClient::Stream(packet)) => self.take_stream(now, packet),
            Some(ToClient::Message(message)) => self.notices.push(Notice::Message(message)),
            _ => {}
        }
    }

    fn fail(&mut self, what: &str, why: impl ToString) {
        let message = format!("{what}: {}", printable(&why.to_string()));
        self.close(RefusalCode::BadServer.because(message));
    }

    /// Takes what an update says of the link, the clock and others' round trips.
    fn take_header(&mut self, now: Seconds, header: &UpdateHeader, is_steps: bool) {
        let Some(membership) = &mut self.membership else { return };
        membership.take_header(now, header, is_steps, &mut self.stats);
        for extra in &header.extras {
            if let Extra::PingOf(id, ping_ms) = *extra
                && self.room.member(id).is_some()
            {
                self.room.pings_ms.insert(id, ping_ms);
            }
        }
    }

    /// Takes an update's world at `tick`, by `confirm`, which gives any desync that it repairs.
    fn take_world(
        &mut self,
        now: Seconds,
        tick: Tick,
        extras: Vec<Extra>,
        confirm: impl FnOnce(&mut Confirmed) -> Result<Option<Desync>, CodecError>,
    ) {
        let Some((membership, play)) = self.membership.as_mut().zip(self.play.as_mut()) else {
            return;
        };
        let Play { confirmed, early_inputs, .. } = play;
        let mut cues = Vec::new();
        let mut match_change = None;
        let mut is_at_rest = false;
        for extra in extras {
            match extra {
                Extra::Cue { age, player, data } if data.len() <= limits::SMALL_PAYLOAD_BYTES => {
                    let tick = tick.saturating_sub(age.into());
                    cues.push(Cue { tick, player, data: data.into_vec() })
                }
                Extra::Early(inputs) => {
                    early_inputs.take(tick, &inputs, &membership.welcome.players)
                }
                Extra::AtRest => is_at_rest = true,
                Extra::Coming(ticks, it) => match_change = Some((tick + u64::from(ticks), it)),
                _ => {}
            }
        }
        let before = confirmed.newest;
        let differed = confirmed.differs;
        let taken = confirm(confirmed);
        self.stats.fallbacks += u64::from(confirmed.differs && !differed);
        if confirmed.newest > before {
            // A gap that the server has chosen says nothing of the link.
            let was_at_rest = std::mem::replace(&mut confirmed.is_at_rest, is_at_rest);
            if let Some(newest) = before.filter(|_| !was_at_rest) {
                membership.timing.note_arrival(now, newest);
            }
            early_inputs.expect(match_change);
            confirmed.add_cues(cues.into_iter(), tick);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.follow(&membership.rules, play, &self.room);
        }
        match taken {
            Ok(None) => {}
            Ok(Some(desync)) => {
                let explanation = play.explain(&desync, &membership.rules);
                tracing::warn!("{explanation}");
                self.first_desync.get_or_insert_with(|| explanation.clone());
                self.stats.desyncs += 1;
                self.notices.push(Notice::Desync(explanation));
            }
            Err(error) => self.fail(
                "the server's state cannot be read; it may run another version of the game",
                error,
            ),
        }
    }

    fn take_stream(&mut self, now: Seconds, packet: StreamPacket) {
        let Some(membership) = &mut self.membership else { return };
        let Ok(messages) =
            membership.stream.receive(now, packet, limits::LEVEL_BYTES + limits::BACKLOG_BYTES)
        else {
            return self.fail("the server broke a limit", "it sent an endless message");
        };
        if membership.stream.backlog(|queue| queue == CONTROL) > limits::BACKLOG_BYTES {
            return self.fail("the server broke a limit", "it asks, and never reads the answers");
        }
        for (queue, bytes) in messages {
            let most =
                if queue == CONTROL { ROOM_BYTES } else { limits::PAYLOAD_BYTES + NEWS_BYTES };
            if queue == LEVEL {
                self.levels.add(&Blob::new(bytes));
                self.load_if_complete();
            } else if let Some(Ok(message)) = (bytes.len() <= most).then(|| pack::decode(&bytes)) {
                let may_be_large = matches!(
                    message,
                    HostMessage::Room(..)
                        | HostMessage::Setup(_)
                        | HostMessage::Message(_)
                        | HostMessage::Succession { .. }
                        | HostMessage::Stretch(_)
                );
                if may_be_large || bytes.len() <= NEWS_BYTES {
                    self.take_message(message);
                }
            }
        }
    }

    fn take_message(&mut self, message: HostMessage) {
        let room = &mut self.room;
        match message {
            HostMessage::Room(status, members) => {
                let sound = members.into_iter().filter(is_within_limits).take(MOST_MEMBERS);
                room.status = status;
                room.members = sound.map(|member| (member.id, member)).collect();
                room.pings_ms.clear();
            }
            HostMessage::Status(status) => room.status = status,
            HostMessage::Member(member) => self.take_member(member),
            HostMessage::Gone(id) => {
                room.pings_ms.remove(&id);
                if room.members.remove(&id).is_some() {
                    self.notices.push(Notice::Left(id));
                }
            }
            HostMessage::Setup(info) => self.take_setup(info),
            HostMessage::Chat(line) => self.notices.push(Notice::Chat(line)),
            HostMessage::Message(message) => self.notices.push(Notice::Message(message)),
            HostMessage::Signal(signal) => {
                if let Some(recorder) = &mut self.recorder {
                    recorder.hear(&signal.data);
                }
                self.notices.push(Notice::Signal(signal));
            }
            HostMessage::Highlight(tick) => {
                if let Some(play) = &mut self.play {
                    play.coming_highlight = Some(tick);
                }
            }
            HostMessage::Outcome { serial, outcome } => {
                self.calls.end(serial, outcome, &mut self.notices)
            }
            HostMessage::Command(request) => self.notices.push(Notice::Command(request)),
            HostMessage::Succession { order, handoff } => {
                if self.levels.set_chosen(handoff.as_ref().and_then(|it| it.chosen_level.as_ref()))
                {
                    self.fetch_missing_files();
                }
                self.successors.take_succession(order, handoff);
            }
            HostMessage::HostStatus(host_status) => self.successors.take_host_status(host_status),
            HostMessage::Stretch(packed) if debug::IS_AVAILABLE && self.debug_key.is_some() => {
                let game = self.play.as_ref().and_then(|play| play.confirmed.game.as_deref());
                self.stretch = Some(packed.zip(game).and_then(|(it, game)| it.unpack(game).ok()));
            }
            HostMessage::Stretch(_) => {}
            HostMessage::Closed(reason) => self.close(reason),
        }
    }

    fn take_member(&mut self, member: Member) {
        let id = member.id;
        let members = &mut self.room.members;
        let is_new = !members.contains_key(&id);
        if !is_within_limits(&member) || (is_new && members.len() >= MOST_MEMBERS) {
            return;
        }
        members.insert(id, member);
        if is_new {
            self.notices.push(Notice::Joined(id));
        }
    }

    fn take_setup(&mut self, info: SetupInfo) {
        self.retire_play();
        if !self.profile.simulate && !self.decoded.is_shared() {
            return self.begin_play(info.number, Config::default(), None);
        }
        let last = self.previous_play.as_ref().map_or(&[][..], |(play, _)| &play.config.parts);
        if let Err(why) = self.levels.begin(info, last) {
            return self.fail("the server broke a limit", why);
        }
        self.fetch_missing_files();
        self.load_if_complete();
    }

    fn fetch_missing_files(&mut self) {
        if let Some(membership) = &mut self.membership {
            membership.push(&ClientMessage::Fetch(self.levels.fetch()));
        }
    }

    fn load_if_complete(&mut self) {
        let Some(((setup, config), rules)) = self.levels.take_finished().zip(self.rules()) else {
            return;
        };
        let last = self.previous_play.as_ref().filter(|(play, _)| play.config == config);
        let unchanged = last.and_then(|(play, _)| play.confirmed.game.clone());
        let load = || self.decoded.get_or_load(&config, || rules.load(&config));
        match unchanged.map_or_else(load, Ok) {
            Ok(game) => self.begin_play(setup, config, Some(game)),
            Err(error) => self.fail("the server's level cannot be loaded", error),
        }
    }

    fn begin_play(&mut self, setup: u32, config: Config, game: Option<Arc<dyn Loaded>>) {
        let decoded = self.decoded.clone();
        let confirmed = Confirmed::new(setup, self.sync(), game, decoded, self.profile.simulate);
        let play = self.play.insert(Play::new(config, confirmed));
        if let Some((last, _)) = &mut self.previous_play {
            play.played_cues = std::mem::take(&mut last.played_cues);
        }
    }
}

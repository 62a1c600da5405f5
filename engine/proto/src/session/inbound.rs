//! What a session does with the server's packets. None of them is trusted.

use super::confirmed::Confirmed;
use super::download::Download;
use super::play::Play;
use super::{Notice, Session};
use crate::clock::Seconds;
use crate::wire::Lane;
use crate::wire::control::{Down, SceneInfo, Up};
use crate::wire::packet::{Extra, LAST_TICK, ToClient, Update};
use crate::wire::stream::{CONTROL, LEVEL, StreamPacket};
use crate::{Blob, CallId, Config, Member, Refusal, limits, pack, printable};

const MOST_MEMBERS: usize = limits::PLAYERS * 2 + limits::SPECTATORS;
/// A message about the room, or about one member of it, is ignored if it is larger than this.
const ROOM_BYTES: usize = 4 << 20;
const NEWS_BYTES: usize = 64 << 10;
/// After this long, sequence numbers may have wrapped and say nothing.
const SEQUENCE_MEMORY_S: Seconds = 1.0;

impl Session {
    #[doc(hidden)]
    pub fn receive(&mut self, now: Seconds, lane: Lane, bytes: &[u8]) {
        let Some(connection) = self.connection.as_mut().filter(|_| self.closed.is_none()) else {
            return;
        };
        let mut packet = postcard::from_bytes(bytes).ok();
        self.stats.bytes_down += bytes.len() as u64;
        connection.path.heard_at = now;
        if lane == Lane::Udp {
            connection.path.udp_heard_at = Some(now);
        }
        if let Some(ToClient::Fragment(fragment)) = packet {
            packet = connection
                .path
                .assembler
                .add(fragment)
                .and_then(|whole| postcard::from_bytes(&whole).ok());
        }
        match packet {
            Some(ToClient::Update(update)) if update.tick <= LAST_TICK => {
                self.take_update(now, update)
            }
            Some(ToClient::Stream(packet)) => self.take_stream(now, packet),
            Some(ToClient::Message(message)) => self.notices.push(Notice::Message(message)),
            _ => {}
        }
    }

    fn fail(&mut self, what: &str, why: impl ToString) {
        self.close(Refusal::new("bad_server", format!("{what}: {}", printable(&why.to_string()))));
    }

    fn take_update(&mut self, now: Seconds, update: Update) {
        let Some(connection) = &mut self.connection else { return };
        let (path, timing) = (&mut connection.path, &mut connection.timing);
        let recent = path.seen.filter(|(_, at)| now - at < SEQUENCE_MEMORY_S);
        let advance = recent.map_or(1, |(seen, _)| update.sequence.wrapping_sub(seen) as i8);
        if advance > 0 {
            path.seen = Some((update.sequence, now));
        }
        let (is_new, lost) = path.gaps.note(advance);
        self.stats.updates += u64::from(is_new);
        self.stats.updates_lost += lost;
        if advance > 1 {
            timing.note_loss(now);
        }
        let (mut cues, mut checksum) = (Vec::new(), None);
        for extra in update.extras {
            match extra {
                Extra::Pong { id, received_us, held_us } => {
                    timing.pong(now, id, received_us as f64 / 1e6, f64::from(held_us) / 1e6)
                }
                Extra::Timeline(timeline)
                    if timeline.revision > timing.timeline.revision && timeline.is_sane() =>
                {
                    timing.timeline = timeline;
                }
                Extra::PingOf(id, ping_ms) if self.room.members.contains_key(&id) => {
                    self.room.pings_ms.insert(id, ping_ms);
                }
                Extra::Cue(player, data) if data.len() <= limits::SMALL_PAYLOAD_BYTES => {
                    cues.push((player, data.into_vec()))
                }
                Extra::Checksum(sum) => checksum = Some(sum),
                _ => {}
            }
        }
        let confirmed = self.play.as_mut().map(|play| &mut play.confirmed);
        let Some(confirmed) = confirmed.filter(|confirmed| confirmed.scene == update.scene) else {
            return;
        };
        let before = confirmed.newest;
        let taken = confirmed.take(update.tick, update.news, &self.decoded);
        if confirmed.newest > before {
            before.into_iter().for_each(|newest| timing.note_arrival(now, newest));
            confirmed.add_cues(update.tick, cues);
            checksum.into_iter().for_each(|checksum| confirmed.check(update.tick, checksum));
        }
        match taken {
            Ok(None) => {}
            Ok(Some(explanation)) => {
                tracing::warn!("{explanation}");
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
        let Some(connection) = &mut self.connection else { return };
        let Ok(messages) =
            connection.stream.receive(now, packet, limits::LEVEL_BYTES + limits::BACKLOG_BYTES)
        else {
            return self.fail("the server broke a limit", "it sent an endless message");
        };
        if connection.stream.backlog(|queue| queue == CONTROL) > limits::BACKLOG_BYTES {
            return self.fail("the server broke a limit", "it asks, and never reads the answers");
        }
        for (queue, bytes) in messages {
            let most =
                if queue == CONTROL { ROOM_BYTES } else { limits::PAYLOAD_BYTES + NEWS_BYTES };
            if queue == LEVEL {
                self.take_part(&Blob::new(bytes));
            } else if let Some(Ok(message)) = (bytes.len() <= most).then(|| pack::decode(&bytes)) {
                // What is not understood is skipped, because a later version may know more.
                let may_be_large = matches!(
                    message,
                    Down::Room(..) | Down::Scene(_) | Down::Message(_) | Down::Succession { .. }
                );
                if may_be_large || bytes.len() <= NEWS_BYTES {
                    self.take_message(message);
                }
            }
        }
    }

    fn take_message(&mut self, message: Down) {
        match message {
            Down::Room(status, members) => {
                self.room.status = status;
                self.room.members = members
                    .into_iter()
                    .filter(Member::is_within_limits)
                    .take(MOST_MEMBERS)
                    .map(|member| (member.id, member))
                    .collect();
                self.room.pings_ms.clear();
            }
            Down::Status(status) => self.room.status = status,
            Down::Member(member) => self.take_member(member),
            Down::Gone(id) => {
                self.room.pings_ms.remove(&id);
                self.room
                    .members
                    .remove(&id)
                    .into_iter()
                    .for_each(|_| self.notices.push(Notice::Left(id)));
            }
            Down::Scene(info) => self.take_scene(info),
            Down::Chat(line) => self.notices.push(Notice::Chat(line)),
            Down::Message(message) => self.notices.push(Notice::Message(message)),
            Down::Signal(signal) => self.notices.push(Notice::Signal(signal)),
            Down::Highlight(tick) => {
                self.play.iter_mut().for_each(|play| play.coming_highlight = Some(tick))
            }
            Down::Outcome { serial, outcome } => {
                if self.calls.remove(&serial).is_some() {
                    self.notices.push(Notice::Outcome(CallId(serial), outcome));
                }
            }
            Down::Command(request) => self.notices.push(Notice::Command(request)),
            Down::Succession { mut order, legacy } => {
                order.truncate(crate::host::SUCCESSORS);
                (self.successors, self.legacy) = (order, legacy);
            }
            Down::Closed(reason) => self.close(reason),
        }
    }

    fn take_member(&mut self, member: Member) {
        let (id, members) = (member.id, &mut self.room.members);
        if member.is_within_limits()
            && (members.len() < MOST_MEMBERS || members.contains_key(&id))
            && members.insert(id, member).is_none()
        {
            self.notices.push(Notice::Joined(id));
        }
    }

    fn take_scene(&mut self, info: SceneInfo) {
        self.retire_play();
        if !self.profile.simulate {
            self.play = Some(Play::new(
                Config::default(),
                None,
                Confirmed::new(info.number, self.sync(), None),
            ));
            return;
        }
        let in_hand = self.afterimage.as_ref().map_or(&[][..], |(play, _)| &play.config.parts);
        match Download::new(info, in_hand, self.cache.as_mut()) {
            Ok(download) => {
                let fetch = Up::Fetch { scene: download.info.number, parts: download.missing() };
                self.connection.iter_mut().for_each(|connection| connection.push(&fetch));
                self.download = Some(download);
                self.load_if_complete();
            }
            Err(why) => self.fail("the server broke a limit", why),
        }
    }

    fn take_part(&mut self, blob: &Blob) {
        if self.download.as_mut().is_some_and(|download| download.add(blob)) {
            self.cache.iter_mut().for_each(|cache| cache.put(blob));
            self.load_if_complete();
        }
    }

    fn load_if_complete(&mut self) {
        let finished = self
            .download
            .as_ref()
            .and_then(|download| Some((download.info.number, download.finished()?)));
        let (Some((scene, config)), Some(rules)) = (finished, self.rules()) else { return };
        self.download = None;
        let unchanged = self
            .afterimage
            .as_ref()
            .filter(|(play, _)| play.config == config)
            .and_then(|(play, _)| play.game.clone());
        match unchanged.map_or_else(|| (rules.load)(&config), Ok) {
            Ok(game) => {
                self.play = Some(Play::new(
                    config,
                    Some(game.clone()),
                    Confirmed::new(scene, self.sync(), Some(game)),
                ))
            }
            Err(error) => self.fail("the server's level cannot be loaded", error),
        }
    }
}

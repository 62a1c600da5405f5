//! What a connection asks of a lobby, and what it does with the answer.

use ledgehop_sim::{Seconds, limits};

use super::Connection;
use super::actions::{Action, LineId};
use super::dial::{self, Entry, JoinFailure};
use super::explanation::{EARLIER_SEAT_GONE, ROOM_STARTED_AFRESH, SEAT_LAPSED};
use super::last_host::LastHost;
use super::phase::ConnectionPhase;
use super::sealed_line::SealedLine;
use crate::lobby::is_for_now;
use crate::wire::handshake::{Admission, Knock};
use crate::wire::join::Welcome;
use crate::wire::rooms::Directions;
use crate::{Address, LineEvent, PeerName, Refusal, RefusalCode};

/// A rival that has no place for this host's player is asked again after this long.
const RIVAL_RETRY_S: Seconds = 5.0;
/// A data channel backs off under loss, and then cannot keep up with larger updates than this.
const WEB_DATAGRAM_UPDATE_BYTES: u16 = 400;

impl Connection {
    pub(super) fn handle_dial(&mut self, line: LineId, lobby: Address, event: LineEvent) {
        let knock = self.knock(&lobby);
        let is_hung_up = matches!(event, LineEvent::Closed);
        // The link's secret has opened the tunnel to a relayed lobby, and stands for the password.
        let password = if matches!(lobby, Address::Relayed(_)) { "" } else { &self.password };
        let asking = (password, &self.target.choice());
        match self.dialler.handle(self.now, line, event, asking, knock, &mut self.actions) {
            Some(Ok(entry)) => self.enter(line, lobby, entry),
            Some(Err(JoinFailure::Refused(refusal))) => self.take_refusal(lobby, refusal),
            Some(Err(JoinFailure::Moved(to))) => self.move_on(lobby, &to),
            // A server that is full or restarting hangs up. A successor is tried again at once.
            None if is_hung_up && self.session.successors.order.is_empty() => {
                self.dialler.wait_for_turn(lobby, self.now)
            }
            None => {}
        }
    }

    fn move_on(&mut self, door: Address, to: &Directions) {
        if !self.home.contains(&door) {
            return;
        }
        let lobby = dial::follow(&door, to, self.by_web);
        match self.target.move_from(self.now, door).and(lobby) {
            Ok(lobby) => self.home = vec![lobby],
            Err(refusal) => self.session.close(refusal),
        }
    }

    /// What to ask of `lobby`, if anything.
    fn knock(&self, lobby: &Address) -> Option<Knock> {
        let has_token = self.phase.may_have_seat_at(lobby);
        // One name may lead to the same lobby twice, which must not take two seats.
        if !has_token && self.dialler.is_committed() {
            return None;
        }
        let mut request = self.session.join_request(has_token);
        if let ConnectionPhase::Joining { earlier_token } = &self.phase {
            request.token.clone_from(earlier_token);
        }
        let may_use_webrtc = self.by_web || matches!(lobby, Address::Relayed(_));
        request.datagram_update_bytes = may_use_webrtc.then_some(WEB_DATAGRAM_UPDATE_BYTES);
        request.room_choice = self.target.choice();
        let mut owner_key = None;
        if self.home.contains(lobby) {
            request.or_as_newcomer = self.returns_as_newcomer;
            // Where any room will do, a room that has gone is no reason to ask twice.
            if self.target.is_in_quick_match() {
                request.room.take_if(|_| request.or_as_newcomer);
            }
            owner_key = self.hosting.as_ref().map(|hosting| hosting.owner_key.clone());
        } else if let Some(hosting) = &self.hosting {
            let survivor = hosting.survivor.as_ref().filter(|it| it.lobby == *lobby)?;
            request.room = self.session.last_welcome().map(|last| last.room);
            request.rank = survivor.own_rank;
            request.or_as_newcomer = !survivor.is_stale;
        } else {
            // Until this client's seat could have lapsed, a host with no seat for it must have been
            // apart from the rest of the room, and is not worth joining.
            let apart_s = self.phase.last_host().map_or(0.0, |host| host.watchdog.apart_s());
            request.room = self.session.last_welcome().map(|last| last.room);
            request.or_as_newcomer = self.returns_as_newcomer && apart_s > limits::SEAT_KEPT_S;
            request.searching_s = Some(apart_s);
        }
        Some(Knock { request, owner_key, save_proof: None })
    }

    fn enter(&mut self, line: LineId, lobby: Address, Entry { admission, cipher }: Entry) {
        let Admission { welcome, port, tag, exposure, room_link } = admission;
        self.target.arrive(room_link, &mut self.password);
        let seat_lost = self.why_seat_is_lost(&welcome);
        tracing::debug!("playing at {lobby}");
        self.hang_up();
        if !self.home.contains(&lobby) && self.hosting.take().is_some() {
            tracing::info!("the room has another host at {lobby}, so this client goes there");
            self.actions.push(Action::StandDown(Some(PeerName::at(&lobby))));
        }
        let socket = match lobby {
            Address::Socket(socket) => Some(socket),
            _ => None,
        };
        let mut playing = line;
        if let Some(mut dedicated) = socket.filter(|_| port != 0) {
            dedicated.set_port(port);
            self.actions.hang_up(line);
            playing = self.actions.dial(&Address::Socket(dedicated));
        }
        let line =
            SealedLine::new(playing, playing == line, cipher, tag, self.link, welcome.stream);
        let host = LastHost::new(self.now, lobby.clone(), exposure);
        self.phase = ConnectionPhase::Connected(host, line.into());
        self.session.welcome(self.now, welcome, Some(PeerName::at(&lobby)));
        self.home = vec![lobby];
        if let Some(why) = seat_lost {
            self.session.note_seat_lost(why);
        }
    }

    fn why_seat_is_lost(&self, welcome: &Welcome) -> Option<&'static str> {
        let why = match (self.session.last_welcome(), &self.phase) {
            (Some(last), _) if last.room == welcome.room => SEAT_LAPSED,
            (Some(_), _) => ROOM_STARTED_AFRESH,
            (None, ConnectionPhase::Joining { earlier_token: Some(_) }) => EARLIER_SEAT_GONE,
            (None, _) => return None,
        };
        welcome.is_newcomer.then_some(why)
    }

    fn take_refusal(&mut self, lobby: Address, refusal: Refusal) {
        use RefusalCode::{BadToken, Banned, Full, RateLimited, WrongRoom};
        let is_home = self.home.contains(&lobby);
        if is_home && self.returns_as_newcomer && self.target.tries_elsewhere(&refusal) {
            self.home = vec![self.target.door.as_ref().unwrap_or(&lobby).clone()];
            self.phase.note_no_seat_at(lobby);
            return;
        }
        let is_rival = !is_home && self.hosting.is_some();
        let has_been_in = self.phase.last_host().is_some();
        let may_start_over = self.returns_as_newcomer && self.phase.may_have_seat_at(&lobby);
        let is_alone = self.session.successors.host_status.as_ref().is_some_and(|own| own.alone);
        let survivor = self.hosting.as_ref().and_then(|hosting| hosting.survivor.as_ref());
        let is_stale = survivor.is_some_and(|survivor| survivor.is_stale);
        match refusal.kind() {
            // The server has restarted.
            Some(BadToken | WrongRoom) if is_home && may_start_over => {
                self.phase.note_no_seat_at(lobby)
            }
            // The seat in a quick match has lapsed and been taken, and any other room will do.
            Some(Full)
                if is_home
                    && may_start_over
                    && self.target.is_in_quick_match()
                    && !is_for_now(&refusal) =>
            {
                self.phase.note_no_seat_at(lobby)
            }
            Some(BadToken) if is_rival && is_stale => {
                self.dialler.back_off(lobby, self.now + RIVAL_RETRY_S)
            }
            Some(BadToken) if is_rival => self.phase.note_no_seat_at(lobby),
            // The room is there and will not have this player, who would host an empty one for good.
            Some(Full | Banned) if is_rival && is_alone => self.session.close(refusal),
            Some(Full | Banned) if is_rival => {
                self.dialler.back_off(lobby, self.now + RIVAL_RETRY_S)
            }
            _ if is_home
                && is_for_now(&refusal)
                && (self.target.note_busy(self.now) || has_been_in) =>
            {
                self.dialler.wait_for_turn(lobby, self.now)
            }
            Some(RateLimited) if has_been_in => self.dialler.wait_for_turn(lobby, self.now),
            _ if is_home => self.session.close(refusal),
            // Whatever else runs at a successor's address is no concern of this room.
            _ => {}
        }
    }
}

//! The line that a session plays on: its encryption, and any faults that were asked for.

use ledgehop_sim::Seconds;

use super::actions::{Action, Actions, LineId};
use crate::cipher::Cipher;
use crate::pipe::Pipe;
use crate::wire::tag::Tag;
use crate::{Address, Lane, LineEvent, Link, Session};

/// A line that is asked for is opened afresh only after this much silence, and this seldom.
const MOVE_SILENCE_S: Seconds = 0.1;
const MOVE_EVERY_S: Seconds = 1.0;

#[derive(PartialEq)]
enum State {
    Opening,
    Open,
    HungUp,
}

struct Faults {
    link: Link,
    outward: Pipe,
    inward: Pipe,
}

pub(super) struct SealedLine {
    pub(super) id: LineId,
    state: State,
    cipher: Cipher,
    tag: Option<Tag>,
    /// Whether the server has seen its datagrams come from a new address, and waits for a new
    /// connection to prove that address.
    has_moved: bool,
    next_move_at: Seconds,
    faults: Option<Faults>,
}

impl SealedLine {
    pub(super) fn new(
        id: LineId,
        is_open: bool,
        cipher: Cipher,
        tag: Option<Tag>,
        link: Link,
        seed: u64,
    ) -> Self {
        let faults = || Faults { link, outward: Pipe::new(seed), inward: Pipe::new(!seed) };
        Self {
            id,
            state: if is_open { State::Open } else { State::Opening },
            cipher,
            tag,
            has_moved: false,
            next_move_at: 0.0,
            faults: (link != Link::default()).then(faults),
        }
    }

    /// Whether the server has closed it, which is quicker news than silence.
    pub(super) fn is_hung_up(&self) -> bool {
        self.state == State::HungUp
    }

    /// When a packet that the faults are holding back is due.
    pub(super) fn next_release(&self, now: Seconds) -> Option<Seconds> {
        let faults = self.faults.as_ref().filter(|faults| !faults.link.is_out(now))?;
        let arrivals = [faults.outward.next_arrival(), faults.inward.next_arrival()];
        arrivals.into_iter().flatten().reduce(f64::min)
    }

    pub(super) fn handle(&mut self, now: Seconds, event: LineEvent, session: &mut Session) {
        match event {
            LineEvent::Opened => {
                self.state = State::Open;
                session.reconnected();
            }
            LineEvent::Closed => self.state = State::HungUp,
            LineEvent::Received(lane, sealed) => match &mut self.faults {
                Some(faults) => faults.inward.send(&faults.link, now, lane, sealed),
                None => self.open(now, lane, &sealed, session),
            },
        }
    }

    fn open(&mut self, now: Seconds, lane: Lane, sealed: &[u8], session: &mut Session) {
        let Some(packet) = self.cipher.open(lane, sealed) else { return };
        self.has_moved = packet.is_empty() && self.tag.is_some();
        if !self.has_moved {
            session.receive(now, lane, &packet);
        }
    }

    /// Connects to `lobby` again under the same keys, if this machine's address has changed.
    pub(super) fn follow_move(
        &mut self,
        now: Seconds,
        silence_s: Seconds,
        lobby: &Address,
        actions: &mut Actions,
    ) {
        if !self.has_moved || silence_s < MOVE_SILENCE_S || now < self.next_move_at {
            return;
        }
        actions.hang_up(self.id);
        self.id = actions.dial(lobby);
        self.state = State::Opening;
        self.has_moved = false;
        self.next_move_at = now + MOVE_EVERY_S;
    }

    /// Moves whatever is due, in both directions.
    pub(super) fn exchange(&mut self, now: Seconds, session: &mut Session, actions: &mut Actions) {
        while let Some((lane, sealed)) =
            self.faults.as_mut().and_then(|faults| faults.inward.receive(&faults.link, now))
        {
            self.open(now, lane, &sealed, session);
        }
        while let Some((lane, packet)) = session.poll_packet() {
            let Some(sealed) = self.cipher.seal(lane, &packet) else { continue };
            match &mut self.faults {
                Some(faults) => faults.outward.send(&faults.link, now, lane, sealed),
                None => self.send(lane, sealed, actions),
            }
        }
        while let Some((lane, sealed)) =
            self.faults.as_mut().and_then(|faults| faults.outward.receive(&faults.link, now))
        {
            self.send(lane, sealed, actions);
        }
    }

    fn send(&self, lane: Lane, mut sealed: Vec<u8>, actions: &mut Actions) {
        if let Some(tag) = self.tag {
            sealed = tag.put_on(lane, &sealed);
        }
        if lane == Lane::Udp || self.state == State::Open {
            actions.send(self.id, lane, sealed);
        }
    }

    /// Sends the session's last packets at once, whatever faults were asked for, and hangs up.
    pub(super) fn close(mut self, now: Seconds, session: &mut Session, actions: &mut Actions) {
        self.faults = None;
        self.exchange(now, session, actions);
        actions.push(Action::HangUp { line: self.id, flush: self.state == State::Open });
    }
}

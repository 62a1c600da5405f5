//! The line that a session plays on: its encryption, and any faults that were asked for.

use ledgehop_sim::Seconds;

use super::actions::{Action, Actions, LineEvent, LineId};
use crate::cipher::Cipher;
use crate::pipe::Pipe;
use crate::{Lane, Link, Session};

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
    id: LineId,
    state: State,
    cipher: Cipher,
    faults: Option<Faults>,
}

impl SealedLine {
    pub(super) fn new(id: LineId, is_open: bool, cipher: Cipher, link: Link, seed: u64) -> Self {
        let faults = || Faults { link, outward: Pipe::new(seed), inward: Pipe::new(!seed) };
        Self {
            id,
            state: if is_open { State::Open } else { State::Opening },
            cipher,
            faults: (link != Link::default()).then(faults),
        }
    }

    pub(super) fn id(&self) -> LineId {
        self.id
    }

    /// Whether the server has closed it, which is quicker news than silence.
    pub(super) fn is_hung_up(&self) -> bool {
        self.state == State::HungUp
    }

    /// When a packet that the faults are holding back is due.
    pub(super) fn next_release(&self, now: Seconds) -> Option<Seconds> {
        let faults = self.faults.as_ref().filter(|faults| !faults.link.is_out(now))?;
        [&faults.outward, &faults.inward]
            .into_iter()
            .filter_map(Pipe::next_arrival)
            .reduce(f64::min)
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

    fn open(&self, now: Seconds, lane: Lane, sealed: &[u8], session: &mut Session) {
        if let Some(packet) = self.cipher.open(lane, sealed) {
            session.receive(now, lane, &packet);
        }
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

    fn send(&self, lane: Lane, sealed: Vec<u8>, actions: &mut Actions) {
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

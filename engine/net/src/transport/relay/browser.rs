//! A relay's sockets in a page, which the browser runs.

use ledgehop_core::Lane;
use ledgehop_platform::PageTask;
use ledgehop_platform::browser::lines::{Happening, Line};
use ledgehop_platform::browser::timer::Timer;
use ledgehop_proto::relay::{
    Activity, DirectEvent, RelayUrl, SUBPROTOCOL, Signal, SocketEvent, StunServer,
};

use crate::Error;
use crate::transport::browser::is_forbidden_as_mixed;

pub(super) const HAS_WEBRTC: bool = true;

pub(super) fn check_relay(url: &RelayUrl) -> Result<(), Error> {
    if is_forbidden_as_mixed(url.site()) {
        return Err(Error::Setting(format!("a page on https cannot use the relay {url}, on http")));
    }
    Ok(())
}

/// A page runs all of its tasks whenever one of them may have work, so none needs waking.
#[derive(Clone, Default)]
pub(super) struct Waker(());

impl Waker {
    pub(super) fn wake(&self) {}
}

pub(super) struct Runner(PageTask);

impl Runner {
    /// Others depend on a page that is in a relay's room, so it goes on while its tab is hidden.
    pub(super) fn start(
        _: Waker,
        mut pump: impl FnMut() -> Activity + Send + 'static,
    ) -> Result<Self, Error> {
        let mut timer = None;
        Ok(Self(PageTask::start(move || {
            let is_in_room = pump() != Activity::NoRoom;
            timer = is_in_room.then(|| timer.take().unwrap_or_else(Timer::hold));
        })))
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.0.run();
    }
}

pub(super) struct Socket(Line);

impl Socket {
    pub(super) fn open(url: RelayUrl, _: &Waker) -> Self {
        Self(Line::open_relay(&url.socket_url(), SUBPROTOCOL))
    }

    pub(super) fn send(&self, frame: Vec<u8>) {
        self.0.send(false, &frame);
    }

    pub(super) fn poll(&mut self) -> Option<SocketEvent> {
        std::iter::from_fn(|| self.0.poll()).find_map(|happening| match happening {
            Happening::Message(frame) => Some(SocketEvent::Received(frame)),
            Happening::Closed => Some(SocketEvent::Closed(None)),
            _ => None,
        })
    }
}

pub(super) struct Direct(Line);

impl Direct {
    pub(super) fn open(offers: bool, stun: &[StunServer], _: &Waker) -> Self {
        Self(Line::open_direct(&Vec::from_iter(stun.iter().map(StunServer::to_string)), offers))
    }

    pub(super) fn signal(&self, signal: Signal) {
        match signal {
            Signal::Description(sdp) => self.0.signal(false, &sdp),
            Signal::Candidate(line) => self.0.signal(true, &line),
        }
    }

    pub(super) fn send(&self, lane: Lane, packet: Vec<u8>) {
        self.0.send(lane == Lane::Udp, &packet);
    }

    pub(super) fn poll(&mut self) -> Option<DirectEvent> {
        Some(match self.0.poll()? {
            Happening::Opened => DirectEvent::Opened,
            Happening::Message(packet) | Happening::Datagram(packet) => {
                DirectEvent::Received(packet)
            }
            Happening::Description(sdp) => DirectEvent::Signal(Signal::Description(sdp)),
            Happening::Candidate(line) => DirectEvent::Signal(Signal::Candidate(line)),
            Happening::Closed | Happening::Forbidden => DirectEvent::Closed,
        })
    }
}

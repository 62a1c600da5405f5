//! The way to a WebRTC connection's task.

use ledgehop_core::Lane;
use ledgehop_proto::relay::{DirectEvent, Signal, StunServer};
use tokio::sync::mpsc;

use super::runner::{WAITING_MESSAGES, Waker};

/// Dropping it closes the connection.
pub(in crate::transport::relay) struct Direct {
    signals: mpsc::UnboundedSender<Signal>,
    packets: mpsc::Sender<(Lane, Vec<u8>)>,
    events: mpsc::Receiver<DirectEvent>,
}

impl Direct {
    #[cfg_attr(not(feature = "webrtc"), expect(unused_variables, reason = "no path is ever tried"))]
    pub(in crate::transport::relay) fn open(
        offers: bool,
        stun: &[StunServer],
        waker: &Waker,
    ) -> Self {
        // The endpoint passes on only a few signals for each connection.
        let (signals, signalled) = mpsc::unbounded_channel();
        let (packets, to_send) = mpsc::channel(WAITING_MESSAGES);
        let (reporter, events) = waker.events();
        #[cfg(feature = "webrtc")]
        tokio::spawn(super::webrtc::run(offers, stun.to_vec(), signalled, to_send, reporter));
        Self { signals, packets, events }
    }

    pub(in crate::transport::relay) fn signal(&self, signal: Signal) {
        self.signals.send(signal).ok();
    }

    pub(in crate::transport::relay) fn send(&self, lane: Lane, packet: Vec<u8>) {
        self.packets.try_send((lane, packet)).ok();
    }

    pub(in crate::transport::relay) fn poll(&mut self) -> Option<DirectEvent> {
        self.events.try_recv().ok()
    }
}

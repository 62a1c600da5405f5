//! Without the feature `webrtc`, no data channel is ever set up, and play stays on the WebSocket.

use std::net::SocketAddr;

use ledgehop_core::Lane;

use super::packets::ChannelOutput;

pub(super) enum DataChannel {}

impl DataChannel {
    pub(super) fn answer(_: &str, _: &[SocketAddr]) -> Option<(Self, String)> {
        None
    }

    pub(super) fn offer(_: SocketAddr) -> Option<(Self, String)> {
        None
    }

    pub(super) fn take_answer(&mut self, _: &str) {}

    pub(super) fn name(&mut self) -> String {
        match *self {}
    }

    pub(super) fn addressee(_: &[u8]) -> Option<String> {
        None
    }

    pub(super) fn wake_at(&self) -> std::time::Instant {
        match *self {}
    }

    pub(super) fn receive(&mut self, _: SocketAddr, _: &[u8]) -> bool {
        match *self {}
    }

    pub(super) fn send(&mut self, _: Lane, _: &[u8]) {}

    pub(super) async fn sleep(_: Option<&Self>) {
        std::future::pending().await
    }

    pub(super) fn wake(&mut self) {}

    pub(super) fn poll(&mut self) -> Option<ChannelOutput> {
        match *self {}
    }
}

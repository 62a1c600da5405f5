//! Without the feature `web`, no relay can be started, so none of these is ever made.

use ledgehop_core::Lane;
use ledgehop_proto::relay::{Activity, DirectEvent, RelayUrl, Signal, SocketEvent, StunServer};

use crate::Error;

pub(super) const HAS_WEBRTC: bool = false;

pub(super) fn check_relay(_: &RelayUrl) -> Result<(), Error> {
    Ok(())
}

#[derive(Clone, Default)]
pub(super) struct Waker(());

impl Waker {
    pub(super) fn wake(&self) {}
}

pub(super) struct Runner;

impl Runner {
    pub(super) fn start(_: Waker, _: impl FnMut() -> Activity) -> Result<Self, Error> {
        Err(Error::missing_feature("an invite over the internet", "web"))
    }
}

pub(super) struct Socket;

impl Socket {
    pub(super) fn open(_: RelayUrl, _: &Waker) -> Self {
        Self
    }

    pub(super) fn send(&self, _: Vec<u8>) {}

    pub(super) fn poll(&mut self) -> Option<SocketEvent> {
        None
    }
}

pub(super) struct Direct;

impl Direct {
    pub(super) fn open(_: bool, _: &[StunServer], _: &Waker) -> Self {
        Self
    }

    pub(super) fn signal(&self, _: Signal) {}

    pub(super) fn send(&self, _: Lane, _: Vec<u8>) {}

    pub(super) fn poll(&mut self) -> Option<DirectEvent> {
        None
    }
}

//! The web connections that are not players'.

use std::cell::{Cell, RefCell};
use std::net::IpAddr;
use std::rc::{Rc, Weak};

use ledgehop_core::Seconds;
use tokio::sync::Notify;

use crate::crowding::OpenConnection;
use crate::limits;
use crate::system::now;

struct Stranger {
    address: Option<IpAddr>,
    first_request_at: Cell<Option<Seconds>>,
    revoked: Notify,
}

/// A stranger's place, which is given up when the last clone is dropped.
#[derive(Clone)]
pub(super) struct StrangerSlot(Rc<Stranger>);

impl StrangerSlot {
    /// Notes a whole HTTP request, from which a download or a handshake is under way.
    pub(super) fn note_request(&self) {
        self.0.first_request_at.update(|at| at.or(Some(now())));
    }

    pub(super) async fn revoked(&self) {
        self.0.revoked.notified().await;
    }
}

/// Oldest first.
#[derive(Default)]
pub(super) struct Strangers(RefCell<Vec<Weak<Stranger>>>);

impl Strangers {
    /// A place for someone at `address`, or with `None` for one of a proxy's many clients.
    pub(super) fn enter(&self, address: Option<IpAddr>) -> StrangerSlot {
        let newcomer = Rc::new(Stranger {
            address,
            first_request_at: Cell::new(None),
            revoked: Notify::new(),
        });
        let mut strangers = self.0.borrow_mut();
        strangers.retain(|stranger| stranger.strong_count() > 0);
        strangers.push(Rc::downgrade(&newcomer));
        let since = now() - limits::HANDSHAKE_S;
        let open = strangers.iter().filter_map(Weak::upgrade).map(|key| OpenConnection {
            address: key.address,
            is_handshaking: Rc::ptr_eq(&key, &newcomer) || key.first_request_at.get() > Some(since),
            key,
        });
        for surplus in limits::WEB_STRANGERS.surplus(open.collect()) {
            surplus.revoked.notify_one();
            strangers.retain(|stranger| stranger.as_ptr() != Rc::as_ptr(&surplus));
        }
        StrangerSlot(newcomer)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    fn revoked(slots: &[StrangerSlot]) -> Vec<usize> {
        (0..slots.len()).filter(|&at| slots[at].revoked().now_or_never().is_some()).collect()
    }

    #[test]
    fn the_oldest_stranger_goes_first_and_one_address_pushes_out_only_its_own() {
        let strangers = Strangers::default();
        let mut slots = vec![strangers.enter(Some([192, 0, 2, 1].into()))];
        slots.extend((0..66).map(|_| strangers.enter(Some([192, 0, 2, 2].into()))));
        assert_eq!(revoked(&slots), [1, 2]);
        slots.extend((65..513).map(|_| strangers.enter(None)));
        assert_eq!(revoked(&slots), [0]);
    }

    #[test]
    fn one_that_has_just_made_a_request_outlasts_those_that_are_silent() {
        let strangers = Strangers::default();
        let enter = || strangers.enter(Some([192, 0, 2, 1].into()));
        let mut slots = vec![enter()];
        slots[0].note_request();
        slots.extend((0..64).map(|_| enter()));
        assert_eq!(revoked(&slots), [1]);
    }
}

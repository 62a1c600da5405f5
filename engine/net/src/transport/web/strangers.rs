//! The connections that are not players'. When there are too many the oldest goes, so that idle
//! ones cannot keep a newcomer out.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::net::IpAddr;
use std::rc::{Rc, Weak};

use tokio::sync::Notify;

use crate::limits;

/// A stranger's place, which is given up when the last clone is dropped.
#[derive(Clone)]
pub(super) struct StrangerSlot(Rc<Notify>);

impl StrangerSlot {
    pub(super) async fn revoked(&self) {
        self.0.notified().await;
    }
}

#[derive(Default)]
pub(super) struct Strangers(RefCell<VecDeque<(Option<IpAddr>, Weak<Notify>)>>);

impl Strangers {
    /// A place for someone at `address`, or with `None` for one of a proxy's many clients.
    pub(super) fn enter(&self, address: Option<IpAddr>) -> StrangerSlot {
        let mut strangers = self.0.borrow_mut();
        strangers.retain(|(_, slot)| slot.strong_count() > 0);
        let is_neighbour =
            |(other, _): &(Option<IpAddr>, _)| address.is_some() && *other == address;
        let neighbours = strangers.iter().filter(|stranger| is_neighbour(stranger)).count();
        let oldest = if neighbours >= limits::WEB_ADDRESS_STRANGERS {
            strangers.iter().position(is_neighbour)
        } else {
            (strangers.len() >= limits::WEB_STRANGERS).then_some(0)
        };
        if let Some((_, slot)) = oldest.and_then(|at| strangers.remove(at))
            && let Some(slot) = slot.upgrade()
        {
            slot.notify_one();
        }
        let slot = Rc::new(Notify::new());
        strangers.push_back((address, Rc::downgrade(&slot)));
        StrangerSlot(slot)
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
}

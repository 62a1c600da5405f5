//! Asking the simulation thread for something, from any other.

use crossbeam::channel::{self, Sender};

use crate::queue::{Inbound, Order};

#[derive(Clone)]
pub(super) struct Remote(pub(super) Sender<Inbound>);

impl Remote {
    /// Queues an order. It is dropped if the server has stopped.
    pub(super) fn order(&self, order: Order) {
        self.0.send(Inbound::Order(Box::new(order))).ok();
    }

    /// Queues an order, and waits for its answer. `None` if the server has stopped.
    pub(super) fn ask<T>(&self, order: impl FnOnce(Sender<T>) -> Order) -> Option<T> {
        let (sender, answer) = channel::bounded(1);
        self.order(order(sender));
        answer.recv().ok()
    }
}

//! The relay's thread, and how its tasks hand it their events.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use ledgehop_proto::relay::Activity;
use tokio::sync::{Notify, mpsc, oneshot};
use tokio::time::timeout;

use crate::Error;
use crate::system::{JoinOnDrop, spawn};
use crate::transport::web::runtime;

const UPDATE_EVERY: Duration = Duration::from_millis(50);
/// Stopping waits this long for the goodbyes to be acknowledged.
const FLUSH_WITHIN: Duration = Duration::from_millis(500);
/// Messages that may wait for a task, or that a task may leave waiting.
pub(super) const WAITING_MESSAGES: usize = 1024;

#[derive(Clone, Default)]
pub(in crate::transport::relay) struct Waker(Arc<Notify>);

impl Waker {
    pub(in crate::transport::relay) fn wake(&self) {
        self.0.notify_one();
    }

    async fn woken(&self) {
        timeout(UPDATE_EVERY, self.0.notified()).await.ok();
    }

    /// A queue for a task's events, each of which wakes the thread.
    pub(super) fn events<E>(&self) -> (Reporter<E>, mpsc::Receiver<E>) {
        let (sender, events) = mpsc::channel(WAITING_MESSAGES);
        (Reporter { sender, waker: self.clone() }, events)
    }
}

pub(super) struct Reporter<E> {
    sender: mpsc::Sender<E>,
    waker: Waker,
}

impl<E> Reporter<E> {
    pub(super) async fn report(&self, event: E) {
        self.sender.send(event).await.ok();
        self.waker.wake();
    }

    /// Waits until nobody takes the events any more.
    pub(super) async fn abandoned(&self) {
        self.sender.closed().await;
    }
}

pub(in crate::transport::relay) struct Runner {
    /// Dropping this tells the thread to finish.
    _running: oneshot::Sender<Infallible>,
    _thread: JoinOnDrop,
}

impl Runner {
    pub(in crate::transport::relay) fn start(
        waker: Waker,
        mut pump: impl FnMut() -> Activity + Send + 'static,
    ) -> Result<Self, Error> {
        let runtime = runtime().map_err(Error::system("start the relay's thread"))?;
        let (_running, mut stopped) = oneshot::channel();
        let run = async move {
            loop {
                pump();
                tokio::select! {
                    () = waker.woken() => {}
                    _ = &mut stopped => break,
                }
            }
            let flush = async {
                while pump() == Activity::Sending {
                    waker.woken().await;
                }
            };
            timeout(FLUSH_WITHIN, flush).await.ok();
        };
        let thread = spawn("relay", move || {
            runtime.block_on(run);
            // A name may still be being looked up, which nothing can cut short.
            runtime.shutdown_background();
        })?;
        Ok(Self { _running, _thread: thread.into() })
    }
}

//! The thread that drives the room of a server that has only one.

use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use ledgehop_proto::{PeerName, SavedRoom};

use super::restart_file::RestartFile;
use crate::Error;
use crate::room::{Recorder, RoomDriver};
use crate::saves::SaveStore;
use crate::system::{now, spawn, until};
use crate::transport::Listener;

/// Set when the room should stop, to the rival host that its clients should go to, if there is one.
type StopRequest = OnceLock<Option<PeerName>>;

/// What the thread owns. Even in a panic the fields are dropped in this order: the driver closes the
/// clients' outlets, the listener waits for their threads, and the recorder and the saves wait for
/// the disk.
pub(super) struct Simulation {
    pub(super) driver: RoomDriver,
    pub(super) listener: Box<dyn Listener>,
    pub(super) restart_file: Option<RestartFile>,
    pub(super) _recorder: Option<Recorder>,
    pub(super) _saves: Option<SaveStore>,
}

impl Simulation {
    fn run(mut self, stop: &StopRequest) {
        let this_thread = thread::current();
        self.driver.set_waker(move || this_thread.unpark());
        let survivor = loop {
            // Read before the turn, so that all that was queued before the request is served.
            let requested = stop.get();
            let next_turn = self.driver.turn(now());
            match (requested, next_turn) {
                (Some(survivor), _) => break survivor,
                // Code that ran during the turn may have used up the request's unpark.
                _ if stop.get().is_some() => {}
                // Parking for no time at all would still be a system call, and may sleep.
                (None, Some(time)) if time <= now() => {}
                (None, Some(time)) => thread::park_timeout(until(time)),
                (None, None) => thread::park(),
            }
        };
        // The lobby port is freed first, because a successor on this machine will want it.
        self.listener.stop_accepting();
        let host = self.driver.stop_for(now(), survivor.as_ref());
        if let Some(file) = &self.restart_file {
            let room = file.match_of(&host).map(|it| SavedRoom { listing: None, play: Some(it) });
            file.write(Vec::from_iter(room));
        }
    }
}

pub(super) struct SimulationThread {
    stop: Arc<StopRequest>,
    thread: Option<JoinHandle<()>>,
}

impl SimulationThread {
    pub(super) fn start(simulation: Simulation) -> Result<Self, Error> {
        let stop = Arc::<StopRequest>::default();
        let request = stop.clone();
        let thread = spawn("simulation", move || simulation.run(&request))?;
        Ok(Self { stop, thread: Some(thread) })
    }

    pub(super) fn is_running(&self) -> bool {
        self.thread.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    /// Waits until the clients have had their goodbyes and the replay and the saves are written.
    pub(super) fn stop(&mut self, survivor: Option<PeerName>) {
        self.stop.get_or_init(|| survivor);
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            thread.join().ok();
        }
    }
}

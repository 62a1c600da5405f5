//! What drives the room of a server that has only one: a thread, or in a browser the page's timer.

use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, JoinHandle};

use ledgehop_platform::{IS_BROWSER, PageTask};
use ledgehop_proto::{PeerName, SavedRoom};

use super::restart_file::RestartFile;
use crate::Error;
use crate::room::{Recorder, RoomDriver};
use crate::saves::SaveStore;
use crate::sockets::DatagramBatch;
use crate::system::{lock, now, spawn, until};
use crate::transport::Listener;

/// Set when the room should stop, to the rival host that its clients should go to, if there is one.
type StopRequest = OnceLock<Option<PeerName>>;

/// A page that is far behind takes this many turns in a row, and leaves the rest for later.
const TURNS_AT_ONCE: usize = 16;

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
        let batch = DatagramBatch::open();
        let survivor = loop {
            // Read before the turn, so that all that was queued before the request is served.
            let requested = stop.get();
            let next_turn = self.driver.turn(now());
            batch.send();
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
        drop(batch);
        self.finish(survivor.as_ref());
    }

    fn catch_up(&mut self) {
        let is_behind = |_: &usize| self.driver.turn(now()).is_some_and(|next| next <= now());
        (0..TURNS_AT_ONCE).take_while(is_behind).for_each(drop);
    }

    fn finish(mut self, survivor: Option<&PeerName>) {
        // The lobby port is freed first, because a successor on this machine will want it.
        self.listener.stop_accepting();
        let host = self.driver.stop_for(now(), survivor);
        if let Some(file) = self.restart_file.filter(|_| !IS_BROWSER) {
            let room = file.match_of(&host).map(|it| SavedRoom { listing: None, play: Some(it) });
            file.write(Vec::from_iter(room));
        }
    }
}

pub(super) enum SimulationRunner {
    Thread { stop: Arc<StopRequest>, thread: Option<JoinHandle<()>> },
    InPage { simulation: Arc<Mutex<Option<Simulation>>>, _task: PageTask },
}

impl SimulationRunner {
    pub(super) fn start(simulation: Simulation) -> Result<Self, Error> {
        if IS_BROWSER {
            let simulation = Arc::new(Mutex::new(Some(simulation)));
            let driven = simulation.clone();
            let _task =
                PageTask::start(move || lock(&driven).iter_mut().for_each(Simulation::catch_up));
            return Ok(Self::InPage { simulation, _task });
        }
        let stop = Arc::<StopRequest>::default();
        let request = stop.clone();
        let thread = spawn("simulation", move || simulation.run(&request))?;
        Ok(Self::Thread { stop, thread: Some(thread) })
    }

    pub(super) fn is_running(&self) -> bool {
        match self {
            Self::Thread { thread, .. } => thread.as_ref().is_some_and(|it| !it.is_finished()),
            Self::InPage { simulation, .. } => lock(simulation).is_some(),
        }
    }

    /// Waits until the clients have had their goodbyes and the replay and the saves are written.
    pub(super) fn stop(&mut self, survivor: Option<PeerName>) {
        match self {
            Self::Thread { stop, thread } => {
                stop.get_or_init(|| survivor);
                if let Some(thread) = thread.take() {
                    thread.thread().unpark();
                    thread.join().ok();
                }
            }
            Self::InPage { simulation, .. } => {
                if let Some(mut simulation) = lock(simulation).take() {
                    simulation.catch_up();
                    simulation.finish(survivor.as_ref());
                }
            }
        }
    }
}

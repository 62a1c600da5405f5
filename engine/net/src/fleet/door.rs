//! A fleet's front door. It keeps nothing, so any number can run: it asks the allocator, and sends
//! each client on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crossbeam::channel::{self, Receiver, Sender};
use ledgehop_core::{Refusal, RefusalCode, Rules, printable};
use ledgehop_proto::lobby::{Asked, Errand, Rooms, busy};
use ledgehop_proto::rooms::first_info;
use ledgehop_proto::unknown_room;
use ledgehop_proto::wire::join::Info;
use ledgehop_proto::wire::{plain, rooms};

use super::allocator::{Allocator, FleetSettings};
use crate::bans::Bans;
use crate::metrics::Metrics;
use crate::queue::{Caller, Turn};
use crate::reception::{Reception, Request, not_served};
use crate::server::frontage::{Frontage, Observed};
use crate::system::spawn;
use crate::transport::{Entrance, Listener, default_transport};
use crate::venue::{Lodging, Venue};
use crate::{Error, ServerSettings};

/// Requests to the allocator at one time, and those that may wait for it.
const CLERKS: usize = 8;
const WAITING: usize = 64;

/// What a client wants a server for, or `None` for its list of rooms.
type Enquiry = (Option<Errand>, Arc<dyn Caller>, Turn);

pub(crate) struct FrontDoor {
    pub(crate) counter: Arc<Counter>,
    pub(crate) frontage: Frontage,
    _listener: Box<dyn Listener>,
}

/// Where the lobby hands in its enquiries.
pub(crate) struct Counter {
    enquiries: Sender<Enquiry>,
    info: Info,
    is_draining: AtomicBool,
    metrics: Arc<Metrics>,
}

impl FrontDoor {
    pub(crate) fn start(
        rules: Rules,
        settings: &ServerSettings,
        fleet: FleetSettings,
        bans: Arc<Bans>,
    ) -> Result<Self, Error> {
        let allocator = Arc::new(Allocator::new(fleet)?);
        let metrics = Arc::new(Metrics::new());
        let (enquiries, waiting) = channel::bounded(WAITING);
        for _ in 0..CLERKS {
            let waiting = waiting.clone();
            let allocator = allocator.clone();
            let metrics = metrics.clone();
            spawn("clerk", move || serve(&waiting, &allocator, &metrics))?;
        }
        let counter = Arc::new(Counter {
            enquiries,
            info: first_info(&rules, &settings.room, ""),
            is_draining: AtomicBool::new(false),
            metrics: metrics.clone(),
        });
        // The servers check the password.
        let settings = &ServerSettings { password: None, ..settings.clone() };
        let entrance = Entrance::new(settings, counter.clone(), bans, metrics);
        let (mut frontage, listener) = Frontage::open(&*default_transport(), settings, entrance)?;
        frontage.publish(settings, counter.clone())?;
        Ok(Self { counter, frontage, _listener: listener })
    }
}

fn serve(waiting: &Receiver<Enquiry>, allocator: &Allocator, metrics: &Metrics) {
    for (errand, caller, turn) in waiting {
        let reply = answer(errand, allocator).unwrap_or_else(|refusal| {
            metrics.count_refusal(&refusal);
            plain::error(&refusal)
        });
        caller.answer(reply, turn);
    }
}

fn answer(errand: Option<Errand>, allocator: &Allocator) -> Result<Vec<u8>, Refusal> {
    let found = match errand {
        None => allocator.with_seat(false),
        Some(Errand::Find(code)) => allocator.holding(code),
        Some(Errand::NewRoom) => allocator.with_space(),
        Some(Errand::AnyRoom) => match allocator.with_seat(true) {
            Ok(None) => allocator.with_space(),
            found => found,
        },
    };
    let found = found.map_err(|why| {
        tracing::warn!("the allocator has failed: {}", printable(&why));
        busy()
    })?;
    match (found, errand) {
        (Some(directions), _) => Ok(directions.encode()),
        (None, None) => Ok(rooms::list([])),
        (None, Some(Errand::Find(_))) => Err(unknown_room()),
        (None, _) => Err(RefusalCode::Full.because("every server is full; try again in a moment")),
    }
}

impl Reception for Counter {
    fn rooms(&self) -> Rooms<'_> {
        Rooms::Elsewhere
    }

    fn take(&self, Request { asked, caller, turn, .. }: Request) -> Result<(), Refusal> {
        let errand = match asked {
            Asked::Info => {
                caller.answer(plain::info(&self.info), turn);
                return Ok(());
            }
            Asked::List => None,
            Asked::Directions(errand) => Some(errand),
            _ => return Err(not_served()),
        };
        self.enquiries.try_send((errand, caller, turn)).map_err(|_| busy())
    }
}

impl Venue for Counter {
    fn rooms(&self) -> Vec<Lodging> {
        Vec::new()
    }

    fn drain(&self) {
        self.is_draining.store(true, Ordering::Relaxed);
    }

    fn is_draining(&self) -> bool {
        self.is_draining.load(Ordering::Relaxed)
    }

    fn is_drained(&self) -> bool {
        self.enquiries.is_empty()
    }

    fn check_health(&self) -> Result<(), String> {
        if self.enquiries.is_full() { Err("the allocator does not keep up".into()) } else { Ok(()) }
    }
}

impl Observed for Counter {
    fn info(&self) -> Option<Info> {
        Some(self.info.clone())
    }

    fn metrics(&self) -> String {
        self.metrics.render(&[], self.is_draining())
    }
}

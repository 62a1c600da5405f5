//! A fleet's front door. It keeps no record, so any number can run: it asks the allocator, and sends
//! each client on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crossbeam::channel::Sender;
use ledgehop_core::{Refusal, Rules};
use ledgehop_proto::lobby::{Asked, Rooms, busy};
use ledgehop_proto::rooms::first_info;
use ledgehop_proto::wire::join::Info;
use ledgehop_proto::wire::plain;

use super::allocator::{Allocator, FleetSettings};
use super::lookups::{self, Enquiry};
use crate::bans::Bans;
use crate::metrics::Metrics;
use crate::server::Frontage;
use crate::server::{Lodging, Venue};
use crate::transport::{
    Entrance, Listener, LobbyHandler, LobbyRequest, default_transport, not_served,
};
use crate::{Error, ServerSettings};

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
}

impl FrontDoor {
    pub(crate) fn start(
        rules: Rules,
        settings: &ServerSettings,
        fleet: FleetSettings,
        bans: Arc<Bans>,
    ) -> Result<Self, Error> {
        let metrics = Arc::new(Metrics::new());
        let enquiries = lookups::hire(Allocator::new(fleet)?, metrics.clone())?;
        let counter = Arc::new(Counter {
            enquiries,
            info: first_info(&rules, &settings.room, ""),
            is_draining: AtomicBool::new(false),
        });
        // The servers check the password.
        let settings = &ServerSettings { password: None, ..settings.clone() };
        let entrance = Entrance::new(settings, counter.clone(), bans, metrics);
        let (mut frontage, listener) = Frontage::open(&*default_transport(), settings, entrance)?;
        frontage.publish(settings, counter.clone())?;
        Ok(Self { counter, frontage, _listener: listener })
    }
}

impl LobbyHandler for Counter {
    fn rooms(&self) -> Rooms<'_> {
        Rooms::Elsewhere
    }

    fn handle(&self, request: LobbyRequest) -> Result<(), Refusal> {
        let LobbyRequest { asked, from, lobby, responder, .. } = request;
        let errand = match asked {
            Asked::Info => {
                responder.answer(plain::info(&self.info));
                return Ok(());
            }
            Asked::List => None,
            Asked::Directions(errand) => Some(errand),
            _ => return Err(not_served()),
        };
        let enquiry = Enquiry { errand, from: from.clone(), lobby: lobby.clone(), responder };
        self.enquiries.try_send(enquiry).map_err(|_| busy())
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

    fn info(&self) -> Option<Info> {
        Some(self.info.clone())
    }
}

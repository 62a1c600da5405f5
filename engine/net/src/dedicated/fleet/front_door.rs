//! A fleet's front door. It keeps no record, so any number can run: it asks the allocator, and sends
//! each client on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crossbeam_channel::Sender;
use ledgehop_core::{Refusal, Rules};
use ledgehop_proto::lobby::{LobbyRequest, Rooms, busy};
use ledgehop_proto::rooms::first_info;
use ledgehop_proto::wire::join::Info;
use ledgehop_proto::wire::plain;

use super::allocator::Allocator;
use super::lookups::{self, Lookup};
use crate::bans::Bans;
use crate::metrics::Metrics;
use crate::server::{Listeners, RoomSummary, ServerControl};
use crate::transport::{
    CheckedRequest, Entrance, Listener, LobbyHandler, default_transport, not_served,
};
use crate::{Error, ServerSettings};

pub(crate) struct FrontDoor {
    pub(crate) control: Arc<dyn ServerControl>,
    pub(crate) listeners: Listeners,
    _listener: Box<dyn Listener>,
}

/// Queues the lobby's requests for the threads that ask the allocator.
struct FrontDoorHandler {
    lookups: Sender<Lookup>,
    info: Info,
    is_draining: AtomicBool,
}

impl FrontDoor {
    pub(crate) fn start(
        rules: Rules,
        settings: &ServerSettings,
        allocator: Allocator,
        bans: Arc<Bans>,
    ) -> Result<Self, Error> {
        let handler = Arc::new(FrontDoorHandler {
            lookups: lookups::start_workers(allocator)?,
            info: first_info(&rules, &settings.room, ""),
            is_draining: AtomicBool::new(false),
        });
        // The fleet's servers check the password, and the front door does not.
        let settings = &ServerSettings { password: None, ..settings.clone() };
        let entrance = Entrance::new(settings, handler.clone(), bans, Arc::new(Metrics::new()));
        let (mut listeners, listener) = Listeners::open(&*default_transport(), settings, entrance)?;
        listeners.publish(settings, handler.clone())?;
        Ok(Self { control: handler, listeners, _listener: listener })
    }
}

impl LobbyHandler for FrontDoorHandler {
    fn rooms(&self) -> Rooms<'_> {
        Rooms::Elsewhere
    }

    fn handle(&self, request: CheckedRequest) -> Result<(), Refusal> {
        let CheckedRequest { asked, from, lobby, responder, .. } = request;
        let wanted_room = match asked {
            LobbyRequest::Info => {
                responder.answer(plain::info(&self.info));
                return Ok(());
            }
            LobbyRequest::List => None,
            LobbyRequest::Directions(wanted_room) => Some(wanted_room),
            _ => return Err(not_served()),
        };
        let lookup = Lookup { wanted_room, from: from.clone(), lobby: lobby.clone(), responder };
        self.lookups.try_send(lookup).map_err(|_| busy())
    }
}

impl ServerControl for FrontDoorHandler {
    fn rooms(&self) -> Vec<RoomSummary> {
        Vec::new()
    }

    fn drain(&self) {
        self.is_draining.store(true, Ordering::Relaxed);
    }

    fn is_draining(&self) -> bool {
        self.is_draining.load(Ordering::Relaxed)
    }

    fn is_drained(&self) -> bool {
        self.lookups.is_empty()
    }

    fn check_health(&self) -> Result<(), String> {
        if self.lookups.is_full() { Err("the allocator does not keep up".into()) } else { Ok(()) }
    }

    fn info(&self) -> Option<Info> {
        Some(self.info.clone())
    }
}

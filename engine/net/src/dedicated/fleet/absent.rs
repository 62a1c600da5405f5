//! Without the feature `fleet`, neither part of a fleet can start.

use std::sync::Arc;

use ledgehop_core::Rules;

use crate::bans::Bans;
use crate::dedicated::flags::FleetSettings;
use crate::dedicated::rooms::RoomManager;
use crate::features::Feature;
use crate::server::{Listeners, ServerControl};
use crate::{Error, ServerSettings};

pub(crate) struct FrontDoor {
    pub(crate) control: Arc<dyn ServerControl>,
    pub(crate) listeners: Listeners,
}

impl FrontDoor {
    pub(crate) fn start(
        _: Rules,
        _: &ServerSettings,
        _: FleetSettings,
        _: Arc<Bans>,
    ) -> Result<Self, Error> {
        Err(Feature::FLEET.missing("--front-door"))
    }
}

pub(crate) enum Sidecar {}

impl Sidecar {
    pub(crate) fn start(_: Arc<RoomManager>) -> Result<Self, Error> {
        Err(Feature::FLEET.missing("--agones"))
    }
}

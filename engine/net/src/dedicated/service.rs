//! What the flags ask for: which kind of server, and its settings.

use ledgehop_core::Rules;
use ledgehop_proto::rooms::RoomOffer;

use super::flags::{FleetSettings, ServerFlags};
use crate::cli::ProgramInfo;
use crate::{Error, ServerSettings};

pub(super) enum ServerKind {
    OneRoom,
    ManyRooms { offer: RoomOffer, link: Option<String>, on_agones: bool },
    FrontDoor(FleetSettings),
}

pub(super) struct Service {
    pub(super) rules: Rules,
    pub(super) settings: ServerSettings,
    pub(super) kind: ServerKind,
}

impl Service {
    pub(super) fn from_flags(flags: &ServerFlags, program: ProgramInfo) -> Result<Self, Error> {
        let ServerFlags { listen, play, web, many_rooms, fleet, operation, .. } = flags;
        let web = web.settings()?;
        many_rooms.check()?;
        let fleet = fleet.settings(program)?;
        let (rules, room) = play.settings(program)?;
        let mut settings = ServerSettings { room, web, ..listen.settings() };
        operation.apply_to(&mut settings);
        let kind = match (fleet, many_rooms.offer(rules, program, &settings)) {
            (None, None) => ServerKind::OneRoom,
            (None, Some(offer)) => ServerKind::ManyRooms {
                offer,
                link: many_rooms.link()?,
                on_agones: many_rooms.agones,
            },
            (Some(fleet), None) => ServerKind::FrontDoor(fleet),
            (Some(_), Some(_)) => {
                return Err(Error::Setting("a --front-door holds no --rooms of its own".into()));
            }
        };
        settings.one_port |= !matches!(kind, ServerKind::OneRoom);
        Ok(Self { rules, settings, kind })
    }
}

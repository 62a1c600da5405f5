//! The flags of a server that has many rooms.

use ledgehop_core::Rules;
use ledgehop_proto::rooms::RoomOffer;
use serde::Deserialize;

use super::config::fill;
use super::values::{parse_link, within};
use crate::cli::ProgramInfo;
use crate::{Error, ServerSettings};

const EMPTY_S: u16 = 30;
const FIRST_GUEST_S: u16 = 600;
/// One of Agones' lists holds this many codes.
const AGONES_ROOMS: u16 = 1000;

#[derive(Debug, Default, clap::Args, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct ManyRoomsFlags {
    /// Hold up to this many rooms, which are made on demand; implies --one-port
    #[arg(long, value_name = "N", conflicts_with = "client_ports", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    #[serde(deserialize_with = "within::<_, 1, 10_000>")]
    pub(super) rooms: Option<u16>,
    /// With --rooms, end a room that has stood empty for this long [default: 30, or 600 before its first guest]
    #[arg(long, value_name = "S", value_parser = clap::value_parser!(u16).range(1..))]
    #[serde(alias = "empty_seconds", deserialize_with = "within::<_, 1, 65_535>")]
    pub(super) empty_seconds: Option<u16>,
    /// With --rooms, the page that invites lead to, if a name or a proxy stands before it
    #[arg(long, value_name = "LINK")]
    #[serde(alias = "web_link")]
    pub(super) web_link: Option<String>,
    /// With --rooms, report to Agones' sidecar, and drain on SIGTERM
    #[arg(long)]
    pub(crate) agones: bool,
}

impl ManyRoomsFlags {
    pub(super) fn fill_from(&mut self, file: Self) {
        fill!(self, file: rooms empty_seconds web_link; agones);
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.agones && !cfg!(feature = "fleet") {
            return Err(Error::missing_feature("--agones", "fleet"));
        }
        let has_details = self.agones || self.empty_seconds.is_some() || self.web_link.is_some();
        let why = match self.rooms {
            None if has_details => "--agones, --empty-seconds and --web-link need --rooms N too",
            Some(rooms) if self.agones && rooms > AGONES_ROOMS => {
                "with --agones, --rooms may be at most 1000"
            }
            _ => return Ok(()),
        };
        Err(Error::Setting(why.into()))
    }

    /// How rooms are made, if there are to be many. `rules` is the default game.
    pub(crate) fn offer(
        &self,
        rules: Rules,
        program: ProgramInfo,
        settings: &ServerSettings,
    ) -> Option<RoomOffer> {
        let others = program.games.iter().copied().filter(|other| other.name() != rules.name());
        Some(RoomOffer {
            most_rooms: self.rooms?.into(),
            games: [rules].into_iter().chain(others).collect(),
            settings: settings.room.clone(),
            password: settings.password.clone().unwrap_or_default(),
            empty_s: self.empty_seconds.unwrap_or(EMPTY_S).into(),
            first_guest_s: self.empty_seconds.unwrap_or(FIRST_GUEST_S).into(),
        })
    }

    /// The page that the rooms' invites lead to, if the operator has named one.
    pub(crate) fn link(&self) -> Result<Option<String>, Error> {
        self.web_link.as_ref().map(|link| parse_link("--web-link", link)).transpose()
    }
}

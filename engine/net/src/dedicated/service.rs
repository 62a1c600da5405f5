//! What the flags ask for: which kind of server, and its settings.

use std::net::Ipv4Addr;
use std::path::PathBuf;

use ledgehop_core::{RoomSettings, Rules, Seconds};
use ledgehop_proto::rooms::Terms;
use ledgehop_proto::web::WebLink;

use super::flags::ServerFlags;
use crate::cli::{ProgramInfo, RoomFlags};
use crate::dedicated::fleet::FleetSettings;
use crate::{DEFAULT_PORT, Error, ServerSettings, WebSettings};

const EMPTY_S: u16 = 30;
const IDLE_S: u16 = 45;
const DRAIN_S: u16 = 600;
const FLEET_LINK: &str = "http://{address}:{port}/";
/// One of Agones' lists holds this many codes.
const AGONES_ROOMS: u16 = 1000;

pub(super) enum Role {
    OneRoom,
    ManyRooms { terms: Terms, link: Option<String>, on_agones: bool },
    FrontDoor(FleetSettings),
}

pub(super) struct Service {
    pub(super) rules: Rules,
    pub(super) settings: ServerSettings,
    pub(super) role: Role,
    pub(super) drain_s: Seconds,
}

impl ServerFlags {
    pub(super) fn service(&self, program: ProgramInfo) -> Result<Service, Error> {
        self.check_companions()?;
        let (rules, room) = self.room(program)?;
        let settings = self.settings(room);
        let role = self.role(rules, program, &settings)?;
        Ok(Service { rules, settings, role, drain_s: self.drain_seconds.unwrap_or(DRAIN_S).into() })
    }

    /// The folder for the bans and the admin socket. A server on any free port is nobody's to find.
    pub(super) fn state_folder(&self, title: &str) -> Option<PathBuf> {
        let port = Some(self.port.unwrap_or(DEFAULT_PORT)).filter(|&port| port != 0);
        let usual = || {
            Some(ledgehop_platform::files::config_folder(title)?.join(format!("server-{}", port?)))
        };
        self.state.clone().or_else(usual)
    }

    fn check_companions(&self) -> Result<(), Error> {
        let has_web_details = self.web_root.is_some()
            || self.web_origin.is_some()
            || self.web_proxy.is_some()
            || self.web_public_ip.is_some();
        let has_room_details =
            self.agones || self.empty_seconds.is_some() || self.web_link.is_some();
        let has_fleet_details =
            self.fleet.is_some() || self.fleet_tls.is_some() || self.fleet_link.is_some();
        let is_door = self.front_door.is_some();
        let mistakes = [
            (has_web_details && self.web.is_none(), "the --web-… settings need --web PORT too"),
            (
                has_room_details && self.rooms.is_none(),
                "--agones, --empty-seconds and --web-link need --rooms N too",
            ),
            (has_fleet_details && !is_door, "the --fleet… settings need --front-door URL too"),
            (is_door && self.rooms.is_some(), "a --front-door holds no --rooms of its own"),
            (
                self.agones && self.rooms > Some(AGONES_ROOMS),
                "with --agones, --rooms may be at most 1000",
            ),
        ];
        let mistake = mistakes.into_iter().find(|(is_made, _)| *is_made);
        mistake.map_or(Ok(()), |(_, why)| Err(Error::Setting(why.into())))
    }

    fn room(&self, program: ProgramInfo) -> Result<(Rules, RoomSettings), Error> {
        let played = RoomFlags {
            game: self.game.clone(),
            mode: self.mode.clone(),
            level: self.level.clone(),
            computers: self.computers,
            option: self.option.clone(),
        };
        let (rules, mut room) = played.settings(program.games)?;
        room.name = self.name.clone().unwrap_or_else(|| program.room_name());
        room.max_players = self.max_players.map(usize::from);
        room.clients_per_address =
            self.clients_per_address.map_or(room.clients_per_address, usize::from);
        room.send_rate = self.send_rate.map_or(room.send_rate, u32::from);
        room.sync = self.sync.unwrap_or_default();
        room.step_on_input = self.step_on_input;
        room.seed = self.seed;
        room.allows_levels = self.allow_levels;
        room.idle_s = Some(self.idle_seconds.unwrap_or(IDLE_S).into()).filter(|&idle_s| idle_s > 0);
        Ok((rules, room))
    }

    fn settings(&self, room: RoomSettings) -> ServerSettings {
        let web = self.web.map(|at| WebSettings {
            port: at.port,
            bind: at.ip,
            root: self.web_root.clone(),
            origins: self.web_origin.clone().unwrap_or_default(),
            proxies: self.web_proxy.clone().unwrap_or_default(),
            public_ip: self.web_public_ip,
        });
        let record_limit_bytes = self.record_limit.map(|megabytes| u64::from(megabytes) << 20);
        ServerSettings {
            room,
            port: self.port.unwrap_or(DEFAULT_PORT),
            client_ports: self.client_ports.clone().map(|range| range.0),
            one_port: self.one_port || self.rooms.is_some() || self.front_door.is_some(),
            bind: self.bind,
            lan: self.lan,
            password: self.password.clone(),
            allow_plain: self.allow_plain,
            record: self.record.clone(),
            record_limit_bytes: record_limit_bytes
                .unwrap_or(ServerSettings::default().record_limit_bytes),
            metrics: self
                .metrics
                .map(|at| (at.ip.unwrap_or(Ipv4Addr::LOCALHOST.into()), at.port).into()),
            web,
        }
    }

    fn role(
        &self,
        rules: Rules,
        program: ProgramInfo,
        settings: &ServerSettings,
    ) -> Result<Role, Error> {
        if let Some(allocator) = self.front_door.clone() {
            let link = self.fleet_link.as_deref().unwrap_or(FLEET_LINK);
            let filled =
                link.replace("{address}", "a").replace("{name}", "a").replace("{port}", "1");
            parse_link("--fleet-link", &filled)?;
            let fleet = self.fleet.clone().unwrap_or_else(|| format!("default/{}", program.name()));
            let tls = self.fleet_tls.clone();
            return Ok(Role::FrontDoor(FleetSettings { allocator, tls, fleet, link: link.into() }));
        }
        let Some(most_rooms) = self.rooms else { return Ok(Role::OneRoom) };
        let others = program.games.iter().copied().filter(|other| other.name() != rules.name());
        let terms = Terms {
            games: [rules].into_iter().chain(others).collect(),
            settings: settings.room.clone(),
            password: settings.password.clone().unwrap_or_default(),
            most_rooms: most_rooms.into(),
            empty_s: self.empty_seconds.unwrap_or(EMPTY_S).into(),
        };
        let link = self.web_link.as_ref().map(|link| parse_link("--web-link", link)).transpose()?;
        Ok(Role::ManyRooms { terms, link, on_agones: self.agones })
    }
}

fn parse_link(flag: &str, text: &str) -> Result<String, Error> {
    let link = text.parse::<WebLink>().map_err(|why| Error::Setting(format!("{flag}: {why}")))?;
    Ok(link.to_string())
}

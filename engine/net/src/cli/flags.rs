//! The server's flags, which are also the keys of its TOML file.

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;

use ledgehop_core::{RoomSettings, Rules, SyncMode};
use serde::Deserialize;

use super::logging::LogFormat;
use super::values::{PortAndAddress, PortRange, one_or_more, within};
use crate::storage::read_toml;
use crate::{Error, ServerSettings, WebSettings};

/// Serves a room of up to four players, by default on 127.0.0.1:7400. Type `help` for its commands.
#[derive(Debug, Default, clap::Parser, Deserialize)]
#[command(name = "ledgehop-server", version)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct ServerFlags {
    /// Lobby port; 0 picks a free one [default: 7400]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Dedicated ports, for firewalls [default: those just above the lobby's]
    #[arg(long, value_name = "A-B")]
    #[serde(alias = "client_ports")]
    client_ports: Option<PortRange>,
    /// Keep every client on the lobby's port, so that one forwarded port serves the room
    #[arg(long, conflicts_with = "client_ports")]
    #[serde(alias = "one_port")]
    one_port: bool,
    /// Listen on this address [default: 127.0.0.1]
    #[arg(long, value_name = "ADDRESS")]
    bind: Option<IpAddr>,
    /// Listen everywhere, and announce the room on the LAN
    #[arg(long)]
    lan: bool,
    /// Serve the game to browsers, on --bind's address unless one is given
    #[arg(long, value_name = "[ADDRESS:]PORT")]
    web: Option<PortAndAddress>,
    /// The built page [default: web beside this program, or target/web]
    #[arg(long, value_name = "DIR")]
    #[serde(alias = "web_root")]
    web_root: Option<PathBuf>,
    /// Let this other site's pages join, or with * any site's; may be repeated
    #[arg(long, value_name = "ORIGIN")]
    #[serde(alias = "web_origin", deserialize_with = "one_or_more")]
    web_origin: Option<Vec<String>>,
    /// Believe this proxy's X-Forwarded-For; may be repeated
    #[arg(long, value_name = "ADDRESS")]
    #[serde(alias = "web_proxy", deserialize_with = "one_or_more")]
    web_proxy: Option<Vec<IpAddr>>,
    /// Where browsers send UDP, if they come by a name and through NAT or a proxy
    #[arg(long, value_name = "ADDRESS")]
    #[serde(alias = "web_public_ip")]
    web_public_ip: Option<IpAddr>,
    /// The room's name
    #[arg(long)]
    name: Option<String>,
    /// Clients must know this to join
    #[arg(long)]
    password: Option<String>,
    /// Let other machines use the plain protocol, which is not encrypted
    #[arg(long)]
    #[serde(alias = "allow_plain")]
    allow_plain: bool,
    /// Seats, at most 256 [default: 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    #[serde(alias = "max_players", deserialize_with = "within::<_, 1, 256>")]
    max_players: Option<u16>,
    /// Clients from one address other than loopback [default: 16]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    #[serde(alias = "clients_per_address", deserialize_with = "within::<_, 1, 1024>")]
    clients_per_address: Option<u16>,
    /// What is played, such as platformer or asteroids
    #[arg(long)]
    game: Option<String>,
    /// How it is played, such as free, race, tag or coop
    #[arg(long)]
    mode: Option<String>,
    /// A built-in level, or a Tiled or LDtk file, which reloads when it is saved
    #[arg(long, value_name = "NAME|PATH")]
    level: Option<String>,
    /// Fill up to this many empty seats with computer players
    #[arg(long, value_name = "N")]
    computers: Option<u8>,
    /// How clients are updated: state, lockstep or rollback [default: state]
    #[arg(long)]
    sync: Option<SyncMode>,
    /// Updates a second, from 1 to 60 [default: 30]
    #[arg(long, value_name = "HZ", value_parser = clap::value_parser!(u16).range(1..=60))]
    #[serde(alias = "send_rate", deserialize_with = "within::<_, 1, 60>")]
    send_rate: Option<u16>,
    /// Tick as soon as every player has sent input, whatever the time
    #[arg(long)]
    #[serde(alias = "step_on_input")]
    step_on_input: bool,
    /// Seed for the game's randomness
    #[arg(long, value_name = "K")]
    seed: Option<u64>,
    /// Write a replay to this new file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Serve Prometheus metrics, on loopback unless an address is given
    #[arg(long, value_name = "[ADDRESS:]PORT")]
    metrics: Option<PortAndAddress>,
    /// How logs are written
    #[arg(long, value_name = "FORMAT")]
    #[serde(alias = "log_format")]
    pub(super) log_format: Option<LogFormat>,
    /// Also log every refusal
    #[arg(long)]
    pub(super) verbose: bool,
    /// Read these settings from TOML; flags override it
    #[arg(long, value_name = "FILE")]
    #[serde(skip)]
    config: Option<PathBuf>,
}

/// The flags that choose what a client hosts or plays offline.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct RoomFlags {
    /// When hosting or offline: what is played, such as platformer or asteroids
    #[arg(long)]
    pub game: Option<String>,
    /// When hosting or offline: how it is played, such as free, race, tag or coop
    #[arg(long)]
    pub mode: Option<String>,
    /// When hosting or offline: a built-in level, or a Tiled or LDtk file
    #[arg(long, value_name = "NAME|PATH")]
    pub level: Option<String>,
    /// When hosting or offline: fill up to this many empty seats with computer players
    #[arg(long, value_name = "N")]
    pub computers: Option<u8>,
}

impl RoomFlags {
    /// The game and the settings that they name.
    pub fn settings(&self, games: &[Rules]) -> Result<(Rules, RoomSettings), Error> {
        let mut room = RoomSettings::default();
        room.mode = self.mode.clone();
        room.level = self.level.clone();
        room.computers = self.computers.unwrap_or(0).into();
        Ok((pick_game(games, self.game.as_deref())?, room))
    }
}

/// The game called `name`, or the first.
fn pick_game(games: &[Rules], name: Option<&str>) -> Result<Rules, Error> {
    games.iter().find(|rules| name.is_none_or(|name| rules.name() == name)).copied().ok_or_else(
        || {
            let names = Vec::from_iter(games.iter().map(Rules::name)).join(", ");
            Error::Setting(format!(
                "there is no game {:?}; choose from {names}",
                name.unwrap_or_default()
            ))
        },
    )
}

impl ServerFlags {
    /// Fills in what the flags left out from the file, whose paths are taken from its own folder.
    pub(super) fn over_config_file(mut self) -> Result<Self, Error> {
        let Some(path) = self.config.take() else { return Ok(self) };
        let mut file: Self = read_toml(&path)?;
        let folder = path.parent().unwrap_or(&path);
        file.record = file.record.map(|record| folder.join(record));
        file.web_root = file.web_root.map(|root| folder.join(root));
        let is_path = |level: &&mut String| level.contains(['.', '/', '\\']);
        if let Some(level) = file.level.as_mut().filter(is_path) {
            *level = folder.join(&level).to_string_lossy().into();
        }
        macro_rules! fill {
            ($($value:ident)*; $($switch:ident)*) => {
                $(self.$value = self.$value.or(file.$value);)*
                $(self.$switch |= file.$switch;)*
            };
        }
        fill!(port client_ports bind name password max_players clients_per_address game mode level computers
            sync send_rate seed record metrics log_format web web_root web_origin web_proxy web_public_ip;
            one_port lan allow_plain step_on_input verbose);
        Ok(self)
    }

    pub(super) fn settings(self, games: &[Rules]) -> Result<(Rules, ServerSettings), Error> {
        let played = RoomFlags {
            game: self.game,
            mode: self.mode,
            level: self.level,
            computers: self.computers,
        };
        let (rules, mut room) = played.settings(games)?;
        room.name = self.name.unwrap_or(room.name);
        room.max_players = self.max_players.map(usize::from);
        room.clients_per_address =
            self.clients_per_address.map_or(room.clients_per_address, usize::from);
        room.send_rate = self.send_rate.map_or(room.send_rate, u32::from);
        room.sync = self.sync.unwrap_or_default();
        room.step_on_input = self.step_on_input;
        room.seed = self.seed;
        let has_web_details = self.web_root.is_some()
            || self.web_origin.is_some()
            || self.web_proxy.is_some()
            || self.web_public_ip.is_some();
        if has_web_details && self.web.is_none() {
            return Err(Error::Setting("the --web-… settings need --web PORT too".into()));
        }
        let web = self.web.map(|at| WebSettings {
            port: at.port,
            bind: at.ip,
            root: self.web_root,
            origins: self.web_origin.unwrap_or_default(),
            proxies: self.web_proxy.unwrap_or_default(),
            public_ip: self.web_public_ip,
        });
        let settings = ServerSettings {
            room,
            port: self.port.unwrap_or(crate::DEFAULT_PORT),
            client_ports: self.client_ports.map(|range| range.0),
            one_port: self.one_port,
            bind: self.bind,
            lan: self.lan,
            password: self.password,
            allow_plain: self.allow_plain,
            record: self.record,
            metrics: self
                .metrics
                .map(|at| (at.ip.unwrap_or(Ipv4Addr::LOCALHOST.into()), at.port).into()),
            web,
        };
        Ok((rules, settings))
    }
}

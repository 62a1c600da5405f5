//! The server's flags, which are also the keys of its TOML file.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use ledgehop_core::{RoomSettings, Rules, SyncMode};
use serde::Deserialize;

use super::logging::LogFormat;
use crate::storage::read_toml;
use crate::{Error, ServerSettings};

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
    metrics: Option<MetricsAddress>,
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

fn within<'de, D: serde::Deserializer<'de>, const LEAST: u16, const MOST: u16>(
    reader: D,
) -> Result<Option<u16>, D::Error> {
    let value = u16::try_from(i64::deserialize(reader)?)
        .ok()
        .filter(|value| (LEAST..=MOST).contains(value));
    value
        .map(Some)
        .ok_or_else(|| serde::de::Error::custom(format!("it must be from {LEAST} to {MOST}")))
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
struct PortRange(RangeInclusive<u16>);

impl FromStr for PortRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(first), Ok(last)) if (1..=last).contains(&first) => Ok(Self(first..=last)),
            _ => Err("give two ports from 1 to 65535, the lower first, as in 7401-7420"),
        }
    }
}

impl TryFrom<String> for PortRange {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
struct MetricsAddress(SocketAddr);

impl FromStr for MetricsAddress {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let on_loopback = text.parse::<u16>().map(|port| (Ipv4Addr::LOCALHOST, port).into());
        on_loopback
            .or_else(|_| text.parse())
            .map(Self)
            .map_err(|_| "give a port, or an IP address and a port")
    }
}

impl TryFrom<toml::Value> for MetricsAddress {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        value.as_str().map_or_else(|| value.to_string().parse(), str::parse)
    }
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
            sync send_rate seed record metrics log_format; one_port lan allow_plain step_on_input verbose);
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
            metrics: self.metrics.map(|address| address.0),
        };
        Ok((rules, settings))
    }
}

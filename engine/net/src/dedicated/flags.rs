//! The server's flags, which are also the keys of its TOML file.

use std::net::IpAddr;
use std::path::PathBuf;

use ledgehop_core::SyncMode;
use serde::Deserialize;

use super::values::{PortAndAddress, PortRange, one_or_more, picks, within};
use crate::Error;
use crate::cli::Pick;
use crate::toml_file::{Quote, read_toml};
use ledgehop_platform::logging::LogFormat;

/// Serves a room of up to four players, by default on 127.0.0.1:7400. Type `help` for its commands.
#[derive(Debug, Default, clap::Parser, Deserialize)]
#[command(name = "-server", args_conflicts_with_subcommands = true)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct ServerFlags {
    /// Lobby port; 0 picks a free one [default: 7400]
    #[arg(long, value_name = "N")]
    pub(super) port: Option<u16>,
    /// Dedicated ports, for firewalls [default: those just above the lobby's]
    #[arg(long, value_name = "A-B")]
    #[serde(alias = "client_ports")]
    pub(super) client_ports: Option<PortRange>,
    /// Keep every client on the lobby's port, so that one forwarded port serves the room
    #[arg(long, conflicts_with = "client_ports")]
    #[serde(alias = "one_port")]
    pub(super) one_port: bool,
    /// Hold up to this many rooms, which are made on demand; implies --one-port
    #[arg(long, value_name = "N", conflicts_with = "client_ports", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    #[serde(deserialize_with = "within::<_, 1, 10_000>")]
    pub(super) rooms: Option<u16>,
    /// With --rooms, end a room that has stood empty for this long [default: 30]
    #[arg(long, value_name = "S", value_parser = clap::value_parser!(u16).range(1..))]
    #[serde(alias = "empty_seconds", deserialize_with = "within::<_, 1, 65_535>")]
    pub(super) empty_seconds: Option<u16>,
    /// Make a spectator of a player who does nothing for this long; 0 never does [default: 45]
    #[arg(long, value_name = "S")]
    #[serde(alias = "idle_seconds", deserialize_with = "within::<_, 0, 65_535>")]
    pub(super) idle_seconds: Option<u16>,
    /// The longest that a drain waits for matches to end [default: 600]
    #[arg(long, value_name = "S")]
    #[serde(alias = "drain_seconds", deserialize_with = "within::<_, 0, 65_535>")]
    pub(super) drain_seconds: Option<u16>,
    /// The folder for saved bans and the admin socket [default: one for the port, in the config folder]
    #[arg(long, value_name = "DIR")]
    pub(super) state: Option<PathBuf>,
    /// Listen on this address [default: 127.0.0.1]
    #[arg(long, value_name = "ADDRESS")]
    pub(super) bind: Option<IpAddr>,
    /// Listen everywhere, and announce the room on the LAN
    #[arg(long)]
    pub(super) lan: bool,
    /// Serve the game to browsers, on --bind's address unless one is given
    #[arg(long, value_name = "[ADDRESS:]PORT")]
    pub(super) web: Option<PortAndAddress>,
    /// The built page [default: web beside this program, or target/web]
    #[arg(long, value_name = "DIR")]
    #[serde(alias = "web_root")]
    pub(super) web_root: Option<PathBuf>,
    /// Let this other site's pages join, or with * any site's; may be repeated
    #[arg(long, value_name = "ORIGIN")]
    #[serde(alias = "web_origin", deserialize_with = "one_or_more")]
    pub(super) web_origin: Option<Vec<String>>,
    /// Believe this proxy's X-Forwarded-For; may be repeated
    #[arg(long, value_name = "ADDRESS")]
    #[serde(alias = "web_proxy", deserialize_with = "one_or_more")]
    pub(super) web_proxy: Option<Vec<IpAddr>>,
    /// Where browsers send UDP, if they come by a name and through NAT or a proxy
    #[arg(long, value_name = "ADDRESS")]
    #[serde(alias = "web_public_ip")]
    pub(super) web_public_ip: Option<IpAddr>,
    /// With --rooms, the page that invites lead to, if a name or a proxy stands before it
    #[arg(long, value_name = "LINK")]
    #[serde(alias = "web_link")]
    pub(super) web_link: Option<String>,
    /// The room's name
    #[arg(long)]
    pub(super) name: Option<String>,
    /// Clients must know this to join
    #[arg(long)]
    pub(super) password: Option<String>,
    /// Let other machines use the plain protocol, which is not encrypted
    #[arg(long)]
    #[serde(alias = "allow_plain")]
    pub(super) allow_plain: bool,
    /// Let a room's leader bring a level of their own
    #[arg(long)]
    #[serde(alias = "allow_levels")]
    pub(super) allow_levels: bool,
    /// Seats, at most 256 [default: 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    #[serde(alias = "max_players", deserialize_with = "within::<_, 1, 256>")]
    pub(super) max_players: Option<u16>,
    /// Clients from one address other than loopback [default: 16]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    #[serde(alias = "clients_per_address", deserialize_with = "within::<_, 1, 1024>")]
    pub(super) clients_per_address: Option<u16>,
    /// What is played
    #[arg(long)]
    pub(super) game: Option<String>,
    /// How it is played
    #[arg(long)]
    pub(super) mode: Option<String>,
    /// A built-in level, or a Tiled or LDtk file, which reloads when it is saved
    #[arg(long, value_name = "NAME|PATH")]
    pub(super) level: Option<String>,
    /// Fill up to this many empty seats with computer players
    #[arg(long, value_name = "N")]
    pub(super) computers: Option<u8>,
    /// Set one of the game's options
    #[arg(long, value_name = "NAME=VALUE")]
    #[serde(alias = "options", deserialize_with = "picks")]
    pub(super) option: Vec<Pick>,
    /// How clients are updated: state, lockstep or rollback [default: state]
    #[arg(long)]
    pub(super) sync: Option<SyncMode>,
    /// Updates a second, from 1 to 60 [default: 30]
    #[arg(long, value_name = "HZ", value_parser = clap::value_parser!(u16).range(1..=60))]
    #[serde(alias = "send_rate", deserialize_with = "within::<_, 1, 60>")]
    pub(super) send_rate: Option<u16>,
    /// Tick as soon as every player has sent input, whatever the time
    #[arg(long)]
    #[serde(alias = "step_on_input")]
    pub(super) step_on_input: bool,
    /// Seed for the game's randomness
    #[arg(long, value_name = "K")]
    pub(super) seed: Option<u64>,
    /// Write a replay to this new file, or one for each match to a folder or a name with {} in it
    #[arg(long, value_name = "PATH")]
    pub(super) record: Option<PathBuf>,
    /// Delete the oldest matches' replays beyond this many megabytes [default: 1024]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u16).range(1..))]
    #[serde(alias = "record_limit", deserialize_with = "within::<_, 1, 65_535>")]
    pub(super) record_limit: Option<u16>,
    /// With --rooms, report to Agones' sidecar, and drain on SIGTERM
    #[arg(long)]
    pub(super) agones: bool,
    /// Hold no rooms, and send clients to the servers that this Agones allocator names
    #[arg(long, value_name = "URL")]
    #[serde(alias = "front_door")]
    pub(super) front_door: Option<String>,
    /// The front door's fleet
    #[arg(long, value_name = "[NAMESPACE/]NAME")]
    pub(super) fleet: Option<String>,
    /// A folder with tls.crt, tls.key and ca.crt, for an https allocator
    #[arg(long, value_name = "DIR")]
    #[serde(alias = "fleet_tls")]
    pub(super) fleet_tls: Option<PathBuf>,
    /// Where browsers reach a fleet's server [default: http://{address}:{port}/]
    #[arg(long, value_name = "LINK")]
    #[serde(alias = "fleet_link")]
    pub(super) fleet_link: Option<String>,
    /// Serve Prometheus metrics and a health check, on loopback unless an address is given
    #[arg(long, value_name = "[ADDRESS:]PORT")]
    pub(super) metrics: Option<PortAndAddress>,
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
    pub(super) config: Option<PathBuf>,
    #[command(subcommand)]
    #[serde(skip)]
    pub(super) tool: Option<Tool>,
    /// The config file's keys, and their values as an error would have them. None may repeat one.
    #[arg(skip)]
    #[serde(skip)]
    pub(super) from_config: Vec<(&'static str, String)>,
}

#[derive(Debug, clap::Subcommand)]
pub(super) enum Tool {
    /// Give a command to a server that is running on this machine; `admin help` lists them
    Admin {
        /// That server's lobby port [default: 7400]
        #[arg(long, value_name = "N")]
        port: Option<u16>,
        /// Or its --state
        #[arg(long, value_name = "DIR")]
        state: Option<PathBuf>,
        /// Or its --config
        #[arg(long, value_name = "FILE")]
        config: Option<PathBuf>,
        /// Such as `rooms`, `ban 192.0.2.0/24` or `drain`
        #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true)]
        command: Vec<String>,
    },
}

impl ServerFlags {
    /// Fills in what the flags left out from the file, whose paths are taken from its own folder.
    pub(super) fn over_config_file(mut self) -> Result<Self, Error> {
        let Some(path) = self.config.take() else { return Ok(self) };
        let mut file: Self = read_toml(&path, Quote::KeyOnly)?;
        let folder = path.parent().unwrap_or(&path);
        let named = [("game", &file.game), ("mode", &file.mode), ("level", &file.level)];
        let named = named.into_iter().filter_map(|(key, value)| Some((key, value.as_ref()?)));
        let origins = file.web_origin.iter().flatten().map(|origin| ("web-origin", origin));
        let options = file.option.iter().map(|Pick(name, _)| ("option", name));
        let quoted =
            named.chain(origins).chain(options).map(|(key, value)| (key, format!("{value:?}")));
        self.from_config = quoted.collect();
        let paths = [
            ("record", &mut file.record),
            ("web-root", &mut file.web_root),
            ("state", &mut file.state),
            ("fleet-tls", &mut file.fleet_tls),
        ];
        for (key, path) in paths {
            let Some(path) = path else { continue };
            *path = folder.join(&path);
            self.from_config.push((key, path.components().as_path().display().to_string()));
        }
        let is_path = |level: &&mut String| level.contains(['.', '/', '\\']);
        if let Some(level) = file.level.as_mut().filter(is_path) {
            *level = folder.join(&level).to_string_lossy().into();
            self.from_config.push(("level", level.clone()));
        }
        self.option = [file.option, self.option].concat();
        macro_rules! fill {
            ($($value:ident)*; $($switch:ident)*) => {
                $(self.$value = self.$value.or(file.$value);)*
                $(self.$switch |= file.$switch;)*
            };
        }
        fill!(port client_ports bind name password max_players clients_per_address game mode level computers
            sync send_rate seed record metrics log_format web web_root web_origin web_proxy web_public_ip
            web_link rooms empty_seconds idle_seconds drain_seconds state record_limit front_door
            fleet fleet_tls fleet_link;
            agones one_port lan allow_plain allow_levels step_on_input verbose);
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn sample_path(name: &str) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("samples").join(name)
    }

    fn open_sample(name: &str) -> ServerFlags {
        let flags = ServerFlags { config: Some(sample_path(name)), ..ServerFlags::default() };
        flags.over_config_file().unwrap()
    }

    fn sorted_options(flags: &ServerFlags) -> Vec<String> {
        let typed = flags.option.iter().map(|Pick(name, value)| format!("{name}={value}"));
        let mut options = Vec::from_iter(typed);
        options.sort();
        options
    }

    #[test]
    fn the_config_file_of_many_rooms_opens_whole() {
        let flags = open_sample("server-v1-rooms.toml");
        assert!(flags.one_port && flags.allow_levels && flags.agones);
        assert_eq!([flags.rooms, flags.record_limit], [Some(40), Some(256)]);
        let seconds = [flags.empty_seconds, flags.idle_seconds, flags.drain_seconds];
        assert_eq!(seconds, [Some(20), Some(0), Some(300)]);
        assert_eq!(sorted_options(&flags), ["contact=off", "first-to=3", "skill=hard"]);
        assert_eq!(flags.state, Some(sample_path("state")));
        assert_eq!(flags.record, Some(sample_path("matches")));

        let loopback = Some(IpAddr::from([127, 0, 0, 1]));
        assert_eq!(flags.metrics.map(|at| (at.ip, at.port)), Some((loopback, 9400)));
        assert_eq!(flags.web.map(|at| (at.ip, at.port)), Some((loopback, 8080)));
        assert_eq!(flags.web_root, Some(sample_path("page")));
        assert_eq!(flags.web_origin.unwrap(), ["https://example.org", "https://example.net"]);
        assert_eq!(flags.web_proxy, Some(vec![IpAddr::from([192, 0, 2, 1])]));
        assert_eq!(flags.web_public_ip, Some(IpAddr::from([192, 0, 2, 2])));
        assert_eq!(flags.web_link.as_deref(), Some("https://example.org/play/"));
    }

    #[test]
    fn the_config_file_of_a_front_door_opens_whole() {
        let flags = open_sample("server-v1-front-door.toml");
        assert_eq!(flags.front_door.as_deref(), Some("https://allocator.example.org"));
        assert_eq!(flags.fleet.as_deref(), Some("games/ledgehop"));
        assert_eq!(flags.fleet_tls, Some(sample_path("tls")));
        assert_eq!(flags.fleet_link.as_deref(), Some("https://{address}.example.org:{port}/"));
        assert_eq!(sorted_options(&flags), ["first-to=7", "skill=easy"]);
    }
}

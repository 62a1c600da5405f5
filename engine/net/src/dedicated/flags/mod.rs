//! The server's flags, which are also the keys of its TOML file. Each group has a file of its own.

mod config;
mod fleet;
mod invite;
mod listen;
mod operation;
mod play;
mod rooms;
mod saves;
mod values;
mod web;

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::CommandFactory;
use config::ConfigFile;
pub(super) use fleet::FleetFlags;
use invite::InviteFlags;
use ledgehop_platform::files;
use listen::ListenFlags;
use operation::OperationFlags;
use play::GameFlags;
use rooms::ManyRoomsFlags;
use saves::SaveFlags;
use serde::Deserialize;
use serde::de::IgnoredAny;
use values::path_parser;
use web::WebFlags;

use crate::toml_file::{Quote, read_toml};
use crate::{DEFAULT_PORT, Error};

/// Serves a room of up to four players, by default on 127.0.0.1:7400. Type `help` for its commands.
#[derive(Debug, Default, clap::Parser)]
#[command(name = "-server", args_conflicts_with_subcommands = true)]
pub(super) struct ServerFlags {
    #[command(flatten)]
    pub(super) listen: ListenFlags,
    #[command(flatten)]
    pub(super) play: GameFlags,
    #[command(flatten)]
    pub(super) web: WebFlags,
    #[command(flatten)]
    pub(super) invite: InviteFlags,
    #[command(flatten)]
    pub(super) many_rooms: ManyRoomsFlags,
    #[command(flatten)]
    pub(super) fleet: FleetFlags,
    #[command(flatten)]
    pub(super) operation: OperationFlags,
    #[command(flatten)]
    pub(super) saves: SaveFlags,
    /// Read these settings from TOML; flags override it
    #[arg(long, value_name = "FILE", value_parser = path_parser())]
    pub(super) config: Option<PathBuf>,
    #[command(subcommand)]
    pub(super) tool: Option<ServerTool>,
}

#[derive(Debug, clap::Subcommand)]
pub(super) enum ServerTool {
    /// Give a command to a server that is running on this machine; `admin help` lists them
    Admin {
        /// That server's lobby port [default: 7400]
        #[arg(long, value_name = "N")]
        port: Option<u16>,
        /// Or its --state
        #[arg(long, value_name = "DIR", value_parser = path_parser())]
        state: Option<PathBuf>,
        /// Or its --config
        #[arg(long, value_name = "FILE", value_parser = path_parser())]
        config: Option<PathBuf>,
        /// Such as `rooms`, `ban 192.0.2.0/24` or `drain`
        #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true)]
        command: Vec<String>,
    },
}

/// A key of the config file: a flag's name, with hyphens or with underscores.
#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
struct ConfigKey(String);

impl TryFrom<String> for ConfigKey {
    type Error = String;

    fn try_from(key: String) -> Result<Self, String> {
        let command = ServerFlags::command();
        let flags = command.get_arguments().filter_map(clap::Arg::get_long);
        let names = Vec::from_iter(flags.filter(|&name| name != "config"));
        if key == "options"
            || names.iter().any(|&name| key == name || key == name.replace('-', "_"))
        {
            return Ok(Self(key));
        }
        Err(format!("unknown field `{key}`, expected one of `{}`", names.join("`, `")))
    }
}

impl ServerFlags {
    /// Fills in what the flags left out from the file that `--config` names, if it names one.
    pub(super) fn fill_from_config(&mut self) -> Result<ConfigFile, Error> {
        let Some(path) = self.config.take() else { return Ok(ConfigFile::default()) };
        let mut config = ConfigFile::at(&path);
        // Each group reads the file by itself, because serde's `flatten` would lose the line numbers.
        read_toml(&path, Quote::KeyOnly, |file| {
            file.parse::<BTreeMap<ConfigKey, IgnoredAny>>()?;
            config.lines = file.lines();
            self.listen.fill_from(file.parse()?);
            self.play.fill_from(file.parse()?, &mut config);
            self.web.fill_from(file.parse()?, &mut config);
            self.invite.fill_from(file.parse()?);
            self.many_rooms.fill_from(file.parse()?);
            self.fleet.fill_from(file.parse()?, &mut config);
            self.operation.fill_from(file.parse()?, &mut config);
            self.saves.fill_from(file.parse()?, &mut config);
            Ok(())
        })?;
        Ok(config)
    }

    /// The folder for the bans and the admin socket. A server on any free port has none by default,
    /// since `admin` could not name it.
    pub(super) fn state_folder(&self, title: &str) -> Option<PathBuf> {
        let port = Some(self.listen.port.unwrap_or(DEFAULT_PORT)).filter(|&port| port != 0);
        let usual = || Some(files::config_folder(title)?.join(format!("server-{}", port?)));
        self.operation.state.clone().or_else(usual)
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;
    use std::path::Path;

    use super::*;
    use crate::cli::Pick;

    fn sample_path(name: &str) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("samples").join(name)
    }

    fn open(path: PathBuf) -> Result<ServerFlags, Error> {
        let mut flags = ServerFlags { config: Some(path), ..ServerFlags::default() };
        flags.fill_from_config().map(|_| flags)
    }

    fn sorted_options(flags: &ServerFlags) -> Vec<String> {
        let typed = flags.play.option.iter().map(|Pick(name, value)| format!("{name}={value}"));
        let mut options = Vec::from_iter(typed);
        options.sort();
        options
    }

    #[test]
    fn the_config_file_of_many_rooms_opens_whole() {
        let flags = open(sample_path("server-v1-rooms.toml")).unwrap();
        assert!(flags.listen.one_port && flags.play.allow_levels && flags.many_rooms.agones);
        assert_eq!([flags.many_rooms.rooms, flags.operation.record_limit], [Some(40), Some(256)]);
        let seconds = [
            flags.many_rooms.empty_seconds,
            flags.play.idle_seconds,
            flags.operation.drain_seconds,
        ];
        assert_eq!(seconds, [Some(20), Some(0), Some(300)]);
        assert_eq!(sorted_options(&flags), ["contact=off", "first-to=3", "skill=hard"]);
        assert_eq!(flags.operation.state, Some(sample_path("state")));
        assert_eq!(flags.operation.record, Some(sample_path("matches")));

        let loopback = Some(IpAddr::from([127, 0, 0, 1]));
        assert_eq!(flags.operation.metrics.map(|at| (at.ip, at.port)), Some((loopback, 9400)));
        assert_eq!(flags.web.web.map(|at| (at.ip, at.port)), Some((loopback, 8080)));
        assert_eq!(flags.web.web_root, Some(sample_path("page")));
        assert_eq!(flags.web.web_origin.unwrap(), ["https://example.org", "https://example.net"]);
        assert_eq!(flags.web.web_proxy, Some(vec![IpAddr::from([192, 0, 2, 1])]));
        assert_eq!(flags.web.web_public_ip, Some(IpAddr::from([192, 0, 2, 2])));
        assert_eq!(flags.many_rooms.web_link.as_deref(), Some("https://example.org/play/"));
    }

    #[test]
    fn the_config_file_of_a_front_door_opens_whole() {
        let flags = open(sample_path("server-v1-front-door.toml")).unwrap();
        assert_eq!(flags.fleet.front_door.as_deref(), Some("https://allocator.example.org"));
        assert_eq!(flags.fleet.fleet.as_deref(), Some("games/ledgehop"));
        assert_eq!(flags.fleet.fleet_tls, Some(sample_path("tls")));
        assert_eq!(
            flags.fleet.fleet_link.as_deref(),
            Some("https://{address}.example.org:{port}/")
        );
        assert_eq!(sorted_options(&flags), ["first-to=7", "skill=easy"]);
    }

    #[test]
    fn every_flag_is_a_key_in_both_spellings_and_any_other_key_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("server.toml");
        let error_for = |key: &str| {
            // No flag takes a list of lists, so a group that reads the key must object.
            std::fs::write(&path, format!("\n{key} = [[]]")).unwrap();
            open(path.clone()).unwrap_err().to_string()
        };
        let command = ServerFlags::command();
        for name in command.get_arguments().filter_map(clap::Arg::get_long) {
            for key in [name.to_owned(), name.replace('-', "_")] {
                let error = error_for(&key);
                assert!(error.contains(&format!("line 2 ({key})")), "{error}");
                assert_eq!(error.contains("unknown field"), name == "config", "{error}");
            }
        }
        assert!(error_for("clients_per-address").contains("line 2 (clients_per-address): unknown"));
    }
}

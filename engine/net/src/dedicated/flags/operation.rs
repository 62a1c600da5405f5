//! The flags for operating a server: its state, replays, metrics, logs and drain.

use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};

use ledgehop_core::Seconds;
use ledgehop_platform::development;
use ledgehop_platform::logging::LogFormat;
use serde::Deserialize;

use super::config::{ConfigFile, fill};
use super::values::{PortAndAddress, named, path_parser, within};
use crate::ServerSettings;
use crate::server::RestartFile;

const DRAIN_S: u16 = 600;
/// Long enough for an upgrade or a reboot.
const RESTART_S: u16 = 300;

#[derive(Debug, Default, clap::Args, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct OperationFlags {
    /// The folder for saved bans, saved rooms and the admin socket [default: one for the port, in the config folder]
    #[arg(long, value_name = "DIR", value_parser = path_parser())]
    pub(crate) state: Option<PathBuf>,
    /// The longest that a drain waits for matches to end [default: 600]
    #[arg(long, value_name = "S")]
    #[serde(alias = "drain_seconds", deserialize_with = "within::<_, 0, 65_535>")]
    pub(super) drain_seconds: Option<u16>,
    /// Go on with the last run's rooms if it stopped at most this long ago; 0 keeps none [default: 300]
    #[arg(long, value_name = "S")]
    #[serde(alias = "restart_seconds", deserialize_with = "within::<_, 0, 65_535>")]
    pub(super) restart_seconds: Option<u16>,
    /// Write a replay to this new file, or one for each match to a folder or a name with {} in it
    #[arg(long, value_name = "PATH", value_parser = path_parser())]
    pub(super) record: Option<PathBuf>,
    /// Delete the oldest matches' replays beyond this many megabytes [default: 1024]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u16).range(1..))]
    #[serde(alias = "record_limit", deserialize_with = "within::<_, 1, 65_535>")]
    pub(super) record_limit: Option<u16>,
    /// Serve Prometheus metrics and a health check, on loopback unless an address is given
    #[arg(long, value_name = "[ADDRESS:]PORT")]
    pub(super) metrics: Option<PortAndAddress>,
    /// How logs are written
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[serde(alias = "log_format", deserialize_with = "named")]
    pub(crate) log_format: Option<LogFormat>,
    /// Also log every refusal
    #[arg(long)]
    pub(crate) verbose: bool,
}

impl OperationFlags {
    pub(super) fn fill_from(&mut self, mut file: Self, config: &mut ConfigFile) {
        file.record = file.record.map(|path| config.resolve("record", &path));
        file.state = file.state.map(|path| config.resolve("state", &path));
        fill!(self, file: state drain_seconds restart_seconds record record_limit metrics log_format; verbose);
    }

    pub(crate) fn apply_to(&self, settings: &mut ServerSettings) {
        settings.record.clone_from(&self.record);
        if let Some(megabytes) = self.record_limit {
            settings.record_limit_bytes = u64::from(megabytes) << 20;
        }
        settings.metrics =
            self.metrics.map(|at| (at.ip.unwrap_or(Ipv4Addr::LOCALHOST.into()), at.port).into());
    }

    /// Where the rooms are kept from one run to the next, if they are.
    pub(crate) fn restart_file(&self, state_folder: Option<&Path>) -> Option<RestartFile> {
        let kept_s = self.restart_seconds.unwrap_or(RESTART_S).into();
        let in_state = || Some(RestartFile::in_state_folder(state_folder?, kept_s));
        development::launch().map(RestartFile::of_dev).or_else(in_state)
    }

    pub(crate) fn drain_s(&self) -> Seconds {
        self.drain_seconds.unwrap_or(DRAIN_S).into()
    }
}

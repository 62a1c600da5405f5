//! The flags of a fleet's front door.

use std::path::PathBuf;

use serde::Deserialize;

use super::config::{ConfigFile, fill};
use super::values::parse_link;
use crate::Error;
use crate::cli::ProgramInfo;

const FLEET_LINK: &str = "http://{address}:{port}/";

#[derive(Debug, Default, clap::Args, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct FleetFlags {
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
}

/// Where a front door finds its fleet.
pub(crate) struct FleetSettings {
    /// The allocator's URL.
    pub(crate) allocator: String,
    pub(crate) tls: Option<PathBuf>,
    /// `[NAMESPACE/]NAME`.
    pub(crate) fleet: String,
    /// A server's page, with `{address}`, `{port}` and `{name}` to fill in.
    pub(crate) link: String,
}

impl FleetFlags {
    pub(super) fn fill_from(&mut self, mut file: Self, config: &mut ConfigFile) {
        file.fleet_tls = file.fleet_tls.map(|path| config.resolve("fleet-tls", &path));
        fill!(self, file: front_door fleet fleet_tls fleet_link;);
    }

    /// `None` unless the server is to be a front door.
    pub(crate) fn settings(&self, program: ProgramInfo) -> Result<Option<FleetSettings>, Error> {
        let Some(allocator) = self.front_door.clone() else {
            if self.fleet.is_some() || self.fleet_tls.is_some() || self.fleet_link.is_some() {
                return Err(Error::Setting(
                    "the --fleet… settings need --front-door URL too".into(),
                ));
            }
            return Ok(None);
        };
        let link = self.fleet_link.as_deref().unwrap_or(FLEET_LINK);
        let filled = link.replace("{address}", "a").replace("{name}", "a").replace("{port}", "1");
        parse_link("--fleet-link", &filled)?;
        let fleet = self.fleet.clone().unwrap_or_else(|| format!("default/{}", program.name()));
        Ok(Some(FleetSettings { allocator, tls: self.fleet_tls.clone(), fleet, link: link.into() }))
    }
}

//! The flags of a fleet's front door.

use std::path::PathBuf;

use serde::Deserialize;

use super::config::{ConfigFile, fill};
use super::values::{parse_link, path_parser};
use crate::Error;

const FLEET_LINK: &str = "http://{address}:{port}/";

#[derive(Debug, Default, clap::Args, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct FleetFlags {
    /// Hold no rooms, and send clients to the servers that this Agones allocator names
    #[arg(long, value_name = "URL")]
    #[serde(alias = "front_door")]
    pub(crate) front_door: Option<String>,
    /// The front door's fleet
    #[arg(long, value_name = "[NAMESPACE/]NAME")]
    pub(crate) fleet: Option<String>,
    /// A folder with tls.crt, tls.key and ca.crt, for an https allocator
    #[arg(long, value_name = "DIR", value_parser = path_parser())]
    #[serde(alias = "fleet_tls")]
    pub(crate) fleet_tls: Option<PathBuf>,
    /// Where browsers reach a fleet's server [default: http://{address}:{port}/]
    #[arg(long, value_name = "LINK")]
    #[serde(alias = "fleet_link")]
    pub(crate) fleet_link: Option<String>,
}

impl FleetFlags {
    pub(super) fn fill_from(&mut self, mut file: Self, config: &mut ConfigFile) {
        file.fleet_tls = file.fleet_tls.map(|path| config.resolve("fleet-tls", &path));
        fill!(self, file: front_door fleet fleet_tls fleet_link;);
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let has_details =
            self.fleet.is_some() || self.fleet_tls.is_some() || self.fleet_link.is_some();
        if has_details && self.front_door.is_none() {
            return Err(Error::Setting("the --fleet… settings need --front-door URL too".into()));
        }
        let link = self.link();
        let filled = link.replace("{address}", "a").replace("{name}", "a").replace("{port}", "1");
        parse_link("--fleet-link", &filled).map(drop)
    }

    /// A server's page, with `{address}`, `{port}` and `{name}` to fill in.
    pub(crate) fn link(&self) -> &str {
        self.fleet_link.as_deref().unwrap_or(FLEET_LINK)
    }
}

//! The flags for serving browsers.

use std::net::IpAddr;
use std::path::PathBuf;

use serde::Deserialize;

use super::config::{ConfigFile, fill};
use super::values::{PortAndAddress, one_or_more, path_parser};
use crate::{Error, WebSettings};

#[derive(Debug, Default, clap::Args, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct WebFlags {
    /// Serve the game to browsers, on --bind's address unless one is given
    #[arg(long, value_name = "[ADDRESS:]PORT")]
    pub(super) web: Option<PortAndAddress>,
    /// The built page [default: web beside this program, or target/web]
    #[arg(long, value_name = "DIR", value_parser = path_parser())]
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
}

impl WebFlags {
    pub(super) fn fill_from(&mut self, mut file: Self, config: &mut ConfigFile) {
        config.note_names("web-origin", file.web_origin.iter().flatten());
        file.web_root = file.web_root.map(|path| config.resolve("web-root", &path));
        fill!(self, file: web web_root web_origin web_proxy web_public_ip;);
    }

    pub(crate) fn settings(&self) -> Result<Option<WebSettings>, Error> {
        let has_details = self.web_root.is_some()
            || self.web_origin.is_some()
            || self.web_proxy.is_some()
            || self.web_public_ip.is_some();
        if has_details && self.web.is_none() {
            return Err(Error::Setting("the --web-… settings need --web PORT too".into()));
        }
        Ok(self.web.map(|at| WebSettings {
            port: at.port,
            bind: at.ip,
            root: self.web_root.clone(),
            origins: self.web_origin.clone().unwrap_or_default(),
            proxies: self.web_proxy.clone().unwrap_or_default(),
            public_ip: self.web_public_ip,
        }))
    }
}

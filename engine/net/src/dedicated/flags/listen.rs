//! The flags for where a server listens, and whom it lets in.

use std::net::IpAddr;

use serde::Deserialize;

use super::config::fill;
use super::values::PortRange;
use crate::{DEFAULT_PORT, ServerSettings};

#[derive(Debug, Default, clap::Args, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct ListenFlags {
    /// Lobby port; 0 picks a free one [default: 7400]
    #[arg(long, value_name = "N")]
    pub(crate) port: Option<u16>,
    /// Dedicated ports, for firewalls [default: those just above the lobby's]
    #[arg(long, value_name = "A-B")]
    #[serde(alias = "client_ports")]
    pub(super) client_ports: Option<PortRange>,
    /// Keep every client on the lobby's port, so that one forwarded port serves the room
    #[arg(long, conflicts_with = "client_ports")]
    #[serde(alias = "one_port")]
    pub(super) one_port: bool,
    /// Listen on this address [default: 127.0.0.1]
    #[arg(long, value_name = "ADDRESS")]
    pub(super) bind: Option<IpAddr>,
    /// Listen everywhere, and announce the room on the LAN
    #[arg(long)]
    pub(super) lan: bool,
    /// Clients must know this to join
    #[arg(long)]
    pub(super) password: Option<String>,
    /// Let other machines use the plain protocol, which is not encrypted
    #[arg(long)]
    #[serde(alias = "allow_plain")]
    pub(super) allow_plain: bool,
}

impl ListenFlags {
    pub(super) fn fill_from(&mut self, file: Self) {
        fill!(self, file: port client_ports bind password; one_port lan allow_plain);
    }

    /// Settings with these flags in them, and the defaults for the rest.
    pub(crate) fn settings(&self) -> ServerSettings {
        ServerSettings {
            port: self.port.unwrap_or(DEFAULT_PORT),
            client_ports: self.client_ports.clone().map(|range| range.0),
            one_port: self.one_port,
            bind: self.bind,
            lan: self.lan,
            password: self.password.clone(),
            allow_plain: self.allow_plain,
            ..ServerSettings::default()
        }
    }
}

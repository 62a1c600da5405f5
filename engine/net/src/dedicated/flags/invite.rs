//! The flags for inviting players through a relay.

use ledgehop_proto::relay::{RelayUrl, StunServer};
use serde::Deserialize;

use super::config::fill;
use super::values::{named, one_or_more};
use crate::cli::{OrNone, RelayFlags, parse_page};
use crate::{Error, RelaySettings};

#[derive(Clone, Copy, Debug, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Whom {
    Internet,
}

#[derive(Debug, Default, clap::Args)]
pub(crate) struct InviteFlags {
    /// Take players through a relay, which needs no open port, and print the link
    #[arg(long, value_name = "WHOM", value_enum, ignore_case = true)]
    pub(super) invite: Option<Whom>,
    /// The site that holds the game's page, which the link then leads to
    #[arg(long, value_name = "URL")]
    pub(super) page: Option<String>,
    #[command(flatten)]
    pub(super) relays: RelayFlags,
}

/// The same, as the config file has them.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(super) struct InviteKeys {
    #[serde(deserialize_with = "named")]
    invite: Option<Whom>,
    page: Option<String>,
    #[serde(deserialize_with = "one_or_more")]
    relay: Option<Vec<OrNone<RelayUrl>>>,
    #[serde(deserialize_with = "one_or_more")]
    stun: Option<Vec<OrNone<StunServer>>>,
    #[serde(alias = "relay_only")]
    relay_only: bool,
}

impl InviteFlags {
    pub(super) fn fill_from(&mut self, file: InviteKeys) {
        fill!(self, file: invite page;);
        let relays = &mut self.relays;
        fill!(relays, file: ; relay_only);
        if relays.relay.is_empty() {
            relays.relay = file.relay.unwrap_or_default();
        }
        if relays.stun.is_empty() {
            relays.stun = file.stun.unwrap_or_default();
        }
    }

    pub(crate) fn is_wanted(&self) -> bool {
        self.invite.is_some()
    }

    pub(crate) fn settings(&self) -> Result<RelaySettings, Error> {
        let page = self.page.as_deref().map(parse_page).transpose();
        let page = page.map_err(|why| Error::Setting(format!("--page: {why}")))?;
        Ok(self.relays.apply_to(RelaySettings { page, ..RelaySettings::default() }))
    }
}

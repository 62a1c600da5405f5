//! The flags for invites over the internet, which the server, the window and bots share.

use std::str::FromStr;

use ledgehop_proto::relay::{RelayUrl, StunServer};
use ledgehop_proto::web::WebLink;
use serde::Deserialize;

use crate::RelaySettings;

/// A flag's value, or the word `none`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String", bound = "T: FromStr<Err = String>")]
pub struct OrNone<T>(pub Option<T>);

impl<T: FromStr<Err = String>> FromStr for OrNone<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_none = text.trim().eq_ignore_ascii_case("none");
        (!is_none).then(|| text.parse()).transpose().map(Self)
    }
}

impl<T: FromStr<Err = String>> TryFrom<String> for OrNone<T> {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// The flags that choose relays and STUN servers.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct RelayFlags {
    /// Use this relay for invites over the internet, in place of the defaults; may be repeated
    #[arg(long, value_name = "URL|none")]
    pub relay: Vec<OrNone<RelayUrl>>,
    /// Use this STUN server to find a direct path, in place of the default; may be repeated
    #[arg(long, value_name = "HOST:PORT|none")]
    pub stun: Vec<OrNone<StunServer>>,
    /// Stay on the relay, so that other players never learn this machine's address
    #[arg(long)]
    pub relay_only: bool,
}

impl RelayFlags {
    /// `usual`, with what these flags change. A link may still name the usual relays, unless relays have
    /// been turned off.
    pub fn apply_to(&self, mut usual: RelaySettings) -> RelaySettings {
        if !self.relay.is_empty() {
            let named = self.relay.iter().filter_map(|relay| relay.0.clone()).collect();
            let listed = std::mem::replace(&mut usual.relays, named);
            usual.allowed.extend(listed.into_iter().filter(|_| !usual.relays.is_empty()));
        }
        if !self.stun.is_empty() {
            usual.stun = self.stun.iter().filter_map(|server| server.0.clone()).collect();
        }
        usual.relay_only |= self.relay_only;
        usual
    }
}

/// Checks the site that holds a game's page, and gives it as links start with it.
///
/// # Errors
/// A sentence, if it is no web address.
pub fn parse_page(text: &str) -> Result<String, String> {
    let page = text.trim().split(['#', '?']).next().unwrap_or_default();
    let is_web = page.starts_with("http")
        && !page.contains(|it: char| it.is_whitespace() || it.is_control());
    let site = page.parse::<WebLink>().ok().filter(|_| is_web);
    let site = site.ok_or("give the page's address, such as https://games.example/hop/")?;
    // A link names a folder, and a page may be a file of any name.
    Ok(if page.ends_with(".html") { page.into() } else { site.to_string() })
}

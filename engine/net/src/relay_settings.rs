//! Which relays and STUN servers a program may use.

use ledgehop_platform::{IS_BROWSER, page};
use ledgehop_proto::relay::{InviteLink, RelayUrl, StunServer};
use ledgehop_proto::web::WebLink;

use crate::Error;

/// n0, the makers of iroh, offer these for development and hobby use.
const PUBLIC_RELAYS: [&str; 4] = ["use1-1", "usw1-1", "euc1-1", "aps1-1"];
const PUBLIC_RELAYS_DOMAIN: &str = ".relay.n0.iroh.link";
const PUBLIC_STUN: &str = "stun.cloudflare.com:3478";

/// How invites over the internet work. Nothing here is contacted until such an invite is made or opened.
/// Change the fields of the default, which has n0's public relays and Cloudflare's STUN server.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RelaySettings {
    /// An invite uses the nearest two of these. A link may name any of them.
    pub relays: Vec<RelayUrl>,
    /// Other relays that a link may name.
    pub allowed: Vec<RelayUrl>,
    /// With none, a direct path is found only to a peer that is not behind another router.
    pub stun: Vec<StunServer>,
    /// The site that holds the game's page, which invite links lead to.
    pub page: Option<String>,
    /// Whether to stay on the relay, so that other players never learn this machine's address.
    pub relay_only: bool,
}

impl Default for RelaySettings {
    fn default() -> Self {
        let relay = |name: &&str| format!("{name}{PUBLIC_RELAYS_DOMAIN}").parse().ok();
        Self {
            relays: PUBLIC_RELAYS.iter().filter_map(relay).collect(),
            allowed: Vec::new(),
            stun: PUBLIC_STUN.parse().into_iter().collect(),
            page: None,
            relay_only: false,
        }
    }
}

impl RelaySettings {
    /// Whose servers an invite would use, in words for a player.
    pub fn describe(&self) -> String {
        let is_public = |relay: &RelayUrl| relay.host().ends_with(PUBLIC_RELAYS_DOMAIN);
        let mut words = match &self.relays[..] {
            [] => return "no relay".into(),
            all if all.iter().all(is_public) => "a public relay run by n0 (iroh.link)".into(),
            all => {
                format!(
                    "the relay at {}",
                    Vec::from_iter(all.iter().map(RelayUrl::host)).join(" or ")
                )
            }
        };
        if !self.stun.is_empty() && !self.relay_only {
            let hosts = Vec::from_iter(self.stun.iter().map(StunServer::host)).join(" and ");
            words += &format!(", and STUN at {hosts}");
        }
        words
    }

    /// The relays of `link` that may be used without asking: those that are listed here, and any on the
    /// page's own host.
    ///
    /// # Errors
    /// If it has none.
    pub fn usable_relays(&self, link: &InviteLink) -> Result<Vec<RelayUrl>, Error> {
        let links_host = || Some(link.page.as_ref()?.parse::<WebLink>().ok()?.host);
        let own_host = if IS_BROWSER { page::host() } else { links_host() };
        let is_usable = |relay: &&RelayUrl| {
            self.relays.iter().chain(&self.allowed).any(|listed| listed == *relay)
                || own_host.as_deref() == Some(relay.host())
        };
        match (Vec::from_iter(link.relays.iter().filter(is_usable).cloned()), link.relays.first()) {
            (usable, Some(first)) if usable.is_empty() => {
                Err(Error::UnlistedRelay(first.to_string()))
            }
            (usable, _) => Ok(usable),
        }
    }
}

#[cfg(test)]
mod tests {
    use ledgehop_proto::relay::Credentials;

    use super::*;

    #[test]
    fn a_link_may_name_only_a_listed_relay_or_one_on_its_pages_host() {
        let usable = |relays: &[&str]| {
            let link = InviteLink {
                page: Some("https://games.example/hop/".into()),
                relays: relays.iter().map(|relay| relay.parse().unwrap()).collect(),
                credentials: Credentials::from_seed(&[1; 32]),
            };
            let usable = RelaySettings::default().usable_relays(&link).ok()?;
            Some(Vec::from_iter(usable.iter().map(RelayUrl::host)).join(" "))
        };
        let public = "euc1-1.relay.n0.iroh.link";
        assert_eq!(usable(&["other.example", public]).as_deref(), Some(public));
        assert_eq!(usable(&["games.example:8443"]).as_deref(), Some("games.example"));
        for relay in ["other.example", "games.example.other.example", &format!("http://{public}")] {
            assert_eq!(usable(&[relay]), None, "{relay}");
        }
    }
}

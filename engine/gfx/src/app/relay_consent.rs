//! Which relays and STUN servers the player has agreed to.

use ledgehop_net::cli::RelayFlags;
use ledgehop_net::{RelaySettings, RelayUrl, StunServer};
use ledgehop_proto::relay::InviteLink;

/// A game's own servers need no consent, and nor do those that the player has typed as flags. Those in a
/// link do, and that includes the `?relay=` and `?stun=` of a page's address.
pub(super) struct RelayConsent {
    /// What may be used now.
    pub(super) settings: RelaySettings,
    /// What the page's address asks for, with the hosts in it that the player must be asked about.
    proposed: Option<(RelaySettings, Vec<String>)>,
}

impl RelayConsent {
    /// `page_host` is the host of the page whose address gave the flags, if they came from one.
    pub(super) fn new(
        games_own: RelaySettings,
        flags: &RelayFlags,
        page_host: Option<&str>,
    ) -> Self {
        let wanted = flags.apply_to(games_own.clone());
        let relays = wanted.relays.iter().filter(|relay| !games_own.relays.contains(relay));
        let stun = wanted.stun.iter().filter(|server| !games_own.stun.contains(server));
        let hosts = relays.map(RelayUrl::host).chain(stun.map(StunServer::host));
        let foreign = hosts.filter(|&host| page_host.is_some_and(|own| own != host));
        let foreign = Vec::from_iter(foreign.map(String::from));
        if foreign.is_empty() {
            return Self { settings: wanted, proposed: None };
        }
        let mut settings = games_own;
        settings.relay_only = wanted.relay_only;
        Self { settings, proposed: Some((wanted, foreign)) }
    }

    /// The relays of `address`, if that is a link that none of the agreed relays can serve.
    fn unlisted(&self, address: Option<&str>) -> Vec<RelayUrl> {
        let link = address.and_then(|address| address.parse::<InviteLink>().ok());
        let link = link.filter(|link| self.settings.usable_relays(link).is_err());
        link.map(|link| link.relays).unwrap_or_default()
    }

    /// The hosts to ask the player about before going to `address`, or to a room of the player's own.
    pub(super) fn hosts_to_ask_about(&self, address: Option<&str>) -> Vec<String> {
        let mut hosts =
            self.proposed.iter().flat_map(|(_, hosts)| hosts.clone()).collect::<Vec<_>>();
        hosts.extend(self.unlisted(address).iter().map(|relay| relay.host().into()));
        hosts.sort();
        hosts.dedup();
        hosts
    }

    /// Agrees to all of [`RelayConsent::hosts_to_ask_about`], until the program ends.
    pub(super) fn allow(&mut self, address: Option<&str>) {
        let unlisted = self.unlisted(address);
        if let Some((wanted, _)) = self.proposed.take() {
            self.settings = wanted;
        }
        self.settings.allowed.extend(unlisted);
    }

    /// Forgets what the page's address has asked for.
    pub(super) fn decline(&mut self) {
        self.proposed = None;
    }
}

#[cfg(test)]
mod tests {
    use ledgehop_proto::relay::Credentials;

    use super::*;

    fn consent(page_host: Option<&str>) -> RelayConsent {
        let flags = RelayFlags {
            relay: vec!["relay.example".parse().unwrap()],
            stun: vec!["stun.example".parse().unwrap()],
            relay_only: false,
        };
        RelayConsent::new(RelaySettings::default(), &flags, page_host)
    }

    #[test]
    fn a_typed_flag_is_consent_and_a_pages_address_is_not_unless_it_names_its_own_host() {
        assert!(consent(None).hosts_to_ask_about(None).is_empty());
        assert_eq!(consent(Some("relay.example")).hosts_to_ask_about(None), ["stun.example"]);
        let mut page = consent(Some("games.example"));
        assert_eq!(page.settings, RelaySettings::default());
        page.allow(None);
        assert_eq!(
            (page.hosts_to_ask_about(None).len(), page.settings),
            (0, consent(None).settings)
        );
    }

    #[test]
    fn a_links_relay_is_asked_about_once_and_is_not_used_for_the_players_own_invites() {
        let relays = vec!["other.example".parse().unwrap()];
        let credentials = Credentials::from_seed(&[1; 32]);
        let link = InviteLink { page: None, relays, credentials }.to_string();
        let mut window = consent(None);
        assert_eq!(window.hosts_to_ask_about(Some(&link)), ["other.example"]);
        window.allow(Some(&link));
        assert!(window.hosts_to_ask_about(Some(&link)).is_empty());
        assert_eq!(window.settings.relays, consent(None).settings.relays);
    }
}

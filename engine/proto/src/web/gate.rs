//! Which pages may open a WebSocket, and whose address it counts as.

use std::net::{IpAddr, SocketAddr};

use http::uri::Authority;

use super::link::{WebLink, split_authority};
use crate::{Refusal, RefusalCode};

/// An origin as browsers write it, or `*` for any.
///
/// # Errors
/// A sentence, if it is neither.
pub fn parse_origin(text: &str) -> Result<String, &'static str> {
    if text.trim() == "*" {
        return Ok("*".into());
    }
    let link = text.parse::<WebLink>().ok().map(|link| link.to_string());
    let origin = link.as_ref().and_then(|link| link.strip_suffix('/'));
    let origin = origin.filter(|origin| origin.matches('/').count() == 2);
    origin.map(String::from).ok_or("give * or a site with no path, such as https://games.example")
}

/// A request for a WebSocket.
pub struct Upgrade<'a> {
    /// The other end of its TCP connection.
    pub peer: IpAddr,
    /// This end.
    pub local: SocketAddr,
    /// Its `Host` header.
    pub host: &'a str,
    /// Its `Origin` header, which every browser sends and no page can change.
    pub origin: Option<&'a str>,
    /// Its `X-Forwarded-For` headers, joined with commas.
    pub forwarded_for: &'a str,
    /// Its `X-Forwarded-Host` headers, in which a proxy that replaces `Host` keeps the client's.
    pub forwarded_host: &'a str,
}

fn listed(header: &str) -> impl DoubleEndedIterator<Item = &str> {
    header.split(',').map(str::trim).filter(|item| !item.is_empty())
}

/// Proxies write an address bare or with a port, and an IPv6 one with or without brackets and a zone.
fn forwarded_ip(claim: &str) -> Option<IpAddr> {
    let parse = |host: &str| host.split('%').next()?.parse().ok();
    let claim = claim.trim_matches('"');
    match claim.strip_prefix('[') {
        Some(bracketed) => parse(bracketed.split_once(']')?.0),
        None => parse(claim).or_else(|| {
            let (host, port) = claim.rsplit_once(':')?;
            port.parse::<u16>().ok().and(parse(host))
        }),
    }
}

/// Whether a page's `origin` names the site in a `Host` header. A proxy may spell out the usual port there.
fn is_site(page: &WebLink, host: &str) -> bool {
    let host = host.trim().parse::<Authority>().ok();
    let usual_port = if page.secure { 443 } else { 80 };
    (host.as_ref().and_then(split_authority))
        .is_some_and(|(name, port)| name == page.host && port.unwrap_or(usual_port) == page.port)
}

/// Decides on requests for a WebSocket.
#[derive(Clone, Debug, Default)]
pub struct OriginPolicy {
    /// Other sites whose pages may join, as [`parse_origin`] gives them.
    pub origins: Vec<String>,
    /// Those whose word is taken on who a client is.
    pub proxies: Vec<IpAddr>,
    /// Whether the server may be known by a name. Any site can point its own name at any address.
    pub has_name: bool,
    /// For a successor: says if an earlier host, whose page is still open, could have had an address.
    pub could_have_hosted: Option<fn(IpAddr) -> bool>,
}

impl OriginPolicy {
    /// The client's address.
    ///
    /// # Errors
    /// If its page may not join, or a proxy's word makes no sense.
    pub fn admit(&self, upgrade: &Upgrade) -> Result<IpAddr, Refusal> {
        if upgrade.origin.is_some_and(|origin| !self.allows(origin, upgrade)) {
            let message = "that site's pages may not join; name the site in --web-origin, \
                or a proxy in --web-proxy";
            return Err(RefusalCode::NotAllowed.because(message));
        }
        // Each proxy appends the address that it saw, and a client may have written the rest.
        let mut claims = listed(upgrade.forwarded_for).rev();
        let mut client = upgrade.peer;
        while self.proxies.contains(&client)
            && let Some(claim) = claims.next()
        {
            let wrong = || Refusal::bad_request("X-Forwarded-For must end in an IP address");
            client = forwarded_ip(claim).ok_or_else(wrong)?.to_canonical();
        }
        Ok(client)
    }

    fn allows(&self, origin: &str, upgrade: &Upgrade) -> bool {
        if self.origins.iter().any(|allowed| allowed == "*" || allowed == origin) {
            return true;
        }
        let Ok(page) = origin.parse::<WebLink>() else { return false };
        let page_ip = page.host.parse::<IpAddr>().ok();
        // A page on this machine has a proxy's address too, but cannot send those headers.
        let is_proxied = self.proxies.contains(&upgrade.peer) && !upgrade.forwarded_for.is_empty();
        let forwarded_host = listed(upgrade.forwarded_host).next().filter(|_| is_proxied);
        if forwarded_host.into_iter().chain([upgrade.host]).any(|host| is_site(&page, host)) {
            let is_exposed = !upgrade.local.ip().is_loopback() || is_proxied;
            return page_ip.is_some() || page.host == "localhost" || (self.has_name && is_exposed);
        }
        let earlier_host = self.could_have_hosted.zip(page_ip);
        page.port == upgrade.local.port() && earlier_host.is_some_and(|(could, ip)| could(ip))
    }

    /// Where a client might reach the server's UDP port, the likeliest first. It is told, and
    /// nothing is sent to any of them.
    pub fn datagram_addresses(&self, upgrade: &Upgrade, public: Option<IpAddr>) -> Vec<SocketAddr> {
        let port = upgrade.local.port();
        let mut addresses = Vec::from_iter(public.map(|ip| SocketAddr::new(ip, port)));
        let dialled = upgrade.host.parse::<Authority>().ok();
        if let Some((host, dialled_port)) = dialled.as_ref().and_then(split_authority)
            && let Ok(ip) = host.parse()
        {
            // A router forwards both protocols from the port that was dialled, and a proxy only TCP.
            let is_proxied = self.proxies.contains(&upgrade.peer);
            let port = if is_proxied { port } else { dialled_port.unwrap_or(80) };
            addresses.push(SocketAddr::new(ip, port));
        } else {
            addresses.push(upgrade.local);
        }
        addresses.dedup();
        addresses
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn upgrade<'a>(local: &str, host: &'a str, origin: &'a str) -> Upgrade<'a> {
        let local: SocketAddr = local.parse().unwrap();
        let origin = Some(origin);
        Upgrade { peer: local.ip(), local, host, origin, forwarded_for: "", forwarded_host: "" }
    }

    #[test]
    fn only_its_own_page_and_the_named_sites_may_join() {
        let origins = vec![parse_origin("HTTPS://Games.Example:443/").unwrap()];
        let gate = OriginPolicy { origins, has_name: true, ..OriginPolicy::default() };
        let cases = [
            ("127.0.0.1:9", "127.0.0.1:9", "http://127.0.0.1:9", true),
            ("127.0.0.1:9", "localhost:9", "http://localhost:9", true),
            ("127.0.0.1:9", "127.0.0.1:9", "https://games.example", true),
            ("192.0.2.1:9", "den.example:9", "http://den.example:9", true),
            ("127.0.0.1:9", "127.0.0.1:9", "http://127.0.0.1:8", false),
            ("127.0.0.1:9", "127.0.0.1:9", "https://games.example.evil", false),
            ("127.0.0.1:9", "127.0.0.1:9", "null", false),
            ("127.0.0.1:9", "rebound.example:9", "http://rebound.example:9", false),
            ("192.0.2.1:9", "192.0.2.1:9", "http://192.0.2.2:9", false),
        ];
        for (local, host, origin, is_allowed) in cases {
            assert_eq!(gate.admit(&upgrade(local, host, origin)).is_ok(), is_allowed, "{origin}");
        }
        assert!(parse_origin("https://games.example/hop").is_err());
    }

    #[test]
    fn on_loopback_a_name_is_believed_only_through_a_proxy() {
        let proxies = vec!["127.0.0.1".parse().unwrap()];
        let gate = OriginPolicy { proxies, has_name: true, ..OriginPolicy::default() };
        let direct = upgrade("127.0.0.1:9", "den.example", "https://den.example");
        assert!(gate.admit(&direct).is_err());
        assert!(gate.admit(&Upgrade { forwarded_for: "192.0.2.7", ..direct }).is_ok());
    }

    #[test]
    fn a_proxy_may_add_the_usual_port_to_the_host_or_keep_the_host_in_another_header() {
        let proxies = vec!["127.0.0.1".parse().unwrap()];
        let gate = OriginPolicy { proxies, has_name: true, ..OriginPolicy::default() };
        let admits = |host, forwarded_host| {
            let direct = upgrade("127.0.0.1:9", host, "https://den.example");
            gate.admit(&Upgrade { forwarded_for: "192.0.2.7", forwarded_host, ..direct }).is_ok()
        };
        assert!(admits("Den.Example:443", ""));
        assert!(admits("127.0.0.1:9", "den.example, inner.example"));
        assert!(!admits("den.example:444", ""));
        assert!(!admits("127.0.0.1:9", "other.example"));
    }

    #[test]
    fn a_forwarded_address_is_read_in_each_form_that_proxies_write() {
        let forms = [
            ("192.0.2.7:51234", "192.0.2.7"),
            ("\"192.0.2.7\"", "192.0.2.7"),
            ("2001:db8::7", "2001:db8::7"),
            ("[2001:db8::7]", "2001:db8::7"),
            ("[2001:db8::7]:51234", "2001:db8::7"),
            ("2001:db8::7:51234", "2001:db8::7"),
            ("[fe80::7%eth0]:51234", "fe80::7"),
        ];
        for (written, meant) in forms {
            assert_eq!(forwarded_ip(written), meant.parse().ok(), "{written}");
        }
        assert_eq!(["unknown", "192.0.2.7:x", "[::1"].map(forwarded_ip), [None; 3]);
    }

    #[test]
    fn a_successor_takes_the_last_hosts_page_and_no_page_under_a_name() {
        let gate =
            OriginPolicy { could_have_hosted: Some(|ip| ip.is_ipv4()), ..OriginPolicy::default() };
        let admits = |host, origin| gate.admit(&upgrade("192.0.2.1:9", host, origin)).is_ok();
        assert!(admits("192.0.2.1:9", "http://192.0.2.2:9"));
        assert!(!admits("192.0.2.1:9", "http://192.0.2.2:8"));
        assert!(!admits("192.0.2.1:9", "http://[2001:db8::1]:9"));
        assert!(!admits("rebound.example:9", "http://rebound.example:9"));
    }

    #[test]
    fn a_forwarded_address_counts_only_from_a_named_proxy() {
        let client = |proxies: &[&str], forwarded_for| {
            let proxies = proxies.iter().map(|ip| ip.parse().unwrap()).collect();
            let request = Upgrade { origin: None, forwarded_for, ..upgrade("127.0.0.1:9", "", "") };
            OriginPolicy { proxies, ..OriginPolicy::default() }
                .admit(&request)
                .ok()
                .map(|ip| ip.to_string())
        };
        let chain = "203.0.113.9, 192.0.2.7, 10.0.0.1";
        assert_eq!(client(&[], chain).unwrap(), "127.0.0.1");
        assert_eq!(client(&["127.0.0.1"], chain).unwrap(), "10.0.0.1");
        assert_eq!(client(&["127.0.0.1", "10.0.0.1"], chain).unwrap(), "192.0.2.7");
        assert_eq!(client(&["127.0.0.1"], "").unwrap(), "127.0.0.1");
        assert_eq!(client(&["127.0.0.1"], "192.0.2.7, unknown"), None);
    }
}

//! The addresses of relays and STUN servers, as people type them.

use std::fmt;
use std::str::FromStr;

use http::uri::Authority;
use serde::{Deserialize, Serialize};

use crate::web::{WebLink, split_authority};

const URL_BYTES: usize = 120;
const STUN_PORT: u16 = 3478;

/// Where a relay is. It parses from a URL such as `https://relay.example`, or from a bare host, which
/// stands for `https`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct RelayUrl(WebLink);

impl RelayUrl {
    /// Its host's name or IP address.
    pub fn host(&self) -> &str {
        &self.0.host
    }

    /// Its scheme, host and port.
    pub fn site(&self) -> &WebLink {
        &self.0
    }

    /// The URL of its WebSocket.
    pub fn socket_url(&self) -> String {
        self.to_string().replacen("http", "ws", 1) + "/relay"
    }

    pub(super) fn is_on_loopback(&self) -> bool {
        let ip = self.host().parse::<std::net::IpAddr>();
        self.host() == "localhost" || ip.is_ok_and(|ip| ip.is_loopback())
    }
}

impl FromStr for RelayUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let url = if text.contains("://") { text.into() } else { format!("https://{text}") };
        let is_plain = url.len() <= URL_BYTES && !url.contains(['#', '?', '&', '%']);
        // iroh's own settings end a relay's name in a dot.
        let url = url.trim_end_matches('/').trim_end_matches('.');
        let link = url.parse().ok().filter(|_| is_plain);
        link.map(Self).ok_or_else(|| "give a relay's URL, such as https://relay.example".into())
    }
}

impl fmt::Display for RelayUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.to_string().trim_end_matches('/'))
    }
}

impl TryFrom<String> for RelayUrl {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<RelayUrl> for String {
    fn from(url: RelayUrl) -> Self {
        url.to_string()
    }
}

/// A STUN server, which tells a program its public address. It parses from `HOST[:PORT]`.
#[derive(Clone, Debug, PartialEq)]
pub struct StunServer {
    host: String,
    port: u16,
}

impl StunServer {
    /// Its name or IP address.
    pub fn host(&self) -> &str {
        &self.host
    }
}

impl FromStr for StunServer {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let authority = text.strip_prefix("stun:").unwrap_or(text).parse::<Authority>().ok();
        let parts =
            authority.as_ref().filter(|_| text.len() <= URL_BYTES).and_then(split_authority);
        let (host, port) = parts.ok_or("give a STUN server as HOST:PORT")?;
        Ok(Self { host, port: port.unwrap_or(STUN_PORT) })
    }
}

impl fmt::Display for StunServer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.host.contains(':') {
            true => write!(f, "[{}]:{}", self.host, self.port),
            false => write!(f, "{}:{}", self.host, self.port),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_relay_is_read_in_each_form_that_people_write() {
        let socket = |text: &str| text.parse::<RelayUrl>().map(|url| url.socket_url()).ok();
        for text in ["relay.example", " https://Relay.example./ ", "wss://relay.example:443"] {
            assert_eq!(socket(text).as_deref(), Some("wss://relay.example/relay"), "{text}");
        }
        assert_eq!(socket("http://[::1]:3340").as_deref(), Some("ws://[::1]:3340/relay"));
        let wrong = ["", "ftp://a", "https://a/?b", "https://user@a", "a b", "a:0"];
        assert_eq!(wrong.map(socket), [const { None }; 6]);
    }

    #[test]
    fn a_stun_server_has_the_usual_port_unless_it_names_one() {
        let read = |text: &str| text.parse::<StunServer>().map(|server| server.to_string()).ok();
        assert_eq!(read("stun:stun.example").as_deref(), Some("stun.example:3478"));
        assert_eq!(read("[::1]:9").as_deref(), Some("[::1]:9"));
        assert_eq!(["", "a:b", "turn://a"].map(read), [const { None }; 3]);
    }
}

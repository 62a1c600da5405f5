//! A link to a room, as a browser would open it.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use http::Uri;
use http::uri::Authority;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::Address;
use crate::room_code::PUNCTUATION;

/// The WebSocket's name, beside the page.
pub const SOCKET_NAME: &str = "socket";
pub(crate) const LINK_BYTES: usize = 2048;
/// So much of a mistyped code is kept, for the player to correct.
const CODE_CHARS: usize = 12;

/// Where a room's page is, and the password that comes with it. It prints without that, or the
/// code.
#[derive(Clone, Debug, PartialEq)]
pub struct WebLink {
    /// Whether it is `https`.
    pub secure: bool,
    /// A name or an IP address, with no brackets.
    pub host: String,
    /// The port, which may be the scheme's usual one.
    pub port: u16,
    /// It starts and ends with a slash.
    folder: String,
    /// The room's password, from a fragment such as `#key=1f`.
    pub key: Option<String>,
    /// The room's code, from a fragment such as `#BCD347`. The server says if it is wrong.
    pub code: Option<String>,
}

/// An authority's host with no brackets, and its port if it names one.
pub(crate) fn split_authority(authority: &Authority) -> Option<(String, Option<u16>)> {
    let host = authority.host();
    let port = match authority.as_str().strip_prefix(host)? {
        "" => None,
        port => Some(port.strip_prefix(':')?.parse().ok().filter(|&port| port != 0)?),
    };
    let host = host.trim_matches(['[', ']']).to_ascii_lowercase();
    (!host.is_empty()).then_some((host, port))
}

impl WebLink {
    /// Whether `text` is meant as a link, and not as `HOST[:PORT]`.
    pub fn is_meant(text: &str) -> bool {
        let scheme = text.trim().split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
        matches!(scheme.as_deref(), Some("http" | "https" | "ws" | "wss"))
    }

    /// The page that is served at `socket`, over plain HTTP.
    pub fn at(socket: SocketAddr) -> Self {
        let host = socket.ip().to_string();
        Self { secure: false, host, port: socket.port(), folder: "/".into(), key: None, code: None }
    }

    /// The link that gave `address`.
    pub fn from_address(address: &Address) -> Option<Self> {
        match address {
            Address::Socket(socket) => Some(Self::at(*socket)),
            Address::Named(text) => text.parse().ok(),
            Address::Relayed(_) => None,
        }
    }

    /// What a connection dials. Only from a bare IP address can it work out a successor's.
    pub fn address(&self) -> Address {
        match self.host.parse::<IpAddr>() {
            Ok(ip) if !self.secure && self.folder == "/" => Address::Socket((ip, self.port).into()),
            _ => Address::Named(self.to_string()),
        }
    }

    /// The URL of its WebSocket.
    pub fn socket_url(&self) -> String {
        self.to_string().replacen("http", "ws", 1) + SOCKET_NAME
    }

    /// The whole of it, to give to a friend.
    pub fn with_key(&self) -> String {
        let code = self.code.clone();
        let key = self.key.as_ref().map(|key| utf8_percent_encode(key, NON_ALPHANUMERIC));
        let parts = Vec::from_iter(code.into_iter().chain(key.map(|key| format!("key={key}"))));
        if parts.is_empty() { self.to_string() } else { format!("{self}#{}", parts.join("&")) }
    }
}

impl fmt::Display for WebLink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.secure { "https://" } else { "http://" })?;
        match self.host.contains(':') {
            true => write!(f, "[{}]", self.host)?,
            false => f.write_str(&self.host)?,
        }
        if self.port != usual_port(self.secure) {
            write!(f, ":{}", self.port)?;
        }
        f.write_str(&self.folder)
    }
}

fn usual_port(secure: bool) -> u16 {
    if secure { 443 } else { 80 }
}

impl FromStr for WebLink {
    type Err = String;

    /// The error leaves out the text, which may hold a key.
    fn from_str(text: &str) -> Result<Self, String> {
        let wrong = |why: &str| format!("that is no link: {why}; write http://HOST:PORT/");
        if text.len() > LINK_BYTES {
            return Err(wrong(&format!("it has over {LINK_BYTES} bytes")));
        }
        if !Self::is_meant(text) {
            return Err(wrong("it starts with neither http:// nor https://"));
        }
        let text = text.trim().trim_end_matches(PUNCTUATION);
        let (page, fragment) = text.split_once('#').unwrap_or((text, ""));
        let uri: Uri = page.parse().map_err(|error| wrong(&format!("{error}")))?;
        let scheme = uri.scheme_str().unwrap_or_default().to_ascii_lowercase();
        let secure = scheme == "https" || scheme == "wss";
        let (host, port) = uri
            .authority()
            .and_then(split_authority)
            .ok_or_else(|| wrong("it needs a host, and any port must be from 1 to 65535"))?;
        let path = uri.path().strip_suffix("index.html").unwrap_or(uri.path());
        let key = fragment.split('&').find_map(|part| part.strip_prefix("key="));
        let code = fragment.split('&').find(|part| !part.is_empty() && !part.contains('='));
        let code = percent_decode_str(code.unwrap_or_default()).filter(u8::is_ascii_alphanumeric);
        let code = String::from_iter(code.take(CODE_CHARS).map(char::from)).to_ascii_uppercase();
        Ok(Self {
            code: Some(code).filter(|code| !code.is_empty()),
            secure,
            host,
            port: port.unwrap_or(usual_port(secure)),
            folder: format!("{}/", path.trim_end_matches('/')),
            key: key.map(|key| percent_decode_str(key).decode_utf8_lossy().into()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_writing_a_link_leads_to_its_socket() {
        let cases = [
            ("http://192.0.2.1:7398/", "ws://192.0.2.1:7398/socket", None),
            (" HTTP://Den.Example#key=1f\n", "ws://den.example/socket", Some("1f")),
            ("https://den.example/games/hop?name=Bo", "wss://den.example/games/hop/socket", None),
            (
                "wss://den.example:8443/index.html#bcd347&key=2",
                "wss://den.example:8443/socket",
                Some("2"),
            ),
            ("http://den#key=caf%C3%A9%20%26 co", "ws://den/socket", Some("café & co")),
            ("ws://[::1]:9", "ws://[::1]:9/socket", None),
        ];
        for (text, socket, key) in cases {
            let link: WebLink = text.parse().unwrap();
            assert_eq!((link.socket_url().as_str(), link.key.as_deref()), (socket, key));
            assert_eq!(link.with_key().parse().as_ref(), Ok(&link));
            assert_eq!(WebLink::from_address(&link.address()).unwrap().socket_url(), socket);
        }
    }

    #[test]
    fn punctuation_after_a_link_is_ignored_and_a_wrong_code_is_kept() {
        for (text, read) in [
            ("http://den:8080/#bcd347.", "http://den:8080/#BCD347"),
            ("http://den/#BCD347&key=1f).", "http://den/#BCD347&key=1f"),
            ("http://den/#key=hello%21!", "http://den/#key=hello%21"),
            ("http://den:8080/,", "http://den:8080/"),
            ("http://den/#bcd%203", "http://den/#BCD3"),
        ] {
            assert_eq!(text.parse::<WebLink>().unwrap().with_key(), read);
        }
    }

    #[test]
    fn a_broken_link_is_refused_without_repeating_its_key() {
        let long = format!("http://den/{}", "a".repeat(LINK_BYTES));
        for page in
            ["http://", "http://den:0", "http://den:70000", "http://a@den", "ftp://den", &long]
        {
            let error = format!("{page}#key=fig").parse::<WebLink>().unwrap_err();
            assert!(error.starts_with("that is no link") && !error.contains("fig"), "{error}");
        }
    }
}

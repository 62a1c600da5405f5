//! The link that invites a friend through a relay.

use std::fmt;
use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use percent_encoding::percent_decode_str;

use super::credentials::Credentials;
use super::servers::RelayUrl;
use crate::peer_key::PeerKey;
use crate::room_code::PUNCTUATION;
use crate::web::{LINK_BYTES, WebLink};

/// A link names the nearest relay, and one to fall back on.
pub(super) const MOST_RELAYS: usize = 2;
/// Stands for the page in a link that only desktop clients can open.
const NO_PAGE: &str = "ledgehop://invite";

/// An invite through a relay. All but its page is in the fragment, which a browser sends to no server.
/// It prints whole, secret and all.
#[derive(Clone, PartialEq)]
pub struct InviteLink {
    /// The page that a browser opens, if there is one.
    pub page: Option<String>,
    /// The relays that the host waits at, the nearest first.
    pub relays: Vec<RelayUrl>,
    /// The room's key and the secret.
    pub credentials: Credentials,
}

impl InviteLink {
    /// Whether `text` is meant as such a link, even if it has been cut short.
    pub fn is_meant(text: &str) -> bool {
        text.contains("#relay=") || text.trim().starts_with(NO_PAGE)
    }
}

impl fmt::Display for InviteLink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#", self.page.as_deref().unwrap_or(NO_PAGE))?;
        for relay in &self.relays {
            write!(f, "relay={}&", relay.to_string().trim_start_matches("https://"))?;
        }
        // The secret has a fixed length and comes last, so any link that is cut short is noticed.
        let Credentials { room, secret, .. } = &self.credentials;
        let [room, secret] = [&room.0[..], secret].map(|bytes| URL_SAFE_NO_PAD.encode(bytes));
        write!(f, "room={room}&secret={secret}")
    }
}

fn decode<const N: usize>(text: &str) -> Option<[u8; N]> {
    URL_SAFE_NO_PAD.decode(text).ok()?.try_into().ok()
}

impl FromStr for InviteLink {
    type Err = String;

    /// The error leaves out the text, which may hold a secret.
    fn from_str(text: &str) -> Result<Self, String> {
        let damaged = || "that invite is cut short or damaged; copy the whole of it".to_owned();
        let text = text.trim().trim_start_matches('<').trim_end_matches(PUNCTUATION);
        let (page, fragment) =
            text.split_once('#').filter(|_| text.len() <= LINK_BYTES).ok_or_else(damaged)?;
        // Mail programs fold long lines, and some chat programs escape a fragment.
        let fragment = percent_decode_str(fragment).decode_utf8_lossy();
        let fragment = fragment.replace(char::is_whitespace, "");
        let values = |name| fragment.split('&').filter_map(move |part| part.strip_prefix(name));
        let relays = values("relay=").take(MOST_RELAYS).map(|relay| relay.parse().ok());
        let relays = relays.collect::<Option<Vec<_>>>().filter(|relays| !relays.is_empty());
        let room = values("room=").find_map(decode).map(PeerKey);
        let room = room.filter(|room| room.for_noise().is_some()).ok_or_else(damaged)?;
        let secret = values("secret=").find_map(decode).ok_or_else(damaged)?;
        let page = page.split('?').next().filter(|page| page.parse::<WebLink>().is_ok());
        Ok(Self {
            page: page.map(String::from),
            relays: relays.ok_or_else(damaged)?,
            credentials: Credentials { room, secret, room_seed: None },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn link(page: Option<&str>) -> InviteLink {
        InviteLink {
            page: page.map(String::from),
            relays: ["one.example", "http://[::1]:3340"].map(|it| it.parse().unwrap()).into(),
            credentials: Credentials::from_seed(&[7; 32]).for_guests(),
        }
    }

    #[test]
    fn a_link_is_the_same_after_what_chat_and_mail_do_to_it() {
        for link in [link(Some("https://games.example/hop/")), link(None)] {
            let text = link.to_string();
            let forms = [
                format!(" {text}.\n"),
                format!("<{text}>"),
                text.replace("room=", "ro\r\n om="),
                text.replace("http://[", "http%3A%2F%2F%5B"),
                text.replace('#', "?name=Ada#"),
            ];
            for form in forms {
                assert!(InviteLink::is_meant(&form) && form.parse() == Ok(link.clone()), "{form}");
            }
        }
    }

    #[test]
    fn a_link_that_is_cut_anywhere_is_refused() {
        let text = link(None).to_string();
        assert!((0..text.len()).all(|end| text[..end].parse::<InviteLink>().is_err()));
    }
}

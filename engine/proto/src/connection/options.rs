//! What a connection is made from.

use ledgehop_sim::Rules;
use ledgehop_sim::content::Cache;

use crate::rooms::RoomChoice;
use crate::saves::SecretSource;
use crate::session::SharedDecoding;
use crate::{Link, Profile};

/// How a connection behaves.
pub struct Options {
    /// The games that it can play.
    pub games: Vec<Rules>,
    /// Who it is.
    pub profile: Profile,
    /// The room's password, or nothing.
    pub password: String,
    /// Faults to add to the line that it plays on.
    pub link: Link,
    /// Where downloaded levels are kept.
    pub cache: Option<Box<dyn Cache>>,
    /// What other connections of this program have decoded.
    pub decoded: SharedDecoding,
    /// Whether it comes back as a newcomer when its seat has lapsed, or closes.
    pub returns_as_newcomer: bool,
    /// Whether it looks for a rival while it hosts. Only a test of the tests turns this off.
    pub merges: bool,
    /// The token of a seat that an earlier run of this program had.
    pub token: Option<String>,
    /// Whether it comes by a link. It then takes only small updates as datagrams, and gives up on a
    /// player's room that has gone if it cannot take that over.
    pub by_web: bool,
    /// Which room it wants, of a server that has many.
    pub room: RoomChoice,
    /// Gives the secret that its players' saves are known by.
    pub secret: Option<SecretSource>,
    /// The key that lets it debug the room. Give it only for the server that the key belongs to.
    pub debug_key: Option<String>,
}

impl Options {
    /// The usual behaviour, with no password and no cache.
    pub fn new(games: Vec<Rules>, profile: Profile) -> Self {
        Self {
            games,
            profile,
            password: String::new(),
            link: Link::default(),
            cache: None,
            decoded: SharedDecoding::default(),
            returns_as_newcomer: true,
            merges: true,
            token: None,
            by_web: false,
            room: RoomChoice::Any,
            secret: None,
            debug_key: None,
        }
    }
}

//! What a client is started with.

use std::path::PathBuf;

use ledgehop_core::{Link, Profile, Rules};
use ledgehop_proto::connection::Options;

use crate::saves::open_player_secret;
use crate::storage::DiskCache;
use crate::{RelaySettings, RoomChoice, limits};

/// A client's settings. Change the fields of the default.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ClientSettings {
    /// Who it is, and how many play at it.
    pub profile: Profile,
    /// The room's password.
    pub password: Option<String>,
    /// Faults to add to the connection, for testing.
    pub link: Link,
    /// A folder to keep downloaded levels in.
    pub cache: Option<PathBuf>,
    /// The [`Client::token`](crate::Client::token) of an earlier run, to take its seat back if that is still kept.
    pub token: Option<String>,
    /// Which room to play in, on a server that has many. A link may name one too.
    pub room: RoomChoice,
    /// The file for the secret that hosts know this client's [saves](ledgehop_core::Save) by. It is
    /// made when a host first asks. With `None`, this client's players have no saves.
    pub player_secret: Option<PathBuf>,
    /// The folder for saves whenever this client is the host: offline, in a room that it opens, and
    /// after it has taken over. With `None`, it keeps no saves.
    pub saves: Option<PathBuf>,
    /// Which relays a link may name, and how this client goes direct.
    pub relay: RelaySettings,
}

impl ClientSettings {
    pub(crate) fn into_options(self, games: &[Rules]) -> Options {
        let mut options = Options::new(games.into(), self.profile);
        options.password = self.password.unwrap_or_default();
        options.link = self.link;
        options.token = self.token;
        options.room = self.room;
        if let Some(folder) = self.cache {
            options.cache = Some(Box::new(DiskCache { folder, most_bytes: limits::CACHE_BYTES }));
        }
        if let Some(path) = self.player_secret {
            options.secret = Some(Box::new(move || open_player_secret(&path)));
        }
        options
    }
}

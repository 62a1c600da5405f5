//! A server of many rooms, which are made on demand and share one port and a few threads.

mod load;
mod manager;
mod pool;
mod pooled_room;
mod shared;

use std::sync::{Arc, Mutex};

use ledgehop_proto::host::first_level;
use ledgehop_proto::rooms::{Directory, RoomOffer};
use ledgehop_proto::wire::rooms::RoomLink;
pub(crate) use manager::{Capacity, RoomManager};
use pool::Pool;
use shared::SharedRoomState;

use crate::bans::Bans;
use crate::metrics::Metrics;
use crate::room::{LevelCache, Recorder};
use crate::saves::SaveStore;
use crate::server::{Listeners, RestartFile, reserve_descriptors};
use crate::transport::{Entrance, Listener, default_transport};
use crate::{Error, ServerSettings};

/// A running server of many rooms. Dropping it tells its clients and stops it.
pub(crate) struct RoomsServer {
    pub(crate) rooms: Arc<RoomManager>,
    pub(crate) listeners: Listeners,
    _listener: Box<dyn Listener>,
}

impl RoomsServer {
    /// `link` is the page that the rooms' invites lead to.
    pub(crate) fn start(
        offer: RoomOffer,
        settings: &ServerSettings,
        link: Option<String>,
        bans: Arc<Bans>,
        restart_file: Option<RestartFile>,
    ) -> Result<Self, Error> {
        let rules = offer.games[0];
        offer.settings.check(&rules).map_err(Error::Setting)?;
        let levels = Arc::<LevelCache>::default();
        let first_level = first_level(rules, &offer.settings).and_then(|job| levels.load(job));
        first_level.map_err(|error| Error::Level(error.to_string()))?;
        reserve_descriptors(offer.most_rooms * offer.settings.seats(&rules), settings);

        let metrics = Arc::new(Metrics::new());
        let saves = SaveStore::open(&offer.games, settings.saves.as_deref(), settings.max_saves);
        let save_host = saves.as_ref().map(SaveStore::host);
        let shared = SharedRoomState {
            directory: Mutex::new(Directory::new(offer)),
            settings: settings.clone(),
            levels,
            recorder: Mutex::new(open_recorder(settings)?),
            saves: Mutex::new(saves),
            metrics: metrics.clone(),
            restart_file,
            stopped_matches: Mutex::default(),
        };
        let rooms = Arc::new(RoomManager::new(shared, Pool::start()?));
        // Their players are dialling already, so the rooms are listed before the lobby opens.
        rooms.reopen_saved();
        let entrance = Entrance::new(settings, rooms.clone(), bans, metrics).with_saves(save_host);
        let (mut listeners, listener) = Listeners::open(&*default_transport(), settings, entrance)?;
        let web_port = listeners.web_address.map(|address| address.port());
        rooms.room_link.get_or_init(|| RoomLink { link, web_port, ..RoomLink::default() });
        listeners.publish(settings, rooms.clone())?;
        Ok(Self { rooms, listeners, _listener: listener })
    }
}

impl Drop for RoomsServer {
    fn drop(&mut self) {
        self.rooms.shut_down();
    }
}

fn open_recorder(settings: &ServerSettings) -> Result<Option<Recorder>, Error> {
    let Some(path) = &settings.record else { return Ok(None) };
    let why = "with --rooms, give --record a folder that ends in a slash, or a name with {} in it";
    if !Recorder::is_for_each_match(path) {
        return Err(Error::Setting(why.into()));
    }
    Recorder::open(path, settings.record_limit_bytes).map(Some)
}

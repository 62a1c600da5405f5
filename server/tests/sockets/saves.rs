//! Saves in real files, with a game that counts visits.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use ledgehop_core::{
    Config, Event, Frame, Game, LoadError, Notice, PlayerId, RoomSettings, Rules, Save, Saves,
    Signals, Status,
};
use ledgehop_net::{Client, ClientSettings, Server, ServerSettings};
use serde::{Deserialize, Serialize};

use crate::support::{self, named, notices, until};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Visits(u32);

impl Save for Visits {}

/// Counts each player's joins, and the room's.
struct Guestbook;

impl Game for Guestbook {
    type State = (Visits, BTreeMap<PlayerId, Visits>);
    type Signal = ();
    const NAME: &str = "guestbook";
    const SAVES: Saves = Saves::NONE.room::<Visits>().player::<Visits>();

    fn load(_: &Config) -> Result<Self, LoadError> {
        Ok(Self)
    }

    fn start(&self, _: u64) -> Self::State {
        Self::State::default()
    }

    fn step(&self, (room, players): &mut Self::State, frame: &Frame, signals: &mut Signals<()>) {
        *room = frame.room_save().unwrap_or(*room);
        for event in &frame.events {
            let Event::Join { player, .. } = *event else { continue };
            let Visits(before) = frame.player_save(player).unwrap_or_default();
            players.insert(player, Visits(before + 1));
            room.0 += 1;
            signals.save_player(player, &players[&player]);
            signals.save_room(room);
        }
    }
}

fn rules() -> Rules {
    Rules::of::<Guestbook>()
}

fn user(root: &Path, name: &str) -> ClientSettings {
    let mut settings = named(name);
    settings.player_secret = Some(root.join(name).join("player.toml"));
    settings.saves = Some(root.join(name).join("saves"));
    settings
}

fn saving_in(folder: Option<PathBuf>) -> ServerSettings {
    let mut settings = ServerSettings::default();
    settings.port = 0;
    settings.saves = folder;
    settings
}

fn connect(server: &Server, settings: ClientSettings) -> Client {
    Client::connect(&server.address().to_string(), &[rules()], settings).unwrap()
}

/// The room's visits and the client's own, once the client has been seated.
fn visits(client: &mut Client) -> (u32, u32) {
    let mut seen = None;
    until(&mut [client], |[client]| {
        let player = client.session().players().first().copied();
        let stage = client.session_mut().stage();
        let state = stage.and_then(|it| Some(it.scene::<Guestbook>()?.confirmed().clone()));
        seen = state.and_then(|(room, players)| Some((room.0, players.get(&player?)?.0)));
        seen.is_some()
    });
    seen.unwrap()
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn a_dedicated_server_keeps_saves_across_restarts_and_leaves_a_damaged_one_alone() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("server");
    let visit = |name| {
        let server = Server::start(rules(), saving_in(Some(folder.clone()))).unwrap();
        let mut client = connect(&server, user(root.path(), name));
        (visits(&mut client), notices(&mut client))
    };
    assert_eq!(["Ada", "Ada"].map(|name| visit(name).0), [(1, 1), (2, 2)]);
    let files = contents(&folder);
    let secret = fs::read_to_string(root.path().join("Ada/player.toml")).unwrap();
    let secret = secret.split('"').nth(1).unwrap();
    assert!(files.iter().all(|file| !format!("{file:?}").contains(secret)));
    assert_eq!([visit("Bo").0, visit("Ada").0], [(3, 1), (4, 3)]);

    let is_players =
        |path: &&PathBuf| path.file_name().unwrap().to_string_lossy().starts_with("player-");
    let adas = files.keys().find(is_players).unwrap();
    let damaged = files[adas].replace("revision = ", "revision = 1");
    fs::write(adas, &damaged).unwrap();
    let (seen, told) = visit("Ada");
    assert_eq!((seen, fs::read_to_string(adas).unwrap()), ((5, 1), damaged));
    let is_report = |notice: &Notice| matches!(notice, Notice::Message(it) if it.data.starts_with(b"Your progress is not"));
    assert!(told.iter().any(is_report));
}

#[test]
fn progress_goes_from_offline_play_to_a_hosted_room_and_on_to_its_successor() {
    let root = tempfile::tempdir().unwrap();
    let user = |name| user(root.path(), name);
    let offline = |name| {
        visits(&mut Client::offline_with(rules(), RoomSettings::default(), user(name)).unwrap())
    };
    assert_eq!([offline("Ada"), offline("Ada")], [(1, 1), (2, 2)]);

    let mut ada = Client::host(rules(), saving_in(None), user("Ada")).unwrap();
    assert_eq!(visits(&mut ada), (3, 3));
    let mut bo = connect(ada.server().unwrap(), user("Bo"));
    until(&mut [&mut ada, &mut bo], |[_, bo]| bo.status() == Status::Playing);
    assert_eq!(visits(&mut bo), (4, 1));
    drop(ada);
    until(&mut [&mut bo], |[bo]| bo.server().is_some() && bo.status() == Status::Playing);
    assert_eq!(visits(&mut connect(bo.server().unwrap(), user("Ada"))), (5, 4));
    drop(bo);
    assert_eq!(offline("Bo"), (6, 2));
}

#[test]
fn a_game_with_no_saves_writes_no_file() {
    let root = tempfile::tempdir().unwrap();
    let settings = saving_in(Some(root.path().join("server")));
    let server = Server::start(support::platformer(), settings).unwrap();
    drop(support::join(&server, user(root.path(), "Ada")).unwrap());
    let offline = Client::offline_with(
        support::platformer(),
        RoomSettings::default(),
        user(root.path(), "Bo"),
    );
    drop((server, offline.unwrap()));
    assert_eq!(contents(root.path()), BTreeMap::new());
}

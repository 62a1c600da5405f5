//! A level file on the server, as a client meets it.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Barrier;

use ledgehop_core::{
    Button, Command, Config, Content, Frame, Game, LoadError, Mode, Rules, Signals, Status,
};
use ledgehop_game::Platformer;
use ledgehop_net::{Client, Server};

use crate::support::*;

fn map(coins: usize) -> String {
    let coin = r#"<object type="coin" x="600" y="20" width="16" height="16"/>"#;
    format!(
        r#"<map orientation="orthogonal" width="40" height="20" tilewidth="16" tileheight="16">
        <objectgroup name="things"><object type="solid" x="0" y="304" width="640" height="16"/>
        <object type="spawn" x="40" y="304"><point/></object>{}</objectgroup></map>"#,
        coin.repeat(coins)
    )
}

fn coins(client: &mut Client) -> Option<usize> {
    Some(client.session_mut().stage()?.scene::<Platformer>()?.game().course.coins.len())
}

fn x(client: &mut Client) -> Option<i32> {
    Some(confirmed(client)?.players.first()?.body.position.x)
}

#[test]
fn an_empty_cache_downloads_the_level_survives_a_broken_save_and_sees_a_reload() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my level.tmx");
    let cache = folder.path().join("cache");
    fs::write(&path, map(1)).unwrap();
    let server = Server::start(platformer(), on_free_port(path.to_str().unwrap())).unwrap();
    let mut settings = named("Ada");
    settings.cache = Some(cache.clone());
    let mut ada = join(&server, settings).unwrap();
    assert_eq!(coins(&mut ada), Some(1));
    let digest = ada.session_mut().stage().unwrap().config().parts[0].digest();
    assert!(cache.join(digest.to_string()).is_file());

    hold(&mut ada, Some(Button::RIGHT));
    until(&mut [&mut ada], |[ada]| x(ada) > Some(10 * 256));
    hold(&mut ada, None);
    fs::write(&path, &map(2)[..200]).unwrap();
    until(&mut [&mut ada], |[ada]| ada.session().room().status().level_error.is_some());
    let error = ada.session().room().status().level_error.clone().unwrap();
    assert!(error.starts_with("my level.tmx"), "{error}");
    assert_eq!(coins(&mut ada), Some(1));

    fs::write(&path, map(3)).unwrap();
    until(&mut [&mut ada], |[ada]| {
        coins(ada) == Some(3) && ada.session().room().status().level_error.is_none()
    });
    assert!(x(&mut ada) > Some(10 * 256));
}

#[test]
fn a_change_of_level_is_not_explained_as_connecting() {
    let server = arena();
    let mut ada = join(&server, named("Ada")).unwrap();
    for level in ["meadow", "stump", "arena"] {
        server.command(Command::Level(level.into())).unwrap();
        until(&mut [&mut ada], |[ada]| {
            assert!(ada.explanation().is_none_or(|why| !why.contains("Connecting")));
            ada.status() == Status::Playing && ada.session().room().status().level == level
        });
    }
}

#[test]
fn a_cached_level_is_not_downloaded_again_unless_it_is_damaged() {
    let server = arena();
    let cache = tempfile::tempdir().unwrap();
    let downloaded = || {
        let mut settings = named("Ada");
        settings.cache = Some(cache.path().into());
        let mut ada = join(&server, settings).unwrap();
        let level: usize = ada
            .session_mut()
            .stage()
            .unwrap()
            .config()
            .parts
            .iter()
            .map(|part| part.bytes().len())
            .sum();
        ada.session().stats().bytes_down > level as u64
    };
    assert_eq!([downloaded(), downloaded()], [true, false]);
    for file in fs::read_dir(cache.path()).unwrap() {
        fs::write(file.unwrap().path(), "torn").unwrap();
    }
    assert_eq!([downloaded(), downloaded()], [true, false]);
}

/// The platformer, whose level `slow` is not read until the test says so.
struct Slow(Platformer);

static READING: Barrier = Barrier::new(2);

impl Game for Slow {
    type State = <Platformer as Game>::State;
    type Signal = <Platformer as Game>::Signal;
    const NAME: &str = Platformer::NAME;
    const VERSION: u32 = Platformer::VERSION;
    const MODES: &[Mode] = Platformer::MODES;

    fn read_level(name: &str) -> Result<Content, LoadError> {
        assert_ne!(name, "cursed");
        if name == "slow" {
            READING.wait();
            READING.wait();
        }
        Platformer::read_level("arena")
    }

    fn load(config: &Config) -> Result<Self, LoadError> {
        Platformer::load(config).map(Self)
    }

    fn start(&self, seed: u64) -> Self::State {
        self.0.start(seed)
    }

    fn step(&self, state: &mut Self::State, frame: &Frame, signals: &mut Signals<Self::Signal>) {
        self.0.step(state, frame, signals);
    }
}

#[test]
fn players_move_and_join_while_a_level_loads() {
    let server = Server::start(Rules::of::<Slow>(), on_free_port("arena")).unwrap();
    let mut ada = join(&server, named("Ada")).unwrap();
    std::thread::scope(|scope| {
        let operator = scope.spawn(|| server.command(Command::Level("slow".into())));
        READING.wait();
        let played = catch_unwind(AssertUnwindSafe(|| {
            until(&mut [&mut ada], |[ada]| x(ada).is_some());
            let start = x(&mut ada);
            hold(&mut ada, Some(Button::RIGHT));
            until(&mut [&mut ada], |[ada]| x(ada) != start);
            join(&server, named("Bo")).unwrap();
            assert!(!operator.is_finished());
        }));
        READING.wait();
        played.unwrap();
        assert_eq!(operator.join().unwrap(), Ok(()));
    });
    until(&mut [&mut ada], |[ada]| ada.session().room().status().level == "slow");
    assert_eq!(ada.session().stats().rejoins, 0);
}

#[test]
fn a_panic_while_a_level_loads_is_a_refusal_and_the_room_goes_on() {
    let server = Server::start(Rules::of::<Slow>(), on_free_port("arena")).unwrap();
    let refusal = server.command(Command::Level("cursed".into())).unwrap_err();
    assert_eq!(refusal.message, "the game panicked while it loaded the level");
    assert_eq!(server.command(Command::Level("arena".into())), Ok(()));
}

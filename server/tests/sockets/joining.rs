//! Who gets in.

use std::net::TcpListener;

use ledgehop_core::{
    ClientId, Command, Config, Frame, Game, LoadError, RefusalCode, Rules, Signals, Status,
};
use ledgehop_game::Platformer;
use ledgehop_net::{Client, Error, Server, ServerSettings};

use crate::support::*;

#[test]
fn of_two_who_race_for_the_last_seat_one_gets_it() {
    let mut settings = on_free_port("arena");
    settings.room.max_players = Some(1);
    let server = Server::start(platformer(), settings).unwrap();
    let address = server.address().to_string();
    let [mut ada, mut bo] =
        ["Ada", "Bo"].map(|name| Client::connect(&address, &games(), named(name)).unwrap());
    until(&mut [&mut ada, &mut bo], |[ada, bo]| match [ada.status(), bo.status()] {
        [Status::Playing, Status::Closed(no)] | [Status::Closed(no), Status::Playing] => {
            no.code == "full"
        }
        _ => false,
    });
    assert_eq!(server.room().players().count(), 1);
}

#[test]
fn a_wrong_password_is_refused_and_guesses_run_out() {
    let mut settings = on_free_port("arena");
    settings.password = Some("fig".into());
    let server = Server::start(platformer(), settings).unwrap();
    let attempt = |password: &str| {
        let mut settings = named("Ada");
        settings.password = Some(password.into());
        join(&server, settings).map(drop).map_err(|refusal| refusal.code)
    };
    assert_eq!(attempt("fig"), Ok(()));
    let codes = Vec::from_iter((0..12).map(|guess| attempt(&guess.to_string()).unwrap_err()));
    assert_eq!(codes[..5], ["wrong_password"; 5]);
    assert!(codes[5..].contains(&"rate_limited".into()));
}

#[test]
fn a_ban_holds_until_it_is_lifted() {
    let server = arena();
    let mut ada = join(&server, named("Ada")).unwrap();
    server.command(Command::Ban(ClientId(1))).unwrap();
    until(
        &mut [&mut ada],
        |[ada]| matches!(ada.status(), Status::Closed(why) if why.code == "banned"),
    );
    assert_eq!(join(&server, named("Not Ada")).err().unwrap().code, "banned");
    server.command(Command::Unban).unwrap();
    join(&server, named("Ada")).unwrap();
}

#[test]
fn a_client_that_lacks_the_game_is_told_both_sides() {
    let server = arena();
    let mut client =
        Client::connect(&server.address().to_string(), &games()[1..], named("Ada")).unwrap();
    until(&mut [&mut client], |[client]| matches!(client.status(), Status::Closed(_)));
    let Status::Closed(refusal) = client.status() else { unreachable!() };
    assert_eq!(refusal.to_string(), "the server runs platformer, and the client has asteroids");
}

#[test]
fn a_taken_lobby_port_is_named_and_a_taken_dedicated_port_is_skipped() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut settings = on_free_port("arena");
    let port = taken.local_addr().unwrap().port();
    settings.port = port;
    let error = Server::start(platformer(), settings.clone()).err().unwrap();
    assert!(matches!(error, Error::PortTaken(_)) && error.to_string().contains(&port.to_string()));

    settings.port = 0;
    settings.client_ports = Some(port..=port.saturating_add(50));
    join(&Server::start(platformer(), settings).unwrap(), named("Ada")).unwrap();
}

#[test]
fn the_first_releases_config_file_starts_the_room_that_it_describes() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};
    let mut server = Command::new(env!("CARGO_BIN_EXE_ledgehop-server"))
        .args(["--config", "samples/server-v1.toml"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let ready = BufReader::new(server.stdout.take().unwrap()).lines().next().and_then(Result::ok);
    let outcome = std::panic::catch_unwind(move || {
        let ready = ready.unwrap();
        let mut settings = named("Ada");
        settings.password = Some("fig".into());
        let mut ada =
            Client::connect(ready.trim_start_matches("listening on "), &games(), settings).unwrap();
        until(&mut [&mut ada], |[ada]| ada.status() == Status::Playing);
        let room = ada.session().room().status();
        let sync = ada.session().sync();
        format!(
            "{}: {} on {}, {} seats, {} computers, {sync}",
            room.name, room.mode, room.level, room.max_players, room.computers
        )
    });
    server.kill().and_then(|()| server.wait()).unwrap();
    assert_eq!(outcome.unwrap(), "Friday's room: tag on geode, 6 seats, 2 computers, rollback");
}

#[test]
fn a_client_with_another_version_of_the_rules_is_told_both_and_who_should_update() {
    struct Later;

    impl Game for Later {
        type State = ();
        type Signal = ();
        const NAME: &str = "platformer";
        const VERSION: u32 = 1000;

        fn load(_: &Config) -> Result<Self, LoadError> {
            Ok(Self)
        }

        fn start(&self, _: u64) {}

        fn step(&self, (): &mut (), _: &Frame, _: &mut Signals<()>) {}
    }

    let mut settings = ServerSettings::default();
    settings.port = 0;
    let server = Server::start(Rules::of::<Later>(), settings).unwrap();
    let refusal = join(&server, named("Ada")).err().unwrap();
    assert_eq!(refusal.kind(), Some(RefusalCode::WrongVersion));
    let ours = Platformer::VERSION;
    assert_eq!(
        refusal.message,
        format!(
            "the server has version 1000 of platformer, and this client has version {ours}; update this client"
        )
    );
}

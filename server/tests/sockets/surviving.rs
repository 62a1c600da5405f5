//! Servers that go away.

use ledgehop_core::{Button, Command, Phase, Status};
use ledgehop_net::{Client, Server, ServerSettings};

use crate::support::*;

#[test]
fn a_client_says_that_its_dedicated_server_has_gone_and_rejoins_when_it_is_back() {
    let server = arena();
    let mut ada = join(&server, named("Ada")).unwrap();
    let mut settings = on_free_port("meadow");
    settings.port = server.address().port();
    drop(server);
    until(&mut [&mut ada], |[ada]| {
        ada.explanation().is_some_and(|why| why.contains("the server was stopped"))
    });
    let _server = Server::start(platformer(), settings).unwrap();
    until(&mut [&mut ada], |[ada]| {
        ada.status() == Status::Playing && ada.session().room().status().level == "meadow"
    });
    assert!(ada.server().is_none());
}

#[test]
fn a_match_goes_on_with_its_scores_and_password_as_host_after_host_leaves() {
    let mut settings = ServerSettings::default();
    let password = Some("fig".to_owned());
    settings.port = 0;
    settings.room.mode = Some("tag".into());
    settings.password = password.clone();
    let mut host = Client::host(platformer(), settings, named("Ada")).unwrap();
    until(&mut [&mut host], |[host]| host.status() == Status::Playing);
    let address = host.address().unwrap().to_string();
    let connect = |name| {
        let mut settings = named(name);
        settings.password.clone_from(&password);
        Client::connect(&address, &games(), settings).unwrap()
    };
    let mut bo = connect("Bo");
    until(&mut [&mut host, &mut bo], |[_, bo]| bo.status() == Status::Playing);
    let mut cy = connect("Cy");
    until(&mut [&mut host, &mut bo, &mut cy], |[.., cy]| cy.status() == Status::Playing);
    host.session_mut().command(Command::Start);
    let has_score = |client: &mut Client| {
        confirmed(client)
            .is_some_and(|state| state.players.iter().any(|player| player.tally.score > 0))
    };
    until(&mut [&mut host, &mut bo, &mut cy], |[.., cy]| has_score(cy));
    let before = confirmed(&mut cy).unwrap();

    drop(host);
    let playing_with = |client: &mut Client, names: &[&str]| {
        let seated = confirmed(client).is_some_and(|state| state.players.len() == names.len());
        client.status() == Status::Playing && present(client) == names && seated
    };
    until(&mut [&mut bo, &mut cy], |clients| {
        clients.iter_mut().all(|client| playing_with(client, &["Bo", "Cy"]))
    });
    let after = confirmed(&mut cy).unwrap();
    assert_eq!(
        (cy.session().room().status().phase, after.round.as_ref().unwrap().go_at),
        (Phase::Playing, before.round.unwrap().go_at)
    );
    for (then, now) in before.players[1..].iter().zip(&after.players) {
        assert!((then.id, then.slot) == (now.id, now.slot) && now.tally.score >= then.tally.score);
    }
    assert_eq!(join(bo.server().unwrap(), named("Eve")).err().unwrap().code, "wrong_password");
    assert!(bo.server().unwrap().address().ip().is_loopback());

    drop(bo);
    until(&mut [&mut cy], |[cy]| playing_with(cy, &["Cy"]) && cy.server().is_some());
    hold(&mut cy, Some(Button::UP));
    until(&mut [&mut cy], |[cy]| confirmed(cy).unwrap().players[0].body.velocity.y < 0);
}

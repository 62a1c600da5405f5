//! Everything works on a transport that the engine has never heard of.

use ledgehop_core::{Button, ClientId, Command, Lane, Phase, RefusalCode, Status};
use ledgehop_net::transport::{Address, LineEvent, Transport};
use ledgehop_net::{Client, Server, ServerSettings};
use serde_json::{Value, json};

use crate::post::Post;
use crate::support::*;

const PASSWORD: &str = "fig";

fn tag() -> ServerSettings {
    let mut settings = ServerSettings::default();
    settings.room.mode = Some("tag".into());
    settings.password = Some(PASSWORD.into());
    settings
}

/// A client that is playing, or has been turned away.
fn visit(post: &Post, name: &str, host: &str, password: &str) -> Client {
    let mut settings = named(name);
    settings.password = Some(password.into());
    let address = Address::Named(host.into());
    let mut client = Client::connect_on(post.account(name), address, &games(), settings);
    until(&mut [&mut client], |[it]| matches!(it.status(), Status::Playing | Status::Closed(_)));
    client
}

fn phase(client: &Client) -> Phase {
    client.session().room().status().phase
}

#[test]
fn a_match_is_played_to_its_results_and_outlives_its_host() {
    let post = Post::default();
    let mut ada = Client::host_on(post.account("Ada"), platformer(), tag(), named("Ada")).unwrap();
    until(&mut [&mut ada], |[ada]| ada.status() == Status::Playing);
    let mut bo = visit(&post, "Bo", "Ada", PASSWORD);
    let mut cy = visit(&post, "Cy", "Ada", PASSWORD);
    ada.session_mut().command(Command::Start);
    let has_score = |client: &mut Client| {
        confirmed(client).is_some_and(|state| state.players.iter().any(|it| it.tally.score > 0))
    };
    until(&mut [&mut ada, &mut bo, &mut cy], |[.., cy]| has_score(cy));

    drop(ada);
    until(&mut [&mut bo, &mut cy], |[_, cy]| {
        let seated = confirmed(cy).map(|state| state.players.len());
        cy.status() == Status::Playing && present(cy) == ["Bo", "Cy"] && seated == Some(2)
    });
    assert!(bo.server().is_some() && cy.server().is_none());
    assert_eq!((phase(&cy), cy.session().stats().lane), (Phase::Playing, Lane::ZeroMq));
    hold(&mut cy, Some(Button::UP));
    until(&mut [&mut bo, &mut cy], |[bo, _]| confirmed(bo).unwrap().players[1].body.velocity.y < 0);
    bo.session_mut().command(Command::End);
    until(&mut [&mut bo, &mut cy], |[_, cy]| phase(cy) == Phase::Results);
}

#[test]
fn passwords_and_bans_go_by_the_transports_names() {
    let post = Post::default();
    let server = Server::start_on(&*post.account("den"), platformer(), tag()).unwrap();
    assert_eq!(refusal(&visit(&post, "Eve", "den", "fog")), Some(RefusalCode::WrongPassword));
    let mut eve = visit(&post, "Eve", "den", PASSWORD);
    server.command(Command::Ban(ClientId(1))).unwrap();
    until(&mut [&mut eve], |[eve]| refusal(eve) == Some(RefusalCode::Banned));
    assert_eq!(refusal(&visit(&post, "Eve", "den", PASSWORD)), Some(RefusalCode::Banned));
    assert_eq!(visit(&post, "Bo", "den", PASSWORD).status(), Status::Playing);
}

#[test]
fn a_stranger_is_held_to_the_limits_and_kept_from_the_plain_protocol() {
    let post = Post::default();
    let _server = Server::start_on(&*post.account("den"), platformer(), tag()).unwrap();
    let mut line = post.account("Eve").dial(&Address::Named("den".into())).unwrap();
    assert_eq!(line.poll(), Some(LineEvent::Opened));
    let mut refused_with = |message: &[u8]| {
        line.send(Lane::ZeroMq, message);
        let Some(LineEvent::Received(_, reply)) = line.poll() else { panic!("no answer") };
        ledgehop_sim::pack::decode::<Value>(&reply).unwrap()["message"].as_str().unwrap().to_owned()
    };
    let join = json!({"type": "join", "protocol": 1, "name": "Eve", "password": PASSWORD});
    assert!(refused_with(&ledgehop_sim::pack::encode(&join)).contains("--allow-plain"));
    assert_eq!(refused_with(&[0; 65_537]), "a message has at most 65536 bytes");
    assert!((0..100_000).any(|_| refused_with(b"?") == "at most 480 requests a second"));
}

//! One port for everyone, and joining by a link.

use ledgehop_core::{Button, Lane, RefusalCode, Status};
use ledgehop_net::{Audience, Client, Invitation, Server, WebSettings};
use tempfile::TempDir;

use crate::support::*;

/// A room on one port that also serves the web, and the folder of its page.
fn site(password: Option<&str>) -> (Server, TempDir) {
    let page = TempDir::new().unwrap();
    std::fs::write(page.path().join("index.html"), "").unwrap();
    let mut web = WebSettings::default();
    web.port = 0;
    web.root = Some(page.path().into());
    let mut settings = on_free_port("arena");
    settings.one_port = true;
    settings.password = password.map(String::from);
    settings.web = Some(web);
    (Server::start(platformer(), settings).unwrap(), page)
}

fn open(link: &str, name: &str) -> Client {
    let mut client = Client::connect(link, &games(), named(name)).unwrap();
    until(&mut [&mut client], |[it]| matches!(it.status(), Status::Playing | Status::Closed(_)));
    client
}

#[test]
fn a_client_by_link_and_one_on_the_shared_port_play_together_on_datagrams() {
    let (server, _page) = site(None);
    let mut ada = join(&server, named("Ada")).unwrap();
    let mut bo = open(&format!("http://{}/", server.web_address().unwrap()), "Bo");
    until(&mut [&mut ada, &mut bo], |both| {
        both.iter().all(|it| it.session().stats().lane == Lane::Udp && present(it).len() == 2)
    });
    hold(&mut bo, Some(Button::RIGHT));
    until(&mut [&mut ada, &mut bo], |[ada, _]| {
        confirmed(ada).unwrap().players.get(1).is_some_and(|bo| bo.body.velocity.x > 0)
    });
    drop(bo);
    until(&mut [&mut ada], |[ada]| ada.session().room().members().count() == 1);
}

#[test]
fn a_links_key_is_its_password() {
    let (server, _page) = site(Some("fig"));
    let link = format!("http://{}/", server.web_address().unwrap());
    assert_eq!(refusal(&open(&link, "Eve")), Some(RefusalCode::WrongPassword));
    assert_eq!(open(&format!("{link}#key=fig"), "Ada").status(), Status::Playing);
}

#[test]
fn an_invitation_for_this_machine_is_on_loopback() {
    let (server, _page) = site(None);
    assert_eq!(server.invitation(), None);
    server.invite(Audience::Machine).unwrap();
    let Some(Invitation::Open { link, .. }) = server.invitation() else { panic!("no link") };
    assert!(link.starts_with("http://127.0.0.1:"), "{link}");
    assert_eq!(open(&link, "Ada").status(), Status::Playing);
}

#[test]
fn a_token_takes_a_seat_back_and_one_that_has_none_gets_a_new_seat() {
    let (server, _page) = site(None);
    let before = join(&server, named("Ada")).unwrap();
    let with_token = |token: Option<&str>| {
        let mut settings = named("Ada");
        settings.token = token.map(String::from);
        join(&server, settings).unwrap().session().id()
    };
    assert_ne!(with_token(Some("stale")), before.session().id());
    assert_eq!(with_token(before.token()), before.session().id());
}

//! Servers and clients on free ports, and waiting for them.

use std::time::{Duration, Instant};

use ledgehop_core::{Button, Input, Notice, Profile, Refusal, RefusalCode, Rules, Status};
use ledgehop_game::platformer::State;
use ledgehop_game::{Asteroids, Platformer};
use ledgehop_net::{Client, ClientSettings, Server, ServerSettings};

/// Only a test that is going to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) fn platformer() -> Rules {
    Rules::of::<Platformer>()
}

pub(crate) fn games() -> [Rules; 2] {
    [platformer(), Rules::of::<Asteroids>()]
}

pub(crate) fn on_free_port(level: &str) -> ServerSettings {
    let mut settings = ServerSettings::default();
    settings.port = 0;
    settings.room.level = Some(level.into());
    settings
}

pub(crate) fn arena() -> Server {
    Server::start(platformer(), on_free_port("arena")).unwrap()
}

pub(crate) fn named(name: &str) -> ClientSettings {
    let mut settings = ClientSettings::default();
    settings.profile = Profile::new(name);
    settings.profile.can_host = true;
    settings
}

/// A client that is playing, or why it was turned away.
pub(crate) fn join(server: &Server, settings: ClientSettings) -> Result<Client, Refusal> {
    let mut client = Client::connect(&server.address().to_string(), &games(), settings).unwrap();
    until(&mut [&mut client], |[client]| {
        matches!(client.status(), Status::Playing | Status::Closed(_))
    });
    if let Status::Closed(refusal) = client.status() { Err(refusal) } else { Ok(client) }
}

pub(crate) fn refusal(client: &Client) -> Option<RefusalCode> {
    if let Status::Closed(reason) = client.status() { reason.kind() } else { None }
}

/// Keeps `clients` playing until `done`.
#[track_caller]
pub(crate) fn until<const N: usize>(
    clients: &mut [&mut Client; N],
    mut done: impl FnMut(&mut [&mut Client; N]) -> bool,
) {
    let started = Instant::now();
    while !done(clients) {
        let statuses = clients.each_ref().map(|client| client.status());
        assert!(started.elapsed() < PATIENCE, "it never happened: {statuses:?}");
        for client in clients.iter_mut() {
            client.wait(Duration::from_millis(3));
            client.update();
        }
    }
}

pub(crate) fn hold(client: &mut Client, button: Option<Button>) {
    let input = button.map_or(Input::default(), |button| Input::default().with(button, true));
    client.session_mut().set_input(0, input);
}

/// The state as the server has confirmed it.
pub(crate) fn confirmed(client: &mut Client) -> Option<State> {
    Some(client.session_mut().stage()?.scene::<Platformer>()?.confirmed().clone())
}

pub(crate) fn notices(client: &mut Client) -> Vec<Notice> {
    std::iter::from_fn(|| client.session_mut().poll_notice()).collect()
}

/// The names of those who are connected.
pub(crate) fn present(client: &Client) -> Vec<&str> {
    let members = client.session().room().members();
    members.filter(|member| !member.away).map(|member| member.name.as_str()).collect()
}

//! Both games, online in each sync mode and offline.

use ledgehop_core::{
    Button, Call, CallOutcome, ClientId, Lane, Notice, Profile, RoomSettings, Status, SyncMode,
};
use ledgehop_net::{Client, Server, ServerSettings};
use serde::{Deserialize, Serialize};

use crate::support::*;

/// Whether the server has the client's player away from where they were first seen.
fn has_moved(client: &mut Client, start: &mut Option<[f32; 2]>) -> bool {
    let Some(&player) = client.session().players().first() else { return false };
    let stage = client.session_mut().stage();
    let body = stage.and_then(|stage| {
        stage.server_bodies().iter().find(|body| body.id == player.into()).copied()
    });
    body.is_some_and(|body| *start.get_or_insert(body.position) != body.position)
}

fn plays(client: &mut Client) {
    let mut start = None;
    hold(client, Some(Button::UP));
    until(&mut [client], |[client]| has_moved(client, &mut start));
    assert_eq!((client.status(), client.session().stats().desyncs), (Status::Playing, 0));
}

#[test]
fn both_games_play_over_udp_in_every_sync_mode() {
    for rules in games() {
        for sync in [SyncMode::State, SyncMode::Lockstep, SyncMode::Rollback] {
            let mut settings = ServerSettings::default();
            settings.port = 0;
            settings.room.sync = sync;
            let server = Server::start(rules, settings).unwrap();
            let mut client = join(&server, named("Ada")).unwrap();
            until(&mut [&mut client], |[client]| client.session().stats().lane == Lane::Udp);
            plays(&mut client);
        }
    }
}

#[test]
fn both_games_play_offline() {
    for rules in games() {
        plays(&mut Client::offline(rules, RoomSettings::default(), Profile::new("Ada")).unwrap());
    }
}

#[test]
fn the_host_commands_a_client_and_gets_its_answer() {
    #[derive(Serialize, Deserialize)]
    struct Double(u32);
    impl Call for Double {
        const NAME: &str = "double";
        type Reply = u32;
    }
    let server = arena();
    let mut client = join(&server, named("Ada")).unwrap();
    let outcome = std::thread::scope(|scope| {
        let caller = scope.spawn(|| server.call(ClientId(1), &Double(21)));
        until(&mut [&mut client], |[client]| {
            for notice in notices(client) {
                let Notice::Command(request) = notice else { continue };
                client
                    .session_mut()
                    .answer::<Double>(&request, &(request.read::<Double>().unwrap().0 * 2));
            }
            caller.is_finished()
        });
        caller.join().unwrap()
    });
    assert_eq!(outcome.reply::<Double>(), Some(42));
    assert!(matches!(server.call(ClientId(9), &Double(1)), CallOutcome::Refused(_)));
}

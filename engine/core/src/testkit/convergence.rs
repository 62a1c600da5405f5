//! Whether a client has ended up where it should.

use std::collections::VecDeque;

use ledgehop_proto::connection::Connection;
use ledgehop_sim::rules::Loaded;
use ledgehop_sim::world::World;

use crate::{PlayerId, RefusalCode, Status};

/// What went wrong for a client that no amount of waiting puts right, if anything did.
pub(super) fn fault(connection: &Connection) -> Option<String> {
    if let Status::Closed(reason) = connection.status()
        && reason.kind() == Some(RefusalCode::BadServer)
    {
        return Some(format!("closed with {}: {reason}", reason.code));
    }
    let session = connection.session();
    let desyncs = session.stats().desyncs;
    let first = session.first_desync().map(|first| format!(": {first}")).unwrap_or_default();
    (desyncs > 0).then(|| format!("desynced, and was repaired ({desyncs} in all){first}"))
}

/// Why a client does not agree with one of the server's `recent` worlds, if it does not. Of a
/// game that `has_secrets` it should have only its own share.
pub(super) fn lag(
    connection: &Connection,
    recent: &VecDeque<World>,
    game: &dyn Loaded,
    has_secrets: bool,
) -> Option<String> {
    let ours = match (connection.status(), connection.session().confirmed_world()) {
        (Status::Closed(_), _) | (Status::Playing, None) => return None,
        (Status::Playing, Some(world)) => world,
        (status, _) => return Some(format!("is {status:?}")),
    };
    let Some(theirs) = recent.iter().find(|world| world.tick == ours.tick) else {
        return Some(format!("is stuck at tick {}", ours.tick));
    };
    let session = connection.session();
    let is_seated = |&player: &PlayerId| session.room().player(player).is_some();
    let players = Vec::from_iter(session.players().iter().copied().filter(is_seated));
    let known = has_secrets.then(|| theirs.known_to(game, &players));
    let theirs = known.as_ref().unwrap_or(theirs);
    let trees = ours.to_tree().and_then(|ours| Ok((ours, theirs.to_tree()?)));
    match trees {
        Ok((our_tree, their_tree)) => {
            World::difference(game, &our_tree, &their_tree, "on the server")
                .map(|field| format!("differs at tick {}: {field}", ours.tick))
        }
        Err(error) => Some(error.to_string()),
    }
}

//! Whether there is a place on the roster for someone.

use ledgehop_sim::input::check_layout;
use ledgehop_sim::{ClientId, Digest, RoomStatus, limits, text};

use super::client::Client;
use super::roster::Roster;
use crate::host::attempt::JoinAttempt;
use crate::refusal::{no_kept_seat, too_many_neighbours};
use crate::{PeerName, Profile, Refusal, RefusalCode};

/// The client that `attempt` would be again, or `None` if it would be a newcomer.
pub(super) fn find_place(
    roster: &Roster,
    status: &RoomStatus,
    clients_per_address: usize,
    attempt: &JoinAttempt,
) -> Result<Option<ClientId>, Refusal> {
    if let Some(token) = &attempt.request.token {
        let token = Some(Digest::of(token.as_bytes()));
        if let Some(known) = roster.people().find(|client| client.record.token == token) {
            return Ok(Some(known.id()));
        }
        if !attempt.request.or_as_newcomer {
            return Err(no_kept_seat());
        }
    }
    check_profile(&attempt.request.profile).map_err(Refusal::bad_request)?;
    check_address(roster, clients_per_address, attempt)?;
    check_room(roster, status, attempt.seats())?;
    Ok(None)
}

/// The longest-kept place that must go to make room for `attempt`.
pub(super) fn kept_place_in_the_way(
    roster: &Roster,
    status: &RoomStatus,
    attempt: &JoinAttempt,
) -> Option<ClientId> {
    let wanted = attempt.seats();
    let alike = roster.people().filter(|client| (client.seats() == 0) == (wanted == 0));
    let crowded = match wanted {
        0 => alike.clone().count() >= limits::SPECTATORS,
        _ => roster.seats_taken() + wanted > status.max_players,
    };
    let kept = alike.filter(|client| crowded && client.yields(status.phase));
    kept.min_by(|a, b| a.silent_since.total_cmp(&b.silent_since)).map(Client::id)
}

fn check_profile(profile: &Profile) -> Result<(), String> {
    text::check_length("a name", &profile.name, limits::NAME_CHARS)?;
    if profile.players.len() > limits::LOCAL_PLAYERS {
        return Err(format!("a client has at most {} players", limits::LOCAL_PLAYERS));
    }
    if profile.controller_of.is_some() && (profile.players.len() != 1 || profile.has_couch) {
        return Err("a controller has one player".into());
    }
    profile.players.iter().flatten().try_for_each(check_layout)
}

fn check_address(roster: &Roster, most: usize, attempt: &JoinAttempt) -> Result<(), Refusal> {
    let household = attempt.identity.name.household();
    let is_same = |peer: &PeerName| peer.household() == household;
    if roster.bans.peers().any(is_same) && !attempt.owner {
        return Err(RefusalCode::Banned.because("you are banned from this room"));
    }
    let neighbours =
        roster.people().filter(|client| client.record.peer.as_ref().is_some_and(is_same));
    if !attempt.identity.trusted && neighbours.count() >= most {
        return Err(too_many_neighbours(most));
    }
    Ok(())
}

fn check_room(roster: &Roster, status: &RoomStatus, wanted: usize) -> Result<(), Refusal> {
    let full = |message: String| Err(RefusalCode::Full.because(message));
    let staying = roster.people().filter(|client| !client.yields(status.phase));
    let spectators = staying.clone().filter(|client| client.seats() == 0).count();
    if wanted == 0 && spectators >= limits::SPECTATORS {
        return full(format!("the room is full: it has {} spectators", limits::SPECTATORS));
    }
    let taken: usize = staying.map(Client::seats).sum();
    let seats = status.max_players;
    if wanted > 0 && taken + wanted > seats {
        return full(format!("the room is full: {taken} of {seats} seats are taken"));
    }
    if !roster.has_ids_left() {
        return full("the server has used up its ids; restart it".into());
    }
    Ok(())
}

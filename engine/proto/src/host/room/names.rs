//! Names and avatars for those who have chosen none.

use ledgehop_sim::Member;

use super::client::Client;

pub(super) const AVATARS: u8 = 8;
const COMPUTER_NAMES: [&str; 8] =
    ["Bolt", "Gizmo", "Pixel", "Rivet", "Turbo", "Cog", "Dynamo", "Widget"];

/// Names a client, and after it each of its players who has no name of their own.
pub(super) fn rename(member: &mut Member, name: &str) {
    for player in &mut member.players {
        let place = player.id.0 - member.id.0;
        if player.name.is_empty() || place == 0 || player.name == derived_name(&member.name, place)
        {
            player.name = derived_name(name, place);
        }
    }
    member.name = name.into();
}

/// The name of the player at this place among a client's own.
fn derived_name(client: &str, place: u32) -> String {
    if place == 0 { client.into() } else { format!("{client} ({})", place + 1) }
}

/// "Player 2" for the second person here, however many computer players or others have come and gone.
pub(super) fn spare_name<'a>(clients: impl Iterator<Item = &'a Client>) -> String {
    let people = Vec::from_iter(clients.map(|it| &it.member).filter(|it| !it.computer));
    let is_taken = |name: &String| {
        let has_it =
            |it: &&Member| it.name == *name || it.players.iter().any(|it| it.name == *name);
        people.iter().any(has_it)
    };
    let seats: usize = people.iter().map(|member| member.players.len()).sum();
    let mut names = (seats + 1..).map(|number| format!("Player {number}"));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

/// The first name for a computer player that nobody has. After eight they come round with a number.
pub(super) fn computer_name<'a>(clients: impl Iterator<Item = &'a Client> + Clone) -> String {
    let numbered = (2..).flat_map(|number| COMPUTER_NAMES.map(|name| format!("{name} {number}")));
    let mut names = COMPUTER_NAMES.into_iter().map(String::from).chain(numbered);
    names.find(|name| clients.clone().all(|client| client.member.name != *name)).unwrap_or_default()
}

/// Those that no player has, but for one that is being `chosen`. With 0, none is.
pub(super) fn spare_avatars<'a>(clients: impl Iterator<Item = &'a Client>, chosen: u8) -> Vec<u8> {
    let mut is_taken = [false; AVATARS as usize];
    is_taken[usize::from(chosen % AVATARS)] = chosen != 0;
    for Client { member, .. } in clients {
        for player in &member.players {
            is_taken[usize::from(player.avatar.unwrap_or(member.avatar) % AVATARS)] = true;
        }
    }
    (0..AVATARS).filter(|&avatar| !is_taken[usize::from(avatar)]).collect()
}

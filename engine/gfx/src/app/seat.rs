//! Takes a player back to their seat when their page is reloaded, or their window is killed and
//! started again.

use ledgehop_core::Status;
use ledgehop_core::limits::LOCAL_PLAYERS;
use ledgehop_net::{Client, RoomChoice};
use ledgehop_platform::{Folder, RestartNote};
use ledgehop_proto::relay::InviteLink;
use serde::{Deserialize, Serialize};

use super::destination::Place;
use super::launch::Launch;

const VERSION: u32 = 1;

/// What a client needs to ask for its seat again. The token and the password are secrets.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Seat {
    version: u32,
    address: String,
    code: Option<String>,
    token: String,
    password: String,
    players: usize,
    /// The `--name` that the window was started with, which tells several on one machine apart.
    name: Option<String>,
}

impl Seat {
    fn parse(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok().filter(|seat: &Self| seat.version == VERSION)
    }

    /// Whether the flags behind `launch` ask for this seat's room, or with `is_any_room` for none.
    fn suits(&self, launch: &Launch, is_any_room: bool) -> bool {
        let is_its_code = match &launch.destination.choice {
            RoomChoice::Code(code) => self.code.as_ref() == Some(code),
            _ => true,
        };
        let is_its_room =
            launch.address().is_some_and(|it| is_same_place(&it, &self.address)) && is_its_code;
        let would_play = launch.flags.spectate && self.players > 0;
        self.name == launch.flags.name && !would_play && (is_any_room || is_its_room)
    }
}

/// Two links to one room on a relay may have different pages.
fn is_same_place(address: &str, other: &str) -> bool {
    let keys = |address: &str| address.parse::<InviteLink>().ok().map(|link| link.credentials);
    address == other || keys(address).is_some_and(|ours| keys(other) == Some(ours))
}

/// Keeps the present seat where the next run of the program finds it.
pub(super) struct SeatKeeper {
    note: RestartNote,
    /// The token that the note holds.
    token: Option<String>,
    /// The link that the note holds, in a room on a relay. A ban replaces that link.
    relay_link: Option<String>,
}

impl SeatKeeper {
    pub(super) fn new(cache: &Folder) -> Self {
        Self { note: RestartNote::new(&cache.join("seats")), token: None, relay_link: None }
    }

    /// Aims `launch` at the seat that an earlier run had, and says whether there was one. A token
    /// only ever goes back to the address that it came from.
    pub(super) fn resume(&mut self, launch: &mut Launch, is_any_room: bool) -> bool {
        let suits = |text: &str| Seat::parse(text).is_some_and(|it| it.suits(launch, is_any_room));
        let Some(seat) = self.note.take_over(suits).as_deref().and_then(Seat::parse) else {
            return false;
        };
        // A window that joined a server on this machine still hosts one if that has gone.
        if launch.address().as_ref() != Some(&seat.address) {
            launch.destination.place = Place::Remote(seat.address);
        }
        launch.destination.choice = seat.code.map_or(RoomChoice::Any, RoomChoice::Code);
        launch.destination.password = seat.password;
        launch.destination.players = seat.players.min(LOCAL_PLAYERS);
        launch.token = Some(seat.token.clone());
        self.token = Some(seat.token);
        true
    }

    /// Call it on every frame in a room.
    pub(super) fn follow(&mut self, client: &Client, launch: &Launch) {
        // A host's room ends or moves with its window, so it has no seat to come back to.
        if matches!(client.status(), Status::Closed(_)) || client.server().is_some() {
            self.forget();
        } else if let Some(token) = client.token()
            && (self.token.as_deref() != Some(token) || self.relay_link != client.invite_link())
        {
            self.relay_link = client.invite_link();
            self.keep(token, client.code(), launch);
        }
        self.note.keep_fresh();
    }

    fn keep(&mut self, token: &str, code: Option<&str>, launch: &Launch) {
        let seat = self.relay_link.clone().or(launch.address()).map(|address| Seat {
            version: VERSION,
            address,
            code: code.map(String::from),
            token: token.into(),
            password: launch.destination.room_password(),
            players: launch.destination.players,
            name: launch.flags.name.clone(),
        });
        self.note.set(seat.and_then(|seat| serde_json::to_string(&seat).ok()).as_deref());
        self.token = Some(token.into());
    }

    pub(super) fn forget(&mut self) {
        if self.token.take().is_some() {
            self.note.set(None);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::app::launch::tests::launch;

    const SAMPLE: &str = include_str!("../../samples/seat-v1.json");

    /// The token and the place that a window starts with, after one that left `note` was killed.
    fn restart(note: &str, flags: &[&str]) -> (Option<String>, Place) {
        let cache = tempfile::tempdir().unwrap();
        fs::create_dir(cache.path().join("seats")).unwrap();
        fs::write(cache.path().join("seats/note-killed"), note).unwrap();
        let (mut launch, flags) = launch(flags);
        let mut keeper = SeatKeeper::new(&Folder::at(cache.path().into()));
        keeper.resume(&mut launch, flags.leave_the_room_open());
        (launch.token, launch.destination.place)
    }

    #[test]
    fn the_first_version_of_a_seat_opens_whole() {
        let expected = Seat {
            version: 1,
            address: "den.local:7400".into(),
            code: Some("KQZT".into()),
            token: "KQZT-not-a-real-token".into(),
            password: "marzipan".into(),
            players: 2,
            name: Some("Ada".into()),
        };
        assert_eq!(Seat::parse(SAMPLE), Some(expected));
        assert_eq!(Seat::parse(&SAMPLE.replace("\"version\":1", "\"version\":2")), None);
    }

    #[test]
    fn a_killed_window_goes_back_to_its_seat_unless_its_flags_ask_for_something_else() {
        let back = (Some("KQZT-not-a-real-token".into()), Place::Remote("den.local:7400".into()));
        assert_eq!(restart(SAMPLE, &["--name", "Ada", "--connect", "den.local:7400"]), back);
        assert_eq!(restart(SAMPLE, &["--name", "Ada"]), back);
        let others: [&[&str]; 5] = [
            &["--name", "Bo", "--connect", "den.local:7400"],
            &["--name", "Ada", "--connect", "elsewhere.local:7400"],
            &["--name", "Ada", "--rooms", "elsewhere.local:7400"],
            &["--name", "Ada", "--connect", "den.local:7400", "--spectate"],
            &["--name", "Ada", "--offline"],
        ];
        for flags in others {
            assert_eq!(restart(SAMPLE, flags).0, None, "{flags:?}");
        }
    }

    #[test]
    fn a_seat_on_this_machine_is_kept_from_a_second_window_and_given_to_a_restarted_one() {
        let cache = tempfile::tempdir().unwrap();
        let folder = Folder::at(cache.path().into());
        let mut first = SeatKeeper::new(&folder);
        first.keep("secret", None, &launch(&[]).0);
        assert!(!SeatKeeper::new(&folder).resume(&mut launch(&[]).0, true));

        let [(file, _)] = &folder.join("seats").list()[..] else { panic!("one note") };
        let note = fs::read_to_string(cache.path().join("seats").join(file)).unwrap();
        assert_eq!(restart(&note, &[]), (Some("secret".into()), Place::ThisMachine));
        first.forget();
        assert_eq!(folder.join("seats").list(), []);
    }
}

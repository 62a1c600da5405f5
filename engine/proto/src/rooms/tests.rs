use std::net::Ipv4Addr;

use ledgehop_sim::{ClientId, Rules, Seconds};

use super::*;
use crate::fixture::{Counter, Pair, START};
use crate::host::{ClientReport, Host, HostStart, JoinAttempt, LevelJob, RoomReport};
use crate::{Identity, Profile, RoomSettings, SavedMatch, SavedRoom, SavedRooms, Session};

/// The private room BCD347, with the password `fig`, in whose duel on `second` Ada has a seat.
const SAMPLE: &[u8] = include_bytes!("../../samples/rooms-v1.snapshot");

fn directory(password: &str) -> Directory<()> {
    Directory::new(RoomOffer {
        games: vec![Rules::of::<Counter>()],
        settings: RoomSettings::default(),
        password: password.into(),
        most_rooms: 1,
        empty_s: 30.0,
        first_guest_s: 600.0,
    })
}

fn code() -> Code {
    "BCD347".parse().unwrap()
}

fn with_private_room() -> (Directory<()>, Plan) {
    let mut directory = directory("");
    let room = NewRoom {
        password: Some("fig".into()),
        mode: Some("duel".into()),
        level: Some("second".into()),
        ..NewRoom::default()
    };
    let plan = directory.plan(0.0, &Identity::ip(Ipv4Addr::LOCALHOST.into()), room).unwrap();
    directory.add(0.0, code(), plan.clone(), ());
    (directory, plan)
}

/// When a room ends that has had these people in turn, each connected or not, and then nobody.
fn end_of_room(history: &[&[bool]]) -> Option<Seconds> {
    let (mut directory, _) = with_private_room();
    let person = |&is_connected: &bool| ClientReport {
        id: ClientId(1),
        name: String::new(),
        peer: None,
        seats: 1,
        is_connected,
        idle_s: 0.0,
        lane: None,
        transport: "",
        ping_ms: None,
    };
    for people in history.iter().chain([&&[][..]]) {
        let people = people.iter().map(person).collect();
        directory.report(0.0, code(), RoomReport { people, ..RoomReport::default() }, &[]);
    }
    (0..1000).map(f64::from).find(|&now| !directory.remove_empty(now).is_empty())
}

#[test]
fn a_room_waits_for_its_first_guest_unless_its_maker_has_said_goodbye() {
    assert_eq!(end_of_room(&[]), Some(600.0));
    assert_eq!(end_of_room(&[&[true], &[false]]), Some(600.0));
    assert_eq!(end_of_room(&[&[true]]), Some(30.0));
    assert_eq!(end_of_room(&[&[true], &[true, true], &[false]]), Some(30.0));
}

#[test]
fn whoever_dials_a_server_that_is_stopping_is_told_to_wait_and_not_that_the_room_is_gone() {
    let (mut directory, Plan { rules, settings, .. }) = with_private_room();
    let session = Session::new(vec![rules], Profile::new("Ada"), None);
    let pair = Pair { host: Host::new(rules, settings, START).unwrap(), session, now: 0.0 };
    let mut attempt = pair.attempt(false);
    attempt.request.room_choice = RoomChoice::Code(code().to_string());
    directory.stop();
    assert_eq!(directory.place(0.0, &attempt).err().unwrap().code, "shutdown");
}

fn quick_match(token: Option<String>) -> JoinAttempt {
    let rules = Rules::of::<Counter>();
    let session = Session::new(vec![rules], Profile::new("Ada"), None);
    let host = Host::new(rules, RoomSettings::default(), START).unwrap();
    let mut attempt = Pair { host, session, now: 0.0 }.attempt(false);
    attempt.request.resume = token.as_ref().map(|_| 1);
    attempt.request.token = token;
    attempt
}

#[test]
fn a_token_leads_back_to_a_quick_match_and_never_to_a_private_room() {
    let returning = quick_match(Some(code().put_on("secret")));
    let (mut private, _) = with_private_room();
    assert_eq!(private.place(0.0, &returning).err().unwrap().code, "bad_token");
    let mut public = directory("");
    assert_eq!(public.place(0.0, &returning).err().unwrap().code, "bad_token");
    let Ok(RoomAssignment::New(plan)) = public.place(0.0, &quick_match(None)) else { panic!() };
    public.add(0.0, code(), *plan, ());
    public.drain();
    assert!(
        matches!(public.place(0.0, &returning), Ok(RoomAssignment::Existing(it)) if it == code())
    );
}

#[test]
fn at_its_limit_a_server_makes_no_room_and_still_seats_people_in_those_it_has() {
    let mut directory = directory("");
    let Ok(RoomAssignment::New(plan)) = directory.place(0.0, &quick_match(None)) else { panic!() };
    directory.set_at_limit(true);
    assert_eq!(directory.place(0.0, &quick_match(None)).err(), Some(crate::lobby::at_limit()));
    assert_eq!(directory.spare_rooms(), 0);
    directory.add(0.0, code(), *plan, ());
    assert!(matches!(directory.place(0.0, &quick_match(None)), Ok(RoomAssignment::Existing(_))));
}

fn saved_rooms() -> Vec<u8> {
    let (directory, Plan { rules, settings, .. }) = with_private_room();
    let host = Host::new(rules, settings, START).unwrap();
    let session = Session::new(vec![rules], Profile::new("Ada"), None);
    let mut pair = Pair { host, session, now: 0.0 };
    let attempt = pair.attempt(false);
    pair.session.welcome(0.0, pair.host.join(0.0, &attempt).unwrap(), None);
    pair.run(60);
    pair.host.shut_down(pair.now, None);
    let saved = |(_, listing)| SavedRoom {
        listing: Some(listing),
        play: Some(SavedMatch::of(&pair.host).unwrap()),
    };
    SavedRooms { stopped_at: 7, rooms: directory.listings().map(saved).collect() }.to_bytes()
}

fn only_room(file: &[u8]) -> (RoomListing, SavedMatch) {
    let SavedRooms { stopped_at: 7, mut rooms } = SavedRooms::from_bytes(file).unwrap() else {
        panic!("the time has changed")
    };
    let room = rooms.pop().unwrap();
    (room.listing.unwrap(), room.play.unwrap())
}

#[test]
fn a_saved_room_comes_back_with_its_code_its_password_and_its_seats() {
    for file in [&saved_rooms()[..], SAMPLE] {
        let (listing, saved) = only_room(file);
        let mut directory = directory("");
        let (found, plan) = directory.replan(listing.clone()).unwrap();
        directory.add(0.0, found, plan.clone(), ());
        assert_eq!(directory.password_of(code()).unwrap(), "fig");
        assert_eq!(directory.public_rooms(), []);
        assert!(directory.replan(listing).is_none());

        let Plan { rules, settings, .. } = plan;
        assert!(saved.opens_as(&rules, &settings) && saved.has_version_of(&rules));
        assert!(!saved.opens_as(&rules, &RoomSettings::default()));
        let start = HostStart { id: 9, ..START };
        let mut host = saved.resume(rules, settings, start, &LevelJob::run).unwrap();
        assert_eq!((host.info(0.0).level.as_str(), host.info(0.0).players), ("second", 1));
        assert!(host.has_people() && host.world().tick > 50);
    }
}

#[test]
fn a_saved_room_takes_the_servers_new_password_and_stays_private_without_its_mode() {
    let (listing, _) = only_room(SAMPLE);
    let mut locked = directory("plum");
    locked.add(0.0, code(), locked.replan(listing).unwrap().1, ());
    assert_eq!(locked.password_of(code()).unwrap(), "plum");

    let listing = ledgehop_sim::pack::encode(&only_room(SAMPLE).0);
    let at = listing.windows(4).position(|it| it == b"duel").unwrap();
    let renamed = [&listing[..at], b"gone", &listing[at + 4..]].concat();
    let mut directory = directory("");
    let (_, plan) = directory.replan(ledgehop_sim::pack::decode(&renamed).unwrap()).unwrap();
    assert_eq!(plan.settings.mode.as_deref(), Some("free"));
    directory.add(0.0, code(), plan, ());
    assert_eq!(directory.password_of(code()).unwrap(), "fig");
    assert_eq!(directory.public_rooms(), []);
}

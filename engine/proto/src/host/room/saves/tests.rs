//! A room's saves, with the test as their storage.

use ledgehop_sim::{Digest, PackedSave, PlayerId, limits};

use super::*;
use crate::fixture::{Diary, Note, START};
use crate::host::Output;
use crate::saves::{PlayerSecret, SaveRecord, SaveTask, SaveWrite};

const ADA: SaveOwner = SaveOwner::Player(PlayerId(1));

fn host() -> SaveHostId {
    SaveHostId(Digest::of(b"den"))
}

fn identity(name: &str) -> SaveIdentity {
    PlayerSecret(Digest::of(name.as_bytes())).identity_at(host())
}

fn key_of(name: &str) -> SaveKey {
    SaveKey::player("diary", identity(name), 0, 0)
}

fn note(text: &str) -> PackedSave {
    PackedSave::new(&Note(text.into()))
}

fn from_another_room(value: PackedSave, revision: u64) -> SaveRecord {
    SaveRecord { lineage: Digest::of(b"old"), room: 99, term: 1, revision, value }
}

struct Bench {
    saves: RoomSaves,
    events: RoomEvents,
    tick: Tick,
}

impl Bench {
    fn new(room_owner: RoomSaveOwner) -> Self {
        let mut events = RoomEvents::new();
        let start = HostStart { saves: Some((host(), room_owner)), ..START };
        let saves = RoomSaves::open(Rules::of::<Diary>(), start, &mut events).unwrap();
        Self { saves, events, tick: 0 }
    }

    /// Ada is player 1, and the storage had `stored` for her and nothing for the room.
    fn with_ada(stored: Option<SaveRecord>) -> Self {
        let mut bench = Self::new(RoomSaveOwner::Host);
        bench.answer(SaveResult::Loaded(SaveKey::only_room("diary", host()), Ok(None)));
        bench.join(1, "Ada");
        bench.answer(SaveResult::Loaded(key_of("Ada"), Ok(stored)));
        bench
    }

    fn now(&self) -> Seconds {
        self.tick as f64 / 60.0
    }

    fn join(&mut self, id: u32, name: &str) -> Vec<String> {
        let identity = Some(identity(name));
        let newcomer = Newcomer { client: ClientId(id), identity, places: 1, is_bot: false };
        self.saves.add_client(&newcomer, self.now(), &mut self.events)
    }

    fn leave(&mut self, id: u32) {
        self.saves.remove_client(ClientId(id), self.now(), &mut self.events);
    }

    fn answer(&mut self, result: SaveResult) {
        self.saves.take_result(result, self.now(), &mut self.events);
    }

    /// Runs a tick with these `events`, in which the rules store `text` for Ada.
    fn store(&mut self, text: &str, events: Vec<Event>) {
        self.store_for(ADA, text, events);
    }

    fn store_for(&mut self, owner: SaveOwner, text: &str, events: Vec<Event>) {
        self.tick += 1;
        let frame = Frame::new(self.tick, Vec::new(), events);
        let stored = SaveSet::from([(owner, note(text))]);
        self.saves.on_tick(&frame, &stored, self.now(), &mut self.events);
    }

    /// What the rules are given as this player is seated.
    fn given_to(&self, id: u32) -> Option<PackedSave> {
        let mut events = RoomEvents::new();
        let seated = RoomEvent::Seated { player: PlayerId(id), slot: 0, is_computer: false };
        self.saves.on_room_event(&seated, &mut events);
        let RoomEvent::SaveForRules(_, save) = events.pop_front()? else { return None };
        Some(save)
    }

    fn take<T>(&mut self, pick: impl Fn(&RoomEvent) -> Option<T>) -> Vec<T> {
        let picked = self.events.iter().filter_map(&pick).collect();
        self.events.retain(|event| pick(event).is_none());
        picked
    }

    fn loads(&mut self) -> Vec<SaveKey> {
        self.take(|event| match event {
            RoomEvent::Output(Output::Save(SaveTask::Load(key))) => Some(*key),
            _ => None,
        })
    }

    fn writes(&mut self) -> Vec<SaveWrite> {
        self.take(|event| match event {
            RoomEvent::Output(Output::Save(SaveTask::Write(write))) => Some((**write).clone()),
            _ => None,
        })
    }

    /// Answers each write with `result`, and gives what was written.
    fn written(&mut self, result: Result<(), SaveFaultKind>) -> Vec<String> {
        let writes = self.writes();
        for write in &writes {
            self.answer(SaveResult::Written(write.key, result.map_err(|kind| kind.because("no"))));
        }
        writes.iter().map(|write| write.record.value.read::<Note>().unwrap().0).collect()
    }

    /// Has the rules store the tick's number on every tick, and gives what was written.
    fn play(&mut self, ticks: u64, result: Result<(), SaveFaultKind>) -> Vec<String> {
        let tick = |_| {
            self.store(&(self.tick + 1).to_string(), Vec::new());
            self.written(result)
        };
        (0..ticks).flat_map(tick).collect()
    }

    fn told(&mut self) -> Vec<String> {
        self.take(|event| match event {
            RoomEvent::Told { client, text } => Some(format!("{client}: {text}")),
            RoomEvent::Announced(text) => Some(format!("all: {text}")),
            _ => None,
        })
    }
}

#[test]
fn a_save_is_written_at_once_then_once_a_second_and_as_the_room_closes() {
    let mut bench = Bench::with_ada(None);
    let ticks = Vec::from_iter(bench.play(150, Ok(())).iter().map(|it| it.parse::<u64>().unwrap()));
    assert!(matches!(ticks[..], [1, 61..=62, 121..=123]), "{ticks:?}");
    bench.saves.close(bench.now(), &mut bench.events);
    assert_eq!(bench.written(Ok(())), ["150"]);
}

#[test]
fn a_value_that_has_not_changed_is_not_written() {
    let mut bench = Bench::with_ada(Some(from_another_room(note("same"), 7)));
    bench.store("same", Vec::new());
    assert!(bench.writes().is_empty());
}

#[test]
fn a_slow_storage_is_given_one_write_at_a_time_and_then_the_latest_value() {
    let mut bench = Bench::with_ada(None);
    (1..=300).for_each(|tick| bench.store(&tick.to_string(), Vec::new()));
    assert_eq!(bench.written(Ok(())), ["1"]);
    bench.saves.advance(bench.now(), &mut bench.events);
    assert_eq!(bench.written(Ok(())), ["300"]);
}

#[test]
fn a_revision_goes_on_from_the_stored_one_by_the_ticks_played() {
    let mut bench = Bench::with_ada(Some(from_another_room(note("old"), 500)));
    (0..40).for_each(|_| bench.store("old", Vec::new()));
    bench.store("new", Vec::new());
    let [SaveWrite { loaded_revision, record, .. }] = &bench.writes()[..] else { panic!() };
    assert_eq!((*loaded_revision, record.revision, record.lineage), (500, 541, Digest::of(b"old")));
}

#[test]
fn a_player_who_has_left_is_saved_up_to_the_tick_of_their_leaving_and_no_later() {
    let mut bench = Bench::with_ada(None);
    bench.play(5, Ok(()));
    bench.leave(1);
    bench.store("goodbye", vec![Event::Leave { player: PlayerId(1) }]);
    assert_eq!(bench.written(Ok(())), ["5", "goodbye"]);
    assert_eq!(bench.play(120, Ok(())), [""; 0]);
}

#[test]
fn a_newer_or_garbled_save_is_reported_to_its_player_and_never_written() {
    for value in
        [PackedSave::from_bytes(2, note("new").bytes()), PackedSave::from_bytes(1, b"\xC1")]
    {
        let mut bench = Bench::with_ada(Some(from_another_room(value, 7)));
        let why = "the host's copy is damaged, or is from a newer version";
        assert_eq!(bench.told(), [format!("1: Your progress is not being saved: {why}.")]);
        assert_eq!((bench.saves.is_loading(), bench.given_to(1)), (false, None));
        assert_eq!(bench.play(120, Ok(())), [""; 0]);
    }
}

#[test]
fn a_fault_in_the_rooms_save_is_told_to_everyone_and_to_those_who_come_later() {
    let mut bench = Bench::new(RoomSaveOwner::Host);
    let key = bench.loads()[0];
    bench.answer(SaveResult::Loaded(key, Err(SaveFaultKind::Unavailable.because("/secret/path"))));
    let text = "The room's progress is not being saved: the host's storage cannot be used.";
    assert_eq!(bench.told(), [format!("all: {text}")]);
    assert_eq!(bench.join(1, "Ada"), [text]);
}

#[test]
fn a_conflict_ends_the_writing_and_a_full_storage_is_reported_once_and_tried_again() {
    for (fault, writes) in [(SaveFaultKind::Conflict, 1), (SaveFaultKind::Full, 3)] {
        let mut bench = Bench::with_ada(None);
        assert_eq!((bench.play(150, Err(fault)).len(), bench.told().len()), (writes, 1));
    }
    let mut bench = Bench::with_ada(None);
    bench.play(1, Err(SaveFaultKind::Unavailable));
    bench.saves.advance(11.0, &mut bench.events);
    assert_eq!(bench.written(Ok(())), ["1"]);
}

#[test]
fn a_value_past_the_limit_is_reported_and_the_last_sound_one_stays() {
    let mut bench = Bench::with_ada(Some(from_another_room(note("old"), 7)));
    bench.store(&"x".repeat(limits::SAVE_BYTES), Vec::new());
    assert!(bench.writes().is_empty() && bench.told()[0].contains("too large"));
    assert_eq!(bench.given_to(1), Some(note("old")));
}

#[test]
fn a_returning_player_gets_the_newer_of_the_rooms_copy_and_the_stored_one() {
    let elsewhere = |revision| Some(from_another_room(note("elsewhere"), revision));
    let cases = [
        (Ok(()), elsewhere(900), Some(note("elsewhere"))),
        (Err(SaveFaultKind::Unavailable), elsewhere(7), Some(note("1"))),
        (Err(SaveFaultKind::Full), None, Some(note("1"))),
        (Ok(()), None, None),
    ];
    for (write, stored, expected) in cases {
        let mut bench = Bench::with_ada(elsewhere(7));
        bench.play(1, write);
        bench.leave(1);
        bench.written(write);
        bench.join(2, "Ada");
        bench.answer(SaveResult::Loaded(key_of("Ada"), Ok(stored)));
        assert_eq!(bench.given_to(2), expected);
    }
}

#[test]
fn among_many_rooms_the_rooms_save_is_its_first_players() {
    let mut bench = Bench::new(RoomSaveOwner::Founder);
    assert_eq!(bench.loads(), []);
    bench.join(1, "Ada");
    bench.join(2, "Bo");
    let room = SaveKey::founded_room("diary", identity("Ada"));
    assert_eq!(bench.loads(), [room, key_of("Ada"), key_of("Bo")]);
}

#[test]
fn strangers_do_not_change_a_rooms_save_while_its_first_player_is_gone() {
    let mut bench = Bench::new(RoomSaveOwner::Founder);
    bench.join(1, "Ada");
    bench.loads().into_iter().for_each(|key| bench.answer(SaveResult::Loaded(key, Ok(None))));
    let store = |bench: &mut Bench, text| {
        bench.tick += 120;
        bench.store_for(SaveOwner::Room, text, Vec::new());
        bench.written(Ok(()))
    };
    bench.leave(1);
    assert_eq!(store(&mut bench, "as Ada leaves"), ["as Ada leaves"]);
    assert!(
        bench.told()[0].contains("who has left") && bench.join(2, "Bo")[0].contains("has left")
    );
    assert_eq!(store(&mut bench, "Bo alone"), [""; 0]);
    assert_eq!(bench.join(3, "Ada"), [""; 0]);
    assert_eq!(store(&mut bench, "together"), ["together"]);
}

#[test]
fn a_restart_remembers_that_a_rooms_first_player_is_gone() {
    let mut bench = Bench::new(RoomSaveOwner::Founder);
    bench.join(1, "Ada");
    bench.leave(1);
    let (handoff, mut events) = (bench.saves.hand_off(), RoomEvents::new());
    let saves = RoomSaves::inherit(Rules::of::<Diary>(), &handoff, 1, START, |_| true, &mut events);
    let mut bench = Bench { saves, events, tick: 0 };
    assert!(bench.join(2, "Bo")[0].contains("has left"));
    assert_eq!(bench.join(3, "Ada"), [""; 0]);
}

#[test]
fn a_successor_writes_what_it_inherits_unless_the_rules_could_not_read_it() {
    let mut bench = Bench::with_ada(None);
    bench.play(3, Ok(()));
    let mut handoff = bench.saves.hand_off();
    let inherited = |handoff: &SavesHandoff| {
        let mut events = RoomEvents::new();
        let saves =
            RoomSaves::inherit(Rules::of::<Diary>(), handoff, 1, START, |_| true, &mut events);
        let mut bench = Bench { saves, events, tick: 3 };
        bench.saves.advance(0.0, &mut bench.events);
        bench.written(Ok(()))
    };
    assert_eq!(inherited(&handoff), ["3"]);
    for record in handoff.saves.iter_mut().filter_map(|(_, save)| save.record.as_mut()) {
        record.value = note(&"x".repeat(limits::SAVE_BYTES));
    }
    assert_eq!(inherited(&handoff), [""; 0]);
}

//! Saves, from one room to the next and from one host to the next.

use ledgehop_core::testkit::{Disk, Peer, Simulation};
use ledgehop_core::*;

use crate::mine::{Bank, Dig, Mine};
use crate::support::{SYNCS, holding};

type Sim = Simulation<Mine>;

fn disks<const N: usize>(names: [&str; N]) -> [Disk; N] {
    names.map(Disk::new)
}

fn able() -> Profile {
    let mut profile = Profile::new("Ada");
    profile.can_host = true;
    profile
}

fn dedicated(disk: &Disk, seed: u64) -> Sim {
    Sim::new_on(disk, seed, RoomSettings::default())
}

fn hosted(disk: &Disk, seed: u64) -> (Sim, Peer) {
    let (mut sim, host) =
        Sim::hosted_on(disk, seed, RoomSettings::default(), able(), Link::default());
    sim.run(0.5);
    (sim, host)
}

/// Everyone has the same name, which counts for nothing.
fn join<G: Game>(sim: &mut Simulation<G>, disk: &Disk) -> Peer {
    let peer = sim.join_on(disk, able(), Link::default()).unwrap();
    sim.run(0.5);
    peer
}

/// Digs, and leaves time for the saves to be written and handed off.
fn dig_at<G: Game>(sim: &mut Simulation<G>, peer: Peer, local: usize, gems: u32, letters: usize) {
    let player = sim.session(peer).players()[local];
    sim.session(peer).call(&Dig { player, gems, letters });
    sim.run(1.5);
}

fn dig(sim: &mut Sim, peer: Peer, gems: u32) {
    dig_at(sim, peer, 0, gems, 0);
}

/// The room's gems and each player's, in the server's state.
fn gems(sim: &Sim) -> (u32, Vec<u32>) {
    let banks = sim.server_state();
    (banks.room.gems, banks.players.values().map(|bank| bank.gems).collect())
}

/// The room's gems and those of each of `players`, on the host's disk.
fn stored<const N: usize>(host: &Disk, players: [&Disk; N]) -> (u32, [u32; N]) {
    let gems = |bank: Option<Bank>| bank.map_or(0, |bank| bank.gems);
    let of_player = |theirs| gems(host.player_save::<Mine, _>(theirs, 0));
    (gems(host.room_save::<Mine, _>()), players.map(of_player))
}

fn was_told(sim: &mut Sim, peer: Peer, words: &str) -> bool {
    let notices = Vec::from_iter(std::iter::from_fn(|| sim.session(peer).poll_notice()));
    notices.iter().any(|notice| {
        matches!(notice, Notice::Message(it) if String::from_utf8_lossy(&it.data).contains(words))
    })
}

#[test]
fn saves_come_back_in_every_sync_mode_and_reach_late_joiners_and_replays() {
    for (sync, letters) in SYNCS.into_iter().flat_map(|sync| [(sync, 0), (sync, 8000)]) {
        let [server, ada, bo, cy] = disks(["server", "Ada", "Bo", "Cy"]);
        let mut first = dedicated(&server, 1);
        for (disk, gems) in [(&ada, 5), (&bo, 7)] {
            let peer = join(&mut first, disk);
            dig_at(&mut first, peer, 0, gems, letters);
        }

        let mut settings = RoomSettings::default();
        settings.sync = sync;
        let mut second = Sim::new_on(&server, 2, settings);
        second.record();
        for disk in [&cy, &bo, &ada] {
            second.join_on(disk, able(), Link::bad()).unwrap();
            second.run(1.5);
        }
        assert_eq!(gems(&second), (12, vec![0, 7, 5]), "{sync}");
        second.converge().unwrap();
        let replay = Replay::open(second.recording().into(), &[Rules::of::<Mine>()]);
        assert!(replay.unwrap().verify().unwrap().ticks > 200);
    }
}

#[test]
fn what_is_stored_is_the_servers_count_however_often_clients_predict_it() {
    let [server, ada] = disks(["server", "Ada"]);
    let mut sim = dedicated(&server, 1);
    let peer = sim.join_on(&ada, able(), Link::bad()).unwrap();
    sim.session(peer).set_input(0, holding(Button::DOWN));
    sim.run(3.0);
    sim.converge().unwrap();
    let (dug, _) = gems(&sim);
    assert!(dug > 60);
    assert_eq!((stored(&server, [&ada]), stored(&ada, [&ada])), ((dug, [dug]), (0, [0])));
}

#[test]
fn a_new_world_starts_from_the_latest_saves() {
    let mut sim = Sim::new(1, RoomSettings::default());
    let ada = join(&mut sim, &Disk::new("Ada"));
    dig(&mut sim, ada, 5);
    sim.command(Command::Mode("shift".into())).unwrap();
    sim.run(0.2);
    assert_eq!(gems(&sim), (5, vec![5]));
}

#[test]
fn local_players_and_a_second_window_each_have_their_own_save() {
    let [server, ada] = disks(["server", "Ada"]);
    let visit = |seed, digs: [u32; 3]| {
        let mut sim = dedicated(&server, seed);
        let mut couch = able();
        couch.has_couch = true;
        let first = sim.join_on(&ada, couch, Link::default()).unwrap();
        sim.session(first).command(Command::Sit(2, "Bo".into(), 1));
        sim.run(0.5);
        let second = join(&mut sim, &ada);
        for ((peer, local), gems) in [(first, 0), (first, 2), (second, 0)].into_iter().zip(digs) {
            dig_at(&mut sim, peer, local, gems, 0);
        }
        let told = [first, second].map(|peer| was_told(&mut sim, peer, "progress of its own"));
        assert_eq!(told, [false, true]);
        gems(&sim).1
    };
    assert_eq!(visit(1, [1, 2, 3]), [1, 2, 3]);
    assert_eq!(visit(2, [10, 10, 10]), [11, 12, 13]);
}

#[test]
fn a_program_that_was_killed_gets_its_save_back_from_its_own_kept_seat() {
    let [server, ada] = disks(["server", "Ada"]);
    let mut sim = dedicated(&server, 1);
    let killed = join(&mut sim, &ada);
    dig(&mut sim, killed, 5);
    sim.kill(killed);
    sim.run(6.0);
    join(&mut sim, &ada);
    assert_eq!(gems(&sim), (5, vec![5]));
}

#[test]
fn of_two_rooms_that_share_a_disk_the_second_to_save_is_told_and_overwrites_nothing() {
    let [server, ada] = disks(["server", "Ada"]);
    let [mut first, mut second] = [1, 2].map(|seed| dedicated(&server, seed));
    let [here, there] = [&mut first, &mut second].map(|sim| join(sim, &ada));
    dig(&mut first, here, 5);
    second.run(5.0);
    dig(&mut second, there, 1);
    dig(&mut first, here, 5);
    assert_eq!(stored(&server, [&ada]), (10, [10]));
    let words = "Your progress is not being saved";
    assert!(was_told(&mut second, there, words) && !was_told(&mut first, here, words));
}

#[test]
fn a_successor_goes_on_saving_and_the_old_host_gets_its_progress_back_when_it_returns() {
    for says_goodbye in [true, false] {
        let [ada, bo, cy] = disks(["Ada", "Bo", "Cy"]);
        let (mut sim, host) = hosted(&ada, 1);
        let [successor, third] = [&bo, &cy].map(|disk| join(&mut sim, disk));
        dig(&mut sim, host, 1);
        dig(&mut sim, third, 2);
        if says_goodbye {
            sim.leave(host)
        } else {
            sim.kill(host)
        }
        sim.run(3.0);
        assert_eq!(sim.hosts(), [successor]);
        dig(&mut sim, third, 10);
        let returned = join(&mut sim, &ada);
        dig(&mut sim, returned, 100);
        assert_eq!(stored(&bo, [&ada, &cy]), (113, [101, 12]));
        assert_eq!(stored(&ada, [&ada, &cy]), (3, [1, 2]));

        sim.leave(third);
        sim.run(0.5);
        sim.leave(successor);
        sim.run(3.0);
        assert_eq!(stored(&ada, [&ada, &cy]), (113, [101, 12]));
        let (mut later, _) = hosted(&bo, 2);
        join(&mut later, &cy);
        assert_eq!(gems(&later), (113, vec![0, 12]));
    }
}

#[test]
fn an_inherited_room_leaves_the_successors_own_progress_alone() {
    let [ada, bo] = disks(["Ada", "Bo"]);
    let (mut alone, peer) = hosted(&bo, 1);
    dig(&mut alone, peer, 500);
    let (mut sim, host) = hosted(&ada, 2);
    let successor = join(&mut sim, &bo);
    sim.leave(host);
    sim.run(3.0);
    dig(&mut sim, successor, 1);
    assert_eq!((gems(&sim), stored(&bo, [&bo])), ((1, vec![1]), (500, [500])));
}

#[test]
fn a_host_that_was_cut_off_never_overwrites_what_its_successor_saved_on_the_same_disk() {
    let [shared, cy] = disks(["Ada", "Cy"]);
    let (mut sim, host) = hosted(&shared, 1);
    let [successor, third] = [&shared, &cy].map(|disk| join(&mut sim, disk));
    dig(&mut sim, third, 1);
    sim.cut(host, 12.0);
    sim.run(5.0);
    dig(&mut sim, third, 100);
    dig(&mut sim, host, 7);
    assert_eq!((sim.hosts(), stored(&shared, [&cy])), (vec![successor, host], (101, [101])));
    sim.converge().unwrap();
    dig(&mut sim, third, 100);
    assert_eq!(stored(&shared, [&cy]), (201, [201]));
}

#[test]
fn after_a_merge_the_surviving_hosts_saves_replace_those_of_the_half_that_was_lost() {
    let [shared, cy] = disks(["Ada", "Cy"]);
    let (mut sim, host) = hosted(&shared, 1);
    let [stray, third] = [&shared, &cy].map(|disk| join(&mut sim, disk));
    dig(&mut sim, third, 1);
    sim.cut(stray, 8.0);
    sim.run(4.0);
    dig(&mut sim, stray, 7);
    assert_eq!(sim.hosts(), [host, stray]);
    sim.converge().unwrap();
    dig(&mut sim, third, 100);
    assert_eq!((sim.hosts(), stored(&shared, [&cy])), (vec![host], (101, [101])));
}

#[test]
fn in_a_game_with_secrets_no_other_client_is_sent_a_players_save() {
    /// The bytes that Bo is sent around the time that Ada joins, with a save of so many letters.
    fn sent_to_bo<const HAS_SECRETS: bool>(letters: usize) -> (u64, usize) {
        let [server, ada, bo] = disks(["server", "Ada", "Bo"]);
        let open =
            |seed| Simulation::<Mine<HAS_SECRETS>>::new_on(&server, seed, RoomSettings::default());
        let mut first = open(1);
        let peer = join(&mut first, &ada);
        dig_at(&mut first, peer, 0, 0, letters);
        let mut second = open(2);
        let watcher = join(&mut second, &bo);
        let owner = join(&mut second, &ada);
        let own = second.confirmed_state(owner).unwrap().1.players.values().next_back().unwrap();
        (second.traffic(watcher).bytes, own.diary.len())
    }
    let [(short, _), (long, own_letters)] = [1, 600].map(sent_to_bo::<true>);
    assert_eq!((long, own_letters), (short, 600));
    assert!(sent_to_bo::<false>(600).0 > sent_to_bo::<false>(1).0);
}

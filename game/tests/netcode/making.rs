//! Making a level together, and bringing one to a room.

use ledgehop_core::testkit::{Peer, Simulation};
use ledgehop_core::{
    CallOutcome, Command, Game, Link, Notice, Phase, Profile, Replay, Rng, RoomSettings, Rules,
    SyncMode,
};
use ledgehop_game::Platformer;
use ledgehop_game::sketch::{
    Block, Edit, EditSession, EditorCall, Fixture, FixtureKind, SharedLevel, Sketch,
};

type Sim = Simulation<Platformer>;

struct Builder {
    peer: Peer,
    desk: EditSession,
    refusals: Vec<String>,
}

impl Builder {
    fn join(sim: &mut Sim, link: Link) -> Self {
        let peer = sim.join(Profile::new("Ada"), link).unwrap();
        Self { peer, desk: EditSession::default(), refusals: Vec::new() }
    }

    fn frame(&mut self, sim: &mut Sim) {
        let session = sim.session(self.peer);
        let notices = Vec::from_iter(std::iter::from_fn(|| session.poll_notice()));
        self.refusals.extend(self.desk.exchange(session, &notices));
        let Some(stage) = session.stage() else { return };
        self.desk.follow(stage.scene::<Platformer>().unwrap().state().workshop.as_ref().unwrap());
    }
}

fn run(
    sim: &mut Sim,
    builders: &mut [Builder],
    seconds: f64,
    mut act: impl FnMut(&mut EditSession),
) {
    sim.run_with(seconds, |sim, peer| {
        let builder = builders.iter_mut().find(|builder| builder.peer == peer).unwrap();
        act(&mut builder.desk);
        builder.frame(sim);
    });
}

fn workshop<const N: usize>(seed: u64, sync: SyncMode, link: Link) -> (Sim, [Builder; N]) {
    let mut settings = RoomSettings::default();
    settings.mode = Some(SharedLevel::MODE.into());
    settings.sync = sync;
    let mut sim = Sim::new(seed, settings);
    let mut builders = [(); N].map(|()| Builder::join(&mut sim, link));
    run(&mut sim, &mut builders, 3.0, |_| {});
    (sim, builders)
}

fn sketch(sim: &Sim) -> Sketch {
    Sketch::clone(&sim.server_state().workshop.as_ref().unwrap().sketch)
}

fn paint(block: Block, cells: &[[u8; 2]]) -> Edit {
    Edit::Paint { block, over: None, cells: cells.into() }
}

/// Everyone works in the same small corner, so that they get in each other's way.
fn fidget(desk: &mut EditSession, rng: &mut Rng) {
    let mut cell = || [rng.range(1..10) as u8, rng.range(2..7) as u8];
    let [here, there] = [cell(), cell()];
    let found = desk.sketch().fixture_at(here).cloned();
    let kinds = Vec::from_iter(FixtureKind::all());
    let new = Fixture::new(kinds[rng.range(0..kinds.len() as i32) as usize], there);
    desk.end_step();
    let outcome = match rng.range(0..60) {
        0..4 => desk.edit(paint(Block::ALL[rng.range(0..8) as usize], &[here, there])),
        4..7 => desk.edit(Edit::Swap(found, Some(new))),
        7 => desk.edit(Edit::Swap(found, None)),
        8..11 => desk.undo(),
        11 => desk.redo(),
        _ => Ok(()),
    };
    // Many of these are rightly refused.
    outcome.ok();
}

#[test]
fn four_who_edit_and_undo_at_once_on_a_bad_link_end_with_the_same_level() {
    for (seed, sync) in (1..).zip([SyncMode::State, SyncMode::Lockstep, SyncMode::Rollback]) {
        let (mut sim, mut builders) = workshop::<4>(seed, sync, Link::bad());
        let mut rng = Rng::new(seed);
        sim.record();
        run(&mut sim, &mut builders, 6.0, |desk| fidget(desk, &mut rng));
        run(&mut sim, &mut builders, 4.0, |_| {});
        assert!(sim.server_state().workshop.as_ref().unwrap().revision > 80);
        assert!(builders.iter().any(|builder| !builder.refusals.is_empty()));
        for builder in &builders {
            assert_eq!(**builder.desk.sketch(), sketch(&sim), "{sync}");
        }
        sim.converge().unwrap();
        Replay::open(sim.recording().into(), &[Rules::of::<Platformer>()])
            .unwrap()
            .verify()
            .unwrap();
    }
}

#[test]
fn an_edit_is_seen_at_once_by_its_maker_and_by_others_within_a_round_trip_and_two_updates() {
    let (mut sim, mut builders) = workshop::<2>(1, SyncMode::State, "delay=75ms".parse().unwrap());
    let sitting = sim.server_state().workshop.as_ref().unwrap().id;
    builders[0].desk.edit(paint(Block::Ground, &[[20, 9]])).unwrap();
    let seen = |builders: &[Builder; 2]| {
        builders.each_ref().map(|it| it.desk.sketch().block([20, 9]).unwrap())
    };
    assert_eq!(seen(&builders), [Block::Ground, Block::Air]);
    run(&mut sim, &mut builders, 0.15 + 2.0 / 30.0, |_| {});
    assert_eq!(seen(&builders), [Block::Ground; 2]);
    assert_eq!(sim.server_state().workshop.as_ref().unwrap().id, sitting);
}

#[test]
fn an_undo_takes_back_only_ones_own_work() {
    let (mut sim, mut builders) = workshop::<2>(1, SyncMode::State, Link::default());
    builders[0].desk.edit(paint(Block::Ground, &[[20, 9], [21, 9]])).unwrap();
    run(&mut sim, &mut builders, 0.5, |_| {});
    builders[1].desk.edit(paint(Block::Ladder, &[[21, 9], [22, 9]])).unwrap();
    run(&mut sim, &mut builders, 0.5, |_| {});
    builders[0].desk.undo().unwrap();
    run(&mut sim, &mut builders, 0.5, |_| {});
    assert_eq!(
        [20, 21, 22].map(|x| sketch(&sim).block([x, 9]).unwrap()),
        [Block::Air, Block::Ladder, Block::Ladder]
    );
}

#[test]
fn only_the_leader_says_who_may_build() {
    let (mut sim, mut builders) = workshop::<2>(1, SyncMode::State, Link::default());
    let [leader, guest] = builders.each_ref().map(|builder| builder.peer);
    let guest_id = sim.session(guest).id();
    let cases = [
        (leader, EditorCall::Permit(None, false), false),
        (guest, EditorCall::Permit(guest_id, true), false),
        (leader, EditorCall::Permit(guest_id, true), true),
    ];
    for (caller, order, may_build) in cases {
        sim.session(caller).call(&order);
        run(&mut sim, &mut builders, 0.5, |_| {});
        builders[1].desk.edit(paint(Block::Ground, &[[20, 9]])).unwrap();
        run(&mut sim, &mut builders, 0.5, |_| {});
        assert_eq!(builders[1].desk.sketch().block([20, 9]) == Some(Block::Ground), may_build);
    }
    assert_eq!(builders[1].refusals, ["the host has not let you build"; 2]);
}

#[test]
fn players_stand_on_what_is_painted_and_are_lifted_out_of_it() {
    let (mut sim, mut builders) = workshop::<1>(1, SyncMode::State, Link::default());
    let height = |sim: &Sim| {
        sketch(sim).size()[1] as f32 - sim.server_state().players[0].body.position.in_tiles()[1]
    };
    builders[0].desk.edit(paint(Block::Ledge, &[[20, 9]])).unwrap();
    builders[0].frame(&mut sim);
    let session = sim.session(builders[0].peer);
    session.call(&EditorCall::DropIn(session.players()[0], [20, 12]));
    run(&mut sim, &mut builders, 1.0, |_| {});
    assert_eq!(height(&sim), 10.0);
    builders[0].desk.edit(paint(Block::Ground, &[[20, 10]])).unwrap();
    builders[0].desk.edit(Edit::Resize([60, 30])).unwrap();
    run(&mut sim, &mut builders, 1.0, |_| {});
    assert_eq!(height(&sim), 11.0);
}

/// A dedicated room, and what its leader is told of bringing `file` to a race.
fn bring(file: Vec<u8>, is_allowed: bool) -> (Sim, Peer, CallOutcome) {
    let mut settings = RoomSettings::default();
    settings.allows_levels = is_allowed;
    let mut sim = Sim::new(1, settings);
    let peer = sim.join(Profile::new("Ada"), Link::default()).unwrap();
    sim.run(1.0);
    let call = sim.session(peer).command(Command::Bring("race".into(), "../Mine".into(), file));
    sim.run(2.0);
    let outcome =
        std::iter::from_fn(|| sim.session(peer).poll_notice()).find_map(|notice| match notice {
            Notice::Outcome(id, outcome) if id == call => Some(outcome),
            _ => None,
        });
    (sim, peer, outcome.unwrap())
}

#[test]
fn a_leader_brings_a_level_where_that_is_allowed_and_it_goes_when_they_do() {
    let (mut sim, peer, outcome) = bring(Sketch::default().to_bytes(), true);
    assert_eq!(outcome, CallOutcome::Acknowledged);
    assert_eq!((sim.room().status().level.as_str(), sim.game().level.width), ("../Mine", 40));
    sim.command(Command::Start).unwrap();
    sim.run(1.0);
    sim.converge().unwrap();
    sim.leave(peer);
    sim.run(3.0);
    assert_eq!(sim.room().status().level, "meadow");
}

#[test]
fn a_level_that_is_not_allowed_or_too_large_or_damaged_is_refused_with_its_reason() {
    let good = Sketch::default().to_bytes();
    let mut hollow = good.clone();
    let at = hollow.iter().position(|&byte| byte == b'#').unwrap();
    hollow[at] = b'?';
    let cases = [
        (good.clone(), false, "it needs --allow-levels"),
        (vec![0; 61 << 10], true, "at most 60 KB"),
        (good[..99].into(), true, "no level from this version"),
        (hollow, true, "cells are damaged"),
    ];
    for (file, is_allowed, words) in cases {
        let (sim, _, outcome) = bring(file, is_allowed);
        assert!(
            matches!(&outcome, CallOutcome::Refused(why) if why.contains(words)),
            "{outcome:?}"
        );
        assert_eq!(sim.room().status().level, "meadow");
    }
}

#[test]
fn a_race_with_no_goal_does_not_start_and_the_room_says_why() {
    let blank = Sketch::default();
    let goalless = blank.with(&Edit::Swap(blank.fixture_at([37, 3]).cloned(), None)).unwrap();
    let (mut sim, peer, _) = bring(goalless.to_bytes(), true);
    sim.session(peer).command(Command::Ready(true));
    sim.run(5.0);
    assert!(sim.command(Command::Start).unwrap_err().message.contains("no goal"));
    let status = sim.session(peer).room().status();
    assert_eq!(status.phase, Phase::Lobby);
    assert!(status.objection.as_ref().unwrap().contains("no goal"));
}

#[test]
fn the_plain_protocols_level_has_the_edits_so_far() {
    let (mut sim, mut builders) = workshop::<1>(1, SyncMode::State, Link::default());
    let solid_cells = |sim: &Sim| {
        let bytes = rmp_serde::to_vec_named(&sim.game().describe_now(sim.server_state())).unwrap();
        let level: rmpv::Value = rmp_serde::from_slice(&bytes).unwrap();
        level["rows"].to_string().matches('#').count()
    };
    let before = solid_cells(&sim);
    builders[0].desk.edit(paint(Block::Ground, &[[10, 10], [11, 10]])).unwrap();
    run(&mut sim, &mut builders, 1.0, |_| {});
    assert_eq!(solid_cells(&sim), before + 2);
}

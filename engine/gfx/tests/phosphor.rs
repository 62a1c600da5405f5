//! The arena shooter is short, and hits what its players see.
//! `cargo test --test phosphor -- --nocapture` prints its figures.

#[path = "../examples/phosphor/rules.rs"]
#[expect(dead_code, reason = "the window reads the rest")]
mod rules;

use std::collections::BTreeSet;

use ledgehop_core::physics::Vec2;
use ledgehop_core::testkit::{Peer, Simulation, sync_test};
use ledgehop_core::{
    Body, BodyId, Button, Input, Link, Notice, PlayerId, Profile, Rng, RoomSettings,
};
use rules::{FIRE, JUMP, Phosphor, Signal};

const SEEDS: u64 = 6;
const SECONDS: f64 = 240.0;

fn sources() -> String {
    ["rules", "main", "server"]
        .map(|name| std::fs::read_to_string(format!("examples/phosphor/{name}.rs")).unwrap())
        .concat()
}

#[test]
fn it_is_under_500_lines() {
    assert!(sources().lines().count() < 500, "{}", sources().lines().count());
}

#[test]
fn its_rules_are_deterministic() {
    sync_test::<Phosphor>(1, &RoomSettings::default(), 600).unwrap();
}

fn distance(a: &Body, b: &Body) -> f32 {
    (a.position[0] - b.position[0]).hypot(a.position[1] - b.position[1])
}

fn overlap(a: &Body, b: &Body) -> bool {
    (0..2)
        .all(|axis| 2.0 * (a.position[axis] - b.position[axis]).abs() < a.size[axis] + b.size[axis])
}

/// One player shoots at another, who dodges, both on the bad link.
#[derive(Default)]
struct Duel {
    hits_on_screen: BTreeSet<u32>,
    hits_granted: BTreeSet<u32>,
    frames: usize,
    jumps: usize,
    last_drawn: Option<Body>,
    bolts_seen: BTreeSet<BodyId>,
    first_sights: Vec<f32>,
    dodge: Input,
    next_turn: f64,
}

impl Duel {
    fn run(seed: u64) -> Self {
        let mut sim = Simulation::<Phosphor>::new(seed, RoomSettings::default());
        let peers = ["Ada", "Bo"].map(|name| sim.join(Profile::new(name), Link::bad()).unwrap());
        sim.run(5.0);
        let [shooter, target] = peers.map(|peer| sim.session(peer).players()[0]);
        let mut duel = Self::default();
        let mut rng = Rng::new(seed);
        sim.run_with(SECONDS + 2.0, |sim, peer| match peer == peers[0] {
            true => duel.shoot(sim, peer, [shooter, target]),
            false => duel.dodge(sim, peer, shooter, &mut rng),
        });
        duel
    }

    fn shoot(&mut self, sim: &mut Simulation<Phosphor>, peer: Peer, [me, target]: [PlayerId; 2]) {
        let has_time = sim.now() < SECONDS;
        let hop = sim.now().fract() < 0.3;
        let session = sim.session(peer);
        while let Some(notice) = session.poll_notice() {
            let Notice::Signal(signal) = notice else { continue };
            match signal.read::<Phosphor>() {
                Some(Signal::Struck { bolt, .. }) => self.hits_on_screen.insert(bolt),
                Some(Signal::Downed { bolt, .. }) => self.hits_granted.insert(bolt),
                _ => false,
            };
        }
        let stage = session.stage().unwrap();
        let drawn = *stage.body(target).unwrap();
        for bolt in stage.bodies().iter().filter(|bolt| overlap(bolt, &drawn)) {
            if let BodyId::Object(id) = bolt.id {
                self.hits_on_screen.insert(id);
            }
        }
        // A respawn is meant to be a jump.
        if let Some(last) = self.last_drawn.replace(drawn).filter(|last| last.warps == drawn.warps)
        {
            self.frames += 1;
            self.jumps += usize::from(distance(&last, &drawn) > 0.45);
        }
        let [x, y] = drawn.position;
        let aim = Vec2::from_tiles(x, y);
        let ahead = x - stage.body(me).unwrap().position[0];
        let input =
            Input::default().with(Button::RIGHT, ahead > 7.0).with(Button::LEFT, ahead < -7.0);
        session.set_input(
            0,
            input.with(JUMP, hop).with(FIRE, has_time).with_pointer(Some([aim.x, aim.y])),
        );
    }

    /// It never dashes: that is half a tile in a frame, and would pass for a jump in the drawing.
    fn dodge(
        &mut self,
        sim: &mut Simulation<Phosphor>,
        peer: Peer,
        shooter: PlayerId,
        rng: &mut Rng,
    ) {
        if sim.now() >= self.next_turn {
            self.next_turn = sim.now() + 0.15 + 0.3 * rng.fraction();
            let way = if rng.chance(0.5) { Button::LEFT } else { Button::RIGHT };
            self.dodge = Input::default().with(way, true).with(JUMP, rng.chance(0.5));
        }
        let session = sim.session(peer);
        session.set_input(0, self.dodge);
        while session.poll_notice().is_some() {}
        let stage = session.stage().unwrap();
        for bolt in stage.bodies().iter().filter(|body| body.fired_by.is_some()) {
            if self.bolts_seen.insert(bolt.id) {
                self.first_sights.push(distance(bolt, stage.body(shooter).unwrap()));
            }
        }
    }
}

#[test]
fn on_the_bad_link_hits_stand_targets_glide_and_shots_leave_the_weapon() {
    let duels = Vec::from_iter((1..=SEEDS).map(Duel::run));
    let total = |count: fn(&Duel) -> usize| duels.iter().map(count).sum::<usize>();
    let hits = total(|duel| duel.hits_on_screen.len());
    let denied = total(|duel| duel.hits_on_screen.difference(&duel.hits_granted).count());
    let unseen = total(|duel| duel.hits_granted.difference(&duel.hits_on_screen).count());
    let frames = total(|duel| duel.frames);
    let jumps = total(|duel| duel.jumps);
    let mut sights = Vec::from_iter(duels.iter().flat_map(|duel| duel.first_sights.clone()));
    sights.sort_by(f32::total_cmp);
    let median = sights[sights.len() / 2];
    println!("{denied} of {hits} hits denied, and {unseen} granted that were not on the screen");
    println!("the target jumped in {jumps} of {frames} frames");
    println!("{} shots were first seen a median of {median:.2} tiles out", sights.len());
    assert!(hits > 200 && denied * 20 < hits && unseen * 10 < hits);
    assert!(jumps * 200 < frames);
    assert!(median < 1.5);
}

//! A computer player. It keeps a person company, and with no person it finishes the run itself.

use std::collections::BTreeSet;

use ledgehop_core::physics::navigation::{Follower, RouteBudget};
use ledgehop_core::physics::{Controls, Footing, RigidId, TILE, Vec2};
use ledgehop_core::{Button, Input, Pilot, PlayerId, Rng, Tick};

use super::belongings::Ware;
use super::cave::{Cave, Prop};
use super::digger::{self, BOMB, DASH, Digger, JUMP, ROPE};
use super::enemy::{Enemy, EnemyKind};
use super::game::Burrow;
use super::loot::LootKind;
use super::queen::{Queen, QueenAction};
use super::state::State;
use crate::arrow_keys::arrows;

/// A companion that has stayed in one place for this long tries something else.
const PATIENCE_TICKS: Tick = 150;
/// Loot is given up after this long.
const ERRAND_TICKS: Tick = 150;
const GUARD_RANGE: i32 = TILE * 4;
const LUNGE_RANGE: i32 = TILE * 9 / 4;

pub(super) struct Companion {
    rng: Rng,
    memory: Memory,
}

/// What a companion knows of the cave that it is in.
#[derive(Default)]
struct Memory {
    caves_entered: u8,
    /// How long it waits at the entrance. Without this, an attempt that failed would repeat exactly.
    wait_ticks: Tick,
    follower: Follower,
    budget: RouteBudget,
    /// The loot that it is going for, and since when.
    errand: Option<(u32, Tick)>,
    abandoned_loot: BTreeSet<u32>,
    /// Where it last got to, and when.
    progress: (Vec2, Tick),
    /// A way out of a dead end, and the tick on which it began.
    escape: Option<(Escape, Tick)>,
}

#[derive(Clone, Copy)]
enum Escape {
    Jump { side: i32 },
    Rope { side: i32 },
}

/// The arrows that point nearest to `line`.
fn toward(line: Vec2) -> Input {
    let part = |along: i32, across: i32| {
        if along.unsigned_abs() > across.unsigned_abs() / 2 { along } else { 0 }
    };
    arrows(Vec2::new(part(line.x, line.y), part(line.y, line.x)))
}

fn pressing(controls: Controls) -> Input {
    let vertical = i32::from(controls.down) - i32::from(controls.up);
    arrows(Vec2::new(controls.run, vertical)).with(JUMP, controls.jump)
}

impl Escape {
    /// What to press when the escape is `age` ticks old, until it is over.
    fn input(self, age: Tick) -> Option<Input> {
        let across = |side| arrows(Vec2::new(side, 0));
        match (self, age) {
            (Self::Jump { side }, 0..36) => Some(across(side).with(JUMP, (2..24).contains(&age))),
            (Self::Rope { side }, 0..2) => Some(across(side).with(ROPE, age == 1)),
            (Self::Rope { .. }, 2..60) => Some(arrows(Vec2::new(0, -1))),
            (Self::Rope { side }, 60..95) => Some(across(side).with(JUMP, age < 85)),
            _ => None,
        }
    }
}

impl Memory {
    /// Nearby loot that is worth a few steps.
    fn errand(&mut self, me: &Digger, cave: &Cave, tick: Tick) -> Option<Vec2> {
        if let Some((id, since)) = self.errand {
            let loot = cave.loot.iter().find(|loot| loot.id == id);
            if let Some(loot) = loot.filter(|_| tick.abs_diff(since) < ERRAND_TICKS) {
                return Some(loot.body.position);
            }
            self.abandoned_loot.insert(id);
        }
        let is_hurt = me.hearts < me.belongings.most_hearts();
        let handy = cave.loot.iter().find(|loot| {
            let line = loot.body.position - me.body.position;
            let is_wanted = (is_hurt || loot.kind != LootKind::Heart)
                && !self.abandoned_loot.contains(&loot.id);
            is_wanted
                && line.y.saturating_abs() < TILE / 2
                && line.x.saturating_abs() < 4 * TILE
                && me.body.grounded()
        });
        self.errand = handy.map(|loot| (loot.id, tick));
        handy.map(|loot| loot.body.position)
    }

    /// What to press to get to `target`.
    fn travel(
        &mut self,
        game: &Burrow,
        me: &Digger,
        cave: &Cave,
        target: Vec2,
        tick: Tick,
    ) -> Input {
        let Self { follower, budget, .. } = self;
        let controls =
            game.diggers.navigator.steer(follower, &me.body, target, &cave.terrain, budget, tick);
        let floor = me.body.riding().and_then(|id| cave.rigid.body(RigidId(id))).map(Prop::of);
        match (me.body.footing, floor) {
            // Routes do not know about bodies, so a bridge or a seesaw is run across and a rope is let go.
            (Footing::Handhold(_), _) => {
                Input::default().with(JUMP, tick.abs_diff(self.progress.1).is_multiple_of(2))
            }
            (_, Some(Prop::Plank | Prop::Seesaw))
                if (target - me.body.position).length() > 2 * TILE =>
            {
                arrows(Vec2::new(me.body.facing(), 0))
            }
            _ => pressing(controls),
        }
    }

    /// What to press to get free, if `me` should be getting to `target` and is not.
    fn escape(&mut self, me: &Digger, target: Vec2, tick: Tick, rng: &mut Rng) -> Option<Input> {
        if let Some(input) =
            self.escape.and_then(|(escape, since)| escape.input(tick.abs_diff(since)))
        {
            return Some(input);
        }
        let feet = me.body.position;
        if (feet - self.progress.0).length() > 3 * TILE || (feet - target).length() < TILE {
            self.progress = (feet, tick);
        }
        let is_stuck = tick.abs_diff(self.progress.1) > PATIENCE_TICKS;
        self.escape = is_stuck.then(|| {
            self.progress = (feet, tick);
            let side = if rng.chance(0.5) { -1 } else { 1 };
            let needs_rope = !self.follower.can_reach_target() && rng.chance(0.7);
            (if needs_rope { Escape::Rope { side } } else { Escape::Jump { side } }, tick)
        });
        None
    }
}

/// A lunge at whatever is within reach, or a bomb at a dazed queen who is further off.
/// Boulders are spared unless `me` is held up.
fn attack(me: &Digger, cave: &Cave, is_held_up: bool, tick: Tick, age: Tick) -> Option<Input> {
    let centre = me.rect().centre();
    let dazed =
        cave.queen.as_ref().filter(|queen| queen.action == QueenAction::Dazed && queen.health > 0);
    let queen = dazed.map(|queen| queen.body.rect().centre() - centre);
    if let Some(line) = queen.filter(|line| (5 * TILE..7 * TILE).contains(&line.x.saturating_abs()))
        && me.bombs > 0
        && cave.bombs.is_empty()
        && age.is_multiple_of(2)
    {
        return Some(arrows(Vec2::new(line.x, 0)).with(BOMB, true));
    }
    let enemies = cave.enemies.iter().filter(|enemy| enemy.stunned_until <= tick + 2);
    let is_in_way = |prop| prop == Prop::Crate || (prop == Prop::Boulder && is_held_up);
    let props = cave.rigid.bodies().iter().filter(|body| is_in_way(Prop::of(body)));
    let lines = enemies
        .map(|it| it.rect().centre())
        .chain(props.map(|it| it.position()))
        .map(|it| it - centre);
    let is_open =
        |line: &Vec2| line.length() < LUNGE_RANGE && cave.terrain.cast_ray(centre, *line).is_none();
    let line = lines.chain(queen).filter(is_open).min_by_key(|line| line.length())?;
    (me.can_dash(tick + 1) && age.is_multiple_of(2)).then(|| toward(line).with(DASH, true))
}

/// Stands still for an enemy that is coming, since running at it leaves no time to lunge. Backs away
/// from it while the lunge is not ready.
fn guard(me: &Digger, cave: &Cave, tick: Tick, age: Tick) -> Option<Input> {
    let centre = me.rect().centre();
    let is_coming = |enemy: &&Enemy| enemy.is_awake() && enemy.kind != EnemyKind::Fish;
    let lines = cave.enemies.iter().filter(is_coming).map(|enemy| enemy.rect().centre() - centre);
    let is_near =
        |line: &Vec2| line.length() < GUARD_RANGE && cave.terrain.cast_ray(centre, *line).is_none();
    let line = lines.filter(is_near).min_by_key(|line| line.length())?;
    // An enemy that cannot get nearer must not hold a companion up for ever.
    let is_patient = age % (2 * PATIENCE_TICKS) < 3 * PATIENCE_TICKS / 2;
    let away = if me.can_dash(tick + 1) { 0 } else { -line.x.signum() };
    (me.body.grounded() && is_patient).then(|| arrows(Vec2::new(away, 0)))
}

/// Where to be in the lair: beside the queen while she is dazed, and otherwise well out of her way.
fn place_in_lair(me: &Digger, queen: &Queen, cave: &Cave) -> Vec2 {
    if queen.action == QueenAction::Dazed && cave.bombs.is_empty() {
        return queen.body.position;
    }
    let is_leaping = queen.action == QueenAction::Leap;
    let risk = |perch: &&Vec2| {
        let distance = (**perch - me.body.position).length();
        if is_leaping && (**perch - queen.landing).x.saturating_abs() < 5 * TILE {
            i32::MAX
        } else {
            distance
        }
    };
    cave.landmarks.perches.iter().min_by_key(risk).copied().unwrap_or(cave.landmarks.entrance)
}

/// Where the first ware is that `me` wants and can afford.
fn shopping(me: &Digger, cave: &Cave) -> Option<Vec2> {
    let wanted =
        cave.landmarks.wares.iter().filter(|(ware, _)| !matches!(ware, Ware::Boots | Ware::Bombs));
    let mut affordable =
        wanted.filter(|(ware, _)| ware.price(me).is_some_and(|it| it <= me.belongings.gems));
    affordable.next().map(|&(_, feet)| feet)
}

impl Companion {
    pub(super) fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed), memory: Memory::default() }
    }
}

/// The person whom `me` keeps company, who may be a ghost in need of someone to come back to.
/// An autopilot stands in for a person, and so follows nobody.
fn leader<'a>(state: &'a State, me: &Digger) -> Option<&'a Digger> {
    let people = state.diggers.iter().filter(|digger| me.is_computer && !digger.is_computer);
    people.min_by_key(|person| (person.body.position - me.body.position).length())
}

impl Pilot<Burrow> for Companion {
    fn steer(&mut self, game: &Burrow, state: &State, tick: Tick, player: PlayerId) -> Input {
        let Some(me) = state.digger(player) else { return Input::default() };
        let cave = &state.cave;
        let feet = me.body.position;
        // Taps are timed from the start of the stage, so that a reset repeats them.
        let age = tick.saturating_sub(state.entered_at);
        let leader = leader(state, me);
        let memory = &mut self.memory;
        if memory.caves_entered != state.caves_entered {
            let wait_ticks = if state.run.defeats > 0 { self.rng.range(0..120) as Tick } else { 0 };
            *memory =
                Memory { caves_entered: state.caves_entered, wait_ticks, ..Memory::default() };
        }
        if age < memory.wait_ticks {
            return Input::default();
        }
        if !me.is_alive() {
            let friend = digger::nearest(&state.diggers, feet);
            return friend.map(|friend| toward(friend.body.position - feet)).unwrap_or_default();
        }
        let wary = || guard(me, cave, tick, age).filter(|_| cave.queen.is_none());
        let is_held_up = tick.abs_diff(memory.progress.1) > PATIENCE_TICKS / 2;
        if let Some(input) = attack(me, cave, is_held_up, tick, age).or_else(wary) {
            return input;
        }
        let door = shopping(me, cave)
            .or(cave.landmarks.exit.filter(|_| leader.is_none() && cave.crystal().is_none()));
        if door.is_some_and(|door| (door - feet).length() < TILE / 2) {
            return Input::default().with(Button::UP, age.is_multiple_of(8));
        }
        // Each keeps its own distance behind a person, so that they do not stand in a heap.
        let distance = TILE * (3 + i32::from(me.slot)) / 2;
        let beside = |person: &Digger| {
            Some(person.body.position).filter(|&it| (it - feet).length() > distance)
        };
        let target = match (&cave.queen, memory.errand(me, cave, tick).or(door), leader) {
            (Some(queen), ..) => place_in_lair(me, queen, cave),
            (None, Some(errand), _) => errand,
            (None, None, Some(person)) => beside(person).unwrap_or(feet),
            (None, None, None) => cave.crystal().unwrap_or(feet),
        };
        let escape = memory.escape(me, target, tick, &mut self.rng);
        escape.unwrap_or_else(|| memory.travel(game, me, cave, target, tick))
    }
}

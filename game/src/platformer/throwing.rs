//! Picking things up and throwing them, and what they do.

use ledgehop_core::physics::{Character, Controls, Mover, TILE, Vec2};
use ledgehop_core::{PlayerId, Signals, Things, Tick};

use super::game::Platformer;
use super::item::{Item, ItemKind};
use super::kind::Kind;
use super::knock::{Knock, is_exposed, side_of};
use super::signal::Signal;
use super::state::State;

const MOST_ITEMS: usize = 48;
/// From the throw to the blast.
pub const FUSE_TICKS: Tick = 60;
/// How long a blast is seen for.
pub const BLAST_TICKS: Tick = 20;
/// Whoever threw something is safe from it for this long.
const OWN_GRACE_TICKS: Tick = 45;
const PEEL_TICKS: Tick = 900;
/// In a brawl, a bomb knocks out whoever is this near, and throws those within [`BLAST_REACH`].
const DEADLY_REACH: i32 = 3 * TILE / 2;
const BLAST_REACH: i32 = 7 * TILE / 2;
/// The slot that makes the level's own items.
const NOBODY: u8 = u8::MAX;

pub(super) fn put(state: &mut State, kind: ItemKind, feet: Vec2, tick: Tick) {
    state.items.spawn(NOBODY, tick, |id| Item {
        id,
        kind,
        body: Character::at(feet),
        thrown: None,
        burst_at: None,
    });
}

impl Platformer {
    /// `aim` has each part from -1 to 1, and with neither it goes the way that they face.
    pub(super) fn throw(
        &self,
        state: &mut State,
        at: usize,
        aim: Vec2,
        tick: Tick,
        signals: &mut Signals<Signal>,
    ) {
        let player = &mut state.players[at];
        let Some(kind) = player.combat.held.take() else { return };
        let facing = Vec2::new(if player.body.faces_left { -1 } else { 1 }, 0);
        let aim = if aim == Vec2::ZERO { facing } else { aim };
        let mut body = Character::at(player.body.position - Vec2::new(0, TILE / 4));
        body.velocity = aim.with_length(kind.throwing_speed());
        if aim.y == 0 {
            body.velocity.y = -28;
        }
        player.combat.threw_at = tick;
        signals.cue(player.id, Signal::Throw);
        let thrown = Some((player.id, tick));
        state.items.spawn(player.slot, tick, |id| Item { id, kind, body, thrown, burst_at: None });
    }

    pub(super) fn step_items(
        &self,
        state: &mut State,
        movers: &[Mover],
        tick: Tick,
        signals: &mut Signals<Signal>,
    ) {
        let mut items = std::mem::take(&mut state.items);
        items.drain(..items.len().saturating_sub(MOST_ITEMS));
        items.retain_mut(|item| {
            if let Some(at) = item.burst_at {
                return tick.saturating_sub(at) < BLAST_TICKS;
            }
            let has_bumped = self.fly(item, movers);
            if self.course.destroys(item.rect()) {
                return false;
            }
            match item.thrown {
                None => !self.is_taken(state, item, tick, signals),
                Some(_) => self.goes_on(state, item, has_bumped, tick, signals),
            }
        });
        state.items = items;
    }

    /// True if it has met a wall or the ground.
    fn fly(&self, item: &mut Item, movers: &[Mover]) -> bool {
        let across = item.body.velocity.x;
        let was_flying = !item.body.grounded();
        let moves =
            self.missile.step(&mut item.body, Controls::default(), &self.course.terrain, movers);
        let has_met_wall = was_flying && across != 0 && item.body.velocity.x == 0;
        if has_met_wall {
            item.body.velocity.x = across / -3;
        }
        if item.kind == ItemKind::Peel && moves.landed.is_some() {
            item.body.velocity.x = 0;
        }
        has_met_wall || moves.landed.is_some()
    }

    fn is_taken(
        &self,
        state: &mut State,
        item: &Item,
        tick: Tick,
        signals: &mut Signals<Signal>,
    ) -> bool {
        let takers = state.players.iter_mut().filter(|player| {
            let is_able = player.combat.held.is_none() && !player.combat.is_stunned(tick);
            is_able && player.in_play() && self.rect(player).overlaps(item.rect())
        });
        let nearest =
            takers.min_by_key(|player| (player.body.position - item.body.position).length());
        let Some(player) = nearest else { return false };
        player.combat.held = Some(item.kind);
        signals.cue(player.id, Signal::Take);
        true
    }

    /// Has a thrown item do what it does. False once it is spent.
    fn goes_on(
        &self,
        state: &mut State,
        item: &mut Item,
        has_bumped: bool,
        tick: Tick,
        signals: &mut Signals<Signal>,
    ) -> bool {
        let Some((by, thrown_at)) = item.thrown else { return true };
        let age = tick.saturating_sub(thrown_at);
        let struck = state.players.iter().enumerate().filter(|(_, player)| {
            (player.id != by || age > OWN_GRACE_TICKS)
                && is_exposed(state, player, tick)
                && self.rect(player).overlaps(item.rect())
        });
        let nearest = struck.min_by_key(|(_, it)| (it.body.position - item.body.position).length());
        let victim = nearest.map(|(at, _)| at);
        match (item.kind, victim) {
            (ItemKind::Bomb, _) if victim.is_some() || age >= FUSE_TICKS => {
                self.explode(state, item.rect().centre(), by, tick, signals);
                item.burst_at = Some(tick);
                true
            }
            (_, Some(at)) => {
                self.strike(state, at, item, tick, signals);
                item.body.velocity = Vec2::new(item.body.velocity.x / -6, -40);
                item.thrown = None;
                item.kind == ItemKind::Ball
            }
            (ItemKind::Ball, None) => {
                if item.body.velocity.length() < 30 && item.body.grounded() {
                    item.thrown = None;
                }
                true
            }
            (ItemKind::Snowball, None) => !has_bumped,
            (ItemKind::Bomb | ItemKind::Peel, None) => age < PEEL_TICKS,
        }
    }

    fn strike(
        &self,
        state: &mut State,
        at: usize,
        item: &Item,
        tick: Tick,
        signals: &mut Signals<Signal>,
    ) {
        let Some((by, _)) = item.thrown else { return };
        let player = &state.players[at];
        let facing = if player.body.faces_left { -1 } else { 1 };
        let away = match item.body.velocity.x.signum() {
            0 => side_of(player, item.body.position),
            side => side,
        };
        let (velocity, stun_ticks, cue) = match item.kind {
            ItemKind::Peel => (Vec2::new(facing * 100, -64), 50, Signal::Slip),
            ItemKind::Snowball => (Vec2::new(away * 40, -20), 80, Signal::Freeze),
            ItemKind::Ball | ItemKind::Bomb => (Vec2::new(away * 140, -56), 28, Signal::Struck),
        };
        signals.cue(player.id, cue);
        self.knock(state, at, Knock { by, velocity, stun_ticks }, tick);
        state.players[at].combat.is_frozen = item.kind == ItemKind::Snowball;
        credit_hit(state, by, at);
    }

    fn explode(
        &self,
        state: &mut State,
        centre: Vec2,
        by: PlayerId,
        tick: Tick,
        signals: &mut Signals<Signal>,
    ) {
        let [x, y] = centre.in_tiles();
        signals.emit(Signal::Blast { x, y });
        for at in 0..state.players.len() {
            let player = &state.players[at];
            let gap = (self.rect(player).centre() - centre).length();
            if gap > BLAST_REACH || !is_exposed(state, player, tick) {
                continue;
            }
            let velocity = Vec2::new(side_of(player, centre) * 120, -90);
            self.knock(state, at, Knock { by, velocity, stun_ticks: 30 }, tick);
            credit_hit(state, by, at);
            if gap <= DEADLY_REACH && self.kind == Kind::Brawl {
                self.hurt(state, at, None, tick, signals);
            }
        }
    }
}

fn credit_hit(state: &mut State, by: PlayerId, victim: usize) {
    let victim = state.players[victim].id;
    if let Some(player) = state.players.iter_mut().find(|it| it.id == by && it.id != victim) {
        player.counts.hits = player.counts.hits.saturating_add(1);
    }
}

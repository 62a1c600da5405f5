//! What happens in every mode: doors, crates, running, and touching things.

use ledgehop_core::physics::{
    Crate, Footing, Mover, MoverKind, Rect, Surface, TILE, Vec2, step_crates,
};
use ledgehop_core::{Frame, Input, PlayerId, Signals, TICKS_PER_SECOND, Tick};

use super::buttons::controls;
use super::course::{Door, Plate};
use super::game::{Platformer, STOMP_BOUNCE};
use super::kind::Kind;
use super::object_id::ObjectId;
use super::pieces::{MOST_PIECES, spring_pad};
use super::signal::Signal;
use super::state::{Player, Stage, State};

const RESPAWN_TICKS: Tick = 40;
const SHIELD_TICKS: Tick = 90;
/// Outside a match, coins and enemies come back after this long.
const RETURN_TICKS: Tick = 15 * TICKS_PER_SECOND;
/// A landing slower than this raises no dust.
const SOFT_LANDING: i32 = 30;

impl Platformer {
    pub(super) fn step_world(
        &self,
        state: &mut State,
        frame: &Frame,
        signals: &mut Signals<Signal>,
    ) {
        let tick = frame.tick;
        if state.round.is_none() {
            state.gone.retain(|&(_, since)| tick.saturating_sub(since) < RETURN_TICKS);
        }
        // A state from elsewhere may hold more than can be simulated in reasonable time.
        state.crates.truncate(self.course.crates.len());
        state.players.truncate(<Self as ledgehop_core::Game>::MAX_PLAYERS);
        state.pieces.truncate(MOST_PIECES);
        self.step_doors(state, tick);
        let mut movers = self.machinery(state, tick);
        self.step_crates(state, &mut movers);

        let before = Vec::from_iter(state.players.iter().map(|player| player.body.position));
        let mut order = Vec::from_iter(0..state.players.len());
        let stacking = self.heads_are_solid(state);
        if stacking {
            // Lowest first, so that a head has moved before whoever stands on it does.
            order.sort_by_key(|&at| std::cmp::Reverse(state.players[at].body.position.y));
        }
        for at in order {
            self.step_player(state, at, frame, &movers, signals);
            let player = &state.players[at];
            if stacking && player.in_play() {
                let id = ObjectId::Head(player.id).id();
                let moved = player.body.position - before[at];
                movers.push(Mover::new(id, MoverKind::OneWay, self.rect(player), moved));
            }
        }
        if state.has_contact {
            self.step_contact(state, &before, frame, signals);
        }
        self.step_items(state, &movers, tick, signals);
    }

    pub(super) fn heads_are_solid(&self, state: &State) -> bool {
        self.kind == Kind::Coop && state.round.is_some()
    }

    /// The platforms, doors and pieces at `tick`.
    fn machinery(&self, state: &State, tick: Tick) -> Vec<Mover> {
        let time = state.course_time(tick);
        let platforms =
            (0..self.course.platforms.len()).map(|index| self.course.platform_mover(index, time));
        let doors = self.course.doors.iter().zip(&state.doors).enumerate();
        let doors = doors.filter_map(|(index, (door, shut))| {
            let rect = door.blocking(shut.opening)?;
            Some(Mover::new(ObjectId::Door(index).id(), MoverKind::Solid, rect, Vec2::ZERO))
        });
        let pieces = state.pieces.iter().enumerate();
        let pieces = pieces.filter_map(|(index, piece)| piece.mover(index, time));
        platforms.chain(doors).chain(pieces).collect()
    }

    /// Whether a player or a crate is in `rect`.
    pub fn is_occupied(&self, state: &State, rect: Rect) -> bool {
        let players = state.players.iter().filter(|player| player.in_play());
        let crates = state.crates.iter().map(|(item, _)| item.rect());
        players.map(|player| self.rect(player)).chain(crates).any(|body| body.overlaps(rect))
    }

    /// Whether enough are playing for `plate` to be there.
    pub fn is_needed(&self, state: &State, plate: &Plate) -> bool {
        let playing = state.players.iter().filter(|player| !self.kind.is_out(state, player));
        let playing =
            playing.filter(|player| player.progress.finished.is_none() && !player.is_idle);
        plate.players <= playing.count().max(1)
    }

    /// Whether `door` opens. One that needs all its plates is open when none of them is there.
    pub(super) fn is_powered(
        &self,
        state: &State,
        door: &Door,
        is_pressed: impl Fn(&Plate) -> bool,
    ) -> bool {
        let plates = self.course.plates.iter().filter(|plate| plate.link == door.link);
        let mut plates = plates.filter(|plate| self.is_needed(state, plate));
        if door.needs_all { plates.all(is_pressed) } else { plates.any(is_pressed) }
    }

    fn step_doors(&self, state: &mut State, tick: Tick) {
        for (index, door) in self.course.doors.iter().enumerate() {
            let Some(mut shut) = state.doors.get(index).copied() else { return };
            let powered = self.is_powered(state, door, |plate| self.is_occupied(state, plate.rect));
            if powered {
                // Rounded up, so that the state does not change on every tick of a press.
                shut.held_until = state
                    .epoch
                    .saturating_add(state.course_time(tick).saturating_add(door.hold_ticks) | 15);
            }
            let before = shut.opening;
            if powered || tick < shut.held_until {
                shut.opening = shut.opening.saturating_add(1).min(Door::OPEN);
            } else if !self.is_occupied(state, door.rect) {
                shut.opening = shut.opening.saturating_sub(1);
            }
            state.doors[index] = shut;
            for (item, _) in &mut state.crates {
                if shut.opening != before && item.rect().grown(TILE / 4).overlaps(door.rect) {
                    // Wakes a crate that rested on the door.
                    item.velocity.y = item.velocity.y.max(1);
                }
            }
        }
    }

    fn step_crates(&self, state: &mut State, movers: &mut Vec<Mover>) {
        let mut crates = Vec::from_iter(state.crates.iter().map(|&(item, _)| item));
        step_crates(&mut crates, &self.course.terrain, movers);
        let homes = state.crates.iter_mut().zip(crates).zip(&self.course.crates);
        for (index, (((item, warps), stepped), home)) in homes.enumerate() {
            let moved = stepped.position - item.position;
            *item = stepped;
            if self.course.destroys(item.rect()) {
                *item = Crate::at(home.rect.feet());
                *warps = warps.wrapping_add(1);
            } else {
                movers.push(Mover::new(
                    ObjectId::Crate(index).id(),
                    MoverKind::Loose,
                    item.rect(),
                    moved,
                ));
            }
        }
    }

    /// Whether the round keeps `player` from moving.
    pub fn is_held(&self, state: &State, player: &Player, tick: Tick) -> bool {
        state.round.as_ref().is_some_and(|round| {
            let frozen = round.it == Some(player.id) && tick < round.frozen_until;
            frozen || round.stage != Stage::Running || player.progress.finished.is_some()
        })
    }

    fn step_player(
        &self,
        state: &mut State,
        at: usize,
        frame: &Frame,
        movers: &[Mover],
        signals: &mut Signals<Signal>,
    ) {
        let player = &state.players[at];
        if let Some(hurt_at) = player.hurt_at {
            if frame.tick.saturating_sub(hurt_at) >= RESPAWN_TICKS
                && !self.kind.is_out(state, player)
            {
                self.respawn(state, at, frame.tick);
            }
            return;
        }
        let held = self.is_held(state, player, frame.tick);
        let input = if held { Input::default() } else { frame.input(player.id) };
        let is_stopped = frame.tick < player.combat.stopped_until;
        let controller = self.controller(state, player);
        let input = self.use_dash_button(state, at, input, frame.tick, signals);
        if is_stopped {
            return;
        }
        self.rein_in(state, at, frame.tick);
        let player = &mut state.players[at];
        let controls = controls(input, &player.body);
        let feet_before = player.body.position.y;
        let moves = controller.step(&mut player.body, controls, &self.course.terrain, movers);
        player.pushing = moves.pushing.is_some();
        let landed = moves.landed.is_some_and(|speed| speed > SOFT_LANDING);
        if moves.jumped {
            signals.cue(player.id, Signal::Jump);
        }
        if moves.wall_jumped {
            signals.cue(player.id, Signal::Kick);
        }
        if landed {
            signals.cue(player.id, Signal::Land);
        }
        if moves.landed.is_some() && state.has_contact {
            player.combat.landed_at = frame.tick;
        }
        if moves.dashed {
            player.counts.dashes = player.counts.dashes.saturating_add(1);
            signals.cue(player.id, Signal::Dash);
        }
        if let Some((id, speed)) = moves.pushing
            && let Some(ObjectId::Crate(index)) = ObjectId::from_id(id)
        {
            state.crates[index].0.velocity.x = speed;
        }
        if player.progress.finished.is_some() {
            return;
        }
        if let Some(speed) = self.spring_under(self.rect(player), player.body.velocity) {
            player.body.launch(speed);
            signals.cue(player.id, Signal::Spring);
        }
        let body = self.rect(player);
        for (index, piece) in state.pieces.iter().enumerate() {
            if piece.affect(index, &mut player.body, body) {
                signals.cue(player.id, Signal::Spring);
            }
        }
        let trapper = self.trapper(state, body, frame.tick);
        let deadly = moves.crushed || trapper.is_some() || self.is_deadly(body);
        if deadly || self.meet_enemies(state, at, feet_before, frame.tick, signals) {
            self.hurt(state, at, trapper, frame.tick, signals);
        } else {
            self.collect(state, at, frame.tick, signals);
        }
    }

    /// The speed at which a spring throws `body`, if it is on one.
    fn spring_under(&self, body: Rect, velocity: Vec2) -> Option<i32> {
        let mut springs = self.course.springs.iter().filter(|_| velocity.y >= 0);
        springs.find(|(spring, _)| spring_pad(spring.rect).overlaps(body)).map(|&(_, speed)| speed)
    }

    /// Whether `body` is in a hazard or out of the level. A graze is forgiven.
    pub(super) fn is_deadly(&self, body: Rect) -> bool {
        self.course.is_lost(body)
            || self.course.terrain.touches(body.grown(-TILE / 8), Surface::Hazard)
    }

    /// Stomps the enemies under a player. True if one hurts them instead.
    fn meet_enemies(
        &self,
        state: &mut State,
        at: usize,
        feet_before: i32,
        tick: Tick,
        signals: &mut Signals<Signal>,
    ) -> bool {
        let body = self.rect(&state.players[at]);
        let time = state.course_time(tick);
        for (index, enemy) in self.course.enemies.iter().enumerate() {
            let rect = enemy.rect(time);
            if !rect.overlaps(body) || state.gone_since(ObjectId::Enemy(index)).is_some() {
                continue;
            }
            let player = &mut state.players[at];
            if feet_before <= rect.centre().y && player.body.footing != Footing::Ladder {
                player.body.launch(STOMP_BOUNCE);
                signals.cue(player.id, Signal::Stomp);
                state.gone.push((ObjectId::Enemy(index).id(), tick));
                self.kind.reward(state, at, 2, signals);
            } else if tick >= player.progress.shielded_until && rect.grown(-TILE / 8).overlaps(body)
            {
                return true;
            }
        }
        false
    }

    /// `trapper` is the owner of the piece that did it.
    pub(super) fn hurt(
        &self,
        state: &mut State,
        at: usize,
        trapper: Option<PlayerId>,
        tick: Tick,
        signals: &mut Signals<Signal>,
    ) {
        let running = state.is_at(Stage::Running);
        let player = &mut state.players[at];
        player.body.stop_dash();
        player.hurt_at = Some(tick);
        player.body.velocity = Vec2::ZERO;
        player.body.footing = Footing::Air;
        player.tally.lives = player.tally.lives.saturating_sub(running.into());
        signals.cue(player.id, Signal::Hurt);
        signals.emit(Signal::Died { player: player.id });
        if running {
            player.counts.falls = player.counts.falls.saturating_add(1);
            self.note_fall(state, at, trapper, tick, signals);
        }
    }

    fn respawn(&self, state: &mut State, at: usize, tick: Tick) {
        let feet = self.return_point(state, &state.players[at]);
        let player = &mut state.players[at];
        player.place(feet);
        player.progress.shielded_until = tick.saturating_add(SHIELD_TICKS);
    }

    fn collect(&self, state: &mut State, at: usize, tick: Tick, signals: &mut Signals<Signal>) {
        let id = state.players[at].id;
        let body = self.rect(&state.players[at]);
        for (index, coin) in self.course.coins.iter().enumerate() {
            if coin.rect.overlaps(body) && state.gone_since(ObjectId::Coin(index)).is_none() {
                state.gone.push((ObjectId::Coin(index).id(), tick));
                signals.cue(id, Signal::Coin);
                self.kind.reward(state, at, 1, signals);
            }
        }
        if let Some(index) =
            self.course.checkpoints.iter().position(|flag| flag.rect.overlaps(body))
        {
            self.pass_checkpoint(state, at, index as u32, tick, signals);
        }
        if self.course.goals.iter().any(|goal| goal.rect.overlaps(body)) {
            self.reach_goal(state, at, tick, signals);
        }
    }
}

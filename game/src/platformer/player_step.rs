//! One player's tick: moving, and then touching what is in the level.

use ledgehop_core::physics::{Character, Controller, Controls, Footing, Mover, Rect, TILE};
use ledgehop_core::{Button, Input, PlayerId, Tick};

use super::buttons::{DASH, controls, pointing};
use super::controllers::{Controllers, RUN_SPEED, STOMP_BOUNCE};
use super::course::Course;
use super::game_mode::{Condition, GameMode, RoundEvent, TickContext};
use super::ground;
use super::object_id::ObjectId;
use super::round::Stage;
use super::signal::Signal;
use super::standings::give_points;
use super::state::{Player, State, checkpoint_bit};
use super::{damage, spawning, throwing};

const RESPAWN_TICKS: Tick = 40;
const SHIELD_TICKS: Tick = 90;
/// From the start of one dash to the next.
const DASH_COOLDOWN_TICKS: Tick = 27;
/// A landing slower than this raises no dust.
const SOFT_LANDING: i32 = 30;
const COIN_POINTS: u32 = 1;
const ENEMY_POINTS: u32 = 2;
/// Points for reaching the goal outside a match.
const LAP_POINTS: u32 = 10;

/// Whether the round keeps `player` from moving.
pub(super) fn is_held(state: &State, player: &Player, condition: Condition) -> bool {
    state.round.as_ref().is_some_and(|round| {
        condition.is_frozen || round.stage != Stage::Running || player.progress.finished.is_some()
    })
}

/// Whether the dash button would dash at `tick`.
pub fn can_dash(
    mode: &dyn GameMode,
    course: &Course,
    state: &State,
    player: &Player,
    tick: Tick,
) -> bool {
    let combat = &player.combat;
    let has_one = player.body.grounded() || !player.body.has_dashed();
    let is_free = combat.held.is_none() && !combat.is_stunned(tick);
    let is_ready = has_one && is_free && tick >= combat.cooldown_until;
    is_ready && !mode.forbids_dash(course, state, player, tick)
}

pub(super) struct PlayerStep<'a, 'b> {
    pub(super) mode: &'a dyn GameMode,
    /// The player's place in the state's list.
    pub(super) at: usize,
    pub(super) cx: &'a mut TickContext<'b>,
}

impl PlayerStep<'_, '_> {
    pub(super) fn run(mut self, controllers: &Controllers, movers: &[Mover]) {
        let player = self.player();
        if let Some(hurt_at) = player.hurt_at {
            return self.respawn_if_due(hurt_at);
        }
        let condition = self.mode.condition(self.cx.state, player, self.cx.tick);
        let is_held = is_held(self.cx.state, player, condition);
        let input = if is_held { Input::default() } else { self.cx.frame.input(player.id) };
        let is_stopped = self.cx.tick < player.combat.stopped_until;
        let feet_before = player.body.position.y;
        let input = self.use_dash_button(input);
        if is_stopped {
            return self.stay_on_plank(controllers.normal(), movers);
        }
        self.stop_forbidden_dash();
        let controller = controllers.for_player(&self.cx.state.players[self.at], condition);
        let is_crushed = self.move_body(input, controller, movers);
        if self.player().progress.finished.is_some() {
            return;
        }
        let body = self.player().rect();
        self.use_springs_and_pieces(body);
        let trapper = self.trapper(body);
        let terrain = self.cx.course.terrain_now(&self.cx.state.terrain);
        let is_deadly = is_crushed || trapper.is_some() || ground::is_deadly(terrain, body);
        if is_deadly || self.meet_enemies(body, feet_before) {
            damage::hurt(self.at, trapper, self.cx);
        } else {
            self.collect(body);
        }
    }

    fn player(&self) -> &Player {
        &self.cx.state.players[self.at]
    }

    fn respawn_if_due(&mut self, hurt_at: Tick) {
        let is_due = self.cx.tick.saturating_sub(hurt_at) >= RESPAWN_TICKS;
        if is_due && !self.cx.rules.is_out(self.cx.state, self.player()) {
            spawning::respawn(self.cx.rules, self.cx.course, self.cx.state, self.at);
            let progress = &mut self.cx.state.players[self.at].progress;
            progress.shielded_until = self.cx.tick.saturating_add(SHIELD_TICKS);
        }
    }

    /// Throws or starts a dash, and returns what is left of `input` for the controller. That has dash
    /// down only on the tick that a dash begins.
    fn use_dash_button(&mut self, input: Input) -> Input {
        let TickContext { course, tick, .. } = *self.cx;
        let combat = &mut self.cx.state.players[self.at].combat;
        let is_pressed = input.held(DASH) && !combat.is_dash_held;
        combat.is_dash_held = input.held(DASH);
        if is_pressed {
            combat.pressed_at = tick;
        }
        if combat.is_stunned(tick) || tick < combat.stopped_until {
            return Input::default();
        }
        if is_pressed && combat.held.is_some() {
            throwing::throw(self.at, pointing(input), self.cx);
        } else if is_pressed && can_dash(self.mode, course, self.cx.state, self.player(), tick) {
            let combat = &mut self.cx.state.players[self.at].combat;
            combat.cooldown_until = tick.saturating_add(DASH_COOLDOWN_TICKS);
            let flat = input.with(Button::UP, false).with(Button::DOWN, false);
            return if self.cx.rules.has_flat_dash { flat } else { input };
        }
        input.with(DASH, false)
    }

    /// Cuts short a dash that has reached a place where the mode allows none.
    fn stop_forbidden_dash(&mut self) {
        let player = self.player();
        if player.body.dashing()
            && self.mode.forbids_dash(self.cx.course, self.cx.state, player, self.cx.tick)
        {
            let body = &mut self.cx.state.players[self.at].body;
            body.stop_dash();
            body.velocity.x = body.velocity.x.clamp(-RUN_SPEED, RUN_SPEED);
        }
    }

    /// Carries a player who is held still by a blow, or the plank would rise through their feet.
    fn stay_on_plank(&mut self, controller: &Controller, movers: &[Mover]) {
        let State { players, rigid, terrain, .. } = &mut *self.cx.state;
        let player = &mut players[self.at];
        let (Some(ObjectId::Plank(_)), Some(world)) = (player.riding(), rigid) else { return };
        let mut still = Character::at(player.body.position);
        still.footing = player.body.footing;
        let terrain = self.cx.course.terrain_now(terrain);
        world.react_to(&controller.step(&mut still, Controls::default(), terrain, movers));
        player.body.position = still.position;
        player.body.footing = still.footing;
    }

    /// Returns true if the player has been crushed.
    fn move_body(&mut self, input: Input, controller: &Controller, movers: &[Mover]) -> bool {
        let player = &mut self.cx.state.players[self.at];
        let controls = controls(input, &player.body);
        let terrain = self.cx.course.terrain_now(&self.cx.state.terrain);
        let moves = controller.step(&mut player.body, controls, terrain, movers);
        if let Some(world) = &mut self.cx.state.rigid {
            self.cx.course.structures.react_to(world, &player.body, &moves);
        }
        player.pushing = moves.pushing.is_some();
        if moves.jumped {
            self.cx.signals.cue(player.id, Signal::Jump);
        }
        if moves.wall_jumped {
            self.cx.signals.cue(player.id, Signal::Kick);
        }
        if moves.landed.is_some_and(|speed| speed > SOFT_LANDING) {
            self.cx.signals.cue(player.id, Signal::Land);
        }
        if moves.landed.is_some() && self.cx.state.has_contact {
            player.combat.landed_at = self.cx.tick;
        }
        if moves.dashed {
            player.counts.dashes = player.counts.dashes.saturating_add(1);
            self.cx.signals.cue(player.id, Signal::Dash);
        }
        if let Some((id, speed)) = moves.pushing
            && let Some(ObjectId::Crate(index)) = ObjectId::from_id(id)
            && let Some((item, _)) = self.cx.state.crates.get_mut(index)
        {
            item.velocity.x = speed;
        }
        moves.crushed
    }

    fn use_springs_and_pieces(&mut self, body: Rect) {
        let player = &mut self.cx.state.players[self.at];
        if let Some(speed) = self.cx.course.spring_under(body, player.body.velocity) {
            player.body.launch(speed);
            self.cx.signals.cue(player.id, Signal::Spring);
        }
        for (index, piece) in self.cx.state.pieces.iter().enumerate() {
            if piece.affect(index, &mut player.body, body) {
                self.cx.signals.cue(player.id, Signal::Spring);
            }
        }
    }

    /// The owner of a built trap that hurts `body`.
    fn trapper(&self, body: Rect) -> Option<PlayerId> {
        let time = self.cx.state.course_time(self.cx.tick);
        let mut pieces =
            self.cx.state.pieces.iter().filter(|_| self.cx.state.is_at(Stage::Running));
        let piece = pieces.find(|piece| piece.danger(time).is_some_and(|it| it.overlaps(body)))?;
        self.cx.course.safe_zones().all(|zone| !zone.overlaps(body)).then_some(piece.owner)
    }

    /// Stomps the enemies under the player. Returns true if one hurts the player instead.
    fn meet_enemies(&mut self, body: Rect, feet_before: i32) -> bool {
        let time = self.cx.state.course_time(self.cx.tick);
        for (index, enemy) in self.cx.course.enemies.iter().enumerate() {
            let rect = enemy.rect(time);
            if !rect.overlaps(body) || self.cx.state.gone_since(ObjectId::Enemy(index)).is_some() {
                continue;
            }
            let player = &mut self.cx.state.players[self.at];
            let is_shielded = self.cx.tick < player.progress.shielded_until;
            if feet_before <= rect.centre().y && player.body.footing != Footing::Ladder {
                player.body.launch(STOMP_BOUNCE);
                self.take(ObjectId::Enemy(index), ENEMY_POINTS, Signal::Stomp);
            } else if !is_shielded && rect.grown(-TILE / 8).overlaps(body) {
                return true;
            }
        }
        false
    }

    fn collect(&mut self, body: Rect) {
        let course = self.cx.course;
        for (index, coin) in course.coins.iter().enumerate() {
            if coin.rect.overlaps(body) && self.cx.state.gone_since(ObjectId::Coin(index)).is_none()
            {
                self.take(ObjectId::Coin(index), COIN_POINTS, Signal::Coin);
            }
        }
        if let Some(index) = course.checkpoints.iter().position(|flag| flag.rect.overlaps(body)) {
            self.pass_checkpoint(index as u32);
        }
        if course.goals.iter().any(|goal| goal.rect.overlaps(body)) {
            self.reach_goal();
        }
    }

    /// Removes a coin or an enemy. In a match, the mode decides whether its points count.
    fn take(&mut self, object: ObjectId, points: u32, cue: Signal) {
        self.cx.state.gone.push((object.id(), self.cx.tick));
        let player = &mut self.cx.state.players[self.at];
        self.cx.signals.cue(player.id, cue);
        match self.cx.state.round {
            Some(_) => self.mode.handle(RoundEvent::Collected { at: self.at, points }, self.cx),
            None => give_points(player, points, self.cx.signals),
        }
    }

    fn pass_checkpoint(&mut self, checkpoint: u32) {
        let player = &mut self.cx.state.players[self.at];
        // In a match, falling back past an earlier flag must not cost the later one.
        let was_passed = player.progress.passed & checkpoint_bit(checkpoint) != 0;
        if (was_passed && self.cx.state.round.is_some())
            || player.progress.checkpoint == Some(checkpoint)
        {
            return;
        }
        player.progress.pass(checkpoint);
        self.cx.signals.cue(player.id, Signal::Flag);
        if let Some(round) = &self.cx.state.round {
            let ticks = round.elapsed(self.cx.tick);
            self.cx.signals.emit(Signal::Split { player: player.id, checkpoint, ticks });
            self.mode.handle(RoundEvent::Checkpoint { at: self.at, checkpoint }, self.cx);
        }
    }

    fn reach_goal(&mut self) {
        let Some(round) = &self.cx.state.round else {
            let player = &mut self.cx.state.players[self.at];
            give_points(player, LAP_POINTS, self.cx.signals);
            player.progress = Default::default();
            player.place(self.cx.course.spawn(player.slot));
            self.cx.signals.cue(player.id, Signal::Flag);
            return;
        };
        if round.stage != Stage::Running || !self.cx.rules.has_goal {
            return;
        }
        let ticks = round.elapsed(self.cx.tick);
        let times = self.cx.state.players.iter().filter_map(|other| other.progress.finished);
        // Those who cross on the same tick share a place.
        let place = times.filter(|&time| time < ticks).count() as u32 + 1;
        let player = &mut self.cx.state.players[self.at];
        player.progress.finished = Some(ticks);
        self.cx.signals.emit(Signal::Finished { player: player.id, place, ticks });
        self.mode.handle(RoundEvent::Finished { at: self.at, place }, self.cx);
    }
}

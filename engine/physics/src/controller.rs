//! The character controller: from what the player wants to a velocity.

mod grapple;
mod handholds;
mod ledges;
mod rigid_contact;
mod stunts;
mod swimming;

use ledgehop_sim::debug::{self, Layer};

use self::grapple::Grapple;
use self::handholds::Handholds;
use self::ledges::Ledges;
use self::swimming::Swimming;
use super::character::Reaction;
use super::geometry::{
    Axis, MAX_COORDINATE, SPEED_LIMIT, acceleration, approach, short_length, speed,
};
use super::surroundings::{Obstacle, Surroundings};
use super::{
    Character, Controls, Footing, KinematicBox, Mover, MoverKind, Moves, Rect, Surface, TILE,
    Terrain, Tuning, Vec2,
};
use crate::debug_shapes;

/// Moves characters by one [`Tuning`].
#[derive(Clone, Debug)]
pub struct Controller {
    size: Vec2,
    run_speed: i32,
    /// On the ground, then in the air.
    acceleration: [i32; 2],
    overspeed_drag: [i32; 2],
    gravity: i32,
    apex_speed: i32,
    fall_speed: i32,
    fast_fall_speed: i32,
    jump_speed: i32,
    corner_correction: i32,
    wall_slide_speed: i32,
    wall_reach: i32,
    wall_jump_speed: i32,
    climb_speed: i32,
    push_speed: i32,
    dash_speed: i32,
    dash_end_speed: i32,
    dash_jump_speed: i32,
    swimming: Swimming,
    ledges: Ledges,
    handholds: Handholds,
    grapple: Grapple,
    /// The character's mass and strength, with nothing touched.
    idle_reaction: Reaction,
    tuning: Tuning,
}

impl Default for Controller {
    fn default() -> Self {
        Self::new(&Tuning::default())
    }
}

impl Controller {
    /// Rounds `tuning` to whole units a tick.
    pub fn new(tuning: &Tuning) -> Self {
        let steering = |share: f32| {
            [1.0, tuning.air_control]
                .map(|grip| acceleration(tuning.run_acceleration * share * grip))
        };
        let size = Vec2::new(short_length(tuning.width).max(2), short_length(tuning.height).max(2));
        let hundredths = |value: f32| (value * 100.0).round() as u16;
        Self {
            size,

            run_speed: speed(tuning.run_speed),
            acceleration: steering(1.0),
            overspeed_drag: steering(tuning.overspeed_drag),
            gravity: acceleration(tuning.gravity),
            apex_speed: speed(tuning.apex_speed),
            fall_speed: speed(tuning.fall_speed),
            fast_fall_speed: speed(tuning.fast_fall_speed),
            jump_speed: speed(tuning.jump_speed),
            corner_correction: short_length(tuning.corner_correction),
            wall_slide_speed: speed(tuning.wall_slide_speed),
            wall_reach: short_length(tuning.wall_reach),
            wall_jump_speed: speed(tuning.wall_jump_speed),
            climb_speed: speed(tuning.climb_speed),
            push_speed: speed(tuning.push_speed),
            dash_speed: speed(tuning.dash_speed),
            dash_end_speed: speed(tuning.dash_end_speed),
            dash_jump_speed: speed(tuning.dash_jump_speed),
            swimming: Swimming::new(tuning, size),
            ledges: Ledges::new(tuning, size),
            handholds: Handholds::new(tuning, size),
            grapple: Grapple::new(tuning, size),
            idle_reaction: Reaction {
                mass: hundredths(tuning.mass),
                push_force: hundredths(tuning.push_force),
                ..Reaction::default()
            },
            tuning: tuning.clone(),
        }
    }

    /// The box that `character` fills.
    pub fn rect(&self, character: &Character) -> Rect {
        Rect::standing(character.position, self.size)
    }

    /// The top speeds of running and of falling.
    pub(crate) fn pace(&self) -> Vec2 {
        Vec2::new(self.run_speed, self.fast_fall_speed.max(self.fall_speed).max(self.jump_speed))
    }

    /// How far beyond a character's box one step can look at the terrain, if nothing has thrown them.
    pub(crate) fn reach(&self) -> i32 {
        let Vec2 { x, y } = self.pace();
        let dash =
            self.dash_speed.max(self.dash_jump_speed) * i32::from(self.tuning.dash_ticks > 0);
        let speed = x.max(y).max(dash).max(self.wall_jump_speed).max(self.climb_speed);
        let probe = self.wall_reach.max(self.corner_correction);
        // A jump from the fastest conveyor is a tile a tick faster than a run.
        (probe + 2 * speed).max((x + TILE) * 5 / 4 + TILE / 8)
    }

    /// Advances `character` by one tick. `movers` have already moved for this tick.
    pub fn step(
        &self,
        character: &mut Character,
        controls: Controls,
        terrain: &Terrain,
        movers: &[Mover],
    ) -> Moves {
        let moves = self.advance(character, controls, terrain, movers);
        debug::draw(|drawing| {
            let rect = self.rect(character);
            debug_shapes::add_box(drawing, rect, terrain, movers);
            if let Some(hook) = character.hook() {
                drawing.add(Layer::Joints, debug_shapes::path([rect.centre(), hook]));
            }
        });
        moves
    }

    fn advance(
        &self,
        character: &mut Character,
        controls: Controls,
        terrain: &Terrain,
        movers: &[Mover],
    ) -> Moves {
        character.position = character.position.clamped(MAX_COORDINATE);
        character.velocity = character.velocity.clamped(SPEED_LIMIT);
        let controls = Controls { run: controls.run.signum(), ..controls };
        let world = Surroundings::new(terrain, movers);
        let mut moves = Moves { reaction: self.idle_reaction, ..Moves::default() };
        let mut carried = self.follow_movers(character, world, &mut moves);
        let before = *character;

        if controls.jump && !character.jump_held {
            character.buffer = self.tuning.jump_buffer_ticks.saturating_add(1);
        }
        let dropping = controls.down && !character.down_held && character.grounded();
        character.jump_held = controls.jump;
        character.down_held = controls.down;

        self.ready_stunts(character, controls, &mut moves);
        self.grapple.throw_or_follow(character, controls, world, &mut moves);
        let dash_across = self.dash(character);
        let is_holding_on = dash_across.is_none()
            && (self.climb(character, controls, world)
                || self.handholds.hold(character, controls, world, &mut moves)
                || self.ledges.hang(character, controls, world));
        if is_holding_on {
            character.release_rope();
        } else {
            if dash_across.is_none()
                && !self.grapple.swing(character, controls, &mut moves)
                && !self.swimming.stroke(character, controls, terrain)
            {
                self.steer(character, controls, terrain);
                self.fall(character, controls, world);
            }
            if before.hanging() {
                carried.y = before.velocity.y / 2;
            }
            self.jump(character, carried, world, &mut moves);
            if let Some(across) = dash_across.filter(|_| moves.jumped) {
                character.velocity.x = across * self.dash_jump_speed;
            }
            self.travel(character, controls, dropping, world, &mut moves);
            self.swimming.enter_or_leave(character, &before, terrain, &mut moves);
            moves.grabbed |= self.ledges.catch(character, &before, controls, world);
        }
        rigid_contact::note_load(character, &before, movers, &mut moves);
        self.spend_dash(character);
        character.buffer = character.buffer.saturating_sub(1);
        character.coyote = if character.footing == Footing::Air {
            character.coyote.saturating_sub(1)
        } else {
            self.tuning.coyote_ticks.saturating_add(1)
        };
        moves
    }

    /// Has a character carried and pushed by what moves, and returns the velocity that carries them.
    fn follow_movers(
        &self,
        character: &mut Character,
        world: Surroundings,
        moves: &mut Moves,
    ) -> Vec2 {
        let mut body = KinematicBox::of(character, self.size);
        let carried = body.ride(world);
        let pushed = body.yield_to_movers(world);
        body.copy_to(character);
        moves.crushed = pushed.is_crushed;
        if let Some(mover) = pushed.struck_by {
            rigid_contact::take_blow(character, body.rect().centre(), mover, moves);
        }
        rigid_contact::keep_lift(character, carried, world.movers);
        carried
    }

    /// Moves a character by their velocity.
    fn travel(
        &self,
        character: &mut Character,
        controls: Controls,
        dropping: bool,
        world: Surroundings,
        moves: &mut Moves,
    ) {
        let mut body = KinematicBox::of(character, self.size);
        let run = body.velocity.x;
        if let Some(Obstacle::Mover(at)) = body.move_across(world)
            && world.movers[at].kind == MoverKind::Loose
            && character.grounded()
            && controls.run == run.signum()
        {
            body.velocity.x = controls.run * self.push_speed;
            moves.pushing = Some((world.movers[at].id, body.velocity.x));
        }
        let world = Surroundings { through_one_way: dropping, ..world };
        let speed = body.velocity.y;
        if body.move_vertically(self.corner_correction, world) {
            character.sustain = 0;
        }
        if body.grounded() {
            moves.landed = (!character.grounded()).then_some(speed);
            character.sliding = 0;
        }
        body.copy_to(character);
    }

    fn steer(&self, character: &mut Character, controls: Controls, terrain: &Terrain) {
        let forced = character.forced.signum();
        character.forced -= forced;
        let run = if forced == 0 { controls.run } else { forced.into() };
        if run != 0 {
            character.faces_left = run < 0;
        }
        let speed = character.velocity.x;
        let overspeed = speed.abs() > self.run_speed && speed.signum() == run;
        let rates = if overspeed { self.overspeed_drag } else { self.acceleration };
        let mut rate = rates[usize::from(!character.grounded())];
        if character.footing == Footing::Ground {
            let grip_percent = terrain.floor_under(self.rect(character)).grip_percent();
            // Even on the smoothest ice a character can get going.
            rate = (rate * grip_percent / 100).max(rate.min(1));
        }

        character.velocity.x = approach(speed, run * self.run_speed, rate);
    }

    fn fall(&self, character: &mut Character, controls: Controls, world: Surroundings) {
        let slides = !character.grounded()
            && character.velocity.y >= 0
            && !controls.down
            && self.wall_within(character, controls.run, world);
        let slide_ticks = self.tuning.wall_slide_ticks.max(1);
        character.sliding =
            if slides { character.sliding.saturating_add(1).min(slide_ticks) } else { 0 };
        character.sustain = if controls.jump { character.sustain.saturating_sub(1) } else { 0 };
        if character.sustain > 0 || character.grounded() {
            return;
        }
        let limit = if slides {
            let gained = (self.fall_speed - self.wall_slide_speed) * i32::from(character.sliding);
            self.wall_slide_speed + gained / i32::from(slide_ticks)
        } else if controls.down {
            self.fast_fall_speed
        } else {
            self.fall_speed
        };
        let floating = controls.jump && character.velocity.y.abs() < self.apex_speed;
        let gravity = if floating { self.gravity / 2 } else { self.gravity };
        character.velocity.y = approach(character.velocity.y, limit, gravity);
    }

    fn jump(
        &self,
        character: &mut Character,
        carried: Vec2,
        world: Surroundings,
        moves: &mut Moves,
    ) {
        if character.buffer == 0 {
            return;
        }
        let mut lift = 0;
        if character.coyote > 0 {
            character.velocity.x += carried.x;
            lift = (-carried.y).max(0);
            moves.jumped = true;
        } else if let Some(wall) = self.wall_to_jump_off(character, world) {
            character.velocity.x = -wall * self.wall_jump_speed;
            character.forced = -wall as i8 * self.tuning.wall_jump_ticks.min(127) as i8;
            character.faces_left = wall > 0;
            moves.wall_jumped = true;
        } else if self.spend_air_jump(character) {
            moves.air_jumped = true;
        } else {
            return;
        }
        character.launch(self.jump_speed + lift);
        character.buffer = 0;
        character.sustain = self.tuning.jump_sustain_ticks;
    }

    fn wall_to_jump_off(&self, character: &Character, world: Surroundings) -> Option<i32> {
        let facing = character.facing();
        let mut sides = [facing, -facing].into_iter();
        sides.find(|side| self.wall_within(character, side * self.wall_reach, world))
    }

    fn wall_within(&self, character: &Character, reach: i32, world: Surroundings) -> bool {
        // The feet are left out, or a slope would count as a wall.
        let mut upper_body = self.rect(character);
        upper_body.max.y -= self.size.y / 3;
        !matches!(world.sweep(upper_body, Axis::X, reach).hit, None | Some(Obstacle::LevelEdge))
    }

    /// Moves a character who is on a ladder, or takes hold of one. False if they are not on one.
    fn climb(&self, character: &mut Character, controls: Controls, world: Surroundings) -> bool {
        let holding = character.footing == Footing::Ladder;
        let direction = i32::from(controls.down) - i32::from(controls.up);
        // Steering lets go, so that a jump past a ladder is not caught by it.
        let wants = controls.run == 0
            && (direction != 0 || (holding && character.buffer == 0))
            && character.velocity.y >= -self.jump_speed;
        let spine = Rect::standing(character.position, Vec2::new(self.size.x / 2, self.size.y));
        let reach = spine.moved(Vec2::new(0, direction.max(0)));
        let world = Surroundings { through_one_way: true, ..world };
        let step = || world.sweep(self.rect(character), Axis::Y, direction * self.climb_speed);
        let step = (wants && world.terrain.touches(reach, Surface::Ladder)).then(step);
        let Some(step) = step.filter(|step| direction <= 0 || step.hit.is_none()) else {
            if holding {
                character.footing = Footing::Air;
                // Up is jump too, so up and a direction leap off.
                character.buffer =
                    character.buffer.max((controls.jump && controls.run != 0).into());
            }
            return false;
        };
        character.position += step.offset;
        // Drawn to the middle of the tile, to fit through the hole that the ladder passes.
        let middle = character.position.x.div_euclid(TILE) * TILE + TILE / 2;
        let centring = approach(0, middle - character.position.x, self.climb_speed);
        if world.terrain.touches(reach.moved(Vec2::new(centring, 0)), Surface::Ladder) {
            character.position += world.sweep(self.rect(character), Axis::X, centring).offset;
        }
        character.velocity = step.offset;
        character.footing = Footing::Ladder;
        character.buffer = 0;
        character.sustain = 0;
        character.forced = 0;
        character.sliding = 0;
        true
    }
}

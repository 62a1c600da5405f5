//! What each player's buttons do on one tick.

use ledgehop_core::physics::navigation::Navigator;
use ledgehop_core::physics::{
    Character, Controller, Controls, Mover, Rect, Surface, TILE, Tuning, Vec2,
};

use super::bomb::Bomb;
use super::cave::{Cave, Prop};
use super::digger::{BOMB, DASH, Digger, JUMP, ROPE, SAFE_TICKS, nearest};
use super::signal::Signal;
use super::tick::TickContext;

pub(super) struct DiggerMovement {
    plain: Controller,
    with_boots: Controller,
    /// Finds the ways that need no lunge, rope or boots.
    pub(super) navigator: Navigator,
}

impl DiggerMovement {
    pub(super) fn new(tuning: &Tuning) -> Self {
        let on_foot = Tuning { rope_length: 0.0, dash_ticks: 0, ..tuning.clone() };
        Self {
            plain: Controller::new(tuning),
            with_boots: Controller::new(&Tuning { air_jumps: 1, ..tuning.clone() }),
            navigator: Navigator::jumper(&on_foot).with_search_limit(8192).with_refresh_ticks(120),
        }
    }
}

fn walk(
    digger: &mut Digger,
    movement: &DiggerMovement,
    cave: &mut Cave,
    movers: &[Mover],
    cx: &mut TickContext,
) {
    let input = cx.frame.input(digger.id);
    let mut controls = Controls::from_arrows(input);
    controls.jump = input.held(JUMP);
    controls.dash = cx.frame.pressed(digger.id, DASH) && digger.can_dash(cx.tick);
    controls.grapple = input.held(ROPE);
    digger.was_falling = digger.body.velocity.y > 0 && !digger.body.swimming();
    let controller =
        if digger.belongings.has_boots { &movement.with_boots } else { &movement.plain };
    let moves = controller.step(&mut digger.body, controls, &cave.terrain, movers);
    cave.rigid.react_to(&moves);
    if moves.dashed {
        digger.dashed_at = cx.tick;
    }
    let cues = [
        (moves.jumped || moves.air_jumped, Signal::Jump),
        (moves.grabbed || moves.landed > Some(TILE / 4), Signal::Land),
        (moves.dashed, Signal::Dash),
        (moves.splashed, Signal::Splash),
        (moves.hooked == Some(true), Signal::Hook),
        (moves.hooked == Some(false), Signal::Throw),
    ];
    cues.into_iter()
        .filter(|(happened, _)| *happened)
        .for_each(|(_, cue)| cx.signals.cue(digger.id, cue));

    if let Some((_, velocity)) = moves.struck.filter(|&(id, it)| cave.is_crushing(id, it)) {
        digger.hurt(digger.body.position - velocity, cx);
    }
    // The points of spikes fill only the lower half of their cell, and a graze is forgiven.
    let soles =
        Rect::standing(digger.body.position - Vec2::new(0, TILE / 2), Vec2::new(TILE / 4, 1));
    if cave.terrain.touches(soles, Surface::Hazard) {
        digger.hurt(digger.body.position, cx);
    }
    if cx.frame.pressed(digger.id, BOMB) && digger.bombs > 0 {
        digger.bombs -= 1;
        let id = cave.next_id();
        cave.bombs.push(Bomb::thrown(id, digger, input));
        cx.signals.cue(digger.id, Signal::Throw);
    }
}

pub(super) fn step_all(
    movement: &DiggerMovement,
    diggers: &mut [Digger],
    cave: &mut Cave,
    movers: &[Mover],
    cx: &mut TickContext,
) {
    for at in 0..diggers.len() {
        let friend = nearest(diggers, diggers[at].body.position).map(|friend| friend.body.position);
        let digger = &mut diggers[at];
        digger.is_computer = cx.frame.is_computer(digger.id);
        // A digger whose connection has dropped cannot dodge.
        if cx.frame.is_away(digger.id) {
            digger.safe_until = cx.after(SAFE_TICKS);
        }
        if digger.is_alive() {
            walk(digger, movement, cave, movers, cx);
        } else {
            digger.drift(cx.frame.input(digger.id), cave.terrain.bounds());
            let is_beside = |feet: &Vec2| (*feet - digger.body.position).length() < TILE * 3 / 2;
            if let Some(feet) = friend.filter(is_beside).filter(|_| cx.tick >= digger.safe_until) {
                digger.body = Character::at(feet);
                digger.hearts = 2;
                digger.safe_until = cx.after(SAFE_TICKS);
                cx.signals.emit(Signal::Revived { player: digger.id });
            }
        }
        if let Some(reach) = digger.reach() {
            // A boulder can roll into a shaft and plug it, so a lunge must be able to clear one.
            cave.smash(&[Prop::Crate, Prop::Boulder], reach, diggers, cx);
        }
    }
}

//! Computer players.
//!
//! They know a level only by trying it, with the engine's [navigation](ledgehop_core::physics::navigation).
//! `exploration` plays its moves in a `course_sandbox`, to fill a `level_map` of where a player can get
//! to. `aim_picker` and `teamwork` pick an `aim`, `field_tracker` says how far each node is from it, and
//! `choice` tries the moves again from the exact spot, among the real platforms, crates and enemies, and
//! takes the best. `fighting` breaks in when there is someone to hit, and `cursor_driver` votes and
//! builds. All work is limited by counts.

mod aim;
mod aim_follower;
mod aim_picker;
mod barrier;
mod budget;
mod choice;
mod course_sandbox;
mod cursor_driver;
mod exploration;
mod field_tracker;
mod fighting;
mod fixture;
mod keys;
mod level_map;
mod personality;
mod pushing;
mod situation;
mod teamwork;
mod watchdog;

use std::sync::{Arc, Mutex, PoisonError};

use ledgehop_core::physics::Footing;
use ledgehop_core::physics::navigation::{Landing, Move, NodeId};
use ledgehop_core::{Input, Pilot, PlayerId, Rng, Tick};

use self::aim_follower::AimFollower;
use self::aim_picker::AimPicker;
use self::barrier::Penalties;
use self::budget::ThinkingBudget;
use self::course_sandbox::CourseSandbox;
use self::cursor_driver::CursorDriver;
use self::keys::keys;
use self::level_map::LevelMap;
use self::personality::Personality;
use self::situation::{Situation, is_present};
use super::pieces::MOST_PIECES;
use super::{Platformer, Player, Stage, State, Tactic};

pub(super) struct Computer {
    rng: Rng,
    personality: Personality,
    memory: Memory,
    cursor_driver: CursorDriver,
    shared: Arc<Mutex<SharedPlanning>>,
}

/// What the computer players of one world share.
#[derive(Default)]
struct SharedPlanning {
    map: Option<LevelMap>,
    budget: ThinkingBudget,
}

/// Everything that refers to the graph's nodes, and so is dropped when the graph starts afresh.
#[derive(Default)]
struct Memory {
    generation: u64,
    here: Option<NodeId>,
    aim_picker: AimPicker,
    follower: AimFollower,
}

impl Computer {
    pub(super) fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        Self {
            personality: Personality::new(&mut rng),
            rng,
            memory: Memory::default(),
            cursor_driver: CursorDriver::default(),
            shared: Arc::default(),
        }
    }

    /// Explores a little more of the level, and finds the node that `me` is on or last was.
    fn locate(
        &mut self,
        game: &Platformer,
        map: &mut LevelMap,
        state: &State,
        me: &Player,
        tick: Tick,
    ) -> Option<NodeId> {
        let sandbox = CourseSandbox::bare(game, map, me.body.position, state.course_time(tick));
        let has_foothold = me.body.footing != Footing::Air || me.body.wall_sliding();
        let mut here = None;
        if has_foothold || self.memory.here.is_none() {
            let (landing, feet) = match sandbox.footing(&me.body) {
                Some(on @ Landing::On(_)) if me.body.wall_sliding() => (Some(on), me.body.position),
                _ => {
                    let trial = sandbox.settle(me.body);
                    (trial.landing, trial.body.position)
                }
            };
            if let Some(Landing::On(foothold)) = landing {
                here = Some(exploration::visit(game, map, foothold, feet));
            }
        }
        exploration::explore(game, map, tick);
        if self.memory.generation != map.generation {
            self.memory = Memory { generation: map.generation, ..Memory::default() };
        }
        self.memory.here = here.or(self.memory.here);
        self.memory.here
    }
}

impl Pilot<Platformer> for Computer {
    fn steer(&mut self, game: &Platformer, state: &State, tick: Tick, player: PlayerId) -> Input {
        if game.played().spec().tactic == Tactic::SitOut {
            return Input::default();
        }
        let shared = self.shared.clone();
        let SharedPlanning { map, budget } =
            &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
        // Everything else takes the ground from the level map, which follows this.
        let terrain = game.course.terrain_now(&state.terrain);
        let seated = state.player(player);
        let me = seated.filter(|me| is_present(terrain, me));
        let follower = &self.memory.follower;
        let may_think = budget.may_think(tick, me.is_some_and(|me| !follower.has_plan(me, tick)));
        let Some(seated) = seated else { return Input::default() };
        let personality = &self.personality.with_skill(seated.skill);
        if game.played().condition(state, seated, tick).is_ghost {
            return fighting::steer_ghost(state, seated, tick, personality, &mut self.rng);
        }
        if state.is_at(Stage::Voting) {
            return self.cursor_driver.vote(state, seated, tick, &mut self.rng).unwrap_or_default();
        }
        let Some(me) = me else { return Input::default() };
        if !may_think {
            return self.memory.follower.carry_on(terrain, me, tick);
        }
        let map = map.get_or_insert_with(|| LevelMap::new(&game.course));
        map.follow(terrain);
        map.follow_structures(&game.course, state.rigid.as_ref());
        let is_building = state.is_at(Stage::Building);
        if !is_building && map.pieces != state.pieces && state.pieces.len() <= MOST_PIECES {
            map.pieces.clone_from(&state.pieces);
            map.start_afresh();
        }
        let Some(here) = self.locate(game, map, state, me, tick) else {
            // There is no ground below, so any is better than none.
            return keys(Move::leap(self.rng.range(-1..2)).controls(0, &me.body, terrain));
        };
        let Memory { aim_picker, follower, .. } = &mut self.memory;
        let penalties =
            Penalties { doors: teamwork::passages(game, state, tick), node_penalties: Vec::new() };
        let situation =
            Situation { game, map, state, tick, me, here, penalties: &penalties, personality };
        if is_building {
            aim_picker.update_routes(situation);
            let route = || aim_picker.route(situation);
            return self.cursor_driver.build(situation, route, &mut self.rng).unwrap_or_default();
        }
        let aim = aim_picker.aim(situation, follower.is_lost(), &mut self.rng);
        follower.steer(situation, aim, aim_picker.threat(), &mut self.rng)
    }

    fn recruit(&self, seed: u64) -> Option<Box<dyn Pilot<Platformer>>> {
        Some(Box::new(Self { shared: self.shared.clone(), ..Self::new(seed) }))
    }
}

//! Computer players.
//!
//! They know a level only by trying it. `survey` plays short `moves` with the real controller to
//! find a `graph` of where a player can get to. `aim_picker` and `teamwork` pick an `aim`, `cost_field`
//! says how far each node is from it, and `choice` tries the moves again from the exact spot, among
//! the real platforms, crates and enemies, and takes the best. `fighting` breaks in when there
//! is someone to hit, and `cursor_driver` votes and builds. All work is limited by counts.

mod aim;
mod aim_picker;
mod budget;
mod choice;
mod cost_field;
mod cursor_driver;
mod fighting;
mod graph;
mod moves;
mod navigator;
mod personality;
mod plan;
mod pushing;
mod sandbox;
mod situation;
mod survey;
mod teamwork;
mod watchdog;

use std::sync::{Arc, Mutex, PoisonError};

use ledgehop_core::physics::Footing;
use ledgehop_core::{Input, Pilot, PlayerId, Rng, Tick};

use self::aim_picker::AimPicker;
use self::budget::ThinkingBudget;
use self::cost_field::Penalties;
use self::cursor_driver::CursorDriver;
use self::graph::{Graph, NodeId};
use self::moves::Move;
use self::navigator::Navigator;
use self::personality::Personality;
use self::sandbox::{Landing, Sandbox};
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
    graph: Option<Graph>,
    budget: ThinkingBudget,
}

/// Everything that refers to the graph's nodes, and so is dropped when the graph starts afresh.
#[derive(Default)]
struct Memory {
    generation: u64,
    here: Option<NodeId>,
    aim_picker: AimPicker,
    navigator: Navigator,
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
        graph: &mut Graph,
        state: &State,
        me: &Player,
        tick: Tick,
    ) -> Option<NodeId> {
        let sandbox = Sandbox::bare(game, graph, me.body.position, state.course_time(tick));
        let has_foothold = me.body.footing != Footing::Air || me.body.wall_sliding();
        let mut here = None;
        if has_foothold || self.memory.here.is_none() {
            let (landing, feet) = match sandbox.footing(graph, &me.body) {
                Some(on @ Landing::On(_)) if me.body.wall_sliding() => (Some(on), me.body.position),
                _ => {
                    let trial = sandbox.settle(graph, me.body);
                    (trial.landing, trial.body.position)
                }
            };
            if let Some(Landing::On(foothold)) = landing {
                here = Some(survey::visit(game, graph, foothold, feet));
            }
        }
        survey::explore(game, graph, tick);
        if self.memory.generation != graph.generation {
            self.memory = Memory { generation: graph.generation, ..Memory::default() };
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
        let SharedPlanning { graph, budget } =
            &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
        let seated = state.player(player);
        let me = seated.filter(|me| is_present(game, me));
        let navigator = &self.memory.navigator;
        let may_think = budget.may_think(tick, me.is_some_and(|me| !navigator.has_plan(me, tick)));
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
            return self.memory.navigator.carry_on(game, me, tick);
        }
        let graph = graph.get_or_insert_with(|| Graph::new(&game.course));
        let is_building = state.is_at(Stage::Building);
        if !is_building && graph.pieces != state.pieces && state.pieces.len() <= MOST_PIECES {
            graph.pieces.clone_from(&state.pieces);
            graph.start_afresh();
        }
        let Some(here) = self.locate(game, graph, state, me, tick) else {
            // There is no ground below, so any is better than none.
            return Move::leap(self.rng.range(-1..2)).input(0, &me.body, &game.course.terrain);
        };
        let Memory { aim_picker, navigator, .. } = &mut self.memory;
        let penalties =
            Penalties { doors: teamwork::passages(game, state, tick), node_penalties: Vec::new() };
        let situation =
            Situation { game, graph, state, tick, me, here, penalties: &penalties, personality };
        if is_building {
            aim_picker.update_routes(situation);
            let route = || aim_picker.route(situation);
            return self.cursor_driver.build(situation, route, &mut self.rng).unwrap_or_default();
        }
        let aim = aim_picker.aim(situation, navigator.is_lost(), &mut self.rng);
        navigator.steer(situation, aim, aim_picker.threat(), &mut self.rng)
    }

    fn recruit(&self, seed: u64) -> Option<Box<dyn Pilot<Platformer>>> {
        Some(Box::new(Self { shared: self.shared.clone(), ..Self::new(seed) }))
    }
}

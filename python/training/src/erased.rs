//! A task with its types erased, so that everything else is compiled once.

use ledgehop_physics::Rect;
use ledgehop_sim::rules::{Loaded, game_of, state_of};
use ledgehop_sim::world::World;
use ledgehop_sim::{Game, PlayerId, Rules};

use crate::task::{Agent, Rewards, Status, Task};
use crate::view::View;

/// The constants of a [`Task`].
#[derive(Clone, Copy)]
pub(crate) struct TaskSpec {
    pub(crate) id: &'static str,
    pub(crate) rules: Rules,
    pub(crate) mode: &'static str,
    pub(crate) actions: &'static [&'static [&'static str]],
    pub(crate) seats: usize,
    pub(crate) max_ticks: u32,
    pub(crate) seed_makes_level: bool,
    pub(crate) generated_level: fn(u32) -> Option<String>,
    pub(crate) new: fn(&dyn Loaded) -> Box<dyn AnyTask>,
}

impl TaskSpec {
    pub(crate) fn of<T: Task>() -> Self {
        Self {
            id: T::ID,
            rules: Rules::of::<T::Game>(),
            mode: T::MODE,
            actions: T::ACTIONS,
            seats: T::SEATS,
            max_ticks: T::MAX_TICKS,
            seed_makes_level: T::SEED_MAKES_LEVEL,
            generated_level: T::generated_level,
            new: |game| Box::new(T::new(typed(game))),
        }
    }
}

/// An [`Agent`] whose game's type is not known.
#[derive(Clone, Copy)]
pub(crate) struct AnyAgent<'a> {
    pub(crate) game: &'a dyn Loaded,
    pub(crate) world: &'a World,
    pub(crate) id: PlayerId,
}

impl<'a> AnyAgent<'a> {
    fn typed<G: Game>(self) -> Agent<'a, G> {
        let Self { game, world, id } = self;
        let input = world.inputs.iter().find(|(player, _)| *player == id);
        Agent {
            game: typed(game),
            state: state_of::<G>(&*world.state),
            tick: world.tick,
            id,
            input: input.map(|&(_, input)| input).unwrap_or_default(),
        }
    }
}

fn typed<G: Game>(game: &dyn Loaded) -> &G {
    game_of(game).expect("a task is only given its own game")
}

/// The methods of a [`Task`].
pub(crate) trait AnyTask: Send + Sync {
    fn status(&self, agent: AnyAgent) -> Status;
    fn body(&self, agent: AnyAgent) -> Rect;
    fn observe(&self, agent: AnyAgent, view: &mut View);
    fn reward(&self, agent: AnyAgent, rewards: &mut Rewards);
}

impl<T: Task> AnyTask for T {
    fn status(&self, agent: AnyAgent) -> Status {
        Task::status(self, &agent.typed())
    }

    fn body(&self, agent: AnyAgent) -> Rect {
        Task::body(self, &agent.typed())
    }

    fn observe(&self, agent: AnyAgent, view: &mut View) {
        Task::observe(self, &agent.typed(), view);
    }

    fn reward(&self, agent: AnyAgent, rewards: &mut Rewards) {
        Task::reward(self, &agent.typed(), rewards);
    }
}

//! What a game maker writes.

use ledgehop_physics::Rect;
use ledgehop_sim::{Game, Input, PlayerId, Tick};

use crate::view::View;

/// One way to train on a game: what an agent may do, what it sees, and what it is rewarded for.
///
/// A value is made for each level, and is shared by all the episodes on it. Its methods must depend
/// only on their arguments, so that a live room gives the same observations as training did.
pub trait Task: Send + Sync + 'static {
    /// The game.
    type Game: Game;

    /// Its name in Gymnasium, such as `Ledgehop/Race-v0`.
    const ID: &'static str;
    /// The mode that it plays, which by default is the game's first.
    const MODE: &'static str = <Self::Game as Game>::MODES[0].name;
    /// Groups of buttons. An action holds at most one button of each group, and every such combination
    /// is an action. `"steer+"` and `"steer-"` push the axis `steer` all the way.
    const ACTIONS: &'static [&'static [&'static str]];
    /// Unless the user says otherwise, computer players join the agents until there are so many.
    const SEATS: usize = 1;
    /// Unless the user says otherwise, an episode is cut short after so many ticks.
    const MAX_TICKS: u32 = 3600;
    /// Whether the game generates its level from the seed that [`Game::start`] is given.
    const SEED_MAKES_LEVEL: bool = false;

    /// Prepares whatever is the same for every episode on `game`'s level.
    fn new(game: &Self::Game) -> Self;

    /// Where the agent is in its episode. Its player may not be in the state yet.
    fn status(&self, agent: &Agent<Self::Game>) -> Status;

    /// The box that the agent's player fills. Its grid and its pictures are centred on it.
    fn body(&self, agent: &Agent<Self::Game>) -> Rect;

    /// Tells `view` of the terrain, the objects and the features that the agent sees.
    fn observe(&self, agent: &Agent<Self::Game>, view: &mut View);

    /// Tells `rewards` what the agent has achieved so far.
    fn reward(&self, agent: &Agent<Self::Game>, rewards: &mut Rewards);

    /// The name under which [`Game::read_level`] generates the level with this `number`, if it can.
    fn generated_level(_number: u32) -> Option<String> {
        None
    }
}

/// One agent's player in a game, after a tick.
#[non_exhaustive]
pub struct Agent<'a, G: Game> {
    /// The loaded level.
    pub game: &'a G,
    /// The state. When it is being observed, it lacks any [secrets](Game::SECRETS).
    pub state: &'a G::State,
    /// The tick that led to `state`.
    pub tick: Tick,
    /// The agent's player.
    pub id: PlayerId,
    /// What that player held on this tick.
    pub input: Input,
}

/// Where an agent is in its episode. An episode ends when no agent is waiting or playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Play has not begun, as in a countdown. A reset plays through this with no buttons held.
    Waiting,
    /// The agent acts.
    Playing,
    /// It has won, lost or finished. This is reported as termination.
    Done,
    /// A limit that is no part of the task has stopped it. This is reported as truncation.
    TimedOut,
}

/// Collects the parts of an agent's reward.
#[derive(Default)]
pub struct Rewards {
    pub(crate) totals: Vec<f64>,
    /// Names and weights are collected only when they are asked for.
    pub(crate) parts: Option<Vec<(&'static str, f64)>>,
}

impl Rewards {
    /// Adds a part, whose `total` is what the agent has of it now. A step's reward is the change in
    /// each total, times its `weight`. Add the same parts in the same order every time.
    #[inline]
    pub fn add(&mut self, name: &'static str, weight: f64, total: impl Into<f64>) {
        self.totals.push(total.into());
        if let Some(parts) = &mut self.parts {
            parts.push((name, weight));
        }
    }
}

//! Finds the graph, a few nodes at a time, by trying every move from each.

use ledgehop_core::Tick;
use ledgehop_core::physics::{Character, Footing, Rect, TILE, Vec2};

use super::graph::{Edge, Foothold, Graph, NodeId, Pickup, WALL_STEP, Way};
use super::moves::{self, Move, running_ticks};
use super::sandbox::{Landing, Sandbox, Trial, nearest};
use crate::platformer::buttons::controls;
use crate::platformer::{ObjectId, Platformer};

/// Added to every jump, so that level ground is run and not hopped.
pub(super) const JUMP_EFFORT: u32 = 5;
/// About how many ticks are simulated for each real one, until the level is explored.
const EXPLORE_TICKS: u32 = 2000;
const LONGEST_RIDE_TICKS: u32 = 60;
const MOST_EXITS: usize = 96;
/// A jump from the ground reaches a ledge that is lower than this.
const BOOST_RISE: i32 = 3 * TILE + TILE / 4;

/// Surveys a few of the oldest known nodes: once a tick, however many ask.
pub(super) fn explore(game: &Platformer, graph: &mut Graph, tick: Tick) {
    if graph.explored_at == Some(tick) {
        return;
    }
    graph.explored_at = Some(tick);
    let budget = if graph.is_large() { EXPLORE_TICKS / 4 } else { EXPLORE_TICKS };

    let mut spent = 0;
    while spent < budget
        && let Some(id) = graph.next_unsurveyed()
    {
        spent += survey(game, graph, id);
    }
}

/// Makes sure that the graph knows the moves from `foothold`, where a player now is.
pub(super) fn visit(
    game: &Platformer,
    graph: &mut Graph,
    foothold: Foothold,
    feet: Vec2,
) -> NodeId {
    if let Some(id) = graph.find(foothold).filter(|&id| graph.nodes[id].surveyed) {
        return id;
    }
    if graph.is_full() {
        graph.start_afresh();
    }
    let id = add(game, graph, foothold, feet);
    survey(game, graph, id);
    id
}

/// The node for `foothold`. A new one is put at a tidy spot near `found_at`, if there is room.
fn add(game: &Platformer, graph: &mut Graph, foothold: Foothold, found_at: Vec2) -> NodeId {
    if let Some(id) = graph.find(foothold) {
        return id;
    }
    let course = &game.course;
    let middle = |column: i32| column * TILE + TILE / 2;
    let if_room = |tidy| {
        let body = game.controllers.normal.rect(&Character::at(tidy));
        if course.has_room(body) { tidy } else { found_at }
    };
    let feet = match foothold {
        Foothold::Deck { platform, station, column } => {
            let deck = graph.cycles[platform].stations[station];
            deck.min + Vec2::new(middle(column).min(deck.size().x), 0)
        }
        Foothold::Spring(index) => course.springs[index].0.rect.feet(),
        Foothold::Wall { step, .. } => if_room(Vec2::new(found_at.x, step * WALL_STEP)),
        Foothold::Ladder { column, row } => if_room(Vec2::new(middle(column), row * TILE)),
        Foothold::Ground { column, .. } => {
            let centred = Vec2::new(middle(column), found_at.y);
            let sole = Rect::new(centred, Vec2::new(1, 2));
            if course.has_floor(sole) { if_room(centred) } else { found_at }
        }
    };
    graph.insert(foothold, feet)
}

/// A body that is ready to move from `foothold`.
fn pose(game: &Platformer, foothold: Foothold, feet: Vec2) -> Character {
    let mut body = Character::at(feet);
    let mut lean = 0;
    match foothold {
        Foothold::Spring(index) => {
            body.launch(game.course.springs[index].1);
            return body;
        }
        Foothold::Wall { on_left, .. } => lean = if on_left { -1 } else { 1 },
        Foothold::Ladder { .. } => body.footing = Footing::Ladder,
        Foothold::Ground { .. } | Foothold::Deck { .. } => body.footing = Footing::Ground,
    }
    // One tick sets the controller's private timers.
    let terrain = &game.course.terrain;
    let keys = controls(Move::run(lean, 1).input(0, &body, terrain), &body);
    let footing = body.footing;
    game.controllers.normal.step(&mut body, keys, terrain, &[]);
    body.position = feet;
    body.footing = footing;
    if let Foothold::Deck { platform, .. } = foothold {
        body.footing = Footing::Mover(ObjectId::Platform(platform).id());
    }
    body
}

/// Returns the ticks that it simulated.
fn survey(game: &Platformer, graph: &mut Graph, id: NodeId) -> u32 {
    let foothold = graph.nodes[id].foothold;
    let feet = graph.nodes[id].feet;
    let mut survey = Survey::new(game, graph, foothold, feet);
    let body = pose(game, foothold, feet);
    for action in moves::available(&body, &game.course.terrain) {
        let trial = survey.try_out(body, action);
        survey.note_pickups(&trial);
        // Nobody can wait on a wall for a platform to come.
        if !matches!(foothold, Foothold::Wall { .. }) {
            survey.note_boardings(&trial);
        }
        if let Some(Landing::On(to)) = trial.landing {
            let way = if trial.left_ground { Way::Jump } else { Way::Walk };
            let effort = if action.jumps() { JUMP_EFFORT } else { 0 };
            survey.join(to, &trial.path, way, effort);
        }
    }
    match foothold {
        Foothold::Deck { platform, station, column } => {
            survey.note_ride(body, platform, station, column);
        }

        Foothold::Ground { .. }
            if game.mode().rules().is_team || !game.course.crates.is_empty() =>
        {
            survey.note_boosts(body);
        }
        _ => {}
    }
    survey.exits.retain(|exit| exit.other as usize != id);
    survey.graph.record(id, survey.exits, survey.pickups);
    survey.spent
}

fn short(ticks: Tick) -> u32 {
    ticks.min(3600) as u32
}

struct Survey<'a> {
    graph: &'a mut Graph,
    sandbox: Sandbox<'a>,
    feet: Vec2,
    /// Platforms that could be anywhere on their trip when a move starts.
    unscheduled: Vec<usize>,
    doors: Vec<usize>,
    near_pickups: Vec<(Pickup, Rect)>,
    exits: Vec<Edge>,
    pickups: Vec<(Pickup, u32)>,
    spent: u32,
}

impl<'a> Survey<'a> {
    fn new(game: &'a Platformer, graph: &'a mut Graph, foothold: Foothold, feet: Vec2) -> Self {
        let course = &game.course;
        let cycles = &graph.cycles;
        let (period, time) = match foothold {
            Foothold::Deck { platform, station, .. } => {
                (Some(cycles[platform].period), station as Tick * cycles[platform].station_ticks)
            }
            _ => (None, 0),
        };
        let mut sandbox = Sandbox::bare(game, graph, feet, time);
        let unscheduled =
            sandbox.platforms.extract_if(.., |at| Some(cycles[*at].period) != period).collect();
        let goals = nearest(feet, course.goals.iter().map(|goal| goal.rect));
        let coins = nearest(feet, course.coins.iter().map(|coin| coin.rect));
        let goals = goals.into_iter().map(|at| (Pickup::Goal, course.goals[at].rect));
        let coins = coins.into_iter().map(|at| (Pickup::Coin(at), course.coins[at].rect));
        Self {
            graph,
            sandbox,
            feet,
            unscheduled,
            doors: nearest(feet, course.doors.iter().map(|door| door.rect)),
            near_pickups: goals.chain(coins).collect(),
            exits: Vec::new(),
            pickups: Vec::new(),
            spent: 0,
        }
    }

    fn try_out(&mut self, body: Character, action: Move) -> Trial {
        let trial = self.sandbox.try_out(self.graph, body, action, 0);
        self.spent += trial.ticks();
        trial
    }

    fn door_on(&self, path: &[Vec2]) -> Option<u16> {
        let doors = &self.sandbox.game.course.doors;
        let at = |feet: Vec2| {
            self.doors.iter().find(|&&at| doors[at].rect.overlaps(self.sandbox.rect(feet)))
        };
        path.iter().find_map(|&feet| at(feet)).map(|&index| index as u16)
    }

    fn join(&mut self, to: Foothold, path: &[Vec2], way: Way, extra_ticks: u32) {
        let end = path.last().copied().unwrap_or(self.feet);
        let other = add(self.sandbox.game, self.graph, to, end);
        let ticks = match (way, to) {
            // A walk is timed at full speed, since it is seldom started from rest.
            (Way::Walk, Foothold::Ground { .. }) => {
                running_ticks(self.graph.nodes[other].feet, self.feet)
            }
            _ => path.len() as u32,
        };
        let ticks = (ticks + extra_ticks).clamp(1, u16::MAX.into()) as u16;
        let edge = Edge { other: other as u32, ticks, way, door: self.door_on(path) };
        let rank = |edge: &Edge| (edge.way == Way::Boost, edge.door.is_some(), edge.ticks);
        match self.exits.iter().position(|known| known.other == edge.other) {
            Some(at) if rank(&edge) < rank(&self.exits[at]) => self.exits[at] = edge,
            None if way != Way::Timed || self.exits.len() < MOST_EXITS => {
                self.exits.push(edge);
            }
            _ => {}
        }
    }

    fn note_pickups(&mut self, trial: &Trial) {
        for &(pickup, rect) in &self.near_pickups {
            let touch = trial.path.iter().position(|&feet| self.sandbox.rect(feet).overlaps(rect));
            let worth_it = pickup == Pickup::Goal || trial.landing.is_some();
            let Some(at) =
                touch.filter(|&at| worth_it && self.door_on(&trial.path[..at]).is_none())
            else {
                continue;
            };
            match self.pickups.iter_mut().find(|(known, _)| *known == pickup) {
                Some((_, ticks)) => *ticks = (*ticks).min(at as u32 + 1),
                None => self.pickups.push((pickup, at as u32 + 1)),
            }
        }
    }

    /// Joins this node to every station at which a platform would have caught `trial`.
    fn note_boardings(&mut self, trial: &Trial) {
        for platform in self.unscheduled.clone() {
            for (at, fall) in trial.path.windows(2).enumerate() {
                let catches = |deck: Rect| {
                    fall[0].y <= deck.min.y
                        && deck.min.y <= fall[1].y
                        && (deck.min.x..deck.max.x).contains(&fall[1].x)
                };
                let cycle = &self.graph.cycles[platform];
                if !cycle.bounds.overlaps(self.sandbox.rect(fall[1]).grown(1)) {
                    continue;
                }
                let wait = short(cycle.period / 2);
                let decks = cycle.stations.iter().copied().enumerate();
                for (station, deck) in Vec::from_iter(decks.filter(|&(_, deck)| catches(deck))) {
                    let to = Foothold::deck(platform, station, deck, fall[1]);
                    self.join(to, &trial.path[..at + 2], Way::Timed, wait);
                }
            }
        }
    }

    fn note_ride(&mut self, body: Character, platform: usize, station: usize, column: i32) {
        let cycle = &self.graph.cycles[platform];
        let station = (station + 1) % cycle.stations.len();
        let ticks = short(cycle.station_ticks);
        // A ride may scrape its rider off, but a very slow one is assumed to be safe.
        let mut to = Some(Landing::On(Foothold::Deck { platform, station, column }));
        let mut path = Vec::new();
        if ticks <= LONGEST_RIDE_TICKS {
            let ride = self.try_out(body, Move::run(0, ticks));
            to = ride.landing;
            path = ride.path;
        }
        if let Some(Landing::On(to)) = to {
            self.join(to, &path, Way::Ride, ticks.saturating_sub(path.len() as u32));
        }
    }

    fn note_boosts(&mut self, mut body: Character) {
        body.position.y -= self.sandbox.rect(self.feet).size().y;
        if !self.sandbox.game.course.has_room(self.sandbox.rect(body.position)) {
            return;
        }
        for action in moves::climbs() {
            let trial = self.try_out(body, action);
            if let Some(Landing::On(to @ Foothold::Ground { .. })) = trial.landing
                && self.feet.y - trial.body.position.y > BOOST_RISE
            {
                // The nearer the ledge, the surer the jump.
                let doubt = 3 * running_ticks(trial.body.position, self.feet);
                self.join(to, &trial.path, Way::Boost, doubt);
            }
        }
    }
}

//! Surveys a level a few nodes at a time, with its doors, pickups, platforms and boosts.

use ledgehop_core::Tick;
use ledgehop_core::physics::navigation::{
    Foothold, GraphNode, Move, NodeId, Survey, SurveyExit, Trial,
};
use ledgehop_core::physics::{Character, Footing, Rect, TILE, Vec2};

use super::course_sandbox::{CourseSandbox, nearest};
use super::fixture::Fixture;
use super::keys::running_ticks;
use super::level_map::LevelMap;
use crate::platformer::survey::{EdgeLabel, Findings, Pickup, Way};
use crate::platformer::{ObjectId, Platformer, ground};

/// Added to every jump, so that level ground is run and not hopped.
pub(super) const JUMP_EFFORT: u32 = 5;
/// About how many ticks are simulated for each real one, until the level is explored.
const EXPLORE_TICKS: u32 = 2000;
const LONGEST_RIDE_TICKS: u32 = 60;
const MOST_EXITS: usize = 96;
/// A jump from the ground reaches a ledge that is lower than this.
const BOOST_RISE: i32 = 3 * TILE + TILE / 4;
/// A change of tiles this near to where a move passes can change the move.
const TERRAIN_REACH: i32 = 2 * TILE;

/// Surveys a few of the oldest known nodes: once a tick, however many ask.
pub(super) fn explore(game: &Platformer, map: &mut LevelMap, tick: Tick) {
    if map.explored_at == Some(tick) {
        return;
    }
    map.explored_at = Some(tick);
    let budget = if map.is_large() { EXPLORE_TICKS / 4 } else { EXPLORE_TICKS };

    let mut spent = 0;
    while spent < budget
        && !map.is_full()
        && let Some(id) = map.graph.next_unsurveyed()
    {
        spent += survey(game, map, id);
    }
}

/// Makes sure that the graph knows the moves from `foothold`, where a player now is.
pub(super) fn visit(
    game: &Platformer,
    map: &mut LevelMap,
    foothold: Foothold,
    feet: Vec2,
) -> NodeId {
    if let Some(id) = map.graph.find(foothold).filter(|&id| map.graph.nodes()[id].is_surveyed) {
        return id;
    }
    if map.is_full() {
        map.start_afresh();
    }
    let id = map.graph.insert(foothold, node_feet(game, map, foothold, feet));
    survey(game, map, id);
    id
}

/// The spot from which the moves of `foothold` are tried. On a built piece that is `found_at`.
fn node_feet(game: &Platformer, map: &LevelMap, foothold: Foothold, found_at: Vec2) -> Vec2 {
    match Fixture::at(foothold) {
        Some(Fixture::Deck { platform, station, column }) => {
            let deck = map.cycles[platform].stations[station];
            deck.min + Vec2::new((column * TILE + TILE / 2).min(deck.size().x), 0)
        }
        Some(Fixture::Spring(index)) => game.course.springs[index].0.rect.feet(),
        Some(Fixture::Walkway { structure, column }) => {
            let structure = &game.course.structures.list[structure];
            let x = structure.rect.min.x + column * TILE + TILE / 2;
            let top = structure.plank_at(x).map_or(found_at.y, |plank| plank.rect.min.y);
            let above = Vec2::new(x, top - TILE / 2);
            CourseSandbox::at_rest(game, map, above, 0).settle(Character::at(above)).body.position
        }
        None => foothold.feet(game.controllers.normal(), map.terrain()).unwrap_or(found_at),
    }
}

/// A body that is ready to move from `foothold`.
fn pose(game: &Platformer, map: &LevelMap, foothold: Foothold, feet: Vec2) -> Character {
    let mut body = foothold.pose(feet, game.controllers.normal(), map.terrain());
    match Fixture::at(foothold) {
        Some(Fixture::Spring(index)) => body.launch(game.course.springs[index].1),
        Some(Fixture::Deck { platform, .. }) => {
            body.footing = Footing::Mover(ObjectId::Platform(platform).id());
        }
        Some(Fixture::Walkway { structure, .. }) => {
            let plank = game.course.structures.list[structure].plank_at(feet.x);
            body.footing = plank.map_or(Footing::Air, |plank| Footing::Mover(plank.id));
        }
        None => {}
    }
    body
}

/// Returns the ticks that it takes to simulate, whether or not another room has done that.
fn survey(game: &Platformer, map: &mut LevelMap, id: NodeId) -> u32 {
    let GraphNode { foothold, feet, .. } = map.graph.nodes()[id];
    let try_all = || try_moves(game, map, foothold, feet);
    let findings = match map.is_as_built(&game.course) {
        true => game.surveys.get_or_make((foothold, feet), try_all),
        false => try_all(),
    };
    let ticks = findings.simulated_ticks;
    map.record(id, findings);
    ticks
}

/// This must not read the graph, which differs from one room to the next.
fn try_moves(game: &Platformer, map: &LevelMap, foothold: Foothold, feet: Vec2) -> Findings {
    let mut surveyor = Surveyor::new(game, map, foothold, feet);
    let body = pose(game, map, foothold, feet);
    for (number, action) in map.moves.numbered(&body, map.terrain()) {
        surveyor.action = number;
        let trial = surveyor.try_out(body, action);
        surveyor.note_pickups(&trial);
        // Nobody can wait on a wall for a platform to come.
        if !foothold.is_wall() {
            surveyor.note_boardings(&trial);
        }
        if let Some(to) = trial.foothold() {
            let way = if trial.left_ground { Way::Jump } else { Way::Walk };
            let effort = if action.jumps() { JUMP_EFFORT } else { 0 };
            surveyor.join(to, &trial.path, way, effort);
        }
    }
    if let Some(Fixture::Deck { platform, station, column }) = Fixture::at(foothold) {
        surveyor.note_ride(body, platform, station, column);
    }
    if foothold.is_ground() && (game.mode().rules().is_team || !game.course.crates.is_empty()) {
        surveyor.note_boosts(body);
    }
    let Surveyor { survey, pickups, spent, .. } = surveyor;
    Findings { survey, pickups, simulated_ticks: spent }
}

fn short(ticks: Tick) -> u32 {
    ticks.min(3600) as u32
}

/// Tries the moves from one node.
struct Surveyor<'a> {
    game: &'a Platformer,
    map: &'a LevelMap,
    sandbox: CourseSandbox<'a>,
    feet: Vec2,
    /// Platforms that could be anywhere on their trip when a move starts.
    unscheduled: Vec<usize>,
    doors: Vec<usize>,
    near_pickups: Vec<(Pickup, Rect)>,
    survey: Survey<EdgeLabel>,
    pickups: Vec<(Pickup, u32)>,
    spent: u32,
    /// The number of the move that is being tried.
    action: u8,
}

impl<'a> Surveyor<'a> {
    fn new(game: &'a Platformer, map: &'a LevelMap, foothold: Foothold, feet: Vec2) -> Self {
        let course = &game.course;
        let cycles = &map.cycles;
        let (period, time) = match Fixture::at(foothold) {
            Some(Fixture::Deck { platform, station, .. }) => {
                (Some(cycles[platform].period), station as Tick * cycles[platform].station_ticks)
            }
            _ => (None, 0),
        };
        let mut sandbox = CourseSandbox::at_rest(game, map, feet, time);
        let unscheduled =
            sandbox.platforms.extract_if(.., |at| Some(cycles[*at].period) != period).collect();
        let goals = nearest(feet, course.goals.iter().map(|goal| goal.rect));
        let coins = nearest(feet, course.coins.iter().map(|coin| coin.rect));
        let goals = goals.into_iter().map(|at| (Pickup::Goal, course.goals[at].rect));
        let coins = coins.into_iter().map(|at| (Pickup::Coin(at), course.coins[at].rect));
        Self {
            game,
            map,
            sandbox,
            feet,
            unscheduled,
            doors: nearest(feet, course.doors.iter().map(|door| door.rect)),
            near_pickups: goals.chain(coins).collect(),
            survey: Survey::new(foothold, feet),
            pickups: Vec::new(),
            spent: 0,
            action: 0,
        }
    }

    fn try_out(&mut self, body: Character, action: Move) -> Trial {
        let (trial, _) = self.sandbox.try_out(body, action, 0);
        self.survey.depend_on(&trial.path, TERRAIN_REACH);
        self.spent += trial.ticks();
        trial
    }

    fn door_on(&self, path: &[Vec2]) -> Option<u16> {
        let doors = &self.game.course.doors;
        let at = |feet: Vec2| {
            self.doors.iter().find(|&&at| doors[at].rect.overlaps(self.sandbox.rect(feet)))
        };
        path.iter().find_map(|&feet| at(feet)).map(|&index| index as u16)
    }

    fn join(&mut self, to: Foothold, path: &[Vec2], way: Way, extra_ticks: u32) {
        let end = path.last().copied().unwrap_or(self.feet);
        let known = self.survey.exits().iter().find(|exit| exit.to == to).map(|exit| exit.feet);
        let feet = known.unwrap_or_else(|| node_feet(self.game, self.map, to, end));
        // A walk is timed at full speed, since it is seldom started from rest.
        let is_walk = way == Way::Walk && to.is_ground();
        let ticks =
            extra_ticks + if is_walk { running_ticks(feet, self.feet) } else { path.len() as u32 };
        let label = EdgeLabel { way, door: self.door_on(path), action: self.action };
        let rank = 2 * u8::from(way == Way::Boost) + u8::from(label.door.is_some());
        let exits = self.survey.exits();
        if way != Way::Timed || exits.len() < MOST_EXITS || exits.iter().any(|it| it.to == to) {
            self.survey.join(SurveyExit { to, feet, ticks, rank, label });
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
                let cycle = &self.map.cycles[platform];
                if !cycle.bounds.overlaps(self.sandbox.rect(fall[1]).grown(1)) {
                    continue;
                }
                let wait = short(cycle.period / 2);
                let decks = cycle.stations.iter().copied().enumerate();
                for (station, deck) in decks.filter(|&(_, deck)| catches(deck)) {
                    let to = Fixture::deck(platform, station, deck, fall[1]).foothold();
                    self.join(to, &trial.path[..at + 2], Way::Timed, wait);
                }
            }
        }
    }

    fn note_ride(&mut self, body: Character, platform: usize, station: usize, column: i32) {
        let cycle = &self.map.cycles[platform];
        let station = (station + 1) % cycle.stations.len();
        let ticks = short(cycle.station_ticks);
        // A ride may scrape its rider off, but a very slow one is assumed to be safe.
        let mut to = Some(Fixture::Deck { platform, station, column }.foothold());
        let mut path = Vec::new();
        if ticks <= LONGEST_RIDE_TICKS {
            let ride = self.try_out(body, Move::run(0, ticks));
            to = ride.foothold();
            path = ride.path;
        }
        if let Some(to) = to {
            self.join(to, &path, Way::Ride, ticks.saturating_sub(path.len() as u32));
        }
    }

    fn note_boosts(&mut self, mut body: Character) {
        body.position.y -= self.sandbox.rect(self.feet).size().y;
        if !ground::has_room(self.map.terrain(), self.sandbox.rect(body.position)) {
            return;
        }
        for action in [-1, 0, 1].map(Move::leap) {
            let trial = self.try_out(body, action);
            if let Some(to @ Foothold::Ground(_)) = trial.foothold()
                && self.feet.y - trial.body.position.y > BOOST_RISE
            {
                // The nearer the ledge, the surer the jump.
                let doubt = 3 * running_ticks(trial.body.position, self.feet);
                self.join(to, &trial.path, Way::Boost, doubt);
            }
        }
    }
}

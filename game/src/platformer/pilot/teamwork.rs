//! Getting through doors and up high ledges, alone or with others.

use ledgehop_core::physics::{Footing, Rect, TILE};
use ledgehop_core::{TICKS_PER_SECOND, Tick};

use super::aim::{Aim, spot, standing_in};
use super::barrier::{Barrier, BarrierField, Passage, UNEXPLORED};
use super::pushing::push_toward;
use super::situation::Situation;
use crate::platformer::doors::{active_plates, is_powered};
use crate::platformer::state::DoorState;
use crate::platformer::{Door, Plate, Platformer, Player, State};

/// A door that stays open for longer than this counts as open for good.
const LATCH_TICKS: Tick = 20 * TICKS_PER_SECOND;
/// A door that shuts sooner than this is better held by a crate.
const BRIEF_TICKS: Tick = TICKS_PER_SECOND;
/// How long a player keeps helping a mate before a pause.
const HELP_TICKS: Tick = 12 * TICKS_PER_SECOND;
const HELP_PAUSE_TICKS: Tick = 3 * TICKS_PER_SECOND;
/// How far out of their way a player goes to help a mate.
const DETOUR_TICKS: u32 = 240;
/// A free plate this near is taken whoever it was meant for.
const AT_HAND_TICKS: u32 = 20;
/// A mate who is further behind than this is waited for.
const STRAGGLE: i32 = 26 * TILE;
const MOST_MATES: usize = 7;
const MOST_PLATES: usize = 8;
/// How many doors deep the plate for a door may be.
const MOST_NESTED: u32 = 2;

/// Whether each door is shut, open for the moment, or open for good.
pub(super) fn passages(game: &Platformer, state: &State, tick: Tick) -> Vec<Passage> {
    let passage = |(door, shut): (&Door, &DoorState)| {
        if shut.opening == 0 || tick > shut.held_until {
            Passage::Shut
        } else if shut.held_until - tick > LATCH_TICKS
            || is_powered(game.mode().rules(), &game.course, state, door, |plate| {
                has_crate(state, plate)
            })
        {
            Passage::Open
        } else {
            Passage::Ajar
        }
    };
    game.course.doors.iter().zip(&state.doors).map(passage).collect()
}

fn is_on(player: &Player, plate: &Plate) -> bool {
    player.rect().overlaps(plate.rect)
}

fn has_crate(state: &State, plate: &Plate) -> bool {
    state.crates.iter().any(|(item, _)| item.rect().overlaps(plate.rect))
}

#[derive(Default)]
pub(super) struct Teamwork {
    helping_since: Option<Tick>,
}

impl Teamwork {
    /// What has to be done before heading for the goal, if anything.
    pub(super) fn task(
        &mut self,
        situation: Situation,
        to_goal: &BarrierField,
        from_here: &BarrierField,
    ) -> Option<Aim> {
        let is_team = situation.rules().is_team;
        let mates = situation.others().filter(|_| is_team).take(MOST_MATES).filter_map(|player| {
            let node = situation.node_of(player)?;
            Some(Mate { player, to_go: to_goal.cost(node)?, barrier: to_goal.mark(node) })
        });
        let planner = TaskPlanner { situation, from_here, mates: mates.collect() };
        let to_go = to_goal.cost(situation.here)?;
        let barrier = to_goal.mark(situation.here);

        // Helping is given up now and then, in case the mate is waiting for something else.
        let tick = situation.tick;
        if self
            .helping_since
            .is_some_and(|since| tick.abs_diff(since) > HELP_TICKS + HELP_PAUSE_TICKS)
        {
            self.helping_since = None;
        }
        if self.helping_since.is_none_or(|since| tick.abs_diff(since) < HELP_TICKS) {
            let help = planner.help(to_go, barrier);
            self.helping_since = help.and(self.helping_since.or(Some(tick)));
            if help.is_some() {
                return help;
            }
        }
        planner.pass(barrier?, 0)
    }
}

struct Mate<'a> {
    player: &'a Player,
    to_go: u32,
    barrier: Option<Barrier>,
}

struct TaskPlanner<'a> {
    situation: Situation<'a>,
    from_here: &'a BarrierField,
    mates: Vec<Mate<'a>>,
}

/// A plate that can be got to.
struct ReachablePlate<'a> {
    plate: &'a Plate,
    ticks: u32,
    barrier: Option<Barrier>,
}

impl<'a> TaskPlanner<'a> {
    fn passage(&self, door: u16) -> Passage {
        self.situation.penalties.doors.get(usize::from(door)).copied().unwrap_or(Passage::Open)
    }

    /// Whether someone else has `plate`. Of two on one, the lower id keeps it.
    fn is_taken(&self, plate: &Plate) -> bool {
        let me = self.situation.me;
        let mut there = self.situation.others().filter(|other| is_on(other, plate));
        there.any(|other| other.id < me.id || !is_on(me, plate))
    }

    /// The plates of `door` that no crate holds.
    fn plates(&self, door: u16) -> Vec<&'a Plate> {
        let Situation { game, state, .. } = self.situation;
        let link = game.course.doors[usize::from(door)].link;
        let plates = active_plates(self.situation.rules(), &game.course, state);
        let plates = plates.filter(|plate| plate.link == link && !has_crate(state, plate));
        plates.take(MOST_PLATES).collect()
    }

    /// The ticks that the best route to `spot` takes, and the first barrier on it.
    fn route_to(&self, spot: Rect) -> Option<(u32, Option<Barrier>)> {
        let nodes = standing_in(self.situation, spot);
        let (ticks, node) = nodes.filter_map(|id| Some((self.from_here.cost(id)?, id))).min()?;
        Some((ticks, self.from_here.mark(node)))
    }

    /// The plates of `door` that no crate holds, and that are on the player's side of it.
    fn reachable_plates(&self, door: u16) -> Vec<ReachablePlate<'a>> {
        let reachable = |plate: &'a Plate| {
            let (ticks, barrier) = self.route_to(plate.rect)?;
            Some(ReachablePlate { plate, ticks, barrier })
        };
        let plates = self.plates(door).into_iter().filter_map(reachable);
        plates.filter(|it| it.barrier != Some(Barrier::Door(door))).collect()
    }

    /// Holding a door for a mate, or waiting for one.
    fn help(&self, to_go: u32, barrier: Option<Barrier>) -> Option<Aim> {
        let me = self.situation.me;
        if let Some(Barrier::Door(door)) = barrier.filter(|_| !self.mates.is_empty())
            && self.passage(door) == Passage::Ajar
        {
            let plates = self.plates(door);
            let is_coming = |mate: &Mate| {
                mate.barrier == barrier && !plates.iter().any(|plate| is_on(mate.player, plate))
            };
            let mine = plates.iter().find(|plate| is_on(me, plate) && !self.is_taken(plate));
            return mine.filter(|_| self.mates.iter().any(is_coming)).map(|it| Aim::Stand(it.rect));
        }
        let last = self.mates.iter().max_by_key(|mate| mate.to_go).filter(|it| it.to_go > to_go)?;
        if let Some(Barrier::Door(door)) = last.barrier.filter(|_| last.barrier != barrier) {
            let mut reachable_plates = self.reachable_plates(door);
            reachable_plates.retain(|it| {
                it.barrier.is_none() && it.ticks < DETOUR_TICKS && !self.is_taken(it.plate)
            });
            if let Some(reachable) = reachable_plates.iter().min_by_key(|reachable| reachable.ticks)
            {
                return Some(Aim::Stand(reachable.plate.rect));
            }
        }
        // Where there is work to do, the work is what the others are waiting for.
        let has_work = barrier.is_some() && last.barrier == barrier;
        let straggles =
            self.situation.distance_to(last.player) > STRAGGLE && last.to_go < UNEXPLORED;
        (straggles && !has_work && me.body.footing == Footing::Ground).then_some(Aim::Rest)
    }

    /// What gets the player through `barrier`, unless going on does.
    fn pass(&self, barrier: Barrier, depth: u32) -> Option<Aim> {
        match barrier {
            Barrier::Door(door) => match self.passage(door) {
                Passage::Shut => self.bring_weight(door, depth).or_else(|| self.press(door, depth)),
                // Crossing a plate on the way to its crate is no reason to forget the crate.
                Passage::Ajar
                    if self.is_brief(door)
                        && !self.plates(door).iter().any(|it| self.is_taken(it)) =>
                {
                    self.bring_weight(door, depth)
                }
                _ => None,
            },
            Barrier::Boost { from, to } => self.bring_step(from as usize, to as usize),
        }
    }

    fn is_brief(&self, door: u16) -> bool {
        self.situation.game.course.doors[usize::from(door)].hold_ticks < BRIEF_TICKS
    }

    /// The player's place among the players by id, by which they share out tasks without talking.
    fn rank(&self) -> usize {
        self.situation.others().filter(|other| other.id < self.situation.me.id).count()
    }

    /// Pushes a crate onto a plate of `door`, if a player's weight would not do as well.
    fn bring_weight(&self, door: u16, depth: u32) -> Option<Aim> {
        if !self.is_brief(door) && !self.situation.game.course.doors[usize::from(door)].needs_all {
            return None;
        }
        let reachable_plates = self.reachable_plates(door).into_iter();
        let pushes = Vec::from_iter(
            reachable_plates
                .filter_map(|reachable| push_toward(self.situation, reachable.plate.rect)),
        );
        let push = *pushes.get(self.rank() % pushes.len().max(1))?;
        Some(self.clear_way(push.spot()?, depth).unwrap_or(push))
    }

    fn press(&self, index: u16, depth: u32) -> Option<Aim> {
        let Situation { game, me, .. } = self.situation;
        let door = &game.course.doors[usize::from(index)];
        let plates = self.reachable_plates(index);
        let is_free = |it: &&ReachablePlate| !self.is_taken(it.plate);
        let free = || plates.iter().filter(is_free);
        let held = free().find(|it| is_on(me, it.plate));
        let own = plates.get(self.rank() % plates.len().max(1));
        let own = own.filter(|it| door.needs_all && is_free(it));
        let nearest = free().min_by_key(|it| it.ticks);
        let at_hand = nearest.filter(|it| it.ticks < AT_HAND_TICKS);
        // A plate that takes two to reach comes first, while there are still two to spare.
        let high =
            free().find(|it| door.needs_all && matches!(it.barrier, Some(Barrier::Boost { .. })));
        let plate = high.or(held).or(at_hand).or(own).or(nearest)?.plate.rect;
        Some(self.clear_way(plate, depth).unwrap_or(Aim::Stand(plate)))
    }

    /// What has to be done first to get to `spot`.
    fn clear_way(&self, spot: Rect, depth: u32) -> Option<Aim> {
        let (_, barrier) = self.route_to(spot)?;
        self.pass(barrier.filter(|_| depth < MOST_NESTED)?, depth + 1)
    }

    /// Pushes a crate under a ledge. With none to push, going on leads to the foot of the ledge,
    /// where the first to arrive is a step for the next.
    fn bring_step(&self, from: usize, to: usize) -> Option<Aim> {
        let nodes = self.situation.map.graph.nodes();
        let foot = nodes[from].feet;
        let ledge = nodes[to].feet;
        let mut place = spot(foot);
        place.min.x = foot.x - 1;
        place.max.x = foot.x + 1;
        let mut useful = place;
        useful.min.x = place.min.x.min(ledge.x);
        useful.max.x = place.max.x.max(ledge.x);
        let is_there = self.situation.state.crates.iter().any(|(it, _)| it.rect().overlaps(useful));
        if is_there { None } else { push_toward(self.situation, place) }
    }
}

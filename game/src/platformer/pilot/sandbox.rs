//! Trying a move out in a small copy of the world, with the real controller.

use ledgehop_core::Tick;
use ledgehop_core::physics::{
    Character, Controller, Footing, Mover, MoverKind, Rect, Surface, TILE, Vec2,
};

use super::graph::{Foothold, Graph};
use super::moves::Move;
use crate::platformer::buttons::controls;
use crate::platformer::controllers::STOMP_BOUNCE;
use crate::platformer::course::spring_pad;
use crate::platformer::pieces::MOST_PIECES;
use crate::platformer::{ObjectId, Piece, PieceKind, Platformer, Player, State, doors};

const LONGEST_TRIAL_TICKS: u32 = 180;
const LAVA_FORESIGHT_TICKS: Tick = 20;
/// No move ends further to the side than this, short of a very long fall.
const REACH: i32 = 14 * TILE;
/// How many of each kind of thing a sandbox holds, which bounds the cost of a tick in it.
const MOST_THINGS: usize = 12;

/// The indices of the `rects` that are near `centre`, nearest first.
pub(super) fn nearest(centre: Vec2, rects: impl Iterator<Item = Rect>) -> Vec<usize> {
    let around = Rect::new(centre, Vec2::ZERO).grown(REACH);
    let near = rects.enumerate().filter(|(_, rect)| rect.overlaps(around));
    let mut near = Vec::from_iter(near.map(|(at, rect)| ((rect.centre() - centre).length(), at)));
    near.sort_unstable();
    near.into_iter().take(MOST_THINGS).map(|(_, at)| at).collect()
}

/// How a move turned out.
pub(super) struct Trial {
    /// Where the feet were after each tick.
    pub(super) path: Vec<Vec2>,
    pub(super) body: Character,
    /// Where it ended, unless that was in death or an endless fall.
    pub(super) landing: Option<Landing>,
    pub(super) left_ground: bool,
    pub(super) pushed_crate: bool,
    pub(super) stomped: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Landing {
    On(Foothold),
    /// On a crate, a head, a door or a built lift, none of which the graph knows.
    Step,
}

impl Trial {
    pub(super) fn ticks(&self) -> u32 {
        self.path.len() as u32
    }
}

#[derive(Clone)]
pub(super) struct Sandbox<'a> {
    pub(super) game: &'a Platformer,
    controller: &'a Controller,
    /// The course's time when a move starts.
    time: Tick,
    pub(super) platforms: Vec<usize>,
    springs: Vec<usize>,
    enemies: Vec<usize>,
    /// Doors, crates and heads, which are taken to stay where they are.
    obstacles: Vec<Mover>,
    /// The built pieces, each with its place in the state's list.
    pieces: Vec<(usize, Piece)>,
    /// Whether saws, darts and flames hurt in this sandbox.
    minds_traps: bool,
    /// Lava is below this.
    floor: i32,
}

impl<'a> Sandbox<'a> {
    /// The terrain, springs, platforms and fixed pieces around `centre`.
    pub(super) fn bare(game: &'a Platformer, graph: &Graph, centre: Vec2, time: Tick) -> Self {
        let pieces = graph.pieces.iter().copied().enumerate();
        Self {
            game,
            controller: &game.controllers.normal,
            time,
            platforms: nearest(centre, graph.cycles.iter().map(|cycle| cycle.bounds)),
            springs: nearest(centre, game.course.springs.iter().map(|(spring, _)| spring.rect)),
            enemies: Vec::new(),
            obstacles: Vec::new(),
            pieces: pieces.filter(|(_, piece)| piece.kind != PieceKind::Lift).collect(),
            minds_traps: false,
            floor: i32::MAX,
        }
    }

    /// Adds what only `state` knows.
    pub(super) fn with_state(mut self, state: &State, me: &Player, minds_traps: bool) -> Self {
        let game = self.game;
        let centre = me.body.position;
        let now = state.epoch.saturating_add(self.time);
        self.controller = game.controllers.for_player(game.played().condition(state, me, now));
        self.pieces = state.pieces.iter().copied().enumerate().take(MOST_PIECES).collect();
        self.minds_traps = minds_traps;
        let soon = now.saturating_add(LAVA_FORESIGHT_TICKS);
        self.floor = game.played().lava(&game.course, state, soon).unwrap_or(i32::MAX);
        self.enemies = nearest(centre, game.course.enemies.iter().map(|it| it.rect(self.time)));
        self.enemies.retain(|&index| state.gone_since(ObjectId::Enemy(index)).is_none());

        let fixed =
            |object_id: ObjectId, kind, rect| Mover::new(object_id.id(), kind, rect, Vec2::ZERO);
        let crates = state.crates.iter().enumerate();
        let crates =
            crates.map(|(at, (it, _))| fixed(ObjectId::Crate(at), MoverKind::Loose, it.rect()));
        let heads_are_solid = game.mode().rules().heads_are_solid(state);
        let heads = state.players.iter().filter(|other| {
            let steady = other.body.footing == Footing::Ground && other.body.velocity.x == 0;
            heads_are_solid && other.id != me.id && other.in_play() && steady
        });
        let heads = heads.map(|it| fixed(ObjectId::Head(it.id), MoverKind::OneWay, it.rect()));
        let all = Vec::from_iter(doors::movers(&game.course, state).chain(crates).chain(heads));
        self.obstacles =
            nearest(centre, all.iter().map(|it| it.rect)).iter().map(|&at| all[at]).collect();
        self
    }

    pub(super) fn rect(&self, feet: Vec2) -> Rect {
        self.controller.rect(&Character::at(feet))
    }

    /// Lets `body` drop from rest onto whatever is under it.
    pub(super) fn settle(&self, graph: &Graph, mut body: Character) -> Trial {
        body.velocity = Vec2::ZERO;
        self.try_out(graph, body, Move::SETTLE, 0)
    }

    /// Whether `trial` ends under a crusher, or too near an enemy to jump clear.
    pub(super) fn is_exposed(&self, graph: &Graph, trial: &Trial) -> bool {
        let course = &self.game.course;
        let body = trial.body;
        let around = self.rect(body.position);
        let time = self.time.wrapping_add(trial.ticks().into());
        let dies = |action| {
            let mut after = Self { time, ..self.clone() };
            after.enemies.retain(|index| !trial.stomped.contains(index));
            after.try_out(graph, body, action, 0).landing.is_none()
        };
        let crushes = |&at: &usize| {
            course.platforms[at].kind == MoverKind::Solid
                && graph.cycles[at].bounds.overlaps(around.grown(TILE / 2))
        };
        let is_near = |&at: &usize| course.enemies[at].rect(time).overlaps(around.grown(2 * TILE));
        let threatens = |(_, piece): &(usize, Piece)| {
            self.minds_traps
                && piece.kind.is_trap()
                && piece.home().grown(4 * TILE).overlaps(around)
        };
        body.grounded()
            && ((self.platforms.iter().any(crushes) && dies(Move::run(0, 24)))
                || (self.pieces.iter().any(threatens) && dies(Move::run(0, 12)))
                || (self.enemies.iter().any(is_near) && dies(Move::leap(0).after_run_up(2))))
    }

    /// Plays `action` from `age` ticks into it.
    pub(super) fn try_out(&self, graph: &Graph, body: Character, action: Move, age: u32) -> Trial {
        let course = &self.game.course;
        let mut trial = Trial {
            path: Vec::with_capacity(48),
            body,
            landing: None,
            left_ground: false,
            pushed_crate: false,
            stomped: Vec::new(),
        };
        let mut movers = self.obstacles.clone();
        let mut time = self.time;
        for age in age..age + LONGEST_TRIAL_TICKS {
            time = time.wrapping_add(1);
            movers.truncate(self.obstacles.len());
            movers.extend(self.platforms.iter().map(|&index| course.platform_mover(index, time)));
            movers
                .extend(self.pieces.iter().filter_map(|(index, piece)| piece.mover(*index, time)));
            let feet_before = trial.body.position.y;
            let keys = controls(action.input(age, &trial.body, &course.terrain), &trial.body);
            let moves = self.controller.step(&mut trial.body, keys, &course.terrain, &movers);
            trial.path.push(trial.body.position);
            trial.pushed_crate |= moves.pushing.is_some();
            let rect = self.controller.rect(&trial.body);
            for (index, piece) in &self.pieces {
                piece.affect(*index, &mut trial.body, rect);
            }
            if moves.crushed
                || rect.centre().y > self.floor
                || self.is_trapped(rect, time)
                || course.is_deadly(rect)
                || self.meets_enemy(&mut trial, feet_before, time)
            {
                break;
            }
            trial.landing = self.bounce(&mut trial.body, rect);
            trial.left_ground |= !trial.body.grounded();
            if trial.landing.is_none() && age + 1 >= action.least_ticks {
                trial.landing = self.landing(graph, &trial.body, time);
            }
            if trial.landing.is_some() {
                break;
            }
        }
        trial
    }

    fn is_trapped(&self, body: Rect, time: Tick) -> bool {
        self.pieces.iter().any(|(_, piece)| {
            let is_minded = self.minds_traps || piece.kind == PieceKind::Spikes;
            is_minded && piece.danger(time).is_some_and(|danger| danger.overlaps(body))
        })
    }

    fn is_fixed(&self, piece: usize) -> bool {
        self.pieces.iter().any(|(index, it)| *index == piece && it.kind != PieceKind::Lift)
    }

    fn bounce(&self, body: &mut Character, rect: Rect) -> Option<Landing> {
        let springs = &self.game.course.springs;
        let is_hit =
            |&&at: &&usize| body.velocity.y >= 0 && spring_pad(springs[at].0.rect).overlaps(rect);
        let &index = self.springs.iter().find(is_hit)?;
        body.launch(springs[index].1);
        Some(Landing::On(Foothold::Spring(index)))
    }

    /// Follows the rules, except that a graze counts as a hit.
    fn meets_enemy(&self, trial: &mut Trial, feet_before: i32, time: Tick) -> bool {
        let body = self.controller.rect(&trial.body);
        for &index in &self.enemies {
            let enemy = self.game.course.enemies[index].rect(time);
            if !enemy.overlaps(body) || trial.stomped.contains(&index) {
                continue;
            }
            if feet_before > enemy.centre().y || trial.body.footing == Footing::Ladder {
                return true;
            }
            trial.body.launch(STOMP_BOUNCE);
            trial.stomped.push(index);
        }
        false
    }

    /// What `body` is on at the start of the sandbox.
    pub(super) fn footing(&self, graph: &Graph, body: &Character) -> Option<Landing> {
        self.landing(graph, body, self.time)
    }

    fn landing(&self, graph: &Graph, body: &Character, time: Tick) -> Option<Landing> {
        let course = &self.game.course;
        let feet = body.position;
        Some(Landing::On(match body.footing {
            Footing::Ground => Foothold::ground(feet),
            Footing::Ladder => Foothold::ladder(feet),
            Footing::Mover(id) => match ObjectId::from_id(id) {
                Some(ObjectId::Platform(index)) if index < course.platforms.len() => {
                    let deck = course.platforms[index].rect(time);
                    Foothold::deck(index, graph.cycles[index].station(time), deck, feet)
                }
                Some(ObjectId::Piece(index)) if self.is_fixed(index) => Foothold::ground(feet),
                _ => return Some(Landing::Step),
            },
            _ => {
                let side = Vec2::new(if body.faces_left { -2 } else { 2 }, 0);
                let beside = self.controller.rect(body).moved(side);
                if !body.wall_sliding() || !course.terrain.touches(beside, Surface::Solid) {
                    return None;
                }
                Foothold::wall(feet, body.faces_left)
            }
        }))
    }
}

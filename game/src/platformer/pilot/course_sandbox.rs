//! A small copy of the party game's world, for moves to be tried in.

use ledgehop_core::Tick;
use ledgehop_core::physics::navigation::{Fate, Foothold, Landing, Move, Sandbox, Trial};
use ledgehop_core::physics::{
    Character, Controller, Controls, Footing, Mover, MoverKind, Rect, TILE, Terrain, Vec2,
};

use super::fixture::Fixture;
use super::keys::keys;
use super::level_map::LevelMap;
use crate::platformer::controllers::STOMP_BOUNCE;
use crate::platformer::course::spring_pad;
use crate::platformer::pieces::MOST_PIECES;
use crate::platformer::{
    ObjectId, Piece, PieceKind, Platformer, Player, State, buttons, doors, ground,
};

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

fn planks_near<'a>(centre: Vec2, planks: impl Iterator<Item = &'a Mover>) -> Vec<Mover> {
    let around = Rect::new(centre, Vec2::ZERO).grown(REACH);
    planks.filter(|plank| plank.rect.overlaps(around)).copied().collect()
}

/// What a move did to the world.
#[derive(Default)]
pub(super) struct Effects {
    pub(super) pushed_crate: bool,
    pub(super) stomped: Vec<usize>,
}

#[derive(Clone)]
pub(super) struct CourseSandbox<'a> {
    game: &'a Platformer,
    map: &'a LevelMap,
    controller: &'a Controller,
    /// The course's time when a move starts.
    time: Tick,
    pub(super) platforms: Vec<usize>,
    springs: Vec<usize>,
    enemies: Vec<usize>,
    /// Doors, crates and heads, which are taken to stay where they are.
    obstacles: Vec<Mover>,
    /// The planks of structures, which are taken to stay where they are too.
    planks: Vec<Mover>,
    /// The built pieces, each with its place in the state's list.
    pieces: Vec<(usize, Piece)>,
    /// Whether saws, darts and flames hurt in this sandbox.
    minds_traps: bool,
    /// Lava is below this.
    floor: i32,
}

impl<'a> CourseSandbox<'a> {
    /// The terrain, springs, platforms, planks and fixed pieces around `centre`.
    pub(super) fn bare(game: &'a Platformer, map: &'a LevelMap, centre: Vec2, time: Tick) -> Self {
        let pieces = map.pieces.iter().copied().enumerate();
        Self {
            game,
            map,
            controller: game.controllers.normal(),
            time,
            platforms: nearest(centre, map.cycles.iter().map(|cycle| cycle.bounds)),
            springs: nearest(centre, game.course.springs.iter().map(|(spring, _)| spring.rect)),
            enemies: Vec::new(),
            obstacles: Vec::new(),
            planks: planks_near(centre, map.planks.iter()),
            pieces: pieces.filter(|(_, piece)| piece.kind != PieceKind::Lift).collect(),
            minds_traps: false,
            floor: i32::MAX,
        }
    }

    /// The same as [`bare`](Self::bare), with the structures as they are built.
    pub(super) fn at_rest(
        game: &'a Platformer,
        map: &'a LevelMap,
        centre: Vec2,
        time: Tick,
    ) -> Self {
        let planks = planks_near(centre, map.built_planks(&game.course));
        Self { planks, ..Self::bare(game, map, centre, time) }
    }

    /// Adds what only `state` knows.
    pub(super) fn with_state(mut self, state: &State, me: &Player, minds_traps: bool) -> Self {
        let game = self.game;
        let centre = me.body.position;
        let now = state.epoch.saturating_add(self.time);
        self.controller = game.controllers.for_player(me, game.played().condition(state, me, now));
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
    pub(super) fn settle(&self, mut body: Character) -> Trial {
        body.velocity = Vec2::ZERO;
        self.try_out(body, Move::SETTLE, 0).0
    }

    /// Whether `trial` ends under a crusher, or too near an enemy to jump clear.
    pub(super) fn is_exposed(&self, trial: &Trial, effects: &Effects) -> bool {
        let course = &self.game.course;
        let body = trial.body;
        let around = self.rect(body.position);
        let time = self.time.wrapping_add(trial.ticks().into());
        let dies = |action| {
            let mut after = Self { time, ..self.clone() };
            after.enemies.retain(|index| !effects.stomped.contains(index));
            after.try_out(body, action, 0).0.landing.is_none()
        };
        let crushes = |&at: &usize| {
            course.platforms[at].kind == MoverKind::Solid
                && self.map.cycles[at].bounds.overlaps(around.grown(TILE / 2))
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
    pub(super) fn try_out(&self, body: Character, action: Move, age: u32) -> (Trial, Effects) {
        let movers = [&self.obstacles[..], &self.planks].concat();
        let mut run =
            SandboxRun { sandbox: self, time: self.time, movers, effects: Effects::default() };
        (Trial::run(&mut run, body, action, age), run.effects)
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

    /// Throws `body` if it is on a spring, and says which.
    fn bounce(&self, body: &mut Character, rect: Rect) -> Option<Fixture> {
        let springs = &self.game.course.springs;
        let is_hit =
            |&&at: &&usize| body.velocity.y >= 0 && spring_pad(springs[at].0.rect).overlaps(rect);
        let &index = self.springs.iter().find(is_hit)?;
        body.launch(springs[index].1);
        Some(Fixture::Spring(index))
    }

    /// What `body` is on at the start of the sandbox.
    pub(super) fn footing(&self, body: &Character) -> Option<Landing> {
        self.landing_at(body, self.time)
    }

    fn landing_at(&self, body: &Character, time: Tick) -> Option<Landing> {
        let platforms = &self.game.course.platforms;
        let Footing::Mover(id) = body.footing else {
            return Foothold::of(body, self.controller, self.map.terrain()).map(Landing::On);
        };
        Some(match ObjectId::from_id(id) {
            Some(ObjectId::Platform(index)) if index < platforms.len() => {
                let station = self.map.cycles[index].station(time);
                let deck =
                    Fixture::deck(index, station, platforms[index].rect(time), body.position);
                Landing::On(deck.foothold())
            }
            Some(ObjectId::Piece(index)) if self.is_fixed(index) => {
                Landing::On(Foothold::ground(body.position))
            }
            _ => {
                let structures = &self.game.course.structures;
                let plank = self.planks.iter().find(|plank| plank.id == id);
                let walkway = plank.and_then(|it| Fixture::walkway(structures, it, body.position));
                walkway.map_or(Landing::Elsewhere, |it| Landing::On(it.foothold()))
            }
        })
    }
}

/// A sandbox as one move plays out in it.
struct SandboxRun<'a> {
    sandbox: &'a CourseSandbox<'a>,
    time: Tick,
    movers: Vec<Mover>,
    effects: Effects,
}

impl SandboxRun<'_> {
    /// Follows the rules, except that a graze counts as a hit.
    fn meets_enemy(&mut self, body: &mut Character, feet_before: i32) -> bool {
        let rect = self.sandbox.controller.rect(body);
        for &index in &self.sandbox.enemies {
            let enemy = self.sandbox.game.course.enemies[index].rect(self.time);
            if !enemy.overlaps(rect) || self.effects.stomped.contains(&index) {
                continue;
            }
            if feet_before > enemy.centre().y || body.footing == Footing::Ladder {
                return true;
            }
            body.launch(STOMP_BOUNCE);
            self.effects.stomped.push(index);
        }
        false
    }
}

impl Sandbox for SandboxRun<'_> {
    fn terrain(&self) -> &Terrain {
        self.sandbox.map.terrain()
    }

    fn step(&mut self, body: &mut Character, controls: Controls) -> Fate {
        let sandbox = self.sandbox;
        let terrain = sandbox.map.terrain();
        self.time = self.time.wrapping_add(1);
        let time = self.time;
        let platforms =
            sandbox.platforms.iter().map(|&at| sandbox.game.course.platform_mover(at, time));
        let pieces = sandbox.pieces.iter().filter_map(|(index, piece)| piece.mover(*index, time));
        self.movers.truncate(sandbox.obstacles.len() + sandbox.planks.len());
        self.movers.extend(platforms.chain(pieces));

        let feet_before = body.position.y;
        let controls = buttons::controls(keys(controls), body);
        let moves = sandbox.controller.step(body, controls, terrain, &self.movers);
        self.effects.pushed_crate |= moves.pushing.is_some();
        let rect = sandbox.controller.rect(body);
        for (index, piece) in &sandbox.pieces {
            piece.affect(*index, body, rect);
        }
        if moves.crushed
            || rect.centre().y > sandbox.floor
            || sandbox.is_trapped(rect, time)
            || ground::is_deadly(terrain, rect)
            || self.meets_enemy(body, feet_before)
        {
            return Fate::Dies;
        }
        sandbox.bounce(body, rect).map_or(Fate::Continues, |spring| Fate::Caught(spring.foothold()))
    }

    fn landing(&mut self, body: &Character) -> Option<Landing> {
        self.sandbox.landing_at(body, self.time)
    }
}

//! Two teams, one arena. A bolt downs whoever it hits, and the first team to enough downs wins.

use std::collections::BTreeMap;

use ledgehop_core::physics::*;
use ledgehop_core::*;
use ledgehop_level::{EntityKind, Level, embed};
use serde::{Deserialize, Serialize};

pub(crate) const FIRST_TO: Setting = Setting::number("first-to", 1, 20, 5);
pub(crate) const TEAM: Setting = Setting::one_of("team", &["cyan", "amber"]).spread();
pub(crate) const PILOT: Setting = Setting::one_of("pilot", &["robot", "drone"]);

layout! {
    fn layout: arrows;
    pub(crate) const JUMP: Button = "jump";
    pub(crate) const DASH: Button = "dash";
    pub(crate) const FIRE: Button = "fire";
    pub(crate) const CLOAK: Button = "cloak";
    const AIM_X: Axis = "aim x";
    const AIM_Y: Axis = "aim y";
}

pub(crate) const FULL_CHARGE: i32 = 360;
const RELOAD_TICKS: Tick = 30;
const BOLT_SPEED: i32 = TILE / 2;
const BOLT_SIZE: Vec2 = Vec2::new(TILE / 4, TILE / 4);

pub(crate) struct Phosphor {
    pub(crate) level: Level,
    terrain: Terrain,
    spawns: Vec<Vec2>,
    /// A robot dashes, and a drone jumps twice.
    controllers: [Controller; 2],
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) fighters: Vec<Fighter>,
    pub(crate) bolts: Vec<Bolt>,
    pub(crate) downs: [i32; 2],
    /// Apart from the fighters, since it is known even of those who are cloaked.
    pub(crate) tally: BTreeMap<PlayerId, u32>,
    playing: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Fighter {
    pub(crate) id: PlayerId,
    pub(crate) team: u8,
    pub(crate) pilot: u8,
    pub(crate) leads: bool,
    pub(crate) body: Character,
    pub(crate) cloaked: bool,
    pub(crate) charge: i32,
    slot: u8,
    falls: u8,
    loaded_at: Tick,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Bolt {
    id: u32,
    pub(crate) owner: PlayerId,
    team: u8,
    position: Vec2,
    velocity: Vec2,
}

impl Thing for Bolt {
    fn id(&self) -> u32 {
        self.id
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Signal {
    Fired,
    Struck { bolt: u32, at: Vec2 },
    Downed { bolt: u32, player: PlayerId, at: Vec2 },
    Charged(PlayerId),
}

/// The other team never learns where a cloaked fighter is, or how much charge anyone has.
fn conceal(_: &Phosphor, state: &mut State, viewers: &[PlayerId]) {
    let own = state.fighters.iter().filter(|it| viewers.contains(&it.id));
    let teams = Vec::from_iter(own.map(|it| it.team));
    state.fighters.retain(|it| !it.cloaked || teams.contains(&it.team));
    for rival in state.fighters.iter_mut().filter(|it| !teams.contains(&it.team)) {
        rival.charge = 0;
    }
}

fn may_hear(signal: &Signal, viewers: &[PlayerId]) -> bool {
    !matches!(signal, Signal::Charged(player) if !viewers.contains(player))
}

impl Phosphor {
    fn rect(&self, fighter: &Fighter) -> Rect {
        self.controllers[0].rect(&fighter.body)
    }

    fn respawn(&self, fighter: &mut Fighter) {
        fighter.falls = fighter.falls.wrapping_add(1);
        let spawn = usize::from(fighter.slot) + 2 * usize::from(fighter.falls);
        fighter.body = Character::at(self.spawns[spawn % self.spawns.len()]);
    }

    fn fight(
        &self,
        fighter: &mut Fighter,
        bolts: &mut Vec<Bolt>,
        frame: &Frame,
        signals: &mut Signals<Signal>,
    ) {
        fighter.team = frame.choice(fighter.id, TEAM) as u8;
        fighter.pilot = frame.choice(fighter.id, PILOT) as u8;
        fighter.leads = frame.client_of(fighter.id) == frame.leader();

        let input = frame.input(fighter.id);
        let mut controls = Controls::from_arrows(input);
        controls.jump = input.held(JUMP);
        controls.dash = input.held(DASH);
        let controller = &self.controllers[usize::from(fighter.pilot)];
        controller.step(&mut fighter.body, controls, &self.terrain, &[]);

        let least_charge = if fighter.cloaked { 1 } else { FULL_CHARGE / 2 };
        fighter.cloaked = input.held(CLOAK) && fighter.charge >= least_charge;
        if !fighter.cloaked && fighter.charge == FULL_CHARGE - 1 {
            signals.emit(Signal::Charged(fighter.id));
        }
        fighter.charge =
            fighter.charge.saturating_add(if fighter.cloaked { -3 } else { 1 }).min(FULL_CHARGE);

        if input.held(FIRE) && !fighter.cloaked && frame.tick >= fighter.loaded_at {
            fighter.loaded_at = frame.tick + RELOAD_TICKS;
            let Fighter { id: owner, team, slot, .. } = *fighter;
            let position = self.rect(fighter).centre();
            let ahead = Vec2::new(if fighter.body.faces_left { -1 } else { 1 }, 0);
            let stick = Vec2::new(input.axis(AIM_X), input.axis(AIM_Y));
            let mouse = input.pointer().map_or(Vec2::ZERO, |at| Vec2::from(at) - position);
            let aim = [stick, mouse].into_iter().find(|&aim| aim != Vec2::ZERO).unwrap_or(ahead);
            let velocity = aim.with_length(BOLT_SPEED);
            bolts.spawn(slot, frame.tick, |id| Bolt { id, owner, team, position, velocity });
            signals.cue(owner, Signal::Fired);
        }
    }

    /// Moves a bolt, and says whether it flies on.
    fn fly(
        &self,
        bolt: &mut Bolt,
        state: &mut State,
        frame: &Frame,
        signals: &mut Signals<Signal>,
    ) -> bool {
        let wall = self.terrain.cast_ray(bolt.position, bolt.velocity);
        let motion = wall.map_or(bolt.velocity, |hit| hit.offset);
        let swept = Rect::around(bolt.position, BOLT_SIZE);
        bolt.position += motion;
        let is_hit = |rival: &Fighter| {
            let Some(seen) = frame.seen_by(bolt.owner, rival.id) else { return false };
            Rect::around(seen.into(), self.rect(rival).size()).cast_box(swept, motion).is_some()
        };
        let victim = state.fighters.iter_mut().find(|it| it.team != bolt.team && is_hit(it));
        let Some(victim) = victim else { return wall.is_none() };
        let at = bolt.position;
        signals.cue(bolt.owner, Signal::Struck { bolt: bolt.id, at });
        signals.emit(Signal::Downed { bolt: bolt.id, player: victim.id, at });
        self.respawn(victim);
        if state.playing {
            let downs = &mut state.downs[usize::from(bolt.team % 2)];
            *downs = downs.saturating_add(1);
            state.tally.entry(bolt.owner).and_modify(|downs| *downs = downs.saturating_add(1));
        }
        false
    }
}

impl Game for Phosphor {
    type State = State;
    type Signal = Signal;
    const NAME: &str = "phosphor";
    const MAX_PLAYERS: usize = 4;
    const MODES: &[Mode] = &[Mode::matches("teams", &["reactor"])];
    const OPTIONS: &[Setting] = &[FIRST_TO];
    const CHOICES: &[Setting] = &[TEAM, PILOT];
    const REWIND_TICKS: Tick = 30;
    const SECRETS: Option<Secrets<Self>> = Some(Secrets::new(conceal, may_hear));

    fn controls() -> Layout {
        layout().with_pointer(Pointer::Own)
    }

    fn read_level(name: &str) -> Result<Content, LoadError> {
        let import = match name {
            "reactor" => embed!("assets/reactor.tmx", "assets/tiles.png"),
            path => ledgehop_level::import(path.as_ref()),
        };
        Ok(import?.into_content())
    }

    fn load(config: &Config) -> Result<Self, LoadError> {
        let level = Level::from_config(config)?;
        let marks = level.entities.iter().filter(|entity| entity.kind == EntityKind::Spawn);
        let spawns = Vec::from_iter(marks.map(|mark| Vec2::from(mark.position)));
        spawns.first().ok_or("the level has no spawn")?;
        let robot = Tuning { dash_ticks: 9, ..Tuning::default() };
        let drone = Tuning { air_jumps: 1, ..Tuning::default() };
        let controllers = [&robot, &drone].map(Controller::new);
        Ok(Self { terrain: level.terrain(), level, spawns, controllers })
    }

    fn start(&self, _: u64) -> State {
        State::default()
    }

    fn step(&self, state: &mut State, frame: &Frame, signals: &mut Signals<Signal>) {
        for event in &frame.events {
            match *event {
                Event::Join { player: id, slot } => {
                    let mut fighter = Fighter { id, slot, ..Fighter::default() };
                    self.respawn(&mut fighter);
                    state.fighters.push(fighter);
                    state.tally.insert(id, 0);
                }
                Event::Leave { player } => {
                    state.fighters.retain(|it| it.id != player);
                    state.tally.remove(&player);
                }
                Event::Start => {
                    state.downs = [0; 2];
                    state.playing = true;
                    for fighter in &mut state.fighters {
                        state.tally.insert(fighter.id, 0);
                        self.respawn(fighter);
                    }
                }
                Event::End => state.playing = false,
                _ => {}
            }
        }
        let mut bolts = std::mem::take(&mut state.bolts);
        bolts.retain_mut(|bolt| self.fly(bolt, state, frame, signals));
        bolts.retain(|bolt| self.terrain.bounds().overlaps(Rect::around(bolt.position, BOLT_SIZE)));
        for fighter in &mut state.fighters {
            self.fight(fighter, &mut bolts, frame, signals);
        }
        state.bolts = bolts;
        if state.playing && state.downs.iter().any(|&downs| downs >= frame.option(FIRST_TO)) {
            signals.highlight();
            signals.end_match();
        }
    }

    fn bodies(&self, state: &State, _: Tick, bodies: &mut Vec<Body>) {
        for fighter in &state.fighters {
            let rect = self.rect(fighter);
            let body = Body::new(fighter.id, rect.centre().in_tiles());
            bodies.push(body.size(rect.size().in_tiles()).warps(fighter.falls));
        }
        for bolt in &state.bolts {
            let body = Body::new(bolt.id, bolt.position.in_tiles()).size(BOLT_SIZE.in_tiles());
            bodies.push(body.angle(bolt.velocity.angle()).fired_by(bolt.owner));
        }
    }

    fn pilot(&self, seed: u64) -> Option<Box<dyn Pilot<Self>>> {
        Some(Box::new(Hunter(Rng::new(seed))))
    }
}

/// A computer player. The host knows everything, so it has to look away from the cloaked.
struct Hunter(Rng);

impl Pilot<Phosphor> for Hunter {
    fn steer(&mut self, game: &Phosphor, state: &State, tick: Tick, id: PlayerId) -> Input {
        let Some(me) = state.fighters.iter().find(|it| it.id == id) else {
            return Input::default();
        };
        let from = game.rect(me).centre();
        let rivals = state.fighters.iter().filter(|it| it.team != me.team && !it.cloaked);
        let nearest = rivals.map(|it| game.rect(it).centre() - from).min_by_key(|to| to.length());
        let Some(to) = nearest else { return Input::default() };
        let aim = from + to + Vec2::from_angle(self.0.range(0..7) as f32, 2 * TILE);
        let is_clear = game.terrain.cast_ray(from, to).is_none();
        let goes_left = (to.x < 0) != ((tick + 90 * Tick::from(me.slot)) % 400 < 110);
        Input::default()
            .with(if goes_left { Button::LEFT } else { Button::RIGHT }, true)
            .with(JUMP, tick % 40 < 25 && (to.y < 0 || !is_clear))
            .with(FIRE, is_clear && self.0.chance(0.03))
            .with_pointer(Some([aim.x, aim.y]))
    }
}

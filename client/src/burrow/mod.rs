//! Draws Burrow.

mod creatures;
mod effects;
mod hud;
mod scenery;
mod sheets;

use ledgehop_core::physics::Terrain;
use ledgehop_core::{PlayerId, Scene};
use ledgehop_game::Burrow;
use ledgehop_game::burrow::{Ending, Run, Signal, Stage, State};
use ledgehop_gfx::{Canvas, Color, Depth, Music, Scores, View};

use self::effects::Effects;
use self::hud::BurrowHud;
use self::sheets::Sheets;

const DARKNESS: f32 = 0.5;

pub(crate) struct BurrowView {
    sheets: Sheets,
    effects: Effects,
    hud: BurrowHud,
    /// The run that the cave was made for, with its clock at zero, and the terrain as it was made.
    undug: Option<(Run, Terrain)>,
}

fn music(state: &State) -> Music<'static> {
    match (state.run.stage(), state.run.zone()) {
        _ if matches!(state.ending, Some((Ending::Defeated | Ending::Won, _))) => Music::SILENCE,
        (Stage::Shop, _) => Music::new("burrow-shop"),
        (Stage::Lair, _) => Music::new("burrow-boss"),
        (Stage::Cave, 1) => Music::new("burrow-depths"),
        (Stage::Cave, _) => Music::new("burrow-caves"),
    }
}

impl BurrowView {
    fn draw_world(&mut self, scene: &Scene<Burrow>, canvas: &Canvas) {
        let State { cave, run, .. } = scene.state();
        let mut made_for = run.clone();
        made_for.ticks = 0;
        self.undug.take_if(|(known, _)| *known != made_for);
        let (_, undug) =
            self.undug.get_or_insert_with(|| (made_for, scene.game().cave_of(run).terrain));
        let sheets = &self.sheets;
        let lights = &mut Vec::new();
        canvas.clear(Color::INK);
        scenery::draw_wall(run.zone(), sheets, canvas);
        scenery::draw_decor([&cave.terrain, undug], run.zone(), sheets, lights, canvas);
        scenery::draw_landmarks(cave, sheets, lights, canvas);
        canvas.terrain(&scene.game().level, &cave.terrain, Depth::Front);
        scenery::draw_ore(cave, sheets, canvas);
        scenery::draw_props(scene, sheets, canvas);
        scenery::draw_loot(scene, sheets, lights, canvas);
        creatures::draw_enemies(scene, sheets, canvas);
        creatures::draw_queen(scene, sheets, lights, canvas);
        creatures::draw_diggers(scene, true, sheets, lights, canvas);
        creatures::draw_diggers(scene, false, sheets, lights, canvas);
        self.effects.draw(scene, sheets, lights, canvas);
        canvas.darkness(Color::INK.faded(DARKNESS), lights);
        if !canvas.is_backdrop() {
            hud::draw_compass(scene, canvas);
            creatures::draw_names(scene, canvas);
        }
    }
}

impl View for BurrowView {
    type Game = Burrow;

    fn new() -> Self {
        Self {
            sheets: Sheets::load(),
            effects: Effects::new(),
            hud: BurrowHud::default(),
            undug: None,
        }
    }

    fn draw(&mut self, scene: &Scene<Burrow>, canvas: &mut Canvas) {
        let cave = &scene.state().cave;
        canvas.music(music(scene.state()));
        let watched = canvas.watched().iter().filter_map(|&id| scene.body(id));
        let mut targets = Vec::from_iter(watched.map(|body| body.position));
        if targets.is_empty() {
            targets.push(cave.landmarks.entrance.in_tiles());
        }
        let size = cave.terrain.bounds().size().in_tiles();
        canvas.split(&targets, size, |canvas| self.draw_world(scene, canvas));
        if !canvas.is_backdrop() {
            self.hud.draw(scene, &self.sheets, canvas);
        }
    }

    fn signal(
        &mut self,
        signal: Signal,
        player: Option<PlayerId>,
        scene: &Scene<Burrow>,
        canvas: &mut Canvas,
    ) {
        self.effects.hear(&signal, player, scene, canvas);
    }

    fn scores(&self, scene: &Scene<Burrow>, _finished: bool) -> Scores {
        let rows = scene.confirmed().diggers.iter().map(|digger| {
            let own = &digger.belongings;
            (digger.id, format!("{} gems, {} won", own.gems, own.wins))
        });
        Scores::new("Diggers", rows)
    }
}

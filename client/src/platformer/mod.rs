//! Draws the platformer.

mod announcer;
mod briefings;
mod characters;
mod choosing;
mod editor;
mod effects;
mod emotes;
mod ground;
mod hud;
mod items;
mod labels;
mod pieces;
mod podium;
mod props;
mod records;
mod sheets;
mod structures;
mod tables;
mod words;

use announcer::Announcer;
use choosing::Choosing;
use editor::Editor;
use effects::Effects;
use emotes::Emotes;
use ground::BreakableGround;
use items::Items;

use ledgehop_core::{Digest, Game, Notice, PlayerId, Scene, Session};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{Clock, Signal, Stage};
use ledgehop_gfx::{
    Briefing, Canvas, Color, Control, Depth, InputEvent, Menu, Overlay, Scheme, Scores, Screen,
    View,
};
use props::Props;
use records::BestRuns;
use sheets::{CREATURE_COLORS, Sheets};
use tables::Entrants;

/// The camera leads a runner by this many tiles at full speed.
const LOOK_AHEAD: f32 = 3.5;

pub(crate) struct PlatformerView {
    /// The hash of the level that the best run is for.
    level: Option<Digest>,
    sheets: Sheets,
    ground: BreakableGround,
    props: Props,
    items: Items,
    effects: Effects,
    announcer: Announcer,
    entrants: Entrants,
    choosing: Choosing,
    emotes: Emotes,
    best_runs: BestRuns,
    editor: Editor,
    /// How far ahead of each watched player the camera looks.
    leads: Vec<f32>,
}

fn keeps_best_runs(scene: &Scene<Platformer>, canvas: &Canvas) -> bool {
    scene.game().played().spec().hud.clock == Clock::Stopwatch && canvas.is_live()
}

impl PlatformerView {
    /// Where the camera should look: ahead of each watched player, or at the piece that they carry.
    fn targets(&mut self, scene: &Scene<Platformer>, canvas: &Canvas) -> Vec<[f32; 2]> {
        let is_building = scene.state().is_at(Stage::Building);
        self.leads.resize(canvas.watched().len(), 0.0);
        let target = |(&id, lead): (&PlayerId, &mut f32)| {
            let player = scene.state_of(id).player(id)?;
            if let Some(piece) =
                player.cursor.and_then(|cursor| cursor.piece).filter(|_| is_building)
            {
                return Some(piece.home().centre().in_tiles());
            }
            let wanted = (player.body.velocity.x as f32 / 48.0).clamp(-1.0, 1.0) * LOOK_AHEAD;
            *lead += (wanted - *lead) * (1.0 - (-canvas.frame_time() / 0.7).exp());
            let [x, y] = scene.body(id)?.position;
            Some([x + *lead, y - 1.5])
        };
        let mut targets =
            Vec::from_iter(canvas.watched().iter().zip(&mut self.leads).filter_map(target));
        if targets.is_empty()
            && let Some(feet) = scene.game().course.spawns.first()
        {
            targets.push(feet.in_tiles());
        }
        targets
    }

    fn draw_world(&mut self, scene: &Scene<Platformer>, canvas: &mut Canvas) {
        let level = &scene.game().level;
        let art = &level.art;
        let sheets = &self.sheets;
        let layers = |depth, canvas: &Canvas| match (self.editor.art(), &scene.state().terrain) {
            (Some(images), _) => images.draw(art, depth, canvas),
            (None, Some(terrain)) => canvas.terrain(level, terrain, depth),
            (None, None) => canvas.level(art, depth),
        };
        layers(Depth::Back, canvas);
        ground::draw_cracks(scene, sheets, canvas);
        structures::draw(scene, sheets, canvas);
        self.props.draw(scene, sheets, canvas);
        pieces::draw_built(scene, sheets, canvas);
        if keeps_best_runs(scene, canvas) {
            self.best_runs.follow(scene, sheets, canvas);
        }
        characters::draw(scene, &mut self.effects, sheets, canvas);
        self.items.draw(scene, sheets, canvas);
        layers(Depth::Front, canvas);
        items::draw_lava(scene, sheets, canvas);
        characters::draw_ghosts(scene, sheets, canvas);
        self.effects.draw(sheets, canvas);
        pieces::draw_carried(scene, sheets, canvas);
        labels::draw(scene, sheets, canvas);
        if !canvas.is_backdrop() {
            props::read_signs(scene, canvas);
        }
    }
}

impl View for PlatformerView {
    type Game = Platformer;

    const AVATAR_COLORS: &[Color] = &CREATURE_COLORS;

    fn new() -> Self {
        let sheets = Sheets::load();
        Self {
            level: None,
            ground: BreakableGround::default(),
            props: Props::default(),
            items: Items::default(),
            effects: Effects::new(&sheets),
            announcer: Announcer::default(),
            entrants: Entrants::default(),
            choosing: Choosing::default(),
            emotes: Emotes::default(),
            best_runs: BestRuns::new(),
            editor: Editor::new(),
            leads: Vec::new(),
            sheets,
        }
    }

    /// Two at one keyboard each have a dash beside their own hands.
    fn controls() -> Scheme {
        let usual = Scheme::usual(&Platformer::controls()).up_jumps(true);
        usual
            .button("dash", [Control::Slash, Control::RightTrigger])
            .player(1)
            .button("dash", [Control::F])
    }

    fn draw(&mut self, scene: &Scene<Platformer>, canvas: &mut Canvas) {
        let level = scene.config().parts.first().map(|part| part.digest());
        if self.level != level {
            self.level = level;
            self.best_runs.choose_level(scene);
            self.props.choose_level(&scene.game().level);
            self.ground = BreakableGround::default();
        }
        let made = self.editor.advance(scene, canvas);
        let scene = &scene.with_game(made.as_deref().unwrap_or(scene.game()));
        if self.editor.is_building() {
            self.draw_world(scene, canvas);
            self.editor.draw(&self.sheets, canvas);
            return;
        }
        self.ground.crumble(scene, &mut self.effects.particles, canvas);
        let targets = self.targets(scene, canvas);
        let size = scene.game().course.terrain.bounds().size().in_tiles();
        canvas.split(&targets, size, |canvas| self.draw_world(scene, canvas));
        if canvas.is_backdrop() {
            return;
        }
        self.entrants.observe(scene.confirmed());
        if !choosing::is_voting(scene) {
            let top =
                hud::draw(scene, &self.entrants, &self.sheets, self.best_runs.best_ticks(), canvas);
            briefings::advise(scene, canvas);
            self.announcer.draw(scene, top, canvas);
        }
        tables::draw_standings(scene, &self.entrants, &self.sheets, canvas);
        self.choosing.draw(scene, true, &self.sheets, canvas);
        self.editor.draw(&self.sheets, canvas);
        let is_covered = choosing::is_voting(scene)
            || scene.state().is_at(Stage::Building)
            || scene.state().is_at(Stage::Over) && canvas.hud().is_narrow();
        if canvas.is_live() && scene.state().players.len() > 1 && !is_covered {
            self.emotes.draw(&self.sheets, canvas);
        }
    }

    fn draw_controller(&mut self, scene: &Scene<Platformer>, canvas: &mut Canvas) {
        self.choosing.draw(scene, false, &self.sheets, canvas);
    }

    fn briefing(&self, scene: &Scene<Platformer>, canvas: &Canvas) -> Option<Briefing<'_>> {
        briefings::card(scene, &self.sheets, canvas)
    }

    fn signal(
        &mut self,
        signal: Signal,
        player: Option<PlayerId>,
        scene: &Scene<Platformer>,
        canvas: &mut Canvas,
    ) {
        let made = scene.game().on_edited_level(scene.state());
        let scene = &scene.with_game(made.as_deref().unwrap_or(scene.game()));
        if let Some(player) = player {
            self.effects.cue(&signal, player, scene, canvas);
            if let Some(body) = scene.body(player).filter(|_| signal == Signal::Spring) {
                self.props.bounce(body.position, canvas.time());
            }
            return;
        }
        self.effects.hear(&signal, scene, canvas);
        let is_racing = keeps_best_runs(scene, canvas);
        let comparison = if is_racing { self.best_runs.note(&signal, scene) } else { None };
        self.announcer.hear(&signal, comparison, scene, canvas);
    }

    fn scores(&self, scene: &Scene<Platformer>, finished: bool) -> Scores {
        tables::scores(scene, finished)
    }

    fn update(&mut self, session: &mut Session, notices: &[Notice]) {
        self.emotes.send(session);
        self.choosing.send(session);
        self.editor.exchange(session, notices);
    }

    fn input(&mut self, event: InputEvent) {
        if !self.editor.is_building() {
            self.emotes.take(event);
        }
        self.editor.take(event);
    }

    fn takes_controls(&self) -> bool {
        self.editor.is_building()
    }

    fn menu(&mut self, screen: Screen, menu: &mut Menu) {
        self.editor.menu(screen, menu);
    }

    fn overlay(
        &mut self,
        overlay: Overlay,
        scene: &Scene<Platformer>,
        canvas: &mut Canvas,
    ) -> bool {
        match overlay {
            Overlay::Winner => podium::draw_winner(scene, &self.sheets, canvas),
            Overlay::Results => podium::draw_podium(scene, &self.sheets, canvas),
            _ => {}
        }
        overlay == Overlay::Winner
    }
}

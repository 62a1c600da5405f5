//! Phosphor, an arena shooter for four: its window.

mod rules;

use ledgehop_core::{PlayerId, Scene};
use ledgehop_gfx::*;
use rules::{FIRST_TO, FULL_CHARGE, Phosphor, Signal, TEAM};

const TEAMS: [Color; 2] = [Color::rgb(0x3DF5E0), Color::rgb(0xFFB13D)];
const HELP: Screen = Screen::Own("Briefing");

struct PhosphorView {
    pilots: Image,
    sparks: Particles,
    shows_names: bool,
}

impl View for PhosphorView {
    type Game = Phosphor;

    fn new() -> Self {
        let pilots = Image::load(include_bytes!("assets/pilots.png"));
        Self { pilots, sparks: Particles::default(), shows_names: true }
    }

    fn controls() -> Scheme {
        use Control::*;
        Scheme::new()
            .button("up", [W, LeftStickUp])
            .button("left", [A, LeftStickLeft])
            .button("down", [S, LeftStickDown])
            .button("right", [D, LeftStickRight])
            .button("jump", [Space, PadSouth, LeftTrigger])
            .button("dash", [LeftShift, RightTrigger])
            .button("cloak", [MouseRight, LeftBumper])
            .button("fire", [MouseLeft, RightStickLeft, RightStickRight])
            .button("fire", [RightStickUp, RightStickDown])
            .axis("aim x", [RightStickLeft], [RightStickRight])
            .axis("aim y", [RightStickUp], [RightStickDown])
    }

    fn input(&mut self, event: InputEvent) {
        self.shows_names ^= event == InputEvent::Pressed(Control::N);
    }

    fn draw(&mut self, scene: &Scene<Phosphor>, canvas: &mut Canvas) {
        let level = &scene.game().level;
        canvas.show([level.width as f32, level.height as f32]);
        canvas.level(&level.art, Depth::Back);
        for (bolt, body) in scene.things(|state| &state.bolts) {
            let color = canvas.color_of(bolt.owner);
            canvas.rect(body.position, body.size, Color::WHITE);
            self.sparks.trickle(Puff::new(color, 0.15), body.position, 90.0, [0.4; 2], canvas);
        }
        for (_, player) in canvas.room().players() {
            self.draw_fighter(player.id, scene, canvas);
        }
        self.sparks.draw(canvas);
        if !canvas.is_backdrop() {
            let hud = canvas.hud();
            for (team, downs) in scene.confirmed().downs.iter().enumerate() {
                let x = hud.size()[0] / 2.0 + [-16.0, 16.0][team];
                hud.large_text(&downs.to_string(), [x, 16.0], Align::Centre, TEAMS[team], 2);
            }
        }
    }

    fn signal(
        &mut self,
        signal: Signal,
        player: Option<PlayerId>,
        _: &Scene<Phosphor>,
        canvas: &mut Canvas,
    ) {
        let pitch = 0.9 + player.map_or(0, |player| player.0 % 4) as f32 * 0.1;
        match signal {
            Signal::Fired => canvas.sound(Sound::new("shot").pitch(pitch).volume(0.7)),
            Signal::Charged(_) => canvas.sound(Sound::new("shot").pitch(2.0).volume(0.3)),
            Signal::Struck { at, .. } => {
                self.sparks.burst(Puff::new(Color::WHITE, 0.2), at.in_tiles(), 8, [9.0; 2])
            }
            Signal::Downed { player, at, .. } => {
                let ember = Puff::new(canvas.color_of(player), 0.25).lasting(0.9).falling(3.0);
                self.sparks.burst(ember, at.in_tiles(), 30, [14.0; 2]);
                canvas.play_at("hit", at.in_tiles());
                canvas.shake(0.2);
            }
        }
    }

    fn scores(&self, scene: &Scene<Phosphor>, _: bool) -> Scores {
        let mut tally = Vec::from_iter(&scene.confirmed().tally);
        tally.sort_by_key(|&(_, downs)| std::cmp::Reverse(downs));
        let [cyan, amber] = scene.confirmed().downs;
        let rows = tally.into_iter().map(|(&id, downs)| (id, downs.to_string()));
        Scores::new(format!("Cyan {cyan}, amber {amber}"), rows)
    }

    fn menu(&mut self, screen: Screen, menu: &mut Menu) {
        menu.hide("Game speed");
        if screen == Screen::Title && menu.button("Deploy") {
            menu.play();
        }
        menu.built_in();
        match screen {
            Screen::Title | Screen::Pause => menu.link("Briefing", HELP),
            HELP => menu.note(
                "Robots dash, and drones jump twice. Cloak, and rivals lose you. N hides names.",
            ),
            _ => {}
        }
    }

    fn overlay(&mut self, overlay: Overlay, _: &Scene<Phosphor>, canvas: &mut Canvas) -> bool {
        if overlay == Overlay::Highlight {
            let text = format!("Down number {}", canvas.room().status().option(FIRST_TO));
            canvas.hud().text(&text, [8.0, 6.0], Align::Left, Color::GOLD);
        }
        overlay == Overlay::Highlight
    }
}

impl PhosphorView {
    fn draw_fighter(&self, id: PlayerId, scene: &Scene<Phosphor>, canvas: &Canvas) {
        let fighter = scene.state_of(id).fighters.iter().find(|it| it.id == id);
        let Some((fighter, body)) = fighter.zip(scene.body(id)) else { return };
        let [x, y] = body.position;
        let color = canvas.color_of(id);
        let frames = if fighter.body.velocity.x == 0 { 0..1 } else { 0..4 };
        let walk = Animation::new([16; 2], fighter.pilot.into(), frames, 12.0);
        let sprite = self.pilots.animate(walk, canvas.time()).flip(fighter.body.faces_left, false);
        let opacity = if fighter.cloaked { 0.3 } else { 1.0 };
        canvas.sprite(sprite.tint(color.faded(opacity)), [x, y], [body.size[1]; 2]);
        canvas.rect([x, y - 0.9], [fighter.charge as f32 / FULL_CHARGE as f32, 0.08], color);
        if self.shows_names {
            let [x, top] = canvas.name_tag(id, [x, y - 1.0]);
            if fighter.leads {
                canvas.hud().text("★", [x, top - 10.0], Align::Centre, color);
            }
        }
    }
}

fn main() -> std::process::ExitCode {
    let mut theme = Theme::default();
    theme.font = Some(include_bytes!("assets/font.ttf"));
    theme.panel = Some(include_bytes!("assets/panel.png"));
    theme.avatars = Some(include_bytes!("assets/avatars.png"));
    theme.ink = Color::rgb(0x050B14);
    theme.muted = Color::rgb(0x5E9AA6);
    theme.accent = TEAMS[0];
    theme.players = &TEAMS;
    theme.team = Some(TEAM);
    theme.words = &[("Results", "Debrief"), ("Starting in {}", "Power up in {}")];
    App::new::<PhosphorView>("Phosphor")
        .version("1.0")
        .theme(theme)
        .icon(include_bytes!("assets/icon.png"))
        .sounds([("shot", &include_bytes!("assets/shot.wav")[..])])
        .sounds([("hit", &include_bytes!("assets/hit.wav")[..])])
        .start_at_title()
        .run()
}

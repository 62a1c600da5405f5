//! Draws the platformer.

mod characters;
mod hud;
mod props;
mod records;

use characters::Characters;
use hud::Announcer;
use ledgehop_core::{Digest, PlayerId, Scene};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{Kind, Signal};
use ledgehop_gfx::{Canvas, Color, Depth, Image, Particles, Scores, View};
use props::Props;
use records::Ghost;

use crate::files::art;
use crate::puffs::{DUST, sparkle};

/// The camera leads a runner by this many tiles at full speed.
const LOOK_AHEAD: f32 = 3.5;

pub(crate) struct PlatformerView {
    /// The hash of the level that the ghost is for.
    level: Option<Digest>,
    objects: Image,
    characters: Characters,
    props: Props,
    particles: Particles,
    announcer: Announcer,
    ghost: Ghost,
    lead: f32,
}

impl PlatformerView {
    fn aim_camera(&mut self, scene: &Scene<Platformer>, canvas: &mut Canvas) {
        let watched = canvas.watched().iter().copied();
        let mut targets =
            Vec::from_iter(watched.clone().filter_map(|player| Some(scene.body(player)?.position)));
        if let [target] = &mut targets[..]
            && let Some(player) = watched.filter_map(|id| scene.state_of(id).player(id)).next()
        {
            let wanted = (player.body.velocity.x as f32 / 48.0).clamp(-1.0, 1.0) * LOOK_AHEAD;
            self.lead += (wanted - self.lead) * (1.0 - (-canvas.frame_time() / 0.7).exp());
            *target = [target[0] + self.lead, target[1] - 1.5];
        }
        if targets.is_empty()
            && let Some(feet) = scene.game().course.spawns.first()
        {
            targets.push(feet.in_tiles());
        }
        canvas.follow(&targets, scene.game().course.terrain.bounds().size().in_tiles());
    }

    fn cue(
        &mut self,
        signal: &Signal,
        player: PlayerId,
        scene: &Scene<Platformer>,
        canvas: &mut Canvas,
    ) {
        let Some(body) = scene.body(player) else { return };
        let centre = body.position;
        let feet = [body.position[0], body.position[1] + body.size[1] / 2.0 - 0.1];
        let colour =
            scene.state().player(player).map_or(Color::WHITE, |player| Color::of_slot(player.slot));
        // The sound, how the body is squashed, how far the screen shakes, and what flies off.
        let (sound, squash, shake, (puff, from, count, speed)) = match signal {
            Signal::Jump => ("jump", [0.6, 1.4], 0.0, (DUST, feet, 3, [2.5, 0.4])),
            Signal::Kick => ("wall_jump", [0.6, 1.4], 0.0, (DUST, centre, 3, [0.6, 2.5])),
            Signal::Land => ("land", [1.5, 0.55], 0.0, (DUST, feet, 4, [4.5, 0.3])),
            Signal::Spring => {
                ("spring", [0.5, 1.6], 0.06, (sparkle(Color::WHITE), feet, 5, [5.0, 1.5]))
            }
            Signal::Coin => ("coin", [1.0, 1.0], 0.0, (sparkle(Color::GOLD), centre, 5, [5.0; 2])),
            Signal::Stomp => ("stomp", [1.4, 0.6], 0.12, (DUST, feet, 6, [6.0, 2.0])),
            Signal::Hurt => ("hurt", [1.3, 1.3], 0.25, (sparkle(colour), centre, 10, [10.0; 2])),
            Signal::Flag => {
                ("checkpoint", [1.0, 1.0], 0.0, (sparkle(Color::GREEN), centre, 8, [7.0; 2]))
            }
            _ => return,
        };
        canvas.play_at(sound, centre);
        self.particles.burst(puff, from, count, speed);
        self.characters.squash(player, squash, canvas.time());
        if canvas.watched().contains(&player) {
            canvas.shake(shake);
        }
        if *signal == Signal::Spring {
            self.props.bounce(feet, canvas.time());
        }
    }
}

impl View for PlatformerView {
    type Game = Platformer;

    fn new() -> Self {
        let objects = Image::load(art("objects"));
        Self {
            level: None,
            characters: Characters::new(Image::load(art("characters")), objects.clone()),
            props: Props::new(objects.clone()),
            particles: Particles::new(objects.clone()),
            announcer: Announcer::default(),
            ghost: Ghost::new(),
            lead: 0.0,
            objects,
        }
    }

    fn draw(&mut self, scene: &Scene<Platformer>, canvas: &mut Canvas) {
        self.aim_camera(scene, canvas);
        let art = &scene.game().level.art;
        let level = scene.config().parts.first().map(|part| part.digest());
        if self.level != level {
            self.level = level;
            self.ghost.choose_level(scene);
        }
        canvas.level(art, Depth::Back);
        self.props.draw(scene, canvas);
        if scene.game().kind == Kind::Race && canvas.is_live() {
            self.ghost.follow(scene, &self.characters, canvas);
        }
        self.characters.draw(scene, &mut self.particles, canvas);
        canvas.level(art, Depth::Front);
        self.particles.draw(canvas);
        self.characters.label(scene, canvas);
        if !canvas.is_backdrop() {
            props::read_signs(scene, canvas);
            hud::draw(scene, &self.objects, self.ghost.best_ticks(), canvas);
            self.announcer.draw(scene, canvas);
        }
    }

    fn signal(
        &mut self,
        signal: Signal,
        player: Option<PlayerId>,
        scene: &Scene<Platformer>,
        canvas: &mut Canvas,
    ) {
        if let Some(player) = player {
            self.cue(&signal, player, scene, canvas);
            return;
        }
        if let Signal::Tagged { player, .. } | Signal::Finished { player, .. } = signal
            && let Some(body) = scene.body(player)
        {
            self.particles.burst(sparkle(Color::GOLD), body.position, 12, [10.0; 2]);
        }
        let is_racing = scene.game().kind == Kind::Race && canvas.is_live();
        let comparison = if is_racing { self.ghost.note(&signal, scene) } else { None };
        self.announcer.hear(&signal, comparison, scene, canvas);
    }

    fn scores(&self, scene: &Scene<Platformer>, finished: bool) -> Scores {
        hud::scores(scene, finished)
    }
}

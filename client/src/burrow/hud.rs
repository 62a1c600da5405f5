//! Hearts and gems, what to do next, and what the shopkeeper says.

use ledgehop_core::{Scene, TICKS_PER_SECOND};
use ledgehop_game::Burrow;
use ledgehop_game::burrow::{Digger, Ending, Queen, STAGES, Stage, State, Ware};
use ledgehop_gfx::{Align, Canvas, Color, Dialogue};

use super::sheets::Sheets;
use crate::clock::clock;

const ZONES: [&str; 3] = ["The Roots", "The Crystals", "The Embers"];
const KEEPER: &str = "Shelby";
const TITLE_S: f64 = 2.5;
const LESSON_S: f64 = 14.0;
/// A HUD that is narrower than this has no room for a line of text beside the diggers' rows.
const WIDE: f32 = 460.0;

/// The watched digger, or the first of several who share the screen.
fn watched<'a>(state: &'a State, canvas: &Canvas) -> Option<&'a Digger> {
    canvas.watched().iter().find_map(|&id| state.digger(id))
}

fn stage_name(state: &State) -> String {
    let caves =
        |stages: &[(Stage, u8)]| stages.iter().filter(|(stage, _)| *stage == Stage::Cave).count();
    match state.run.stage() {
        Stage::Cave => {
            let so_far = &STAGES[..=usize::from(state.run.depth) % STAGES.len()];
            format!("Cave {} of {}", caves(so_far), caves(&STAGES))
        }
        Stage::Shop => format!("{KEEPER}'s shop"),
        Stage::Lair => "The Queen's lair".into(),
    }
}

/// Draws a row for each digger, and returns where they end.
fn draw_diggers(state: &State, sheets: &Sheets, canvas: &Canvas) -> f32 {
    let hud = canvas.hud();
    let mut top = 2.0;
    for digger in &state.diggers {
        let face = sheets.diggers.animate(&format!("{}-idle", digger.slot % 4), 0.0);
        hud.sprite(face, [12.0, top + 4.0]);
        let most = digger.belongings.most_hearts();
        let [full, empty] = ["heart", "heart-empty"].map(|name| sheets.thing(name));
        canvas.ui().icons([22.0, top], full, empty, digger.hearts.into(), most.into());
        if canvas.watched().contains(&digger.id) {
            top += 15.0;
            let counts =
                [("bomb", u32::from(digger.bombs), 30.0), ("gem", digger.belongings.gems, 66.0)];
            for (name, count, x) in counts {
                hud.sprite(sheets.thing(name), [x, top + 7.0]);
                hud.text(&count.to_string(), [x + 9.0, top + 2.0], Align::Left, Color::WHITE);
            }
        }
        top += 18.0;
    }
    top
}

/// What `me` should do now.
fn instruction(state: &State, me: &Digger, canvas: &Canvas) -> String {
    let cave = &state.cave;
    if !me.is_alive() {
        return "You are a ghost. Float to a friend to come back.".into();
    }
    match (state.run.stage(), cave.crystal(), cave.is_at_exit(me.rect())) {
        (Stage::Lair, ..) => "Strike her when she is dazed, or bomb her.".into(),
        (_, Some(_), true) => "The exit is boarded up. Find the crystal first.".into(),
        (_, Some(_), false) => "Find the crystal.".into(),
        (_, None, true) => format!("Press {} to go on.", canvas.key_for("up")),
        (Stage::Shop, ..) => "Spend your gems, and then take the exit.".into(),
        (Stage::Cave, ..) => "The exit is open. Find it.".into(),
    }
}

fn lesson(canvas: &Canvas) -> String {
    let [jump, dash, bomb, rope, down] =
        ["jump", "dash", "bomb", "rope", "down"].map(|it| canvas.key_for(it));
    format!(
        "Follow the gold arrow to the crystal. {jump} jumps, {dash} lunges with your pick, {bomb} throws a \
         bomb, and {rope} throws a rope. {down} drops through a ledge."
    )
}

fn offer(ware: Ware, me: &Digger, canvas: &Canvas) -> String {
    let what = match ware {
        Ware::Heal => "A bowl of soup gives all your hearts back.",
        Ware::Bombs => "Three bombs. Ground that sparkles is full of gems.",
        Ware::Helmet => "A thicker helmet is one more heart, in every run.",
        Ware::Pick => "A steel pick hits twice as hard, in every run.",
        Ware::Boots => "Spring boots give a second jump in the air, in every run.",
    };
    match ware.price(me) {
        None => format!("{what} You have no need of it."),
        Some(price) if price > me.belongings.gems => {
            format!("{what} It costs {price} gems, and you have too few.")
        }
        Some(price) => format!("{what} Press {} to buy it for {price} gems.", canvas.key_for("up")),
    }
}

/// What the shopkeeper says to `me`, who has been in this stage for so many `seconds`.
fn speech(state: &State, me: &Digger, seconds: f64, canvas: &Canvas) -> Option<String> {
    if let Some(ware) = Ware::in_front_of(me, &state.cave) {
        return Some(offer(ware, me, canvas));
    }
    let keeper =
        state.cave.landmarks.keeper.map(|feet| (feet - me.body.position).in_tiles()[0].abs());
    if keeper.is_some_and(|tiles| tiles < 2.0) {
        return Some(
            "Welcome! Stand at anything that you like. Your gems are yours to keep.".into(),
        );
    }
    (state.run.depth == 0 && seconds < LESSON_S).then(|| lesson(canvas))
}

/// A headline, its colour, and a line under it.
fn banner(state: &State, seconds: f64) -> Option<(String, Color, String)> {
    let run = &state.run;
    Some(match state.ending.map(|(ending, _)| ending) {
        Some(Ending::Descending) => ("Going down".into(), Color::WHITE, String::new()),
        Some(Ending::Defeated) => (
            "All down".into(),
            Color::RED,
            "You drop a quarter of your gems, and try again.".into(),
        ),
        Some(Ending::Won) => {
            let best = run.after(Ending::Won).best_ticks.unwrap_or_default();
            let [time, best] = [run.ticks, best].map(|ticks| clock(ticks.into(), false));
            ("You won!".into(), Color::GOLD, format!("It took {time}. Your best is {best}."))
        }
        None if seconds < TITLE_S => {
            (stage_name(state), Color::GOLD, ZONES[usize::from(run.zone())].into())
        }
        None => return None,
    })
}

/// Points from each watched digger to the crystal, or once that is found to the exit.
pub(super) fn draw_compass(scene: &Scene<Burrow>, canvas: &Canvas) {
    let state = scene.state();
    let Some(goal) = state.cave.crystal().or(state.cave.landmarks.exit) else { return };
    let [goal_x, goal_y] = goal.in_tiles();
    for body in canvas.watched().iter().filter_map(|&id| scene.body(id)) {
        let [x, y] = body.position;
        if state.run.stage() == Stage::Cave && (goal_x - x).hypot(goal_y - y) > 5.0 {
            let (sin, cos) = (goal_y - y).atan2(goal_x - x).sin_cos();
            let point = |ahead: f32, aside: f32| {
                [x + cos * ahead - sin * aside, y + sin * ahead + cos * aside]
            };
            canvas.polygon(
                &[point(2.3, 0.0), point(1.8, 0.25), point(1.8, -0.25)],
                Color::GOLD.faded(0.8),
            );
        }
    }
}

/// What the shopkeeper is saying, and since when.
#[derive(Default)]
pub(super) struct BurrowHud {
    speech: String,
    speech_began: f64,
}

impl BurrowHud {
    pub(super) fn draw(&mut self, scene: &Scene<Burrow>, sheets: &Sheets, canvas: &Canvas) {
        let state = scene.state();
        let hud = canvas.hud();
        let [width, height] = hud.size();
        let seconds = (scene.tick() - state.entered_at as f64) / TICKS_PER_SECOND as f64;
        let rows_end = draw_diggers(state, sheets, canvas);
        let progress = format!(
            "{}   {}",
            hud.translate(&stage_name(state)),
            clock(state.run.ticks.into(), false)
        );
        let mut top = if width < WIDE { rows_end } else { 3.0 };
        hud.text(&progress, [width / 2.0, top], Align::Centre, Color::MUTED);
        top += 13.0;
        let me = watched(state, canvas).filter(|_| state.ending.is_none());
        if let Some(me) = me {
            top +=
                hud.headline(&hud.translate(&instruction(state, me, canvas)), top, Color::WHITE, 1);
        }
        if let Some(queen) = &state.cave.queen {
            let health = f32::from(queen.health) / f32::from(Queen::HEALTH);
            canvas.ui().bar(
                [width / 2.0 - 90.0, top + 4.0, 180.0, 14.0],
                "Beetle Queen",
                health,
                Color::RED,
            );
        }
        if let Some((headline, color, line)) = banner(state, seconds) {
            let mut top = (top + 20.0).max(height * 0.25);
            top += hud.headline(
                &hud.translate(&headline),
                top,
                color,
                if hud.is_narrow() { 1 } else { 2 },
            );
            hud.headline(&hud.translate(&line), top, Color::WHITE, 1);
        }
        let is_banner_shown = seconds < TITLE_S && hud.is_narrow();
        let speech =
            me.filter(|_| !is_banner_shown).and_then(|me| speech(state, me, seconds, canvas));
        let speech = speech.map(|english| hud.translate(&english)).unwrap_or_default();
        if speech != self.speech {
            *self = Self { speech, speech_began: canvas.time() };
        }
        if !self.speech.is_empty() && canvas.is_live() {
            let dialogue = Dialogue::new(&self.speech)
                .speaker(KEEPER)
                .characters_per_s(120.0)
                .revealed_for(canvas.time() - self.speech_began);
            let portrait = sheets.creatures.animate("keeper-face", 0.0);
            canvas.ui().dialogue(&if hud.is_narrow() {
                dialogue
            } else {
                dialogue.portrait(portrait)
            });
        }
    }
}

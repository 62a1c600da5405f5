//! A level with rigid bodies and characters, stepped as a game would step it.

use ledgehop_physics::*;

pub(crate) fn at(x: f32, y: f32) -> Vec2 {
    Vec2::from_tiles(x, y)
}

pub(crate) fn block(x: f32, y: f32, width: f32, height: f32) -> RigidBody {
    RigidBody::rectangle(Rect::around(at(x, y), at(width, height)))
}

/// The controls that the letters name: left, right, up, down, jump and grapple.
pub(crate) fn keys(letters: &str) -> Controls {
    let mut controls = Controls::default();
    controls.run = i32::from(letters.contains('r')) - i32::from(letters.contains('l'));
    controls.up = letters.contains('u');
    controls.down = letters.contains('d');
    controls.jump = letters.contains('j');
    controls.grapple = letters.contains('g');
    controls
}

#[derive(Clone)]
pub(crate) struct Scene {
    pub(crate) terrain: Terrain,
    pub(crate) world: RigidWorld,
    pub(crate) controller: Controller,
    pub(crate) characters: Vec<Character>,
    pub(crate) platforms: Vec<Mover>,
    pub(crate) last: RigidStep,
}

impl Scene {
    /// Besides the usual letters, `*` is ice and `>` a conveyor. A character stands in each `@`.
    pub(crate) fn new(text: &str) -> Self {
        let mut tileset = Tileset::default();
        let ice = tileset.add(TileKind::new("ice", Surface::Solid).with_grip(0.1));
        let belt = tileset.add(TileKind::new("belt", Surface::Solid).with_conveyor(3.75));
        let terrain = Terrain::from_letters(tileset, text, |letter| match letter {
            '*' => ice,
            '>' => belt,
            _ => TileId::from_letter(letter),
        });
        let mut characters = Vec::new();
        for (y, line) in text.lines().enumerate() {
            let feet = |(x, _)| Character::at(at(x as f32 + 0.5, y as f32 + 1.0));
            characters.extend(line.match_indices('@').map(feet));
        }
        let tuning = Tuning { ledge_grabs: true, rope_length: 7.0, ..Tuning::default() };
        let (world, last, platforms) = Default::default();
        Self { terrain, world, controller: Controller::new(&tuning), characters, platforms, last }
    }

    /// An empty hall of 40 by 20 tiles, whose floor is at 19.
    pub(crate) fn hall() -> Self {
        Self::new(&("\n".repeat(19) + &"#".repeat(40)))
    }

    pub(crate) fn add(&mut self, body: RigidBody) -> RigidId {
        self.world.add(body).unwrap()
    }

    pub(crate) fn body(&self, id: RigidId) -> &RigidBody {
        self.world.body(id).unwrap()
    }

    pub(crate) fn tiles(&self, id: RigidId) -> [f32; 2] {
        self.body(id).position().in_tiles()
    }

    pub(crate) fn hero(&self) -> &Character {
        &self.characters[0]
    }

    pub(crate) fn feet(&self) -> [f32; 2] {
        self.hero().position.in_tiles()
    }

    pub(crate) fn is_asleep(&self) -> bool {
        self.world.bodies().iter().all(RigidBody::is_asleep)
    }

    /// One tick, with `controls` asked for each character's. Returns the moves of all.
    pub(crate) fn step(
        &mut self,
        mut controls: impl FnMut(usize, &Character) -> Controls,
    ) -> Vec<Moves> {
        self.last = self.world.step(&self.terrain, &self.platforms);
        let step = |(index, character): (usize, &mut Character)| {
            let controls = controls(index, character);
            let moves = self.controller.step(character, controls, &self.terrain, &self.last.movers);
            self.world.react_to(&moves);
            moves
        };
        self.characters.iter_mut().enumerate().map(step).collect()
    }

    /// Everyone holds the same keys. Returns the first character's moves on each tick.
    pub(crate) fn hold(&mut self, letters: &str, ticks: usize) -> Vec<Moves> {
        (0..ticks).filter_map(|_| self.step(|_, _| keys(letters)).first().copied()).collect()
    }

    /// The same until `is_done`, which must be within `ticks`.
    #[track_caller]
    pub(crate) fn hold_until(
        &mut self,
        letters: &str,
        ticks: usize,
        is_done: impl Fn(&Self) -> bool,
    ) {
        for _ in 0..ticks {
            self.hold(letters, 1);
            if is_done(self) {
                return;
            }
        }
        panic!("it did not happen: {:?} {:?}", self.characters, self.world.bodies().first());
    }
}

#[track_caller]
pub(crate) fn assert_near(value: f32, wanted: f32, within: f32) {
    assert!((value - wanted).abs() <= within, "{value} is not within {within} of {wanted}");
}

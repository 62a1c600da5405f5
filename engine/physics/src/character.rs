//! A character's state, and what goes into and comes out of one step of it.

use serde::{Deserialize, Serialize};

use super::Vec2;

/// What a character's feet are on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Footing {
    /// Nothing.
    #[default]
    Air,
    /// Terrain.
    Ground,
    /// A ladder.
    Ladder,
    /// The [`Mover`](super::Mover) with this id.
    Mover(u32),
    /// Nothing, as they swim.
    Water,
    /// Nothing, as they hang from the ledge that they face.
    Ledge,
    /// Nothing, as they hang from the [handhold](super::MoverKind::Handhold) with this id.
    Handhold(u32),
}

/// All that a [`Controller`](super::Controller) remembers of one character. Keep it in the state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Character {
    /// The middle of their feet.
    pub position: Vec2,
    /// Their speed, not counting what they ride.
    pub velocity: Vec2,
    /// What they stand on.
    pub footing: Footing,
    /// Whether they last steered left.
    pub faces_left: bool,
    pub(super) jump_held: bool,
    pub(super) down_held: bool,
    pub(super) coyote: u8,
    pub(super) buffer: u8,
    pub(super) sustain: u8,
    /// Ticks of forced steering left, with the direction as the sign.
    pub(super) forced: i8,
    pub(super) sliding: u8,
    /// Only a dash or a tuning that has air jumps fills this in, so other states keep their form.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) stunts: Option<Stunts>,
    /// Only a rope or a rigid body fills this in, so other states keep their form.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) attachment: Option<Attachment>,
}

/// What a character remembers of ropes and rigid bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Attachment {
    pub(super) rope: Option<Rope>,
    pub(super) grapple_held: bool,
    /// Where their hands are on a handhold, from its centre before it is turned.
    pub(super) grip: Vec2,
    /// Ticks until they can take a handhold again.
    pub(super) regrip_ticks: u8,
    /// How fast a rigid body carried them upward on the last tick.
    pub(super) lift: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Rope {
    pub(super) hook: Vec2,
    /// The mover that the hook is in, and where, from its centre before it is turned.
    pub(super) on: Option<(u32, Vec2)>,
    pub(super) length: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Stunts {
    pub(super) air_jumps_used: u8,
    pub(super) dash_held: bool,
    pub(super) has_dashed: bool,
    pub(super) dash_ticks_left: u8,
    /// Each from -1 to 1.
    pub(super) dash_direction: [i8; 2],
}

impl Character {
    /// A character at rest with their feet at `position`.
    pub fn at(position: Vec2) -> Self {
        Self { position, ..Self::default() }
    }

    /// Whether they stand on terrain or a mover.
    pub fn grounded(&self) -> bool {
        matches!(self.footing, Footing::Ground | Footing::Mover(_))
    }

    /// -1 if they face left, and otherwise 1.
    pub fn facing(&self) -> i32 {
        if self.faces_left { -1 } else { 1 }
    }

    /// Whether they are in water.
    pub fn swimming(&self) -> bool {
        self.footing == Footing::Water
    }

    /// Whether they hang from a ledge, a handhold or their rope.
    pub fn hanging(&self) -> bool {
        match self.footing {
            Footing::Ledge | Footing::Handhold(_) => true,
            Footing::Air => self.hook().is_some(),
            _ => false,
        }
    }

    /// Where their grappling rope is hooked, if it is out. Draw it from there to their centre.
    pub fn hook(&self) -> Option<Vec2> {
        Some(self.attachment?.rope?.hook)
    }

    /// The mover that they stand on or hang from, for [`Body::riding`](ledgehop_sim::Body::riding).
    pub fn riding(&self) -> Option<u32> {
        match self.footing {
            Footing::Mover(id) | Footing::Handhold(id) => Some(id),
            _ => None,
        }
    }

    /// Takes in their grappling rope.
    pub fn release_rope(&mut self) {
        if let Some(attachment) = &mut self.attachment {
            attachment.rope = None;
        }
    }

    /// Whether they are sliding down a wall.
    pub fn wall_sliding(&self) -> bool {
        self.sliding > 0
    }

    /// Whether they are in the middle of a dash.
    pub fn dashing(&self) -> bool {
        self.stunts.is_some_and(|stunts| stunts.dash_ticks_left > 0)
    }

    /// Whether they have used their dash since they last stood on something.
    pub fn has_dashed(&self) -> bool {
        self.stunts.is_some_and(|stunts| stunts.has_dashed)
    }

    /// Ends any dash at once. They keep their speed.
    pub fn stop_dash(&mut self) {
        if let Some(stunts) = &mut self.stunts {
            stunts.dash_ticks_left = 0;
        }
    }

    /// Throws them upward at `speed`, as a spring does. They let go of whatever they hold.
    pub fn launch(&mut self, speed: i32) {
        self.velocity.y = speed.saturating_neg();
        self.footing = Footing::Air;
        self.coyote = 0;
        self.sustain = 0;
        self.sliding = 0;
        self.stop_dash();
        self.release_rope();
    }
}

/// What the player wants on this tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Controls {
    /// -1 for left, 1 for right, or 0.
    pub run: i32,
    /// Whether jump is held.
    pub jump: bool,
    /// Climbs ladders and ropes, takes a handhold, and swims up.
    pub up: bool,
    /// Falls faster, drops through one-way platforms and climbs down.
    pub down: bool,
    /// Dashes the way that `run`, `up` and `down` point, if the tuning has dashes.
    pub dash: bool,
    /// Throws the grappling rope, if the tuning has one, or takes it in. It goes straight up, or
    /// aslant the way that `run` points.
    pub grapple: bool,
}

impl Controls {
    /// The arrow buttons of `input`, with up as jump.
    pub fn from_arrows(input: ledgehop_sim::Input) -> Self {
        use ledgehop_sim::Button;
        let up = input.held(Button::UP);
        let run = input.direction(Button::LEFT, Button::RIGHT);
        Self { run, jump: up, up, down: input.held(Button::DOWN), ..Self::default() }
    }
}

/// What happened to a character on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moves {
    /// They jumped from the ground or a ladder.
    pub jumped: bool,
    /// They jumped off a wall.
    pub wall_jumped: bool,
    /// They landed, at this downward speed.
    pub landed: Option<i32>,
    /// They lean on the loose mover with this id, and want it to move at this speed.
    pub pushing: Option<(u32, i32)>,
    /// A solid mover pinned them against something. They are never left inside terrain.
    pub crushed: bool,
    /// They jumped in the air.
    pub air_jumped: bool,
    /// They began a dash.
    pub dashed: bool,
    /// They went into water.
    pub splashed: bool,
    /// They caught a ledge or a handhold.
    pub grabbed: bool,
    /// They threw their rope, and its hook caught or missed.
    pub hooked: Option<bool>,
    /// The rigid body with this id ran into them, at this velocity.
    pub struck: Option<(u32, Vec2)>,
    pub(super) reaction: Reaction,
}

/// What a character does to rigid bodies on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Reaction {
    /// In hundredths, as is `push_force`.
    pub(super) mass: u16,
    pub(super) push_force: u16,
    /// The body that carries them.
    pub(super) support: Option<Touch>,
    /// A body that they jumped off, pulled with their rope, or were struck by.
    pub(super) knock: Option<Touch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Touch {
    pub(super) mover: u32,
    pub(super) point: Vec2,
    /// The velocity that the character gives up to the body.
    pub(super) velocity: Vec2,
}

//! A distance that fades smoothly to nothing.

/// How stiff the spring is, in radians a second. A distance falls to a twentieth in half a second.
const STIFFNESS: f32 = 9.5;
/// A spring that is this near to rest, and this slow, is at rest.
const NEGLIGIBLE: f32 = 0.002;

/// A critically damped spring, which starts gently and does not overshoot.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spring {
    pub(super) offset: f32,
    speed: f32,
}

impl Spring {
    pub(super) fn advance(&mut self, passed: f32) {
        let pull = (self.speed + STIFFNESS * self.offset) * passed;
        let decay = (-STIFFNESS * passed).exp();
        self.offset = (self.offset + pull) * decay;
        self.speed = (self.speed - STIFFNESS * pull) * decay;
        let motion = self.offset.abs() + self.speed.abs() / STIFFNESS;
        if motion < NEGLIGIBLE || !motion.is_finite() {
            *self = Self::default();
        }
    }
}

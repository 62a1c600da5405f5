//! Places bodies for drawing, and hides the seams: corrections, and riders from another timeline.

use std::collections::BTreeMap;

use ledgehop_sim::body::find_body;
use ledgehop_sim::clock::Seconds;
use ledgehop_sim::moment::Moment;
use ledgehop_sim::{Body, BodyId, PlayerId, Stage};

/// An error shrinks to a third in this time.
const FADE_S: f32 = 0.06;
/// A large error shrinks no faster than this, so that the eye can follow the body.
const FASTEST_SLIDE_TILES_PER_S: f32 = 50.0;
/// A longer slide would take so long that a jump looks better.
const LONGEST_SLIDE_TILES: f32 = 16.0;
/// The fade and the longest slide for a shot that catches up with where it should be.
const CATCH_UP_S: f32 = 0.15;
const LONGEST_CATCH_UP_TILES: f32 = 12.0;

/// A carrier, and how far drawing its rider on it shifts the rider.
type Ride = (BodyId, [f32; 2]);

#[derive(Default)]
pub(super) struct Smoothing {
    offsets: BTreeMap<BodyId, ([f32; 2], u8)>,
    /// Others' shots that were heard of late, and how far behind they are drawn. One that has yet
    /// to be drawn has `None`.
    late_shots: BTreeMap<BodyId, Option<[f32; 2]>>,
    /// What each interpolated body rode on the last frame.
    rides: BTreeMap<BodyId, Option<Ride>>,
}

fn sum(a: [f32; 2], b: [f32; 2], times: f32) -> [f32; 2] {
    [a[0] + b[0] * times, a[1] + b[1] * times]
}

impl Smoothing {
    /// Draws `body` this much further along for now.
    pub(super) fn add(&mut self, body: &Body, offset: [f32; 2]) {
        let earlier = self.offsets.remove(&body.id).filter(|(_, warps)| *warps == body.warps);
        let (before, _) = earlier.unwrap_or_default();
        let total = sum(before, offset, 1.0);
        if total[0].hypot(total[1]) < LONGEST_SLIDE_TILES {
            self.offsets.insert(body.id, (total, body.warps));
        }
    }

    /// Notes the shots that a better prediction has and the last lacked. They are well on their way
    /// by then, so they are drawn from their makers and catch up.
    pub(super) fn launch_new_shots(&mut self, old: &Moment, better: &Moment, local: &[PlayerId]) {
        self.late_shots.retain(|&id, _| find_body(&better.bodies, id).is_some());
        let is_others = |shot: &&Body| shot.fired_by.is_some_and(|maker| !local.contains(&maker));
        for shot in better.bodies.iter().filter(is_others).filter(|shot| shot.touchable) {
            if find_body(&old.bodies, shot.id).is_none() {
                self.late_shots.insert(shot.id, None);
            }
        }
    }

    fn hold_back_late_shots(&mut self, bodies: &mut [Body]) {
        for (&id, behind) in &mut self.late_shots {
            let Ok(at) = bodies.binary_search_by_key(&id, |body| body.id) else { continue };
            let shot = bodies[at];
            let to_maker = || {
                let offset =
                    sum(find_body(bodies, shot.fired_by?.into())?.position, shot.position, -1.0);
                (offset[0].hypot(offset[1]) < LONGEST_CATCH_UP_TILES).then_some(offset)
            };
            let offset = *behind.get_or_insert_with(|| to_maker().unwrap_or_default());
            bodies[at].position = sum(shot.position, offset, 1.0);
        }
    }

    pub(super) fn fade(&mut self, passed: Seconds) {
        for offset in self.late_shots.values_mut().flatten() {
            *offset = offset.map(|part| part * (-passed as f32 / CATCH_UP_S).exp());
        }
        let kept = (-passed as f32 / FADE_S).exp();
        self.offsets.retain(|_, (offset, _)| {
            let length = offset[0].hypot(offset[1]);
            let kept = kept.max(1.0 - FASTEST_SLIDE_TILES_PER_S * passed as f32 / length);
            *offset = offset.map(|part| part * kept);
            offset[0].hypot(offset[1]) > 1e-3
        });
    }

    fn apply(&self, mut body: Body) -> Body {
        if let Some((offset, _)) =
            self.offsets.get(&body.id).filter(|(_, warps)| *warps == body.warps)
        {
            body.position = sum(body.position, *offset, 1.0);
        }
        body
    }

    /// Takes each body from its own timeline.
    pub(super) fn place(&mut self, stage: &Stage) -> Vec<Body> {
        let predicted = stage.predicted;
        let confirmed = stage.confirmed;
        let ahead = predicted.to.bodies.iter().filter(|body| stage.is_predicted(body));
        let ahead = Vec::from_iter(ahead.map(|body| self.apply(predicted.place(body))));
        let mut bodies = ahead.clone();
        let mut rides = BTreeMap::new();
        for body in confirmed.to.bodies.iter() {
            if stage.is_predicted(body) || find_body(&ahead, body.id).is_some() {
                continue;
            }
            let shift_on = |carrier: BodyId| {
                let then = confirmed.place(find_body(&confirmed.to.bodies, carrier)?);
                let now = find_body(&ahead, carrier).filter(|now| now.warps == then.warps)?;
                Some((carrier, sum(now.position, then.position, -1.0)))
            };
            let ride = body.riding.and_then(shift_on);
            let before = self.rides.get(&body.id).copied().unwrap_or(ride);
            let shift = |ride: Option<Ride>| ride.map_or([0.0; 2], |(_, shift)| shift);
            if ride.map(|(carrier, _)| carrier) != before.map(|(carrier, _)| carrier) {
                self.add(body, sum(shift(before), shift(ride), -1.0));
            }
            rides.insert(body.id, ride);
            let mut placed = self.apply(confirmed.place(body));
            placed.position = sum(placed.position, shift(ride), 1.0);
            bodies.push(placed);
        }
        self.rides = rides;
        bodies.sort_by_key(|body| body.id);
        self.hold_back_late_shots(&mut bodies);
        bodies
    }
}

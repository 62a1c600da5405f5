//! Places bodies for drawing, and hides the seams: corrections, and riders from another timeline.

use std::collections::BTreeMap;

use ledgehop_sim::clock::Seconds;
use ledgehop_sim::moment::find_body;
use ledgehop_sim::scene::Staging;
use ledgehop_sim::{Body, BodyId};

/// An error shrinks to a third in this time.
const FADE_S: f32 = 0.06;
/// A longer slide would pass through walls, and look worse than a jump.
const LONGEST_SLIDE_TILES: f32 = 5.0;

/// A carrier, and how far drawing its rider on it shifts the rider.
type Ride = (BodyId, [f32; 2]);

#[derive(Default)]
pub(super) struct Smoothing {
    offsets: BTreeMap<BodyId, ([f32; 2], u8)>,
    /// What each interpolated body rode on the last frame.
    rides: BTreeMap<BodyId, Option<Ride>>,
}

fn sum(a: [f32; 2], b: [f32; 2], times: f32) -> [f32; 2] {
    [a[0] + b[0] * times, a[1] + b[1] * times]
}

impl Smoothing {
    /// Draws `body` this much further along for now.
    pub(super) fn add(&mut self, body: &Body, offset: [f32; 2]) {
        let (before, _) = self
            .offsets
            .remove(&body.id)
            .filter(|(_, warps)| *warps == body.warps)
            .unwrap_or_default();
        let total = sum(before, offset, 1.0);
        if total[0].hypot(total[1]) < LONGEST_SLIDE_TILES {
            self.offsets.insert(body.id, (total, body.warps));
        }
    }

    pub(super) fn fade(&mut self, passed: Seconds) {
        let kept = (-passed as f32 / FADE_S).exp();
        self.offsets.retain(|_, (offset, _)| {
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
    pub(super) fn place(&mut self, stage: &Staging) -> Vec<Body> {
        let predicted = stage.predicted;
        let confirmed = stage.confirmed;
        let ahead = predicted.to.bodies.iter().filter(|body| stage.is_predicted(body));
        let ahead = Vec::from_iter(ahead.map(|body| self.apply(predicted.place(body))));
        let mut bodies = ahead.clone();
        let mut rides = BTreeMap::new();
        for body in &confirmed.to.bodies {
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
        bodies
    }
}

//! The bounds and zones that limit where a following camera looks.

/// A left, a top, a width and a height, in tiles.
type Area = [f32; 4];

/// A part of the level, such as a room or a boss's arena, for
/// [`Canvas::camera_zones`](crate::Canvas::camera_zones).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraZone {
    pub(super) area: Area,
    /// How many tiles the screen shows at least, across and down, if the zone sets the zoom.
    pub(super) view: Option<[f32; 2]>,
}

impl CameraZone {
    /// A zone with this left, top, width and height, in tiles. It leaves the zoom as it is, and is
    /// centred if it is smaller than the screen.
    pub const fn new(area: [f32; 4]) -> Self {
        Self { area, view: None }
    }

    /// The same zone, zoomed so that the screen just holds `size` tiles.
    #[must_use]
    pub const fn showing(self, size: [f32; 2]) -> Self {
        Self { view: Some(size), ..self }
    }

    /// The same zone, zoomed so that the screen just holds all of it.
    #[must_use]
    pub const fn shown_whole(self) -> Self {
        self.showing(self.size())
    }

    pub(super) const fn size(&self) -> [f32; 2] {
        [self.area[2], self.area[3]]
    }

    fn is_valid(&self) -> bool {
        let mut lengths = self.size().into_iter().chain(self.view.into_iter().flatten());
        self.area.iter().all(|it| it.is_finite()) && lengths.all(|it| it > 0.0 && it.is_finite())
    }

    fn contains(&self, [x, y]: [f32; 2]) -> bool {
        let [left, top, width, height] = self.area;
        (left..left + width).contains(&x) && (top..top + height).contains(&y)
    }
}

/// The bounds and the zones that a view has given for one frame.
#[derive(Default)]
pub(crate) struct CameraLimits {
    pub(super) bounds: Option<Area>,
    pub(super) zones: Vec<CameraZone>,
}

impl CameraLimits {
    /// The smallest zone that holds all of `targets`, or else the bounds, if there are any.
    pub(super) fn zone_for(&self, targets: &[[f32; 2]]) -> Option<CameraZone> {
        let holds_all = |zone: &&CameraZone| {
            !targets.is_empty() && zone.is_valid() && targets.iter().all(|&it| zone.contains(it))
        };
        let tiles = |zone: &CameraZone| zone.size().iter().product::<f32>();
        let smallest =
            self.zones.iter().filter(holds_all).min_by(|a, b| tiles(a).total_cmp(&tiles(b)));
        smallest.copied().or(self.bounds.map(CameraZone::new).filter(CameraZone::is_valid))
    }
}

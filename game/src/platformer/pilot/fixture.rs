//! Springs, moving platforms and structures, as places in the navigation graph.

use ledgehop_core::Tick;
use ledgehop_core::physics::navigation::Foothold;
use ledgehop_core::physics::{Mover, Rect, RigidId, TILE, Vec2};

use crate::platformer::course::Platform;
use crate::platformer::structure::Structures;

const MOST_STATIONS: Tick = 64;
const STATION_TICKS: Tick = 12;
/// Stands in a spring's foothold where a deck's has its station.
const NO_STATION: u32 = u32::MAX;
/// Stands in a structure's foothold where a deck's has its station.
const ON_STRUCTURE: u32 = u32::MAX - 1;

/// A foothold that is not part of the terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fixture {
    Spring(usize),
    Deck {
        platform: usize,
        station: usize,
        column: i32,
    },
    /// One tile's width of a seesaw, a bridge or a swing, however that has moved.
    Walkway {
        structure: usize,
        column: i32,
    },
}

impl Fixture {
    pub(super) fn deck(platform: usize, station: usize, deck: Rect, feet: Vec2) -> Self {
        let along = (feet - deck.min).x.min(deck.size().x - 1).max(0);
        Self::Deck { platform, station, column: along / TILE }
    }

    /// The place of `feet` on `plank`, which is as it is now.
    pub(super) fn walkway(structures: &Structures, plank: &Mover, feet: Vec2) -> Option<Self> {
        let index = structures.index_of(RigidId(plank.id))?;
        let structure = &structures.list[index];
        let built = structure.planks.iter().find(|it| it.id == plank.id)?;
        let along = (feet - plank.rect.centre() + built.rect.centre() - structure.rect.min).x;
        let column = along.clamp(0, structure.rect.size().x - 1) / TILE;
        Some(Self::Walkway { structure: index, column })
    }

    pub(super) fn at(foothold: Foothold) -> Option<Self> {
        let Foothold::Custom([index, station, column]) = foothold else { return None };
        Some(match station {
            NO_STATION => Self::Spring(index as usize),
            ON_STRUCTURE => Self::Walkway { structure: index as usize, column: column as i32 },
            _ => Self::Deck {
                platform: index as usize,
                station: station as usize,
                column: column as i32,
            },
        })
    }

    pub(super) fn foothold(self) -> Foothold {
        Foothold::Custom(match self {
            Self::Spring(index) => [index as u32, NO_STATION, 0],
            Self::Walkway { structure, column } => [structure as u32, ON_STRUCTURE, column as u32],
            Self::Deck { platform, station, column } => {
                [platform as u32, station as u32, column as u32]
            }
        })
    }
}

/// A platform's round trip, cut into stations.
pub(super) struct PlatformCycle {
    pub(super) period: Tick,
    pub(super) station_ticks: Tick,
    pub(super) stations: Vec<Rect>,
    pub(super) bounds: Rect,
}

impl PlatformCycle {
    pub(super) fn new(platform: &Platform) -> Self {
        let period = platform.patrol.track.period();
        let station_ticks = period.div_ceil(MOST_STATIONS).max(STATION_TICKS);
        let times = (0..period.div_ceil(station_ticks)).map(|station| station * station_ticks);
        let stations = Vec::from_iter(times.map(|time| platform.rect(time)));
        let bounds = stations.iter().copied().fold(platform.rect(0), Rect::union);
        Self { period, station_ticks, stations, bounds }
    }

    pub(super) fn station(&self, time: Tick) -> usize {
        (time % self.period / self.station_ticks) as usize
    }
}

//! Makes an agent's observation, in training and in a live room alike.

use ledgehop_physics::{Rect, TILE, Vec2};

use crate::erased::{AnyAgent, AnyTask};
use crate::kind::Kind;
use crate::picture::Camera;
use crate::view::View;

#[derive(Clone, Copy)]
pub(crate) enum Sensor {
    /// So many columns and rows of tiles, with a channel for each [`Kind`].
    Grid(Vec2),
    Picture(Camera),
}

impl Sensor {
    /// The observation called `pixels`.
    pub(crate) const PIXELS: Self =
        Self::Picture(Camera { tiles: Vec2::new(16, 16), tile_pixels: 4 });
    /// What `render` shows.
    pub(crate) const RENDER: Self =
        Self::Picture(Camera { tiles: Vec2::new(24, 16), tile_pixels: 16 });

    /// The rows, columns and channels of its image.
    pub(crate) fn shape(self) -> [usize; 3] {
        let (size, channels) = match self {
            Self::Grid(size) => (size, Kind::COUNT),
            Self::Picture(camera) => (camera.size(), 3),
        };
        [size.y as usize, size.x as usize, channels]
    }

    pub(crate) fn image_bytes(self) -> usize {
        self.shape().iter().product()
    }

    /// Writes what `agent` sees into `image`, and leaves its features in `view`.
    pub(crate) fn observe(
        self,
        task: &dyn AnyTask,
        agent: AnyAgent,
        view: &mut View,
        image: &mut [u8],
    ) {
        view.body = task.body(agent);
        view.area = match self {
            Self::Grid(size) => {
                Rect::new((view.body.centre().cell() - size / 2) * TILE, size * TILE)
            }
            Self::Picture(camera) => camera.area(view.body.centre()),
        };
        view.objects.clear();
        view.features.clear();
        task.observe(agent, view);
        match self {
            Self::Grid(size) => write_grid(view, size, image),
            Self::Picture(camera) => camera.draw(view, image),
        }
    }
}

fn write_grid(view: &View, size: Vec2, grid: &mut [u8]) {
    let grid = grid.as_chunks_mut().0;
    let first = view.area.min.cell();
    view.tiles.write_grid(first, size.x, grid);
    for &(kind, Rect { min, max }) in &view.objects {
        let [min, max] = [min, max - Vec2::new(1, 1)].map(|at| at.cell() - first);
        for y in min.y..=max.y {
            (min.x..=max.x).for_each(|x| grid[(y * size.x + x) as usize][kind as usize] = 1);
        }
    }
}

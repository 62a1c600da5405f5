//! Hands a level to the engine: as files to send, and as terrain to run on.

use ledgehop_core::physics::{Surface, Terrain, Vec2};
use ledgehop_core::{Blob, Config, Content, LoadError};

use crate::{Import, Level, Material};

impl Import {
    /// What [`Game::read_level`](ledgehop_core::Game::read_level) returns: the level, and then its
    /// images.
    pub fn into_content(self) -> Content {
        let mut content = Content::default();
        content.parts =
            [self.level.to_bytes()].into_iter().chain(self.images).map(Blob::new).collect();
        content.notes = [self.report.guessed, self.report.warnings].concat();
        content.sources = self.files;
        content
    }
}

impl Level {
    /// The level that [`Import::into_content`] packed, for [`Game::load`](ledgehop_core::Game::load).
    ///
    /// # Errors
    /// If `config` holds no level, or a damaged one.
    pub fn from_config(config: &Config) -> Result<Self, LoadError> {
        Ok(Self::from_bytes(config.parts.first().ok_or("there is no level")?.bytes())?)
    }

    /// The level's fixed geometry, for the character controller and crates.
    pub fn terrain(&self) -> Terrain {
        let surface = |material| match material {
            Material::Solid => Surface::Solid,
            Material::OneWay => Surface::OneWay,
            Material::Hazard => Surface::Hazard,
            Material::Ladder => Surface::Ladder,
        };
        let mut terrain = Terrain::new(self.width, self.cells.iter().map(|cell| cell.map(surface)));
        for shape in &self.shapes {
            let points = Vec::from_iter(shape.points.iter().map(|&point| Vec2::from(point)));
            terrain.add_shape(surface(shape.material), &points, shape.closed);
        }
        terrain
    }
}

//! What an agent sees, before it is made into a grid or a picture.

use std::fmt::Display;

use ledgehop_physics::{Mover, Rect, Terrain};

use crate::kind::Kind;
use crate::tiles::TileCache;

/// Collects what one agent sees on one tick.
#[derive(Default)]
pub struct View {
    /// The part of the level that is in sight.
    pub(crate) area: Rect,
    /// The agent's own box.
    pub(crate) body: Rect,
    pub(crate) tiles: TileCache,
    /// Each is cut to `area`.
    pub(crate) objects: Vec<(Kind, Rect)>,
    pub(crate) features: Vec<f32>,
    /// Names are collected only when they are asked for.
    pub(crate) feature_names: Option<Vec<String>>,
}

impl View {
    /// Shows the level's terrain, as it is now.
    pub fn terrain(&mut self, terrain: &Terrain) {
        self.tiles.follow(terrain);
    }

    /// Shows an object, if it is in sight. In pictures, it covers those that were shown before it.
    #[inline]
    pub fn object(&mut self, kind: Kind, rect: Rect) {
        if rect.overlaps(self.area) {
            let Rect { mut min, mut max } = rect;
            (min.x, min.y) = (min.x.max(self.area.min.x), min.y.max(self.area.min.y));
            (max.x, max.y) = (max.x.min(self.area.max.x), max.y.min(self.area.max.y));
            self.objects.push((kind, Rect { min, max }));
        }
    }

    /// Shows a platform or a rigid body, as the kind of ground that it is to a character.
    pub fn mover(&mut self, mover: &Mover) {
        if mover.rect.overlaps(self.area) {
            mover.upright_boxes().for_each(|rect| self.object(Kind::of_mover(mover.kind), rect));
        }
    }

    /// Adds a feature, which is kept from -1 to 1. Add the same ones in the same order every time.
    #[inline(always)]
    pub fn feature(&mut self, name: impl Display, value: impl Into<f32>) {
        let value = value.into();
        self.features.push(if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) });
        if let Some(names) = &mut self.feature_names {
            add_name(names, &name);
        }
    }
}

#[cold]
fn add_name(names: &mut Vec<String>, name: &dyn Display) {
    names.push(name.to_string());
}

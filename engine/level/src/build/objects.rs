//! Copies every object into the level as its author wrote it.

use ledgehop_core::physics::{Rect, Vec2};

use super::art::ArtBuilder;
use super::scaled_map::ScaledMap;
use crate::error::Result;
use crate::geometry::{self, Point, add, mul, sub};
use crate::loader::Loader;
use crate::raw::{self, LayerStyle, Outline, RawLayer};
use crate::value::Fields;
use crate::{Object, ObjectId, ObjectShape, UNITS_PER_TILE};

/// Converts from a map's pixels to a level whose top left tile is the map's tile `corner`.
#[derive(Clone, Copy)]
pub(super) struct ObjectPlacer<'a> {
    pub(super) map: ScaledMap<'a>,
    pub(super) corner: [i32; 2],
}

impl ObjectPlacer<'_> {
    pub(super) fn objects(
        self,
        art: &mut ArtBuilder,
        loader: &mut Loader,
    ) -> Result<Vec<Object<Fields>>> {
        let mut objects = Vec::new();
        for RawLayer { style, content } in &self.map.raw.layers {
            for source in content.objects().iter().filter(|object| !object.is_loose_tile) {
                let mut object = self.object(source, style, ObjectId(objects.len() as u32))?;
                object.tile = source.tile.and_then(|tile| art.show_spare(tile));
                loader.memory.spend(object.heap_size())?;
                objects.push(object);
            }
        }
        Ok(objects)
    }

    /// Properties with their points in level units, given the offset of their layer.
    pub(super) fn properties(self, mut values: Fields, offset_px: Point) -> Result<Fields> {
        let mut outcome = Ok(());
        values.move_points(&mut |point| {
            let placed = self.place(add(point, offset_px)).map_err(|error| outcome = Err(error));
            placed.map_or(point, |Vec2 { x, y }| [x.into(), y.into()])
        });
        outcome.map(|()| values)
    }

    fn place(self, px: Point) -> Result<Vec2> {
        Ok(Vec2::from(self.map.units(px)?) - Vec2::from(self.corner) * UNITS_PER_TILE)
    }

    fn object(
        self,
        source: &raw::Object,
        style: &LayerStyle,
        id: ObjectId,
    ) -> Result<Object<Fields>> {
        let offset = style.offset_px;
        let mut points = Vec::new();
        let rect = if matches!(source.outline, Outline::Points { .. }) {
            for corner in source.corners() {
                points.push(self.place(add(corner, offset))?);
            }
            let around = geometry::Rect::around(points.iter().map(|at| [at.x, at.y]));
            around.map_or_else(Rect::default, |it| Rect { min: it.min.into(), max: it.max.into() })
        } else {
            let centre = add(source.locate([0.5; 2]), offset);
            let half = mul(source.size_px.map(f64::abs), [0.5; 2]);
            Rect { min: self.place(sub(centre, half))?, max: self.place(add(centre, half))? }
        };
        let own = &source.labels;
        let inherited = source.tile.map_or(own, |tile| &self.map.tile(tile).labels);
        // An LDtk entity only borrows its tile's picture.
        let defaults = if source.inherits_from_tile { inherited } else { own };
        Ok(Object {
            id,
            editor_id: source.id.clone(),
            name: own.name.clone(),
            class: if own.class.is_empty() { &defaults.class } else { &own.class }.clone(),
            layer: style.name().to_owned(),
            rect,
            rotation: source.rotation as f32,
            shape: shape(source),
            points,
            tile: None,
            is_visible: style.visible && !source.hidden,
            is_mirrored: false,
            data: self.properties(own.values.or(&defaults.values), offset)?,
        })
    }
}

fn shape(object: &raw::Object) -> ObjectShape {
    match object.outline {
        Outline::Points { closed: true, .. } => ObjectShape::Polygon,
        Outline::Points { closed: false, .. } => ObjectShape::Polyline,
        Outline::Text => ObjectShape::Text,
        Outline::Ellipse => ObjectShape::Ellipse,
        Outline::Rectangle if object.is_point() => ObjectShape::Point,
        Outline::Rectangle => ObjectShape::Rectangle,
    }
}

//! A map's objects, as their author placed them.

use ledgehop_core::physics::{Rect, Vec2};
use serde::{Deserialize, Serialize};

use crate::TileRef;
use crate::value::Fields;

/// An object's place in the list that it came in. A property that refers to an object reads as this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename = "$ObjectId")]
pub struct ObjectId(pub u32);

impl ObjectId {
    /// The name by which it is known to a deserialiser. No type in Rust can have it.
    pub(crate) const SERDE_NAME: &str = "$ObjectId";

    /// Its index in what [`Level::objects`](crate::Level::objects) gives, or in the list that
    /// [`Chunk::place`](crate::Chunk::place) added it to.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// How an object was drawn in the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ObjectShape {
    /// A box. Tile objects and LDtk's entities are boxes too.
    Rectangle,
    /// A point, whose box has no size.
    Point,
    /// The ellipse that fits its box.
    Ellipse,
    /// A closed outline through its points.
    Polygon,
    /// An open line through its points.
    Polyline,
    /// Words, which are in its property `text`.
    Text,
}

/// A Tiled object or an LDtk entity, with its properties read into the game's own type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Object<T> {
    /// What references to it hold.
    pub id: ObjectId,
    /// Its id in Tiled, or its iid in LDtk. In a Tiled world it is `MAP:ID`.
    pub editor_id: String,
    /// Its name.
    pub name: String,
    /// Its class, or else that of its template or tile. In LDtk, the entity's identifier.
    pub class: String,
    /// The name of its layer.
    pub layer: String,
    /// Its box before rotation, in level units. For a polygon or polyline, the box around its points.
    pub rect: Rect,
    /// Clockwise rotation about the centre of `rect`, in radians. `points` are already rotated.
    pub rotation: f32,
    /// How it was drawn.
    pub shape: ObjectShape,
    /// The corners of a polygon or polyline, as places in the level.
    pub points: Vec<Vec2>,
    /// The map's own picture for it.
    pub tile: Option<TileRef>,
    /// Whether the editor shows both it and its layer.
    pub is_visible: bool,
    /// Whether its chunk was placed mirrored, so that it should face the other way.
    pub is_mirrored: bool,
    /// Its class and properties.
    pub data: T,
}

impl<T> Object<T> {
    /// The same object with other data.
    pub(crate) fn with_data<U>(&self, data: U) -> Object<U> {
        Object {
            id: self.id,
            editor_id: self.editor_id.clone(),
            name: self.name.clone(),
            class: self.class.clone(),
            layer: self.layer.clone(),
            rect: self.rect,
            rotation: self.rotation,
            shape: self.shape,
            points: self.points.clone(),
            tile: self.tile,
            is_visible: self.is_visible,
            is_mirrored: self.is_mirrored,
            data,
        }
    }
}

impl Object<Fields> {
    /// The memory that it takes beyond its own size.
    pub(crate) fn heap_size(&self) -> usize {
        let texts = [&self.editor_id, &self.name, &self.class, &self.layer].map(String::len);
        texts.iter().sum::<usize>() + size_of_val(&self.points[..]) + self.data.heap_size()
    }
}

//! Images, and the parts of them that are drawn.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ledgehop_core::LoadError;
use ledgehop_core::limits::LEVEL_BYTES;

use ledgehop_sim::embedded;
use macroquad::prelude::{DrawTextureParams, FilterMode, Rect, Texture2D, draw_texture_ex, vec2};

use super::animation::Animation;
use super::color::Color;

/// Sampling stays this far inside a sprite, so that its neighbours never bleed in.
const INSET_PX: f32 = 0.02;

thread_local! {
    /// While the game is in development, the images that were built in from files, by those files.
    static FROM_FILES: RefCell<BTreeMap<PathBuf, Image>> = const { RefCell::new(BTreeMap::new()) };
}

/// A picture on the graphics card. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Image(Texture2D);

impl Image {
    /// Decodes a PNG, JPEG, GIF or BMP file. One that cannot be read becomes a chequered
    /// placeholder, with a warning in the log. The window must be open.
    ///
    /// Under `cargo run` and `cargo ledgehop dev`, an image from `include_bytes!` changes when its file
    /// is saved.
    pub fn load(file: &[u8]) -> Self {
        let Some(path) = embedded::path_of(file, "") else { return Self::decode(file) };
        let current =
            || Self::decode(embedded::read(&path, LEVEL_BYTES).as_deref().unwrap_or(file));
        FROM_FILES
            .with_borrow_mut(|images| images.entry(path.clone()).or_insert_with(current).clone())
    }

    /// The files of the images that reload.
    pub(crate) fn sources() -> Vec<PathBuf> {
        FROM_FILES.with_borrow(|images| images.keys().cloned().collect())
    }

    /// Has every image that came from `path` show what that file holds now.
    #[expect(unsafe_code, reason = "macroquad has no safe way to change a texture's size")]
    pub(crate) fn reload(path: &Path) -> Result<(), LoadError> {
        let Some(Self(texture)) = FROM_FILES.with_borrow(|images| images.get(path).cloned()) else {
            return Ok(());
        };
        let picture = ledgehop_level::decode_image(&embedded::read(path, LEVEL_BYTES)?)?;
        let id = texture.raw_miniquad_id();
        // SAFETY: no other reference to macroquad's context is in use, and this one ends here.
        let context = unsafe { macroquad::window::get_internal_gl() }.quad_context;
        context.texture_resize(id, picture.width, picture.height, Some(&picture.rgba));
        Ok(())
    }

    /// As [`Image::load`], for an image that never reloads by itself.
    pub(crate) fn decode(file: &[u8]) -> Self {
        match ledgehop_level::decode_image(file) {
            Ok(picture) => {
                Self::from_pixels(picture.width as u16, picture.height as u16, &picture.rgba)
            }
            Err(error) => {
                tracing::warn!("an image cannot be shown: {error}");
                Self::placeholder()
            }
        }
    }

    /// Makes an image of this width and height, from the colour at each column and row.
    pub fn from_fn(size: [u8; 2], color_at: impl Fn(u8, u8) -> Color) -> Self {
        let [width, height] = size.map(|length| length.max(1));
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let pixels = Vec::from_iter(places.flat_map(|(x, y)| color_at(x, y).0));
        Self::from_pixels(width.into(), height.into(), &pixels)
    }

    pub(crate) fn placeholder() -> Self {
        let dark = [92, 60, 120, 255];
        let light = [200, 110, 200, 255];
        Self::from_pixels(2, 2, [dark, light, light, dark].as_flattened())
    }

    pub(crate) fn from_pixels(width: u16, height: u16, rgba: &[u8]) -> Self {
        let texture = Texture2D::from_rgba8(width, height, rgba);
        texture.set_filter(FilterMode::Nearest);
        Self(texture)
    }

    pub(crate) fn smoothed(self) -> Self {
        self.0.set_filter(FilterMode::Linear);
        self
    }

    /// All of it.
    pub fn whole(&self) -> Sprite<'_> {
        self.part([0.0, 0.0, self.0.width(), self.0.height()])
    }

    /// The rectangle with this left, top, width and height, in pixels.
    pub fn part(&self, source: [f32; 4]) -> Sprite<'_> {
        let (size, covered) = ([source[2], source[3]], [0.0, 0.0, 1.0, 1.0]);
        Sprite {
            image: self,
            source,
            size,
            covered,
            tint: Color::WHITE,
            flip: [false; 2],
            angle: 0.0,
        }
    }

    /// One cell of a grid whose cells are `size` pixels.
    pub fn cell(&self, size: [u32; 2], column: u32, row: u32) -> Sprite<'_> {
        self.part([column * size[0], row * size[1], size[0], size[1]].map(|pixels| pixels as f32))
    }

    /// The cell that an animation shows this long after it began.
    pub fn animate(&self, animation: Animation, seconds: f64) -> Sprite<'_> {
        self.cell(animation.size, animation.column_at(seconds), animation.row)
    }
}

/// Part of an image, and how to draw it.
#[derive(Clone, Copy, Debug)]
pub struct Sprite<'a> {
    image: &'a Image,
    source: [f32; 4],
    size: [f32; 2],
    /// The left, top, width and height that `source` covers, as shares of `size`. The rest is clear.
    covered: [f32; 4],
    tint: Color,
    flip: [bool; 2],
    pub(crate) angle: f32,
}

impl Sprite<'_> {
    /// Multiplies its colours.
    #[must_use]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Mirrors it left to right, and top to bottom.
    #[must_use]
    pub fn flip(self, x: bool, y: bool) -> Self {
        Self { flip: [x, y], ..self }
    }

    /// Turns it clockwise about its centre, by `radians`, after any flip.
    #[must_use]
    pub fn angle(self, radians: f32) -> Self {
        Self { angle: radians, ..self }
    }

    /// Its width and height, in pixels.
    pub fn size(&self) -> [f32; 2] {
        self.size
    }

    /// The same picture, counted as this many pixels across and down.
    pub(super) fn with_size(self, size: [f32; 2]) -> Self {
        Self { size, ..self }
    }

    /// This sprite with its top left corner at `offset`, in a clear one of `size` pixels.
    pub(super) fn untrimmed(self, size: [f32; 2], [left, top]: [f32; 2]) -> Self {
        let [width, height] = self.size;
        let covered = [left / size[0], top / size[1], width / size[0], height / size[1]];
        Self { size, covered, ..self }
    }

    /// This sprite with only the first `share` of its width showing, from the left of the image.
    pub(crate) fn left_part(mut self, share: f32) -> Self {
        let kept = ((share - self.covered[0]) / self.covered[2]).clamp(0.0, 1.0);
        self.source[2] *= kept;
        self.covered[2] *= kept;
        self
    }

    /// Fills a rectangle of the screen.
    pub(crate) fn blit(&self, [left, top, width, height]: [f32; 4]) {
        let [x, y, w, h] = self.source;
        let source = Rect::new(x + INSET_PX, y + INSET_PX, w - 2.0 * INSET_PX, h - 2.0 * INSET_PX);
        let [across, down] = [0, 1].map(|axis| match self.flip[axis] {
            true => 1.0 - self.covered[axis] - self.covered[axis + 2],
            false => self.covered[axis],
        });
        let params = DrawTextureParams {
            dest_size: Some(vec2(width * self.covered[2], height * self.covered[3])),
            source: Some(source),
            rotation: self.angle,
            flip_x: self.flip[0],
            flip_y: self.flip[1],
            pivot: Some(vec2(left + width / 2.0, top + height / 2.0)),
        };
        let [left, top] = [left + across * width, top + down * height];
        draw_texture_ex(&self.image.0, left, top, self.tint.native(), params);
    }
}

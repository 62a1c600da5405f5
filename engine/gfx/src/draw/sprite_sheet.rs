//! An image with frames and named animations.

use std::cell::RefCell;

use super::aseprite::{Atlas, TagFrames};
use super::image::{Image, Sprite};

/// Names may be made on each frame, so only this many that are missing are logged.
const MOST_WARNINGS: usize = 32;
const PLACEHOLDER_SIZE: [f32; 2] = [16.0; 2];

/// A sheet that Aseprite has exported, whose tags are its animations. A trimmed frame is drawn as if
/// it had not been trimmed.
///
/// A tag plays in its own direction. It loops, unless it has a repeat count, and then it stops on
/// its last frame. A sheet with no tags has one animation, `default`.
///
/// ```no_run
/// # use ledgehop_gfx::{Canvas, SpriteSheet};
/// # fn draw(png: &[u8], json: &[u8], canvas: &Canvas) {
/// // In `View::new`:
/// let hero = SpriteSheet::from_aseprite(png, json);
/// // In `View::draw`:
/// canvas.sprite(hero.animate("run", canvas.time()), [4.0, 9.5], [1.0, 1.0]);
/// # }
/// ```
#[derive(Debug)]
pub struct SpriteSheet {
    image: Image,
    atlas: Atlas,
    placeholder: Image,
    /// The warnings that have been logged.
    warnings: RefCell<Vec<String>>,
}

impl SpriteSheet {
    /// Loads an image file and the JSON that was exported with it, in the hash or the array form. If
    /// either cannot be used, the log says why and every sprite is a chequered placeholder. The
    /// window must be open.
    pub fn from_aseprite(image: &[u8], json: &[u8]) -> Self {
        let image = Image::load(image);
        let atlas = Atlas::parse(json)
            .and_then(|atlas| atlas.check_fit(image.whole().size()).map(|()| atlas))
            .inspect_err(|error| tracing::warn!("a sprite sheet cannot be shown: {error}"))
            .unwrap_or_default();
        Self { image, atlas, placeholder: Image::placeholder(), warnings: RefCell::default() }
    }

    /// The names of the animations in Aseprite's JSON. It needs no window, so a test can check that
    /// a sheet has every animation that the view asks for.
    ///
    /// # Errors
    /// A sentence that says what is wrong with the JSON, and where.
    pub fn animations_in(json: &[u8]) -> Result<Vec<String>, String> {
        Ok(Atlas::parse(json)?.tags.into_iter().map(|tag| tag.name).collect())
    }

    /// The frame that an animation shows this long after it began. An unknown name gives a chequered
    /// placeholder, and a warning in the log. Of two tags with one name, the first is played.
    pub fn animate(&self, name: &str, seconds: f64) -> Sprite<'_> {
        self.play(self.find(name), seconds)
    }

    /// As [`SpriteSheet::animate`], but an animation that would loop stops on its last frame.
    pub fn animate_once(&self, name: &str, seconds: f64) -> Sprite<'_> {
        self.play(self.find(name).map(TagFrames::once), seconds)
    }

    /// How long [`SpriteSheet::animate_once`] takes to play an animation, or 0 for an unknown name.
    pub fn seconds(&self, name: &str) -> f64 {
        self.find(name).map_or(0.0, |tagged| self.atlas.seconds(tagged))
    }

    /// One frame, counted from 0. Past the last it is a chequered placeholder.
    pub fn frame(&self, index: usize) -> Sprite<'_> {
        let Some(frame) = self.atlas.frames.get(index) else {
            self.warn(format!("a sprite sheet has no frame {index}"));
            return self.placeholder();
        };
        self.image.part(frame.source).untrimmed(frame.size, frame.offset)
    }

    fn play(&self, tagged: Option<TagFrames>, seconds: f64) -> Sprite<'_> {
        tagged.map_or(self.placeholder(), |tagged| self.frame(self.atlas.frame_at(tagged, seconds)))
    }

    fn placeholder(&self) -> Sprite<'_> {
        self.placeholder.whole().with_size(PLACEHOLDER_SIZE)
    }

    fn find(&self, name: &str) -> Option<TagFrames> {
        let found = self.atlas.tags.iter().find(|tag| tag.name == name);
        if found.is_none() {
            let names = Vec::from_iter(self.atlas.tags.iter().map(|tag| &tag.name));
            self.warn(format!("a sprite sheet has no animation {name:?}, only {names:?}"));
        }
        found.map(|tag| tag.tagged)
    }

    /// Logs `warning` once. A sheet that did not load has said so already.
    fn warn(&self, warning: String) {
        let mut logged = self.warnings.borrow_mut();
        if !self.atlas.frames.is_empty()
            && logged.len() < MOST_WARNINGS
            && !logged.contains(&warning)
        {
            tracing::warn!("{warning}");
            logged.push(warning);
        }
    }
}

//! Saving a few seconds of play as a GIF, one picture a frame.

use std::error::Error;
use std::ops::Range;

use gif::{Encoder, Frame, Repeat};
use ledgehop_platform::files;
use ledgehop_platform::time::unix_time;
use macroquad::prelude::{Image, get_screen_data, screen_dpi_scale, screen_height, screen_width};

use super::window::Window;
use crate::Color;

const STEP_TICKS: f64 = 3.0;
const STEP_CENTISECONDS: u16 = 5;
/// The screen is shrunk by a whole factor, until neither side is longer than this.
const LONGEST_SIDE: usize = 640;
/// An upright screen is mostly sky and ground, so the game is drawn only this high for each unit across.
const UPRIGHT_SHAPE: f32 = 0.75;
/// How roughly colours are picked, from 1 to 30.
const ROUGHNESS: i32 = 30;

pub(super) struct GifRecorder {
    /// The name of the program, which starts the name of the file.
    program: &'static str,
    /// The ticks that are still to be drawn.
    left: Range<f64>,
    /// The encoder and the size of the first picture, which the others must have too.
    encoder: Option<(Encoder<Vec<u8>>, [usize; 2])>,
}

impl GifRecorder {
    pub(super) fn new(program: &'static str, ticks: Range<f64>) -> Self {
        Self { program, left: ticks, encoder: None }
    }

    /// The time to draw on this frame. The window's own then passes as it does in the GIF.
    pub(super) fn begin_frame(&self, window: &mut Window) -> f64 {
        window.passed = f32::from(STEP_CENTISECONDS) / 100.0;
        if screen_height() > screen_width() {
            window.reserve([0.0, screen_height() - (UPRIGHT_SHAPE * screen_width()).round()]);
        }
        self.left.start
    }

    /// Takes what has been drawn. After the last picture, it gives what to tell the player.
    pub(super) fn end_frame(&mut self, window: &Window) -> Option<String> {
        let [.., width, height] = window.hud.layout.viewport;
        // The picture gets its shape a frame after that was asked for.
        if height > width {
            return None;
        }
        let added = self.add(
            &get_screen_data(),
            [width, height].map(|length| (length * screen_dpi_scale()) as usize),
        );
        // Reading the screen binds a texture behind miniquad's back. Drawing with another one first makes
        // it bind the font again, whose letters would otherwise be dark boxes.
        window.hud.rect([0.0, 0.0, 1.0, 1.0], Color::INK.faded(0.0));
        window.ui().hint(&window.hud.translate("Saving a GIF…"), Color::GOLD);
        if added.is_ok() && !self.left.is_empty() {
            return None;
        }
        Some(added.map_or_else(not_saved, |()| self.save()))
    }

    /// Saves the pictures so far, and gives what to tell the player.
    pub(super) fn save(&mut self) -> String {
        let name = format!("{}-{}.gif", self.program.to_lowercase(), unix_time());
        match self.finish().and_then(|file| Ok(files::save_picture(&name, &file)?)) {
            Ok(place) if self.left.is_empty() => format!("Saved as {place}"),
            Ok(place) => format!("Saved as {place}, but cut short"),
            Err(error) => not_saved(error),
        }
    }

    /// Adds the top left of `screen`, whose rows are from the bottom up.
    fn add(&mut self, screen: &Image, shown: [usize; 2]) -> Result<(), Box<dyn Error>> {
        self.left.start += STEP_TICKS;
        let shown = [shown[0].min(screen.width()), shown[1].min(screen.height())];
        let factor = shown[0].max(shown[1]).div_ceil(LONGEST_SIDE).max(1);
        let size @ [width, height] = shown.map(|length| length / factor);
        let pixel = |at: usize| {
            let row = screen.height() - 1 - at / width * factor;
            &screen.bytes[4 * (row * screen.width() + at % width * factor)..][..3]
        };
        let pixels = Vec::from_iter((0..width * height).flat_map(pixel).copied());
        if self.encoder.is_none() {
            let mut encoder = Encoder::new(Vec::new(), width as u16, height as u16, &[])?;
            encoder.set_repeat(Repeat::Infinite)?;
            self.encoder = Some((encoder, size));
        }
        let fitting =
            self.encoder.as_mut().filter(|(_, first)| *first == size && !pixels.is_empty());
        let (encoder, _) = fitting.ok_or("the window changed its size")?;
        let mut frame = Frame::from_rgb_speed(width as u16, height as u16, &pixels, ROUGHNESS);
        frame.delay = STEP_CENTISECONDS;
        Ok(encoder.write_frame(&frame)?)
    }

    fn finish(&mut self) -> Result<Vec<u8>, Box<dyn Error>> {
        let (encoder, _) = self.encoder.take().ok_or("there is nothing in it")?;
        Ok(encoder.into_inner()?)
    }
}

fn not_saved(error: Box<dyn Error>) -> String {
    format!("The GIF was not saved: {error}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clip_is_a_gif_of_the_world_the_right_way_up() {
        let mut screen = Image::gen_image_color(1280, 800, macroquad::color::BLACK);
        screen.set_pixel(0, 799, macroquad::color::WHITE);
        let mut clip = GifRecorder::new("Test", 0.0..6.0);
        while !clip.left.is_empty() {
            clip.add(&screen, [1280, 720]).unwrap();
        }
        assert!(clip.add(&screen, [1000, 720]).is_err());
        let file = clip.finish().unwrap();
        let frames = gif::Decoder::new(&file[..]).unwrap().into_iter().map(Result::unwrap);
        let seen = frames.map(|it| (it.width, it.height, it.delay, it.buffer[0] != it.buffer[1]));
        assert_eq!(Vec::from_iter(seen), [(640, 360, 5, true); 2]);
    }
}

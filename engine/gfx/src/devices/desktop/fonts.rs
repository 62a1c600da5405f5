//! Text in the system's fonts.

use cosmic_text::{Attrs, Buffer, Color, FontSystem, Metrics, Shaping, SwashCache, Wrap};

/// Finding the system's fonts takes a moment, so that waits until they are needed.
#[derive(Default)]
pub(crate) struct SystemFonts(Option<FontSystem>);

impl SystemFonts {
    /// A line of white text for a box of this size: its width, and its RGBA pixels.
    pub(crate) fn draw(&mut self, text: &str, [room, height]: [u16; 2]) -> Option<(u16, Vec<u8>)> {
        let fonts = self.0.get_or_insert_with(FontSystem::new);
        if fonts.db().is_empty() {
            return None;
        }
        let line = f32::from(height);
        let mut buffer = Buffer::new_empty(Metrics::new(0.8 * line, line));
        buffer.set_wrap(Wrap::None);
        buffer.set_text(text, &Attrs::new(), Shaping::Advanced, None);
        buffer.shape_until_scroll(fonts, false);
        let width =
            (buffer.layout_runs().next()?.line_w.ceil() as u16).clamp(1, room.saturating_mul(2));
        let mut pixels = vec![[255, 255, 255, 0]; usize::from(width) * usize::from(height)];
        let white = Color::rgb(255, 255, 255);
        buffer.draw(fonts, &mut SwashCache::new(), white, |x, y, _, _, color| {
            if (0..width.into()).contains(&x) && (0..height.into()).contains(&y) {
                let pixel = &mut pixels[(y * i32::from(width) + x) as usize];
                *pixel = std::cmp::max_by_key(*pixel, color.as_rgba(), |rgba| rgba[3]);
            }
        });
        Some((width, pixels.into_flattened()))
    }
}

//! The pixel font. Except on a phone, it is drawn at whole multiples of its size, so it stays crisp.

use std::collections::HashMap;

use super::color::Color;
use super::image::{Image, Sprite};

/// A line's height, in the font's pixels.
pub(crate) const LINE: f32 = 12.0;
const ROWS: usize = 12;
/// A cell has room for the widest glyph and its outline.
const CELL: usize = 14;
const COLUMNS: usize = 32;

struct Glyph {
    index: usize,
    width: f32,
}

pub(super) struct PixelFont {
    glyphs: HashMap<char, Glyph>,
    atlas: Image,
}

/// Each line of the file is a code point, a width, and a bit mask for each row.
fn parse(line: &str) -> Option<(char, u32, Vec<u32>)> {
    let mut words = line.split_whitespace();
    let character = char::from_u32(u32::from_str_radix(words.next()?, 16).ok()?)?;
    let width = words.next()?.parse().ok()?;
    let rows: Vec<u32> =
        words.map(|row| u32::from_str_radix(row, 16).ok()).collect::<Option<_>>()?;
    (rows.len() == ROWS).then_some((character, width, rows))
}

fn shapes() -> impl Iterator<Item = (char, u32, Vec<u32>)> {
    include_str!("../../font/font.txt").lines().filter_map(parse)
}

impl PixelFont {
    pub(super) fn new(outline: Color) -> Self {
        let width = COLUMNS * CELL;
        let height = shapes().count().div_ceil(COLUMNS) * CELL;
        let mut pixels = vec![[0; 4]; width * height];
        let mut glyphs = HashMap::new();
        for (index, (character, advance, rows)) in shapes().enumerate() {
            let corner = index / COLUMNS * CELL * width + index % COLUMNS * CELL;
            let lit = (0..ROWS)
                .flat_map(|y| (0..CELL - 2).map(move |x| (x, y)))
                .filter(|&(x, y)| rows[y] >> x & 1 == 1);
            let lit = Vec::from_iter(lit.map(|(x, y)| corner + y * width + x));
            for around in
                lit.iter().flat_map(|at| (0..9).map(move |step| at + step / 3 * width + step % 3))
            {
                pixels[around] = outline.0;
            }
            for at in &lit {
                pixels[at + width + 1] = [255; 4];
            }
            glyphs.insert(character, Glyph { index, width: advance as f32 });
        }
        let atlas = Image::from_pixels(width as u16, height as u16, pixels.as_flattened());
        Self { glyphs, atlas }
    }

    pub(super) fn has(&self, character: char) -> bool {
        self.glyphs.contains_key(&character)
    }

    fn glyph(&self, character: char) -> &Glyph {
        self.glyphs.get(&character).unwrap_or(&self.glyphs[&char::REPLACEMENT_CHARACTER])
    }

    /// How far `character` moves the pen.
    pub(super) fn advance(&self, character: char) -> f32 {
        self.glyph(character).width + 1.0
    }

    /// The glyph with its outline, which starts one pixel up and to the left of the pen.
    pub(super) fn sprite(&self, character: char) -> Sprite<'_> {
        let Glyph { index, width } = *self.glyph(character);
        let [left, top] = [index % COLUMNS, index / COLUMNS].map(|cells| (cells * CELL) as f32);
        self.atlas.part([left, top, width + 2.0, CELL as f32])
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn latin_greek_and_cyrillic_have_glyphs_that_fit_their_cells() {
        let shapes = Vec::from_iter(super::shapes());
        let wanted = (' '..='~')
            .chain('¡'..='ſ')
            .chain('α'..='ω')
            .chain('Ѐ'..='џ')
            .chain("ΆΩώ←→✓★\u{FFFD}".chars());
        let missing = Vec::from_iter(
            wanted.filter(|wanted| shapes.iter().all(|(character, ..)| character != wanted)),
        );
        assert_eq!(missing, []);
        assert!(
            shapes
                .iter()
                .all(|(_, width, rows)| *width <= 12 && rows.iter().all(|row| row >> width == 0))
        );
    }
}

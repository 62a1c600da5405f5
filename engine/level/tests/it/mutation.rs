//! Randomly damaged files may be refused, but must never panic or give an unsound level.
//!
//! Set `LEDGEHOP_MUTATIONS` for a longer run. A failure prints its seed.

use std::io::Read;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use ledgehop_core::physics::{TileId, Vec2};
use ledgehop_level::*;

use crate::support::*;

const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "2",
    "-1",
    "3",
    "0.001",
    "17",
    "-40",
    "300",
    "65536",
    "2147483647",
    "2147483650",
    "4294967295",
    "-9999999999",
    "1e300",
    "null",
];

struct Random(u64);

impl Random {
    /// SplitMix64.
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % limit as u64) as usize
    }

    /// Mostly swaps numbers, since that leaves a file well-formed enough to reach deep code.
    fn damage(&mut self, bytes: &mut Vec<u8>) {
        let at = self.below(bytes.len());
        let end = (at + 1 + self.below(12)).min(bytes.len() - 1).max(at);
        let digits = bytes[at..].iter().position(u8::is_ascii_digit).map(|offset| at + offset);
        match (self.below(10), digits) {
            (0, _) => {
                bytes.drain(at..end);
            }
            (1, _) => {
                bytes.splice(at..at, bytes[at..end].to_vec());
            }
            (2, _) | (_, None) => bytes[at] = self.below(256) as u8,
            (_, Some(start)) => {
                let length = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
                bytes.splice(start..start + length, NUMBERS[self.below(NUMBERS.len())].bytes());
            }
        }
    }
}

/// Runs `trial` for many seeds, and checks that a fair share of its files were accepted.
fn for_each_seed(trial: impl Fn(&mut Random) -> bool) {
    let seeds = std::env::var("LEDGEHOP_MUTATIONS").map_or(3000, |count| count.parse().unwrap());
    let accepted = (0..seeds).filter(|&seed| {
        catch_unwind(AssertUnwindSafe(|| trial(&mut Random(seed))))
            .unwrap_or_else(|_| panic!("failed with seed {seed}"))
    });
    assert!(accepted.count() as u64 > seeds / 20);
}

fn draw_if_small(import: &Import) {
    if import.level.cells.len() <= 64 {
        import.preview_png().unwrap();
    }
}

#[test]
fn a_damaged_map_is_refused_or_sound() {
    let whole = Folder::new().with("cave.tmj.ledgehop.toml", Folder::new().text("overrides.toml"));
    let targets = [
        ("cave.tmx", "cave.tmx"),
        ("cave.tmx", "cave.tsx"),
        ("cave.tmx", "lift.tx"),
        ("cave.tmx", "tiles.png"),
        ("cave.tmj", "cave.tmj"),
        ("cave.tmj", "cave.tmj.ledgehop.toml"),
        ("keep.ldtk", "keep.ldtk"),
    ];
    for_each_seed(|random| {
        let (map, file) = targets[random.below(targets.len())];
        let mut folder = whole.clone();
        for _ in 0..=random.below(3) {
            random.damage(folder.0.get_mut(Path::new(file)).unwrap());
        }
        let Ok(import) = folder.try_import(map) else { return false };
        assert_eq!(Level::from_bytes(&import.level.to_bytes()).unwrap(), import.level);
        assert_eq!(import.level.art.image_count(), import.images.len());
        draw_if_small(&import);
        true
    });
}

#[test]
fn a_damaged_stored_level_is_refused_or_sound() {
    damage_stored(&Folder::new().import("cave.tmx"), draw_if_small);
}

fn damage_stored(whole: &Import, try_out: fn(&Import)) {
    let stored = whole.level.to_bytes();
    let (header, packed) = stored.split_at(5);
    let mut fields = Vec::new();
    flate2::read::ZlibDecoder::new(packed).read_to_end(&mut fields).unwrap();
    for_each_seed(|random| {
        // Damage goes under the compression, whose checksum would otherwise catch it all.
        let mut fields = fields.clone();
        for _ in 0..=random.below(3) {
            let at = random.below(fields.len());
            fields[at] = [0, 1, 0x7f, 0xff, random.below(256) as u8][random.below(5)];
        }
        let Ok(level) = Level::from_bytes(&[header, &zlib(&fields)].concat()) else { return false };
        let mut import = whole.clone();
        import.level = level;
        try_out(&import);
        true
    });
}

/// Does all that a game would with a level whose words it chose.
fn play_with(import: &Import) {
    let level = &import.level;
    if level.cells.len() > 64 {
        return;
    }
    let _ = level.objects::<serde_json::Value>();
    let mut dug = level.terrain();
    dug.set(Vec2::new(2, 2), TileId::EMPTY);
    let mut made = dug.generate(Vec2::new(5, 4), |cell| TileId(cell.x as u16 * 3)).unwrap();
    for chunk in level.chunks::<serde_json::Value>().unwrap_or_default() {
        let _ = chunk.place(&mut made, &mut Vec::new(), Vec2::ZERO, Facing::Mirrored);
    }
    for terrain in [dug, made] {
        let art = TerrainArt::new(level, &terrain);
        for layer in 0..=level.art.layers.len() {
            for cell in terrain.cells_under(terrain.bounds()) {
                art.keeps_tile(layer, cell);
                if let Some(CellArt::Tile(tile)) = art.cell_art(layer, cell) {
                    assert!(tile.index() < level.art.tiles.len());
                }
            }
        }
    }
}

#[test]
fn a_damaged_map_of_a_games_own_is_refused_or_sound() {
    let whole = Folder::new();
    for_each_seed(|random| {
        let map = ["mine.tmx", "mine.ldtk"][random.below(2)];
        let mut folder = whole.clone();
        for _ in 0..=random.below(3) {
            random.damage(folder.0.get_mut(Path::new(map)).unwrap());
        }
        let Ok(import) = folder.try_import_with(Words::NONE, map) else { return false };
        assert_eq!(Level::from_bytes(&import.level.to_bytes()).unwrap(), import.level);
        play_with(&import);
        true
    });
}

#[test]
fn a_damaged_stored_level_of_a_games_own_is_refused_or_sound() {
    damage_stored(&Folder::new().try_import_with(Words::NONE, "mine.tmx").unwrap(), play_with);
}

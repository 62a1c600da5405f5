//! Time and memory to load maps from 1000 x 1000 tiles up to ten times that area.
//!
//! "max alloc" is the peak of the heap, a copy of the file included.

use std::io::{self, Write};
use std::path::Path;

use base64::Engine;
use divan::counter::ItemsCount;
use divan::{AllocProfiler, Bencher};
use ledgehop_core::physics::{Rect, Surface, TILE, TileId, Vec2};
use ledgehop_level::{Import, Level, TerrainArt, import_from};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

/// Sides that give 1, 2, 5 and 10 million tiles.
const SIDES: [usize; 4] = [1000, 1414, 2236, 3162];
const BLOCKS: u32 = 8;
const SLOPE: u32 = BLOCKS + 1;
const COIN: u32 = BLOCKS + 2;

fn main() {
    divan::main();
}

/// Floors three tiles thick in every ten rows, of mixed blocks, with slopes and coins on top.
fn tiles(side: usize) -> impl Iterator<Item = u32> {
    (0..side * side).map(move |index| {
        let noise = ((index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).swap_bytes() % 1009) as u32;
        match (index / side % 10, noise % 100) {
            (7.., _) => 1 + noise % BLOCKS,
            (6, 0..2) => SLOPE,
            (6, 2) => COIN,
            _ => 0,
        }
    })
}

fn csv(side: usize) -> String {
    tiles(side).map(|tile| tile.to_string()).collect::<Vec<_>>().join(",")
}

fn layer(name: &str, side: usize, data: &str) -> String {
    format!(r#"<layer name="{name}" width="{side}" height="{side}">{data}</layer>"#)
}

fn tmx(side: usize, layers: &str) -> String {
    format!(
        r#"<map width="{side}" height="{side}" tilewidth="16" tileheight="16">
             <tileset firstgid="1" source="tiles.tsx"/>
             {layers}
           </map>"#
    )
}

fn zlib_tmx(side: usize) -> String {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&tiles(side).flat_map(u32::to_le_bytes).collect::<Vec<_>>()).unwrap();
    let text = base64::engine::general_purpose::STANDARD.encode(packer.finish().unwrap());
    let data = format!(r#"<data encoding="base64" compression="zlib">{text}</data>"#);
    tmx(side, &layer("ground", side, &data))
}

fn load(map: &str) -> Import {
    let tileset = r#"<tileset tilewidth="16" tileheight="16" columns="10"><image source="t.png"/>
        <tile id="8"><objectgroup><object><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
        <tile id="9" type="coin"/></tileset>"#;
    let read = |path: &Path| match path.to_str() {
        Some("map") => Ok(map.into()),
        Some("tiles.tsx") => Ok(tileset.into()),
        _ => Err(io::ErrorKind::NotFound.into()),
    };
    import_from(Path::new("map"), &read).unwrap()
}

fn time_import(bencher: Bencher, side: usize, map: &str) {
    bencher.counter(ItemsCount::new(side * side)).bench(|| load(map));
}

#[divan::bench(args = SIDES, sample_count = 5)]
fn import_tmx_csv(bencher: Bencher, side: usize) {
    let data = format!(r#"<data encoding="csv">{}</data>"#, csv(side));
    time_import(bencher, side, &tmx(side, &layer("ground", side, &data)));
}

#[divan::bench(args = SIDES, sample_count = 5)]
fn import_tmx_zlib(bencher: Bencher, side: usize) {
    time_import(bencher, side, &zlib_tmx(side));
}

#[divan::bench(args = SIDES, sample_count = 5)]
fn import_tiled_json(bencher: Bencher, side: usize) {
    let map = format!(
        r#"{{"width":{side},"height":{side},"tilewidth":16,"tileheight":16,
            "tilesets":[{{"firstgid":1,"source":"tiles.tsx"}}],
            "layers":[{{"type":"tilelayer","name":"ground","width":{side},"height":{side},
                        "data":[{}]}}]}}"#,
        csv(side)
    );
    time_import(bencher, side, &map);
}

#[divan::bench(args = SIDES, sample_count = 5)]
fn import_ldtk_int_grid(bencher: Bencher, side: usize) {
    let map = format!(
        r#"{{"defs":{{}},"levels":[{{"pxWid":{px},"pxHei":{px},"layerInstances":[
            {{"__type":"IntGrid","__identifier":"Collisions","__gridSize":16,
              "__cWid":{side},"__cHei":{side},"intGridCsv":[{}]}}]}}]}}"#,
        csv(side),
        px = side * 16
    );
    time_import(bencher, side, &map);
}

/// Any of three layers could be the ground, so each is played.
#[divan::bench(sample_count = 5)]
fn import_in_doubt(bencher: Bencher) {
    let side = SIDES[0];
    let layers = [4, 7, 9].map(|pitch| {
        let is_ledge = |index: usize| index / side % pitch == 3 && index % side % 13 < 9;
        let cells = (0..side * side).map(|index| if is_ledge(index) { "1" } else { "0" });
        let data = format!(r#"<data encoding="csv">{}</data>"#, Vec::from_iter(cells).join(","));
        layer(&pitch.to_string(), side, &data)
    });
    time_import(bencher, side, &tmx(side, &layers.concat()));
}

#[divan::bench(args = SIDES, sample_count = 5)]
fn to_bytes(bencher: Bencher, side: usize) {
    let level = load(&zlib_tmx(side)).level;
    bencher.counter(ItemsCount::new(side * side)).bench(|| level.to_bytes());
}

#[divan::bench(args = SIDES, sample_count = 5)]
fn from_bytes(bencher: Bencher, side: usize) {
    let bytes = load(&zlib_tmx(side)).level.to_bytes();
    bencher.counter(ItemsCount::new(side * side)).bench(|| Level::from_bytes(&bytes).unwrap());
}

/// Picks the art for one screen of a generated terrain, which should cost the same at any size.
#[divan::bench(args = [64, 1024])]
fn auto_tile_a_screen(bencher: Bencher, side: i32) {
    let map = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/levels/meadow.tmx");
    let level = ledgehop_level::import(map.as_ref()).unwrap().level;
    let tile_at = |cell: Vec2| TileId::plain((cell.x * cell.y % 7 < 4).then_some(Surface::Solid));
    let terrain = level.terrain().generate(Vec2::new(side, side), tile_at).unwrap();
    let art = TerrainArt::new(&level, &terrain);
    let screen = Rect::new(Vec2::ZERO, Vec2::new(42, 24) * TILE);
    bencher.bench(|| {
        let layers = (0..=level.art.layers.len()).filter(|&layer| art.has_cell_art(layer));
        let drawn = |layer| art.cells_under(screen).filter_map(move |it| art.cell_art(layer, it));
        layers.flat_map(drawn).count()
    });
}

//! Small levels drawn as text.

use std::fmt::Write;
use std::io::ErrorKind;
use std::path::Path;

use ledgehop_core::{Blob, Config, Content, Game};
use ledgehop_game::Platformer;
use ledgehop_level::Import;

const PIXELS: usize = 16;

/// Loads a level of `#` ground, `%` breakable ground, `-` planks, `^` spikes, `~` liquid and `H` ladders, with `S`pawns,
/// c`o`ins, `F`lags, `G`oals, `J` springs, `C`rates and `E`nemies. `legend` defines other letters
/// as a class and properties, such as `('d', "door link=a height=3")`; a thing grows up and to
/// the right from its letter.
pub fn drawn(mode: &str, picture: &str, legend: &[(char, &str)]) -> Platformer {
    let mut content = Content::default();
    content.parts.push(Blob::new(import_drawn(picture, legend).level.to_bytes()));
    Platformer::load(&Config::new(mode, "drawn", content)).unwrap()
}

/// Imports the level that [`drawn`] loads.
pub fn import_drawn(picture: &str, legend: &[(char, &str)]) -> Import {
    let usual = [
        ('S', "spawn"),
        ('o', "coin"),
        ('F', "checkpoint"),
        ('G', "goal"),
        ('J', "spring"),
        ('C', "crate"),
        ('E', "enemy"),
    ];
    let rows = Vec::from_iter(picture.split_whitespace());
    let mut tiles = Vec::new();
    let mut breakable = Vec::new();
    let mut objects = String::new();
    for (y, row) in rows.iter().enumerate() {
        for (x, mark) in row.chars().enumerate() {
            let ids = [('#', "1"), ('H', "68"), ('-', "70"), ('^', "73"), ('~', "141")];
            tiles.push(ids.iter().find(|(it, _)| *it == mark).map_or("0", |(_, id)| id));
            breakable.push(if mark == '%' { "1" } else { "0" });
            if let Some((_, object_id)) = legend.iter().chain(&usual).find(|(it, _)| *it == mark) {
                objects += &object(tiles.len(), x, y, object_id);
            }
        }
    }
    let size = format!(r#"width="{}" height="{}""#, rows[0].len(), rows.len());
    let map = format!(
        r#"<map orientation="orthogonal" {size} tilewidth="{PIXELS}" tileheight="{PIXELS}">
           <tileset firstgid="1" source="../tilesets/meadow.tsx"/>
           <layer name="terrain" {size}><data encoding="csv">{}</data></layer>
           <layer name="breakable terrain" {size}>
           <properties><property name="breakable" type="bool" value="true"/></properties>
           <data encoding="csv">{}</data></layer>
           <objectgroup name="objects">{objects}</objectgroup></map>"#,
        tiles.join(","),
        breakable.join(",")
    );
    let name = Path::new("levels/drawn.tmx");
    let read = |path: &Path| {
        let file = if path == name { Some(map.as_bytes()) } else { ledgehop_assets::file(path) };
        file.map(<[u8]>::to_vec).ok_or(ErrorKind::NotFound.into())
    };
    ledgehop_level::import_from(name, &read).unwrap()
}

fn object(id: usize, x: usize, y: usize, object_id: &str) -> String {
    let mut words = object_id.split(' ');
    let class = words.next().unwrap();
    let mut width = 1;
    let mut height = 1;
    let mut properties = String::new();
    for (name, value) in words.map(|word| word.split_once('=').unwrap()) {
        match name {
            "width" => width = value.parse().unwrap(),
            "height" => height = value.parse().unwrap(),
            _ => write!(properties, r#"<property name="{name}" value="{value}"/>"#).unwrap(),
        }
    }
    let [x, y, width, height] = [x, y + 1 - height, width, height].map(|tiles| tiles * PIXELS);
    format!(
        r#"<object id="{id}" type="{class}" x="{x}" y="{y}" width="{width}" height="{height}">
           <properties>{properties}</properties></object>"#
    )
}

//! Writes a level as a Tiled map.

use quick_xml::escape::escape;

use super::autotile::Autotiler;
use super::theme_tiles::TILE_PX;
use crate::sketch::fixture::{Fixture, FixtureKind};
use crate::sketch::model::Sketch;

pub(super) const VERSION: &str = "1";
const BACKDROP_PX: [i32; 2] = [480, 360];
/// How far the nearest backdrop slides as the camera goes from top to bottom. More would show a gap.
const BACKDROP_SLACK_PX: f64 = 40.0;
const VIEW_HEIGHT_PX: f64 = 288.0;

pub(super) fn map(sketch: &Sketch) -> String {
    let [width, height] = sketch.size();
    let theme = sketch.theme.name();
    let first_id = sketch.theme.backdrops().len() + 1;
    let objects = objects(sketch);
    let head = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{TILE_PX}" tileheight="{TILE_PX}" infinite="0" backgroundcolor="{}" nextlayerid="{}" nextobjectid="{}">
 <properties>
  <property name="editor" type="int" value="{VERSION}"/>
  <property name="exact" type="bool" value="true"/>
  <property name="name" value="{}"/>
  <property name="theme" value="{theme}"/>
 </properties>
 <tileset firstgid="1" source="../tilesets/{theme}.tsx"/>
"#,
        sketch.theme.sky_colour(),
        first_id + 3,
        objects.len() + 1,
        escape(&sketch.name),
    );
    let backdrops =
        (1..).zip(sketch.theme.backdrops()).map(|(id, name)| backdrop(sketch, id, name));
    let parts = [
        head,
        backdrops.collect(),
        layer(sketch, first_id, "decor", |cell| Autotiler(sketch).decor_tile(cell)),
        layer(sketch, first_id + 1, "tiles", |cell| Autotiler(sketch).terrain_tile(cell)),
        format!(" <objectgroup id=\"{}\" name=\"objects\">\n", first_id + 2),
        objects.concat(),
        " </objectgroup>\n</map>\n".into(),
    ];
    parts.concat()
}

fn backdrop(sketch: &Sketch, id: usize, name: &str) -> String {
    let across = match name {
        "far" => 0.2,
        "near" => 0.4,
        _ => 0.05,
    };
    let height_px = sketch.rows.len() as f64 * f64::from(TILE_PX);
    let nearest = (BACKDROP_SLACK_PX / (height_px - VIEW_HEIGHT_PX).max(1.0)).min(0.2);
    let down = nearest * across / 0.4;
    let [width, height] = BACKDROP_PX;
    let top = (height_px / 2.0 * down).round() as i32 - height / 2;
    let sideways = match name {
        // One copy, which stays in the middle of the view however long the level is.
        "sun" => format!(r#"offsetx="{}" parallaxx="0""#, -width / 2),
        // Tiled drops an `offsety` that has no `offsetx`.
        _ => format!(r#"offsetx="0" parallaxx="{across}" repeatx="1""#),
    };
    let height = if name == "near" { 2 * height } else { height };
    let theme = sketch.theme.name();
    format!(
        r#" <imagelayer id="{id}" name="{name}" offsety="{top}" parallaxy="{down:.4}" {sideways}>
  <image source="../art/{theme}-{name}.png" width="{width}" height="{height}"/>
 </imagelayer>
"#
    )
}

fn layer(sketch: &Sketch, id: usize, name: &str, tile: impl Fn([i32; 2]) -> Option<u32>) -> String {
    let [width, height] = sketch.size();
    let row = |y: i32| {
        let numbers = (0..width as i32).map(|x| tile([x, y]).map_or(0, |id| id + 1).to_string());
        Vec::from_iter(numbers).join(",")
    };
    let rows = Vec::from_iter((0..height as i32).rev().map(row)).join(",\n");
    format!(
        r#" <layer id="{id}" name="{name}" width="{width}" height="{height}">
  <data encoding="csv">
{rows}
</data>
 </layer>
"#
    )
}

/// Each fixture, followed by its path if it has one.
fn objects(sketch: &Sketch) -> Vec<String> {
    let mut objects = Vec::new();
    for fixture in &sketch.fixtures {
        let id = objects.len() + 1;
        let [x, y, width, height] = box_px(sketch, fixture);
        let class = fixture.kind.class();
        let property = match fixture.kind {
            FixtureKind::Sign => Some(format!(r#"name="text" value="{}""#, escape(&fixture.text))),
            kind if kind.links() => Some(format!(r#"name="link" value="{}""#, fixture.link)),
            _ if fixture.path.is_empty() => None,
            _ => Some(format!(r#"name="path" type="object" value="{}""#, id + 1)),
        };
        let end = property.map_or("/>".into(), |it| {
            format!("><properties><property {it}/></properties></object>")
        });
        objects.push(format!("  <object id=\"{id}\" type=\"{class}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"{end}\n"));
        if !fixture.path.is_empty() {
            objects.push(polyline(id + 1, [x + width / 2, y + height / 2], &fixture.path));
        }
    }
    objects
}

/// A fixture's left, top, width and height in the map.
fn box_px(sketch: &Sketch, fixture: &Fixture) -> [u32; 4] {
    let [column, row] = fixture.cell.map(u32::from);
    let [width, height] = fixture.size().map(|cells| u32::from(cells) * TILE_PX);
    let bottom = (sketch.rows.len() as u32).saturating_sub(row) * TILE_PX;
    let (above, height) = match fixture.kind {
        FixtureKind::Lift => (height, height / 2),
        FixtureKind::Plate => (height / 4, height / 4),
        _ => (height, height),
    };
    [column * TILE_PX, bottom.saturating_sub(above), width, height]
}

fn polyline(id: usize, [x, y]: [u32; 2], path: &[[i16; 2]]) -> String {
    let px = |cells: i16| i32::from(cells) * TILE_PX as i32;
    let points = String::from_iter(path.iter().map(|&[dx, dy]| format!(" {},{}", px(dx), -px(dy))));
    format!(
        "  <object id=\"{id}\" x=\"{x}\" y=\"{y}\"><polyline points=\"0,0{points}\"/></object>\n"
    )
}

//! One map.

use std::path::Path;

use super::numbering::Tilesets;
use super::{labels, layers};
use crate::error::{Error, ErrorKind, Result};
use crate::files;
use crate::limits::grid_area;
use crate::loader::Loader;
use crate::raw::{Labels, RawMap};
use crate::text::{colour, quoted};
use crate::tree::Node;

pub(crate) fn read_map(root: &Node, path: &Path, loader: &mut Loader) -> Result<RawMap> {
    check_is_orthogonal_map(root)?;
    loader.report.format = if root.key.is_empty() { "tiled-json" } else { "tmx" };
    let cell_px = [root.positive("tilewidth")?, root.positive("tileheight")?].map(f64::from);
    let size_px = if root.flag("infinite")? == Some(true) {
        None
    } else {
        let [columns, rows] = [root.positive("width")?, root.positive("height")?];
        grid_area(columns.into(), rows.into()).map_err(|error| error.at_line(root.line))?;
        Some([f64::from(columns) * cell_px[0], f64::from(rows) * cell_px[1]])
    };
    let parallax_origin_px = root.point(["parallaxoriginx", "parallaxoriginy"], 0.0)?;
    let Labels { properties, values, .. } = labels::read(root)?;
    let tilesets = Tilesets::new(root, path, cell_px, loader)?;
    let layers = layers::read(root, path, tilesets, loader)?;
    Ok(RawMap {
        name: files::stem(path),
        cell_px,
        size_px,
        background: root.text("backgroundcolor").and_then(colour),
        parallax_origin_px,
        properties,
        values,
        layers,
        ..RawMap::default()
    })
}

fn check_is_orthogonal_map(root: &Node) -> Result<()> {
    let kind = match (&*root.key, root.text("type")) {
        ("", Some(kind @ ("tileset" | "template" | "world"))) => kind,
        ("", _) if root.get("layers").is_some() => "map",
        (tag, _) => tag,
    };
    match (kind, root.text("orientation").unwrap_or("orthogonal")) {
        ("map", orientation) if orientation.eq_ignore_ascii_case("orthogonal") => Ok(()),
        ("map", orientation) => {
            let orientation = quoted(orientation);
            let message = format!("the map's orientation is {orientation}; it must be orthogonal");
            Err(Error::new(ErrorKind::Unsupported, message))
        }
        ("tileset" | "template" | "world", _) => {
            let message = format!("this is a Tiled {kind}; give the path of a map");
            Err(Error::new(ErrorKind::Unsupported, message))
        }
        _ => Err(Error::invalid("not a Tiled map or an LDtk project")),
    }
}

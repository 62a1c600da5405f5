//! One level of an LDtk project into a draft. Only the fields in use are looked at.

mod entities;
mod ids;
mod layers;
mod neighbours;
mod reader;
mod tilesets;
mod values;

use std::path::Path;

use self::ids::{by_uid, identifier};
use self::reader::Reader;
use self::tilesets::Tilesets;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::mul;
use crate::loader::Loader;
use crate::raw::{Labels, LayerStyle, RawContent, RawLayer, RawMap, RawTile};
use crate::rooms;
use crate::text::{colour, normalise, printable, quoted};
use crate::tree::Node;

pub(crate) fn recognises(root: &Node) -> bool {
    ["defs", "jsonVersion", "layerInstances"].iter().any(|key| root.get(key).is_some())
}

pub(crate) fn read(
    root: &Node,
    path: &Path,
    selector: Option<&str>,
    loader: &mut Loader,
) -> Result<RawMap> {
    if root.get("layerInstances").is_some() {
        let message = "this is one level of an LDtk project; give the project, as FILE.ldtk#LEVEL";
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    loader.report.format = "ldtk";
    let wants_neighbours = selector.is_some_and(|selector| selector.ends_with('+'));
    let selector = selector.map(|selector| selector.strip_suffix('+').unwrap_or(selector));
    let (level, world) = choose_level(root, selector, loader)?;
    let joined = neighbours::joined_to(level, world);
    if !wants_neighbours {
        if joined.is_ok_and(|joined| joined.len() > 1) {
            loader.report.ignore(format!(
                "its neighbours; add #{}+ to the path to play them as one",
                selector.unwrap_or_default()
            ));
        }
        return read_room(root, level, path, loader);
    }
    let joined = joined?;
    if let Some(selected_level) = &mut loader.report.selected_level {
        selected_level.push('+');
    }
    // All that has been ignored so far is the other levels, which may now be played.
    loader.report.ignored.clear();
    let rooms = joined
        .into_iter()
        .map(|(corner_px, level)| Ok((corner_px, read_room(root, level, path, loader)?)));
    rooms::join(rooms)
}

fn read_room(root: &Node, level: &Node, path: &Path, loader: &mut Loader) -> Result<RawMap> {
    let definitions = |kind| root.get("defs").map_or(&[][..], |defs| defs.list(kind));
    let mut reader = Reader {
        loader,
        path,
        map: RawMap::default(),
        layer_definitions: by_uid(definitions("layers"), Ok)?,
        tilesets: Tilesets::read(definitions("tilesets"), path)?,
    };
    reader.map.cell_px = [root.number("defaultGridSize")?.unwrap_or(16.0).max(1.0); 2];
    match level.text("externalRelPath").filter(|_| level.get("layerInstances").is_none()) {
        None => reader.read_level(level)?,
        Some(reference) => {
            let parsed = reader.loader.parse_named("level", path, reference);
            let (file, level) = parsed.map_err(|error| error.at_line(level.line))?;
            reader.read_level(&level).map_err(|error| error.in_file(&file))?;
        }
    }
    if reader.loader.report.levels.len() == 1 && is_default_name(&reader.map.name) {
        reader.map.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    }
    Ok(reader.map)
}

fn is_default_name(name: &str) -> bool {
    name.is_empty() || name.ends_with("Level_0")
}

/// Picks by `name`, `world/name` or index, and lists the rest in the report. Gives its world too.
fn choose_level<'a>(
    root: &'a Node,
    selector: Option<&str>,
    loader: &mut Loader,
) -> Result<(&'a Node, &'a Node)> {
    let worlds = root.list("worlds");
    let mut levels = Vec::new();
    for world in [root].into_iter().chain(worlds) {
        for level in world.list("levels") {
            let name = match worlds.len() {
                0 | 1 => identifier(level).to_owned(),
                _ => format!("{:.200}/{}", identifier(world), identifier(level)),
            };
            levels.push((printable(&name), (level, world)));
        }
    }
    let wanted = selector.filter(|selector| !selector.is_empty());
    let chosen = wanted.map_or(Some(0), |wanted| {
        let word = normalise(wanted);
        let named = levels.iter().position(|(name, (level, _))| {
            normalise(name) == word || normalise(identifier(level)) == word
        });
        named.or(wanted.parse().ok())
    });
    let names: Vec<_> = levels.iter().map(|(name, _)| name.clone()).collect();
    let Some(chosen) = chosen.filter(|&index| index < levels.len()) else {
        return Err(Error::invalid(match wanted.filter(|_| !levels.is_empty()) {
            Some(wanted) => format!("no level {}; it has {}", quoted(wanted), names.join(", ")),
            None => "the project has no levels".to_owned(),
        }));
    };
    for (index, name) in names.iter().enumerate().filter(|&(index, _)| index != chosen) {
        loader
            .report
            .ignore(format!("level {}; add #{index} to the path to play it", quoted(name)));
    }
    loader.report.selected_level = (names.len() > 1).then(|| names[chosen].clone());
    loader.report.levels = names;
    Ok(levels[chosen].1)
}

impl Reader<'_, '_> {
    fn read_level(&mut self, level: &Node) -> Result<()> {
        let size_px = [level.positive("pxWid")?, level.positive("pxHei")?].map(f64::from);
        self.map.name = identifier(level).to_owned();
        self.map.size_px = Some(size_px);
        self.map.parallax_origin_px = mul(size_px, [0.5; 2]);
        self.map.background = level.text("__bgColor").and_then(colour);
        self.map.properties = entities::fields(level);
        self.read_backdrop(level)?;
        self.read_layers(level.list("layerInstances"))
    }

    fn read_backdrop(&mut self, level: &Node) -> Result<()> {
        let Some(reference) = level.text("bgRelPath") else { return Ok(()) };
        let Some(image) = self.loader.image(self.path, reference, None)? else { return Ok(()) };
        let mut tile = RawTile::whole_image(image);
        let mut style = LayerStyle::default();
        style.labels.push(Labels::named("background").into());
        let repeats = level.text("bgPos") == Some("Repeat");
        if let Some(place) = level.get("__bgPos").filter(|_| !repeats) {
            let crop = place.numbers("cropRect")?.map(|crop| crop.map(|px: f64| px as u32));
            let crop = crop.filter(|&crop| image.contains(crop) && crop[2].min(crop[3]) > 0);
            tile.source_px = crop.unwrap_or(tile.source_px);
            let scale = place.numbers("scale")?.unwrap_or([1.0; 2]);
            tile.size_px = mul([tile.source_px[2], tile.source_px[3]].map(f64::from), scale);
            style.offset_px = place.numbers("topLeftPx")?.unwrap_or_default();
        }
        let content = RawContent::Image { tile: self.map.add_tile(tile)?, repeat: [repeats; 2] };
        self.map.layers.push(RawLayer { style, content });
        Ok(())
    }
}

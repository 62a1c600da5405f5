//! One level of an LDtk project into a raw map. Only the fields in use are looked at.

mod entities;
mod fields;
mod ids;
mod layers;
mod level;
mod neighbours;
mod tilesets;
mod values;

use std::path::Path;

use self::ids::identifier;
use crate::error::{Error, ErrorKind, Result};
use crate::loader::Loader;
use crate::raw::RawMap;
use crate::text::{normalise, printable, quoted};
use crate::tree::Node;
use crate::{Report, rooms};

pub(crate) fn recognises(root: &Node) -> bool {
    ["defs", "jsonVersion", "layerInstances"].iter().any(|key| root.get(key).is_some())
}

pub(crate) fn read(
    root: &Node,
    path: &Path,
    selector: &str,
    loader: &mut Loader,
) -> Result<RawMap> {
    if root.get("layerInstances").is_some() {
        let message = "this is one level of an LDtk project; give the project, as FILE.ldtk#LEVEL";
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    loader.report.format = "ldtk";
    let wants_neighbours = selector.ends_with('+');
    let selector = selector.strip_suffix('+').unwrap_or(selector);
    let (level, world) = choose_level(root, selector, &mut loader.report)?;
    let joined = neighbours::joined_to(level, world);
    if !wants_neighbours {
        if joined.is_ok_and(|joined| joined.len() > 1) {
            let remedy = format!("add #{selector}+ to the path to play them as one");
            loader.report.ignore(format!("its neighbours; {remedy}"));
        }
        return level::read(root, level, path, loader);
    }
    let joined = joined?;
    if let Some(selected_level) = &mut loader.report.selected_level {
        selected_level.push('+');
    }
    // All that has been ignored so far is the other levels, which may now be played.
    loader.report.ignored.clear();
    let rooms = joined
        .into_iter()
        .map(|(corner_px, level)| Ok((corner_px, level::read(root, level, path, loader)?)));
    rooms::join(rooms)
}

/// Picks by `name`, `world/name` or index, and gives the level and its world. Reports the rest.
fn choose_level<'a>(
    root: &'a Node,
    wanted: &str,
    report: &mut Report,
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
    let word = normalise(wanted);
    let named = levels.iter().position(|(name, (level, _))| {
        normalise(name) == word || normalise(identifier(level)) == word
    });
    let chosen = if wanted.is_empty() { Some(0) } else { named.or(wanted.parse().ok()) };
    let names: Vec<_> = levels.iter().map(|(name, _)| name.clone()).collect();
    let Some(chosen) = chosen.filter(|&index| index < levels.len()) else {
        return Err(Error::invalid(match levels.is_empty() {
            true => "the project has no levels".to_owned(),
            false => format!("no level {}; it has {}", quoted(wanted), names.join(", ")),
        }));
    };
    for (index, name) in names.iter().enumerate().filter(|&(index, _)| index != chosen) {
        report.ignore(format!("level {}; add #{index} to the path to play it", quoted(name)));
    }
    report.selected_level = (names.len() > 1).then(|| names[chosen].clone());
    report.levels = names;
    Ok(levels[chosen].1)
}

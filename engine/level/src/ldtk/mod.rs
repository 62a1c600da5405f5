//! One level of an LDtk project into a draft. Only the fields in use are looked at.

mod entities;
mod ids;
mod layers;
mod level;
mod neighbours;
mod tilesets;
mod values;

use std::path::Path;

use self::ids::identifier;
use self::level::read_room;
use crate::error::{Error, ErrorKind, Result};
use crate::loader::Loader;
use crate::raw::RawMap;
use crate::rooms;
use crate::text::{normalise, printable, quoted};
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

//! The maps that a world finds by their file names, which also give their places.

use std::path::Path;

use regex_lite::{Regex, RegexBuilder};

use crate::error::{Error, ErrorKind, Result};
use crate::files::{Files, unreadable};
use crate::geometry::{Point, add, mul};
use crate::limits::{MAX_MATCHED_BYTES, MAX_PATTERN_BYTES, MAX_PATTERNS, at_most};
use crate::text::quoted;
use crate::tree::Node;

/// Patterns are tried only on these files, or they would also match side files and backups.
const MAP_EXTENSIONS: [&str; 4] = ["tmx", "tmj", "json", "xml"];

/// One map of a world.
pub(super) struct WorldEntry {
    pub(super) file: String,
    pub(super) corner_px: Point,
    /// Where the world names it.
    pub(super) line: u32,
}

/// The maps beside `world` that match, each pattern's from left to right.
pub(super) fn find_maps(
    patterns: &[Node],
    world: &Path,
    files: &mut Files,
) -> Result<Vec<WorldEntry>> {
    // A browser has no folders, and the constant test keeps the regex crate out of its download.
    if cfg!(target_family = "wasm") || !files.are_on_disk {
        let message = "only a world on disk finds its maps by a pattern; list them under \"maps\"";
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    at_most(patterns.len(), MAX_PATTERNS, "patterns in a world")?;
    let mut names =
        files.list_beside(world).map_err(|error| unreadable("the world's folder", &error))?;
    names.retain(|name| is_map(name));
    let matched_bytes = patterns.len() * names.iter().map(String::len).sum::<usize>();
    at_most(matched_bytes, MAX_MATCHED_BYTES, "bytes of maps' names, counted for each pattern")?;
    let mut maps = Vec::new();
    for pattern in patterns {
        maps.extend(take_matches(pattern, &mut names)?);
    }
    Ok(maps)
}

fn is_map(name: &str) -> bool {
    let extension = Path::new(name).extension().unwrap_or_default();
    // macOS leaves a hidden companion of each file on other systems' disks.
    !name.starts_with('.') && MAP_EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it))
}

fn take_matches(pattern: &Node, names: &mut Vec<String>) -> Result<Vec<WorldEntry>> {
    let regex = compile(pattern)?;
    let step_px = pattern.point(["multiplierX", "multiplierY"], 1.0)?;
    let offset_px = pattern.point(["offsetX", "offsetY"], 0.0)?;
    if step_px.contains(&0.0) {
        return Err(pattern.error("'multiplierX' and 'multiplierY' must not be zero"));
    }
    let mut maps = Vec::new();
    for file in std::mem::take(names) {
        let Some(found) = regex.captures(&file) else {
            names.push(file);
            continue;
        };
        // Tiled takes a group that holds no number as zero.
        let number = |group| found.get(group).and_then(|it| it.as_str().parse::<i32>().ok());
        let place = [1, 2].map(|group| f64::from(number(group).unwrap_or(0)));
        let corner_px = add(mul(place, step_px), offset_px);
        maps.push(WorldEntry { file, corner_px, line: pattern.line });
    }
    maps.sort_by_key(|map| map.corner_px.map(|length| length as i64));
    Ok(maps)
}

fn compile(pattern: &Node) -> Result<Regex> {
    let text =
        pattern.text("regexp").ok_or_else(|| pattern.error("the pattern has no 'regexp'"))?;
    let refusal = |why: &str| pattern.error(format!("the pattern {} {why}", quoted(text)));
    at_most(text.len(), MAX_PATTERN_BYTES, "bytes in a pattern")?;
    let regex = RegexBuilder::new(text).size_limit(32 * MAX_PATTERN_BYTES).build();
    let regex = regex.map_err(|error| refusal(&format!("cannot be used: {error}")))?;
    // The whole match counts as a group.
    if regex.captures_len() != 3 {
        return Err(refusal("needs two groups in brackets, for x and y"));
    }
    Ok(regex)
}

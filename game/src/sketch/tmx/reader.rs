//! Reads a level back from the map that it was saved as.

use ledgehop_level::{Entity, LayerContent, Level, UNITS_PER_TILE as TILE};

use super::autotile::block_of;
use super::theme_tiles::id_of;
use super::writer::VERSION;
use crate::sketch::block::{Block, Theme};
use crate::sketch::fixture::{Fixture, FixtureKind, KINDS};
use crate::sketch::model::{Sketch, check_size};

pub(super) fn sketch(level: &Level) -> Result<Sketch, String> {
    let property = |name: &str| level.properties.get(name).map(String::as_str);
    match property("editor") {
        Some(VERSION) => {}
        Some(_) => return Err("a later version of the editor made that level".into()),
        None => {
            return Err("only a level that was made in the editor can be edited there".into());
        }
    }
    check_size([level.width, level.height].map(|side| side as usize))?;
    let theme = Theme::ALL.iter().find(|theme| Some(theme.name()) == property("theme"));
    let mut fixtures =
        Vec::from_iter(level.entities.iter().filter_map(|it| fixture(it, level.height)));
    fixtures.sort_by_key(|fixture| fixture.cell);
    fixtures.dedup_by_key(|fixture| fixture.cell);
    let sketch = Sketch {
        name: property("name").unwrap_or(&level.name).into(),
        theme: theme.copied().unwrap_or(Theme::Meadow),
        rows: rows(level),
        fixtures,
    };
    sketch.check().map(|()| sketch)
}

fn rows(level: &Level) -> Vec<String> {
    let width = level.width as usize;
    let mut blocks = vec![Block::Air; level.cells.len()];
    let block = |tile| block_of(id_of(tile, level));
    for layer in &level.art.layers {
        let LayerContent::Grid { cells, .. } = &layer.content else { continue };
        for (slot, cell) in
            blocks.iter_mut().zip(cells).filter(|_| cells.len() == level.cells.len())
        {
            *slot = cell.map(block).filter(|&it| it != Block::Air).unwrap_or(*slot);
        }
    }
    blocks.chunks(width).rev().map(|row| row.iter().map(|block| block.symbol()).collect()).collect()
}

fn fixture(entity: &Entity, rows: u32) -> Option<Fixture> {
    let &(kind, ..) = KINDS.iter().find(|(.., read_as)| *read_as == entity.kind)?;
    let cells = |units: i32| (units + TILE / 2).div_euclid(TILE);
    let bottom = (entity.position[1] + entity.size[1] + TILE - 1).div_euclid(TILE);
    let cell =
        [cells(entity.position[0]).try_into().ok()?, (rows as i32 - bottom).try_into().ok()?];
    let mut fixture = Fixture::new(kind, cell);
    if kind.stretches() {
        let length = cells(entity.size[usize::from(kind != FixtureKind::Lift)]);
        fixture.length = length.clamp(1, Fixture::MOST_LENGTH.into()) as u8;
    }
    let stops = entity.path.iter().skip(1).map(|&[dx, dy]| [cells(dx) as i16, cells(-dy) as i16]);
    fixture.path = stops.collect();
    let property = |name: &str| entity.properties.get(name).cloned().unwrap_or_default();
    if kind.links() {
        fixture.link = property("link").parse().unwrap_or(0);
    } else if kind == FixtureKind::Sign {
        fixture.text = property("text");
    }
    Some(fixture)
}

//! One change to a level, and the changes that take it back.

use serde::{Deserialize, Serialize};

use super::block::{Block, Theme};
use super::fixture::{Cell, Fixture, FixtureKind};
use super::model::{Sketch, check_size, require};

/// The most cells that one edit paints, which is as many as fit in a call.
pub(super) const MOST_CELLS: usize = 128;

/// A change, which is made whole or not at all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    /// Fills cells, but never buries a spawn.
    Paint {
        /// The block to fill them with.
        block: Block,
        /// If set, only cells that hold this block are filled, so that an undo spares what others
        /// have painted since.
        over: Option<Block>,
        /// The cells to fill.
        cells: Vec<Cell>,
    },
    /// Places, removes or changes a fixture: the first must be there as it is, and the second takes
    /// its place.
    Swap(Option<Fixture>, Option<Fixture>),
    /// Sets the width and height, at the right and the top. It cuts off nothing but air.
    Resize([usize; 2]),
    /// Sets the name.
    Rename(String),
    /// Sets the look.
    Restyle(Theme),
}

impl Edit {
    /// The edits that turn `after` back into `before`, where this one made it so.
    pub(super) fn inverse(&self, before: &Sketch, after: &Sketch) -> Vec<Self> {
        match self {
            _ if before == after => Vec::new(),
            Self::Paint { block, cells, .. } => {
                let restore = |&old: &Block| {
                    let was_old = |cell: &&Cell| {
                        let cell = cell.map(i32::from);
                        before.block(cell) == Some(old) && after.block(cell) != Some(old)
                    };
                    let cells = Vec::from_iter(cells.iter().filter(was_old).copied());
                    (!cells.is_empty()).then_some(Self::Paint {
                        block: old,
                        over: Some(*block),
                        cells,
                    })
                };
                Block::ALL.iter().filter_map(restore).collect()
            }
            Self::Swap(old, new) => vec![Self::Swap(new.clone(), old.clone())],
            Self::Resize(_) => vec![Self::Resize(before.size())],
            Self::Rename(_) => vec![Self::Rename(before.name.clone())],
            Self::Restyle(_) => vec![Self::Restyle(before.theme)],
        }
    }
}

impl Sketch {
    /// The level with `edit` made.
    ///
    /// # Errors
    /// The reason, if that would be outside the level or past a limit.
    pub fn with(&self, edit: &Edit) -> Result<Self, String> {
        let mut edited = self.clone();
        match edit {
            Edit::Paint { block, over, cells } => edited.paint(*block, *over, cells)?,
            Edit::Swap(old, new) => edited.swap(old.as_ref(), new.as_ref())?,
            Edit::Resize(size) => edited.resize(*size)?,
            Edit::Rename(name) => edited.name.clone_from(name),
            Edit::Restyle(theme) => edited.theme = *theme,
        }
        edited.check().map(|()| edited)
    }

    fn paint(&mut self, block: Block, over: Option<Block>, cells: &[Cell]) -> Result<(), String> {
        if cells.len() > MOST_CELLS {
            return Err(format!("one edit paints at most {MOST_CELLS} cells"));
        }
        for &cell in cells {
            let old = self.block(cell.map(i32::from)).ok_or("that is outside the level")?;
            let is_spawn = |it: &Fixture| it.cell == cell && it.kind == FixtureKind::Spawn;
            let would_bury = !block.is_habitable() && self.fixtures.iter().any(is_spawn);
            if over.is_none_or(|over| over == old) && !would_bury {
                let [x, y] = cell.map(usize::from);
                self.rows[y].replace_range(x..=x, &String::from(block.symbol()));
            }
        }
        Ok(())
    }

    fn swap(&mut self, old: Option<&Fixture>, new: Option<&Fixture>) -> Result<(), String> {
        if let Some(old) = old {
            let at = self.fixtures.iter().position(|fixture| fixture == old);
            self.fixtures.remove(at.ok_or("someone else has changed that")?);
        }
        if let Some(new) = new {
            self.fixtures.push(new.clone());
        }
        self.fixtures.sort_by_key(|fixture| fixture.cell);
        Ok(())
    }

    fn resize(&mut self, [width, height]: [usize; 2]) -> Result<(), String> {
        check_size([width, height])?;
        let air = Block::Air.symbol();
        let is_kept = |(y, row): (usize, &String)| {
            row.chars().skip(if y < height { width } else { 0 }).all(|symbol| symbol == air)
        };
        require(self.rows.iter().enumerate().all(is_kept), "erase what is there first")?;
        self.rows.resize(height, String::new());
        for row in &mut self.rows {
            *row = row.chars().chain(std::iter::repeat(air)).take(width).collect();
        }
        Ok(())
    }
}

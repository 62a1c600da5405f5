//! A level's cells and fixtures, and the limits that keep it cheap to play.

use std::ops::RangeInclusive;

use ledgehop_core::limits::NAME_CHARS;
use serde::{Deserialize, Serialize};

use super::block::{Block, Theme};
use super::fixture::{Cell, Fixture, FixtureKind};

const VERSION: u32 = 1;
const MOST_FIXTURES: usize = 400;
/// The limit for each kind of fixture but coins. The others are simulated, or hold text.
const MOST_OF_A_KIND: usize = 32;

/// A level that is made in the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sketch {
    pub(super) name: String,
    pub(super) theme: Theme,
    /// The rows from the bottom up, with a symbol for each cell.
    pub(super) rows: Vec<String>,
    /// Sorted by their cells.
    pub(super) fixtures: Vec<Fixture>,
}

/// One screen, with a floor, four spawns and a goal.
impl Default for Sketch {
    fn default() -> Self {
        let row = |y: usize| {
            String::from(if y < 3 { Block::Ground } else { Block::Air }.symbol()).repeat(40)
        };
        let mut fixtures =
            Vec::from([2, 4, 6, 8].map(|x| Fixture::new(FixtureKind::Spawn, [x, 3])));
        fixtures.push(Fixture::new(FixtureKind::Goal, [37, 3]));
        Self {
            name: "New level".into(),
            theme: Theme::Meadow,
            rows: (0..22).map(row).collect(),
            fixtures,
        }
    }
}

impl Sketch {
    /// The widths that a level may have, in cells.
    const WIDTHS: RangeInclusive<usize> = 20..=256;
    /// The heights that a level may have, in cells.
    const HEIGHTS: RangeInclusive<usize> = 12..=64;

    /// What players see it called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its look.
    pub fn theme(&self) -> Theme {
        self.theme
    }

    /// Its width and height in cells.
    pub fn size(&self) -> [usize; 2] {
        [self.rows.first().map_or(0, String::len), self.rows.len()]
    }

    /// Everything that is placed in it.
    pub fn fixtures(&self) -> &[Fixture] {
        &self.fixtures
    }

    /// The fixture whose own cell this is, or else any that covers it.
    pub fn fixture_at(&self, cell: Cell) -> Option<&Fixture> {
        self.fixtures.iter().filter(|it| it.covers(cell)).min_by_key(|it| it.cell != cell)
    }

    /// What fills a cell, if it is inside.
    pub fn block(&self, [x, y]: [i32; 2]) -> Option<Block> {
        let row = self.rows.get(usize::try_from(y).ok()?)?;
        Block::from_symbol(*row.as_bytes().get(usize::try_from(x).ok()?)?)
    }

    /// Whether this level has the name, the look, and every block and fixture that `other` has.
    pub fn includes(&self, other: &Self) -> bool {
        let [width, height] = other.size().map(|cells| cells as i32);
        let mut cells = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
        let is_kept =
            |cell| other.block(cell) == Some(Block::Air) || other.block(cell) == self.block(cell);
        (&self.name, self.theme) == (&other.name, other.theme)
            && cells.all(is_kept)
            && other.fixtures.iter().all(|fixture| self.fixtures.contains(fixture))
    }

    /// The file for [`Command::Bring`](ledgehop_core::Command::Bring).
    pub fn to_bytes(&self) -> Vec<u8> {
        rmp_serde::to_vec(&(VERSION, self)).unwrap_or_default()
    }

    /// Reads and checks a file from [`Sketch::to_bytes`], which a stranger may have sent.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        match rmp_serde::from_slice::<(u32, Self)>(bytes) {
            Ok((VERSION, sketch)) => sketch.check().map(|()| sketch),
            _ => Err("that is no level from this version of the editor".into()),
        }
    }

    /// Says which limit the level is past, if any.
    pub(crate) fn check(&self) -> Result<(), String> {
        check_text("a level's name", &self.name, NAME_CHARS)?;
        require(!self.name.trim().is_empty(), "a level needs a name")?;
        check_size(self.size())?;
        let is_sound = |row: &String| {
            row.len() == self.size()[0] && row.bytes().all(|it| Block::from_symbol(it).is_some())
        };
        require(self.rows.iter().all(is_sound), "the level's cells are damaged")?;
        if self.fixtures.len() > MOST_FIXTURES {
            return Err(format!("a level holds at most {MOST_FIXTURES} things"));
        }
        require(self.fixtures.is_sorted_by(|a, b| a.cell < b.cell), "something is there already")?;
        let count = |kind| self.fixtures.iter().filter(|fixture| fixture.kind == kind).count();
        require(count(FixtureKind::Spawn) > 0, "a level needs a spawn")?;
        if FixtureKind::all().any(|kind| kind != FixtureKind::Coin && count(kind) > MOST_OF_A_KIND)
        {
            return Err(format!("a level holds at most {MOST_OF_A_KIND} of each thing but coins"));
        }
        self.fixtures.iter().try_for_each(|fixture| self.check_fixture(fixture))
    }

    fn check_fixture(&self, fixture: &Fixture) -> Result<(), String> {
        let Fixture { kind, length, path, link, text, .. } = fixture;
        let is_its_own = (kind.stretches() || *length == 1)
            && (kind.travels() || path.is_empty())
            && (kind.links() || *link == 0)
            && (*kind == FixtureKind::Sign || text.is_empty());
        require(is_its_own, "that kind of thing cannot be changed in that way")?;
        if !(1..=Fixture::MOST_LENGTH).contains(length) {
            return Err(format!("a thing is from 1 to {} cells long", Fixture::MOST_LENGTH));
        }
        if path.len() > Fixture::MOST_STOPS {
            return Err(format!("a path has at most {} stops", Fixture::MOST_STOPS));
        }
        check_text("a sign", text, Fixture::MOST_CHARS)?;
        let stops = Vec::from_iter(fixture.stops());
        require(stops.windows(2).all(|leg| leg[0] != leg[1]), "the path is there already")?;
        let [width, height] = fixture.size().map(i32::from);
        let is_inside = |&[x, y]: &[i32; 2]| {
            self.block([x, y]).and(self.block([x + width - 1, y + height - 1])).is_some()
        };
        require(stops.iter().all(is_inside), "that would be outside the level")?;
        let has_room =
            *kind != FixtureKind::Spawn || self.block(stops[0]).is_some_and(Block::is_habitable);
        require(has_room, "a spawn needs an open cell")
    }
}

pub(super) fn check_size([width, height]: [usize; 2]) -> Result<(), String> {
    if Sketch::WIDTHS.contains(&width) && Sketch::HEIGHTS.contains(&height) {
        return Ok(());
    }
    let [least, most] = [RangeInclusive::start, RangeInclusive::end]
        .map(|end| format!("{} by {}", end(&Sketch::WIDTHS), end(&Sketch::HEIGHTS)));
    Err(format!("a level is from {least} to {most} cells"))
}

pub(super) fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

fn check_text(what: &str, text: &str, most_chars: usize) -> Result<(), String> {
    if text.chars().count() > most_chars {
        return Err(format!("{what} has at most {most_chars} characters"));
    }
    // A map is XML, which cannot hold these characters.
    if text.contains(|it: char| it.is_control() || matches!(it, '\u{FFFE}' | '\u{FFFF}')) {
        return Err(format!("{what} cannot hold control characters"));
    }
    Ok(())
}

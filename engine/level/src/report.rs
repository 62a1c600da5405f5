//! What an import understood, guessed and ignored.

use std::fmt;

use serde::Serialize;

use crate::text::{counted, printable};

const MAX_NOTES: usize = 200;

/// An account of one import: `Display` for people, `Serialize` for programs.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The level's name.
    pub name: String,
    /// `tmx`, `tiled-json`, `tiled-world` or `ldtk`.
    pub format: &'static str,
    /// The level's width in tiles.
    pub width: u32,
    /// The level's height in tiles.
    pub height: u32,
    /// Tile layers, hidden ones included. For LDtk, every layer but those of entities.
    pub tile_layers: usize,
    /// Filled cells of all tile layers. For LDtk, filled IntGrid cells.
    pub tiles: usize,
    /// Objects or entities in the file.
    pub objects: usize,
    /// Cells and shapes to stand on: solid or one-way.
    pub solids: usize,
    /// How many of the solids are one-way.
    pub one_ways: usize,
    /// Cells and shapes that hurt.
    pub hazards: usize,
    /// Cells and shapes to climb.
    pub ladders: usize,
    /// Spawns marked in the file.
    pub spawns: usize,
    /// Every level of an LDtk project, in order.
    pub levels: Vec<String>,
    /// What the map's marks were taken to mean.
    pub understood: Vec<String>,
    /// Choices made where the map does not say.
    pub guessed: Vec<String>,
    /// What plays no part in the game.
    pub ignored: Vec<String>,
    /// Faults that the author should fix.
    pub warnings: Vec<String>,
    /// Objects that mean nothing to the importer, and go to the game as they are.
    pub passed: Vec<String>,
    /// Every file whose contents players receive, the map first. Images go as files, and the others
    /// as parts of the packed level.
    pub sent: Vec<String>,
    /// Where the map's own first cell begins in the level, in tiles.
    pub origin: [f64; 2],
    /// The size of one of the map's cells, in tiles.
    pub cell: [f64; 2],
    /// What a player can get to, once [`Import::check_reach`](crate::Import::check_reach) has run.
    pub reach: Vec<String>,
    /// Lines for the side file, each of which would make more of the level playable. They are
    /// filled in with [`Report::reach`].
    pub remedies: Vec<String>,
    /// The side file's name, whether or not it exists.
    pub side_file: String,
    /// Which of a project's several levels this is, with a `+` if its neighbours are joined to it.
    #[serde(skip)]
    pub(crate) selected_level: Option<String>,
}

// A report's numbers are always finite.
impl Eq for Report {}

impl Report {
    /// The map's own cell at a point of the level, which is in tiles.
    pub(crate) fn cell_at(&self, point: [f64; 2]) -> [i64; 2] {
        [0, 1].map(|axis| ((point[axis] - self.origin[axis]) / self.cell[axis]).floor() as i64)
    }

    pub(crate) fn pass(&mut self, text: impl AsRef<str>) {
        note(&mut self.passed, text.as_ref());
    }

    pub(crate) fn understand(&mut self, text: impl AsRef<str>) {
        note(&mut self.understood, text.as_ref());
    }

    pub(crate) fn guess(&mut self, text: impl AsRef<str>) {
        note(&mut self.guessed, text.as_ref());
    }

    /// Notes a guess, and the `remedy` in the side file that overrules it.
    pub(crate) fn guess_with_remedy(&mut self, guess: &str, remedy: &str) {
        self.guess(format!("{guess}; {remedy} in {}", self.side_file));
    }

    pub(crate) fn ignore(&mut self, text: impl AsRef<str>) {
        note(&mut self.ignored, text.as_ref());
    }

    pub(crate) fn warn(&mut self, text: impl AsRef<str>) {
        note(&mut self.warnings, text.as_ref());
    }
}

fn note(notes: &mut Vec<String>, text: &str) {
    if notes.len() > MAX_NOTES {
        return;
    }
    let text = printable(text);
    if !notes.contains(&text) {
        notes.push(if notes.len() == MAX_NOTES { "and more".into() } else { text });
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} ({}): {} x {} tiles", self.name, self.format, self.width, self.height)?;
        let read = [
            counted(self.tile_layers, "tile layer"),
            counted(self.tiles, "tile"),
            counted(self.objects, "object"),
            counted(self.spawns, "marked spawn"),
        ];
        writeln!(f, "{}", read.join(", "))?;
        let hazards = counted(self.hazards, "hazard");
        let ladders = counted(self.ladders, "ladder");
        let solids = counted(self.solids, "solid");
        write!(f, "{solids} ({} one-way), {hazards}, {ladders}", self.one_ways)?;
        let remedies = format!("Lines for {} that would help", self.side_file);
        let sections = [
            ("Understood", &self.understood),
            ("Guessed", &self.guessed),
            ("Passed to the game", &self.passed),
            ("Ignored", &self.ignored),
            ("Sent to every player", &self.sent),
            ("Warnings", &self.warnings),
            ("With the arrow keys, alone", &self.reach),
            (&remedies, &self.remedies),
        ];
        for (title, notes) in sections.into_iter().filter(|(_, notes)| !notes.is_empty()) {
            write!(f, "\n\n{title}:")?;
            for note in notes {
                write!(f, "\n  {note}")?;
            }
        }
        Ok(())
    }
}

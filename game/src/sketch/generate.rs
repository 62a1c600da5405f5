//! Levels that a number decides: `course-N` to race on, `arena-N` to brawl in, and `yard-N` for tag.
//!
//! Agents are trained and compared on these, so a name must keep giving the same level.

use std::ops::Range;

use ledgehop_core::Rng;

use super::block::{Block, Theme};
use super::fixture::{Fixture, FixtureKind};
use super::model::Sketch;

const COURSE_ROWS: i32 = 22;
/// How high a course's ground may be.
const GROUND_ROWS: Range<i32> = 3..12;
const CHECKPOINT_GAP: i32 = 24;
const ARENA_SIZE: [i32; 2] = [32, 18];
const ARENA_FLOOR: i32 = 3;
/// A jump reaches the ledge this far above.
const TIER_ROWS: i32 = 3;

/// The generated level called `name`, if that is such a name.
pub(crate) fn generated(name: &str) -> Option<Sketch> {
    let (kind, number) = name.split_once('-')?;
    let mut rng = Rng::new(number.parse::<u32>().ok()?.into());
    let theme = Theme::ALL[rng.range(0..3) as usize];
    let Canvas { columns, mut fixtures } = match kind {
        "course" => course(&mut rng),
        "arena" => arena(&mut rng, true),
        "yard" => arena(&mut rng, false),
        _ => return None,
    };
    let row = |y: usize| columns.iter().map(|column| column[y].symbol()).collect();
    fixtures.sort_by_key(|fixture| fixture.cell);
    let rows = (0..columns[0].len()).map(row).collect();
    Some(Sketch { name: format!("{kind} {}", number.parse::<u32>().ok()?), theme, rows, fixtures })
}

/// A level that grows to the right. Rows count from the bottom.
#[derive(Default)]
struct Canvas {
    columns: Vec<Vec<Block>>,
    fixtures: Vec<Fixture>,
}

impl Canvas {
    fn width(&self) -> i32 {
        self.columns.len() as i32
    }

    /// Adds columns that are `rows` high, with so many rows of `ground`, and says which they are.
    fn extend(&mut self, count: i32, ground: i32, rows: i32) -> Range<i32> {
        let column =
            Vec::from_iter((0..rows).map(|y| if y < ground { Block::Ground } else { Block::Air }));
        self.columns.extend(std::iter::repeat_n(column, count as usize));
        self.width() - count..self.width()
    }

    fn fill(&mut self, columns: Range<i32>, row: i32, block: Block) {
        columns.for_each(|x| self.columns[x as usize][row as usize] = block);
    }

    fn place(&mut self, kind: FixtureKind, x: i32, y: i32) {
        self.fixtures.push(Fixture::new(kind, [x as u8, y as u8]));
    }
}

/// Obstacles in a row, with level ground after each. Running and jumping gets past all of them.
fn course(rng: &mut Rng) -> Canvas {
    let mut canvas = Canvas::default();
    let mut ground = rng.range(3..7);
    canvas.extend(6, ground, COURSE_ROWS);
    canvas.place(FixtureKind::Spawn, 2, ground);
    let length = rng.range(50..90);
    let mut next_checkpoint = CHECKPOINT_GAP;
    while canvas.width() < length {
        ground = add_obstacle(&mut canvas, ground, rng);
        let landing = canvas.extend(rng.range(3..6), ground, COURSE_ROWS);
        if landing.start >= next_checkpoint {
            canvas.place(FixtureKind::Checkpoint, landing.start + 1, ground);
            next_checkpoint = landing.start + CHECKPOINT_GAP;
        }
    }
    let end = canvas.extend(5, ground, COURSE_ROWS);
    canvas.place(FixtureKind::Goal, end.start + 2, ground);
    canvas
}

/// Adds one obstacle after ground of this height, and says how high the ground after it is.
fn add_obstacle(canvas: &mut Canvas, ground: i32, rng: &mut Rng) -> i32 {
    let raised = |by: i32| (ground + by).clamp(GROUND_ROWS.start, GROUND_ROWS.end - 1);
    match rng.range(0..8) {
        // A step up, or a drop.
        0 => raised(rng.range(1..3)),
        1 => raised(-rng.range(1..5)),
        // A pit.
        2 | 3 => {
            canvas.extend(rng.range(2..4), 0, COURSE_ROWS);
            raised(rng.range(-2..2))
        }
        4 => {
            let spikes = canvas.extend(rng.range(1..3), ground, COURSE_ROWS);
            canvas.fill(spikes, ground, Block::Spikes);
            ground
        }
        // A pool that is too wide for one jump, with a ledge over its middle.
        5 => {
            let pool = canvas.extend(rng.range(7..10), ground - 2, COURSE_ROWS);
            canvas.fill(pool.clone(), ground - 2, Block::Liquid);
            canvas.fill(pool.start + 2..pool.end - 2, ground + rng.range(-1..2), Block::Ledge);
            ground
        }
        // An enemy on a stretch of its own, which keeps it from the checkpoints.
        6 => {
            let stretch = canvas.extend(rng.range(5..8), ground + 1, COURSE_ROWS);
            canvas.place(FixtureKind::Enemy, stretch.start + 2, ground + 1);
            ground
        }
        // A ladder up a cliff.
        _ => {
            let top = raised(rng.range(4..7));
            let foot = canvas.extend(1, ground, COURSE_ROWS);
            (ground..top).for_each(|row| canvas.fill(foot.clone(), row, Block::Ladder));
            top
        }
    }
}

/// One screen whose halves mirror each other, with eight spawns and three tiers of ledges.
fn arena(rng: &mut Rng, has_dangers: bool) -> Canvas {
    let [width, rows] = ARENA_SIZE;
    let half = width / 2;
    let mut canvas = Canvas::default();
    let [edge, middle] = if has_dangers { [rng.range(2..5), rng.range(0..3)] } else { [0, 0] };
    canvas.extend(edge, 0, rows);
    let floor = canvas.extend(half - edge - middle, ARENA_FLOOR, rows);
    let pool = canvas.extend(middle, ARENA_FLOOR - 2, rows);
    canvas.fill(pool, ARENA_FLOOR - 2, Block::Liquid);

    let mut spawns = vec![[floor.start + 1, ARENA_FLOOR], [floor.end - 3, ARENA_FLOOR]];
    let mut below = floor;
    for tier in 1..=3 {
        // Each ledge is partly over the one below, so that a jump straight up reaches it.
        let length = rng.range(4..8);
        let start = rng.range((below.start + 2 - length).max(1)..(below.end - 1).min(half - 3));
        below = start..(start + length).min(half);
        let top = ARENA_FLOOR + tier * TIER_ROWS;
        canvas.fill(below.clone(), top - 1, Block::Ledge);
        spawns.extend((tier < 3).then_some([start + 1, top]));
    }

    let mirrored = Vec::from_iter(canvas.columns.iter().rev().cloned());
    canvas.columns.extend(mirrored);
    for [x, y] in spawns {
        canvas.place(FixtureKind::Spawn, x, y);
        canvas.place(FixtureKind::Spawn, width - 1 - x, y);
    }
    canvas
}

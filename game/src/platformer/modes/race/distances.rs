//! How far each part of a level is from the goal, round its walls.

use std::collections::VecDeque;

use ledgehop_core::physics::{Surface, TILE, Vec2};

use crate::platformer::Course;

/// In a larger level, distances are straight lines.
const MOST_CELLS: i64 = 1 << 18;
const UNREACHED: u32 = u32::MAX;

/// The distance to the goal from every cell of a course.
pub struct Distances {
    goal: Vec2,
    size: Vec2,
    /// Each cell's distance in tiles, row by row.
    steps: Vec<u32>,
}

impl Distances {
    /// Measures a course as it is at the start.
    pub fn new(course: &Course) -> Self {
        let goal = course.goals.first().map_or(Vec2::ZERO, |goal| goal.rect.centre());
        let size = course.terrain.bounds().size() / TILE;
        let mut distances = Self { goal, size, steps: Vec::new() };
        if i64::from(size.x) * i64::from(size.y) <= MOST_CELLS {
            distances.flood(course);
        }
        distances
    }

    fn flood(&mut self, course: &Course) {
        self.steps = vec![UNREACHED; (self.size.x * self.size.y) as usize];
        let goals = course.goals.iter().map(|goal| (goal.rect.centre() / TILE, 0));
        let mut queue = VecDeque::from_iter(goals);
        while let Some((cell, steps)) = queue.pop_front() {
            let is_open = course.terrain.cell(cell.x, cell.y) != Some(Surface::Solid);
            let Some(at) = self.index(cell).filter(|&at| is_open && self.steps[at] == UNREACHED)
            else {
                continue;
            };
            self.steps[at] = steps;
            for way in [[1, 0], [-1, 0], [0, 1], [0, -1]] {
                queue.push_back((cell + Vec2::from(way), steps + 1));
            }
        }
    }

    fn index(&self, cell: Vec2) -> Option<usize> {
        let is_inside = (0..self.size.x).contains(&cell.x) && (0..self.size.y).contains(&cell.y);
        is_inside.then(|| cell.y as usize * self.size.x as usize + cell.x as usize)
    }

    /// The distance to the goal in tiles, for a player whose feet are here.
    pub fn tiles_from(&self, feet: Vec2) -> u32 {
        let straight = || ((feet - self.goal).length() / TILE) as u32;
        self.steps_from(self.cell_of(feet)).unwrap_or_else(straight)
    }

    /// The ways in which a step brings a player nearer the goal. Each part is from -1 to 1.
    pub fn way_from(&self, feet: Vec2) -> Vec2 {
        let cell = self.cell_of(feet);
        let Some(here) = self.steps_from(cell) else { return Vec2::ZERO };
        let is_nearer = |x, y| self.steps_from(cell + Vec2::new(x, y)).is_some_and(|it| it < here);
        let along = |x, y| i32::from(is_nearer(x, y)) - i32::from(is_nearer(-x, -y));
        Vec2::new(along(1, 0), along(0, 1))
    }

    fn cell_of(&self, feet: Vec2) -> Vec2 {
        let cell = (feet - Vec2::new(0, TILE / 2)) / TILE;
        Vec2::new(cell.x, cell.y.clamp(0, self.size.y - 1))
    }

    fn steps_from(&self, cell: Vec2) -> Option<u32> {
        self.steps.get(self.index(cell)?).copied().filter(|&steps| steps != UNREACHED)
    }
}

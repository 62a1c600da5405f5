//! How far each part of a level is from the goal, round its walls.

use std::collections::VecDeque;

use ledgehop_core::physics::{Surface, TILE, Vec2};

use crate::platformer::Course;

/// In a larger level, distances are straight lines.
const MOST_CELLS: i64 = 1 << 18;
const UNREACHED: u32 = u32::MAX;

pub(super) struct Distances {
    goal: Vec2,
    size: Vec2,
    /// Each cell's distance in tiles, row by row.
    steps: Vec<u32>,
}

impl Distances {
    pub(super) fn new(course: &Course) -> Self {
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
    pub(super) fn tiles_from(&self, feet: Vec2) -> u32 {
        let cell = (feet - Vec2::new(0, TILE / 2)) / TILE;
        let cell = Vec2::new(cell.x, cell.y.clamp(0, self.size.y - 1));
        let steps = self.index(cell).and_then(|at| self.steps.get(at)).copied();
        let straight = || ((feet - self.goal).length() / TILE) as u32;
        steps.filter(|&steps| steps != UNREACHED).unwrap_or_else(straight)
    }
}

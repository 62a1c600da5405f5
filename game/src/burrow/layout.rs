//! Joins rooms into a cave.
//!
//! The rooms are linked as a maze, and every room leads on foot from each of its doors to the others.
//! So every part of a cave can be reached from every other, with no bomb and no rope.

use std::collections::BTreeMap;
use std::ops::Range;

use ledgehop_core::Rng;
use ledgehop_core::physics::{Terrain, TileId, Vec2};
use ledgehop_level::{Chunk, Facing, Object};

use super::rooms::{BORDER, Marker, ROOM_SIZE, Role, Rooms};
use super::run::{Run, Stage};

const RIGHT: Vec2 = Vec2::new(1, 0);
const DOWN: Vec2 = Vec2::new(0, 1);
/// How many rooms there are across and down, in the first cave and then in each zone.
const FIRST_CAVE_ROOMS: Vec2 = Vec2::new(4, 3);
const CAVE_ROOMS: [Vec2; 3] = [Vec2::new(5, 3), Vec2::new(5, 4), Vec2::new(6, 4)];

/// What a room's spot is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Entrance,
    Crystal,
    Exit,
    /// The room is at the end of a side passage, so it is worth a treasure.
    DeadEnd,
    Passage,
}

pub(super) struct CaveLayout {
    pub(super) terrain: Terrain,
    /// Each room's objects, where they are in the cave.
    pub(super) rooms: Vec<(Purpose, Vec<Object<Marker>>)>,
}

/// A grid of rooms, with one way between any two.
struct Maze {
    /// Every room's column and row, starting with the entrance's.
    rooms: Vec<Vec2>,
    /// Each joins a room to the one on its right or below it.
    links: Vec<(Vec2, Vec2)>,
}

fn pick<T: Copy>(from: &[T], rng: &mut Rng) -> Option<T> {
    from.get(rng.range(0..from.len() as i32) as usize).copied()
}

impl Maze {
    /// A walk that backs up when it is stuck makes long passages with few branches.
    fn new(size: Vec2, rng: &mut Rng) -> Self {
        let mut maze = Self { rooms: vec![Vec2::new(rng.range(0..size.x), 0)], links: Vec::new() };
        let mut trail = maze.rooms.clone();
        while let Some(&here) = trail.last() {
            let is_new = |room: &Vec2| {
                (0..size.x).contains(&room.x)
                    && (0..size.y).contains(&room.y)
                    && !maze.rooms.contains(room)
            };
            // Each way across is listed twice, since running is more fun than climbing.
            let ways = [RIGHT, RIGHT, -RIGHT, -RIGHT, DOWN, -DOWN].map(|way| here + way);
            let Some(next) = pick(&Vec::from_iter(ways.into_iter().filter(is_new)), rng) else {
                trail.pop();
                continue;
            };
            maze.links.push((here.min(next), here.max(next)));
            maze.rooms.push(next);
            trail.push(next);
            if rng.chance(0.25) {
                let branch = rng.range(0..trail.len() as i32) as usize;
                trail.rotate_left(branch);
            }
        }
        maze
    }

    fn neighbours(&self, room: Vec2) -> impl Iterator<Item = Vec2> {
        let both_ways = self.links.iter().flat_map(|&(one, other)| [(one, other), (other, one)]);
        both_ways.filter(move |&(from, _)| from == room).map(|(_, to)| to)
    }

    /// How many doors are between `start` and each room.
    fn distances(&self, start: Vec2) -> BTreeMap<Vec2, usize> {
        let mut distances = BTreeMap::new();
        let mut open = vec![(start, 0)];
        while let Some((room, doors)) = open.pop() {
            distances.insert(room, doors);
            let fresh = self.neighbours(room).filter(|next| !distances.contains_key(next));
            open.extend(fresh.map(|next| (next, doors + 1)));
        }
        distances
    }

    /// The rooms of the exit, which is far off in the bottom row, and of the crystal, which is on
    /// the longest detour from the way there.
    fn exit_and_crystal(&self, bottom_row: i32) -> Option<(Vec2, Vec2)> {
        let from_entrance = self.distances(self.rooms[0]);
        let lowest = self.rooms.iter().filter(|room| room.y == bottom_row);
        let exit = *lowest.max_by_key(|room| from_entrance[room])?;
        let from_exit = self.distances(exit);
        let detour = |room: &&Vec2| {
            let [there, onward] = [&from_entrance, &from_exit].map(|distances| distances[room]);
            (there + onward, there.min(onward))
        };
        Some((exit, *self.rooms.iter().max_by_key(detour)?))
    }
}

impl CaveLayout {
    pub(super) fn new(rooms: &Rooms, run: &Run, rng: &mut Rng) -> Self {
        let Self { terrain: draft, rooms: placed } = match run.stage() {
            Stage::Cave => Self::maze(rooms, run, rng),
            Stage::Shop => Self::single(rooms, &rooms.suitable(Role::Shop, run.zone(), false), rng),
            Stage::Lair => Self::single(rooms, &rooms.suitable(Role::Lair, run.zone(), false), rng),
        };
        let ground = rooms.tiles.ground;
        let in_zone = |cell| match draft.tile(cell) {
            tile if tile == ground[0] => ground[usize::from(run.zone())],
            tile => tile,
        };
        Self { terrain: draft.generate(draft.size(), in_zone).unwrap_or_default(), rooms: placed }
    }

    fn of_rock(rooms: &Rooms, size: Vec2) -> Self {
        let terrain = rooms.terrain.generate(size, |_| rooms.tiles.rock).unwrap_or_default();
        Self { terrain, rooms: Vec::new() }
    }

    fn single(rooms: &Rooms, choices: &[&Chunk<Marker>], rng: &mut Rng) -> Self {
        let chunk = pick(choices, rng).expect("the map was checked when it loaded");
        let mut layout = Self::of_rock(rooms, chunk.size() + BORDER * 2);
        layout.place(chunk, BORDER, Facing::AsDrawn, Purpose::Entrance);
        layout
    }

    fn maze(rooms: &Rooms, run: &Run, rng: &mut Rng) -> Self {
        let size =
            if run.depth == 0 { FIRST_CAVE_ROOMS } else { CAVE_ROOMS[usize::from(run.zone())] };
        let maze = Maze::new(size, rng);
        let entrance = maze.rooms[0];
        let (exit, crystal) = maze.exit_and_crystal(size.y - 1).expect("a maze fills its grid");
        let corner = |room: Vec2| BORDER + Vec2::new(room.x * ROOM_SIZE.x, room.y * ROOM_SIZE.y);
        let mut layout = Self::of_rock(rooms, corner(size) + BORDER);
        let mut used = Vec::new();
        for &room in &maze.rooms {
            let purpose = match room {
                _ if room == entrance => Purpose::Entrance,
                _ if room == exit => Purpose::Exit,
                _ if room == crystal => Purpose::Crystal,
                _ if maze.neighbours(room).count() == 1 => Purpose::DeadEnd,
                _ => Purpose::Passage,
            };
            // The room that has been used least comes next, so that a cave seldom repeats itself.
            let choices =
                rooms.suitable(Role::Room, run.zone(), maze.links.contains(&(room, room + DOWN)));
            let uses =
                |chunk: &&Chunk<Marker>| used.iter().filter(|&&name| name == chunk.name()).count();
            let is_unfair = |chunk| purpose == Purpose::Entrance && rooms.has_spikes(chunk);
            let chunk = choices
                .into_iter()
                .min_by_key(|chunk| (is_unfair(*chunk), uses(chunk), rng.bits()));
            let chunk = chunk.expect("the map was checked when it loaded");
            let facing = if rng.chance(0.5) { Facing::Mirrored } else { Facing::AsDrawn };
            layout.place(chunk, corner(room), facing, purpose);
            used.push(chunk.name());
        }
        for &room in &maze.rooms {
            if maze.links.contains(&(room, room + RIGHT)) {
                layout.fill(corner(room), 15..17, 7..10, TileId::EMPTY);
            } else if room.x < size.x - 1 {
                // A wall that a bomb would open as a short cut looks the part.
                layout.fill(corner(room), 15..17, 8..10, rooms.tiles.cracked);
            }
            if maze.links.contains(&(room, room + DOWN)) {
                layout.fill(corner(room), 7..9, 10..16, TileId::EMPTY);
                for row in [10, 13, 16] {
                    layout.fill(corner(room), 7..9, row..row + 1, rooms.tiles.ledge);
                }
            }
        }
        layout
    }

    fn place(&mut self, chunk: &Chunk<Marker>, cell: Vec2, facing: Facing, purpose: Purpose) {
        let mut objects = Vec::new();
        chunk
            .place(&mut self.terrain, &mut objects, cell, facing)
            .expect("the terrain was made to fit");
        self.rooms.push((purpose, objects));
    }

    fn fill(&mut self, corner: Vec2, columns: Range<i32>, rows: Range<i32>, tile: TileId) {
        for row in rows {
            for column in columns.clone() {
                self.terrain.set(corner + Vec2::new(column, row), tile);
            }
        }
    }
}

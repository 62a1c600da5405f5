//! A level as the rules see it: terrain, and the things that stand or move on it.

use ledgehop_core::physics::{
    Crate, Mover, MoverKind, Rect, Surface, TILE, Terrain, Track, Vec2, units_per_tick,
};
use ledgehop_core::{TICKS_PER_SECOND, Tick};
use ledgehop_level::{Entity, EntityKind, Level, TileRef};

use super::ground;
use super::object_id::ObjectId;
use super::structure::Structures;

/// The most crates, platforms, doors, plates or enemies in a level, each.
const MOST_MOVING: usize = 1024;
const ENEMY_SIZE: Vec2 = Vec2::new(TILE * 13 / 16, TILE * 11 / 16);
/// How far to each side an enemy with no path looks for ground to walk on.
const PATROL_TILES: i32 = 5;

/// Something with a place, and perhaps the map's own picture.
#[derive(Clone, Copy, Debug)]
pub struct Prop {
    /// The box that it fills.
    pub rect: Rect,
    /// The map's picture for it.
    pub tile: Option<TileRef>,
}

/// Something that goes to and fro.
#[derive(Clone, Debug)]
pub struct Patrol {
    /// Where the map puts it.
    pub home: Prop,
    pub(super) track: Track,
}

impl Patrol {
    /// Where it is at a [course time](super::State::course_time).
    pub fn rect(&self, course_time: Tick) -> Rect {
        self.home.rect.moved(self.track.at(course_time))
    }
}

/// A moving platform.
#[derive(Clone, Debug)]
pub struct Platform {
    /// The path that it goes along.
    pub patrol: Patrol,
    /// Whether it is solid or one-way.
    pub kind: MoverKind,
    /// How many ticks into its trip it starts.
    pub(super) phase: Tick,
}

impl Platform {
    /// Where it is at a [course time](super::State::course_time).
    pub fn rect(&self, course_time: Tick) -> Rect {
        self.patrol.rect(course_time.wrapping_add(self.phase))
    }
}

/// A pressure plate.
#[derive(Clone, Debug)]
pub struct Plate {
    /// The box in which a player or a crate presses it.
    pub rect: Rect,
    /// Numbers the doors that it opens.
    pub link: usize,
    /// It is only there when at least this many play.
    pub(crate) players: usize,
}

/// A door that plates open.
#[derive(Clone, Debug)]
pub struct Door {
    /// The box that it fills when shut.
    pub rect: Rect,
    /// The number that it shares with its plates.
    pub link: usize,
    /// Whether it needs all its plates at once, and not just one.
    pub(super) needs_all: bool,
    /// How long it stays open after its plates are released.
    pub(super) hold_ticks: Tick,
}

impl Door {
    /// Ticks that opening takes.
    pub const OPEN: u8 = 12;

    /// What still blocks, as it slides up.
    pub fn blocking(&self, opening: u8) -> Option<Rect> {
        let left = i64::from(Self::OPEN.saturating_sub(opening));
        let height = (i64::from(self.rect.size().y) * left / i64::from(Self::OPEN)) as i32;
        (height > 0).then(|| Rect::new(self.rect.min, Vec2::new(self.rect.size().x, height)))
    }
}

/// A level's terrain, and the things that stand or move on it.
#[derive(Debug, Default)]
pub struct Course {
    /// The ground, walls, ladders and hazards, as each round starts.
    pub terrain: Terrain,
    /// Whether blasts can change the terrain.
    pub(super) has_breakable_ground: bool,
    /// The seesaws, bridges and swings.
    pub structures: Structures,
    /// Where players' feet start, by slot.
    pub spawns: Vec<Vec2>,
    /// Every coin, taken or not.
    pub coins: Vec<Prop>,
    /// The flags that players come back to.
    pub checkpoints: Vec<Prop>,
    /// The finishes, or in co-op the exits.
    pub goals: Vec<Prop>,
    /// The springs, each with its launch speed.
    pub springs: Vec<(Prop, i32)>,
    /// Where each crate starts.
    pub crates: Vec<Prop>,
    /// The moving platforms.
    pub platforms: Vec<Platform>,
    /// Every enemy, stomped or not.
    pub enemies: Vec<Patrol>,
    /// The pressure plates.
    pub plates: Vec<Plate>,
    /// The doors.
    pub doors: Vec<Door>,
    /// The signs, each with its words.
    pub signs: Vec<(Rect, String)>,
}

fn number(entity: &Entity, name: &str, default: f32) -> f32 {
    let value = entity.properties.get(name).and_then(|text| text.trim().parse::<f32>().ok());
    value.filter(|value| value.is_finite()).unwrap_or(default)
}

fn flag(entity: &Entity, name: &str) -> Option<bool> {
    entity.properties.get(name).map(|text| text.eq_ignore_ascii_case("true") || text == "1")
}

/// A property in tiles a second, as units a tick.
fn speed(entity: &Entity, name: &str, default: f32) -> i32 {
    units_per_tick(number(entity, name, default)).clamp(1, 2 * TILE)
}

/// A property in seconds, as ticks.
fn ticks(entity: &Entity, name: &str, default: f32) -> u32 {
    (number(entity, name, default) * TICKS_PER_SECOND as f32).round() as u32
}

impl Course {
    pub(super) fn new(level: &Level) -> Result<Self, String> {
        if level.entities.iter().all(|entity| entity.kind != EntityKind::Spawn) {
            return Err("the level has no spawn".into());
        }
        let terrain = level.terrain();
        let mut course = Self {
            has_breakable_ground: ground::can_break(&terrain),
            structures: Structures::new(level, &terrain),
            terrain,
            ..Self::default()
        };
        let mut links = Vec::new();
        for entity in &level.entities {
            course.add(entity, &mut links);
            let moving = [
                ("crates", course.crates.len()),
                ("moving platforms", course.platforms.len()),
                ("enemies", course.enemies.len()),
                ("doors", course.doors.len()),
                ("plates", course.plates.len()),
            ];
            if let Some((what, _)) = moving.iter().find(|(_, count)| *count > MOST_MOVING) {
                return Err(format!("the level has more than {MOST_MOVING} {what}"));
            }
        }
        // A door that nothing opens is no wall.
        course.doors.retain(|door| course.plates.iter().any(|plate| plate.link == door.link));
        Ok(course)
    }

    fn add(&mut self, entity: &Entity, links: &mut Vec<String>) {
        let marked = Rect::new(entity.position.into(), entity.size.into());
        let sized =
            |size: Vec2| Prop { rect: Rect::standing(marked.feet(), size), tile: entity.tile };
        let or_tiles = |width: i32, height: i32| match entity.size {
            [0, _] | [_, 0] => sized(Vec2::new(width * TILE, height * TILE)),
            _ => sized(marked.size()),
        };
        let path = Vec::from_iter(entity.path.iter().map(|&point| Vec2::from(point)));
        let mut link = || {
            let name =
                entity.properties.get("link").map_or(String::new(), |name| name.to_lowercase());
            links.iter().position(|known| *known == name).unwrap_or_else(|| {
                links.push(name);
                links.len() - 1
            })
        };
        match entity.kind {
            EntityKind::Spawn => self.spawns.push(marked.feet()),
            EntityKind::Coin if entity.size == [0, 0] => {
                self.coins.push(Prop { rect: marked.grown(TILE / 2), tile: entity.tile });
            }
            EntityKind::Coin => self.coins.push(or_tiles(1, 1)),
            EntityKind::Checkpoint => self.checkpoints.push(or_tiles(1, 4)),
            EntityKind::Goal => self.goals.push(or_tiles(2, 2)),
            EntityKind::Spring => self.springs.push((or_tiles(1, 1), speed(entity, "power", 40.0))),
            EntityKind::Crate => self.crates.push(sized(Crate::SIZE)),
            EntityKind::MovingPlatform => {
                let home = or_tiles(3, 1);
                let one_way = flag(entity, "oneway").unwrap_or(home.rect.size().y < TILE);
                let track =
                    Track::new(&path, speed(entity, "speed", 3.5), ticks(entity, "rest", 0.5));
                let share = f64::from(number(entity, "phase", 0.0).clamp(0.0, 1.0));
                self.platforms.push(Platform {
                    phase: (share * track.period() as f64) as Tick,
                    patrol: Patrol { home, track },
                    kind: if one_way { MoverKind::OneWay } else { MoverKind::Solid },
                });
            }
            EntityKind::Enemy => {
                let home = sized(ENEMY_SIZE);
                let path = if path.len() > 1 { path } else { self.patrol_ends(home.rect).into() };
                self.enemies.push(Patrol {
                    home,
                    track: Track::new(&path, speed(entity, "speed", 2.5), 0),
                });
            }
            EntityKind::Plate => self.plates.push(Plate {
                rect: sized(Vec2::new(marked.size().x.max(TILE), TILE / 4)).rect,
                link: link(),
                players: number(entity, "players", 1.0) as usize,
            }),
            EntityKind::Door => self.doors.push(Door {
                rect: or_tiles(1, 3).rect,
                link: link(),
                needs_all: flag(entity, "all").unwrap_or(false),
                hold_ticks: ticks(entity, "hold", 0.25).into(),
            }),
            EntityKind::Sign => {
                let text = entity.properties.get("text").cloned().unwrap_or_default();
                self.signs.push((or_tiles(1, 1).rect, text));
            }
            _ => {}
        }
    }

    /// The ends of the floor that an enemy stands on, as offsets from it.
    fn patrol_ends(&self, enemy: Rect) -> [Vec2; 2] {
        let walkable = |offset: &Vec2| {
            let body = enemy.moved(*offset);
            let beneath =
                Rect::standing(body.feet() + Vec2::new(0, TILE / 4), Vec2::new(2, TILE / 4));
            ground::has_room(&self.terrain, body)
                && ground::touches_any(&self.terrain, beneath, &[Surface::Solid, Surface::OneWay])
        };
        [-1, 1].map(|side| {
            let steps = (1..=PATROL_TILES * 4).map(|step| Vec2::new(side * step * TILE / 4, 0));
            steps.take_while(walkable).last().unwrap_or_default()
        })
    }

    /// The terrain as it is now, given the [state's](super::State::terrain). A state from elsewhere
    /// may hold one that is not this level's.
    pub fn terrain_now<'a>(&'a self, in_state: &'a Option<Terrain>) -> &'a Terrain {
        in_state.as_ref().filter(|it| it.size() == self.terrain.size()).unwrap_or(&self.terrain)
    }

    pub(super) fn spawn(&self, slot: u8) -> Vec2 {
        let index = usize::from(slot) % self.spawns.len().max(1);
        self.spawns.get(index).copied().unwrap_or_default()
    }

    /// A platform as it is after moving for `course_time`.
    pub(super) fn platform_mover(&self, index: usize, course_time: Tick) -> Mover {
        let platform = &self.platforms[index];
        let before = platform.rect(course_time.saturating_sub(1));
        let now = platform.rect(course_time);
        Mover::new(ObjectId::Platform(index).id(), platform.kind, now, now.min - before.min)
    }

    /// The speed at which a spring throws `body`, if it is on one.
    pub(super) fn spring_under(&self, body: Rect, velocity: Vec2) -> Option<i32> {
        let mut springs = self.springs.iter().filter(|_| velocity.y >= 0);
        springs.find(|(spring, _)| spring_pad(spring.rect).overlaps(body)).map(|&(_, speed)| speed)
    }

    /// The areas around the start and the goals, where nothing can be built and no trap hurts.
    pub fn safe_zones(&self) -> impl Iterator<Item = Rect> {
        let start = Rect::standing(self.spawn(0), Vec2::new(3 * TILE, 3 * TILE));
        self.goals.iter().take(8).map(|goal| goal.rect.grown(TILE / 2)).chain([start])
    }
}

/// The part of a spring that throws.
pub(super) fn spring_pad(spring: Rect) -> Rect {
    Rect::standing(spring.feet(), Vec2::new(spring.size().x, spring.size().y / 2))
}

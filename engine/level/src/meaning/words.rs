//! The words that authors use, and how a name is split into them.

use std::sync::LazyLock;

use super::mark::Strength::{Explicit, Hint};
use super::mark::{Mark, Meaning, SOLID, Strength};
use crate::text::is_listed;
use crate::{EntityKind as Kind, Material};

const fn entity(kind: Kind) -> Meaning {
    Meaning::Entity(kind)
}

pub(super) const ENEMIES: &str =
    "enemy enemies monster mob baddie foe slime goomba spider bat fly zombie skeleton";

/// When a name holds several words, the earliest row wins: "enemy spawn" is an enemy, "player
/// death zone" a hazard, and "wall shadows" art.
const VOCABULARY: &[(Meaning, Strength, &str)] = &[
    (Meaning::Art, Explicit, "nocollision nocollide noncolliding nonsolid notsolid passable"),
    (Meaning::Art, Hint, "camera path route waypoint"),
    (entity(Kind::MovingPlatform), Explicit, "movingplatform movingoneway mover lift elevator"),
    (
        Meaning::Material(Material::OneWay),
        Explicit,
        "oneway semisolid jumpthrough jumpthru passthrough passthru dropthrough fallthrough",
    ),
    (entity(Kind::Checkpoint), Explicit, "checkpoint savepoint respawn"),
    (entity(Kind::Sign), Explicit, "sign signpost hint"),
    (
        entity(Kind::Spring),
        Explicit,
        "spring springboard bouncepad bouncer jumppad launchpad trampoline",
    ),
    (entity(Kind::Plate), Explicit, "plate pressureplate button switch"),
    (entity(Kind::Enemy), Explicit, ENEMIES),
    (
        Meaning::Material(Material::Hazard),
        Explicit,
        "hazard spike lava acid death deadly kill killer lethal damage danger dangerous hurt trap \
         saw donttouch",
    ),
    (Meaning::Material(Material::Ladder), Explicit, "ladder climb climbable vine rope"),
    (SOLID, Explicit, "solid collision collide collider collidable colliding blocking blocked"),
    (
        Meaning::Art,
        Hint,
        "background backdrop back bg foreground front fg decor deco decoration decorative detail \
         scenery art shadow shading parallax overlay sky water tree bush plant",
    ),
    (
        entity(Kind::Coin),
        Explicit,
        "coin gem diamond treasure collectible collectable pickup fruit cherry cherries star",
    ),
    (entity(Kind::Goal), Explicit, "goal exit finish flag win victory levelend endlevel endpoint"),
    (entity(Kind::Door), Explicit, "door gate"),
    (entity(Kind::Crate), Explicit, "crate box pushable pushblock"),
    (Meaning::Platform, Explicit, "platform ledge"),
    (entity(Kind::Spawn), Explicit, "spawn spawnpoint player hero start begin"),
    (
        SOLID,
        Hint,
        "ground terrain wall floor ceiling block brick dirt stone rock slope ramp obstacle bound \
         boundary boundaries",
    ),
];

/// Words that mean nothing alone, known so that names without separators still come apart.
pub(super) const FILLERS: &str = "is has can main layer tile object entity item zone area point position pos \
                       location line level map the spawner marker shape mask pad";

/// Words that suggest a hazard, for something that has no other meaning.
pub(super) const DEADLY: &str = "mine landmine thorn spikeball sawblade buzzsaw blade knife knives spear poison toxic laser \
     magma pitfall";
/// Words that suggest the goal, in a map that marks none.
pub(super) const EXITS: &str =
    "end final target portal next nextlevel destination warp escape complete completion transition";
pub(super) const FRONT: &str = "fg fore foreground front";
/// Words that, beside a word for enemies, name a boundary at which enemies turn.
pub(super) const ENEMY_BOUNDARIES: &str = "collision collider wall bound boundary blocker limit";
/// Properties that say what a spawn creates.
pub(super) const SPAWNED_PROPERTIES: &str = "item enemy monster mob loot pickup npc prefab";
/// Words that make a spawn the player's, whatever its properties say.
pub(super) const PLAYERS: &str = "player hero";

/// Only this many letters of a name are read, since a longer one is prose.
const MAX_LETTERS: usize = 64;

/// What a name says, if any word in it is known.
pub(super) fn mark_of_name(name: &str) -> Option<Mark> {
    split(name).row.map(mark_of_row)
}

/// What a name says, if every word in it is known: `isSolid`, but not `groundFriction`.
pub(super) fn mark_of_whole_name(name: &str) -> Option<Mark> {
    let best = split(name);
    best.row.filter(|_| best.unknown_letters == 0).map(mark_of_row)
}

/// Whether a word of `name` is on the list.
pub(super) fn has_any(name: &str, list: &str) -> bool {
    separate_words(name).iter().any(|word| is_listed(word, list))
}

/// Whether `name` is only listed words and fillers: `LevelEnd`, but not `CameraTarget`.
pub(super) fn has_only(name: &str, list: &str) -> bool {
    let is_known = |word: &Vec<u8>| is_listed(word, list) || is_listed(word, FILLERS);
    has_any(name, list) && separate_words(name).iter().all(is_known)
}

/// The words that separators and case set off.
pub(super) fn separate_words(name: &str) -> Vec<Vec<u8>> {
    let (letters, is_boundary) = letters_and_boundaries(name);
    let edges = Vec::from_iter((0..=letters.len()).filter(|&at| is_boundary[at]));
    edges.windows(2).map(|edge| letters[edge[0]..edge[1]].to_vec()).collect()
}

fn mark_of_row(rank: usize) -> Mark {
    let (meaning, strength, _) = VOCABULARY[rank];
    Mark { meaning, strength, rank }
}

/// One way to split the start of a name; the least is the best.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Split {
    unknown_letters: usize,
    words: usize,
    row: Option<usize>,
}

/// Known words may start anywhere, but an unknown one must be set off by separators or case. So
/// `ONEWAYPLATFORMS` comes apart and `playground` does not.
fn split(name: &str) -> Split {
    let (letters, is_boundary) = letters_and_boundaries(name);
    let mut best = vec![None; letters.len() + 1];
    best[0] = Some(Split::default());
    for start in 0..letters.len() {
        let Some(before) = best[start] else { continue };
        let mut offer = |end: usize, unknown: usize, row: Option<usize>| {
            let candidate = Split {
                unknown_letters: before.unknown_letters + unknown,
                words: before.words + 1,
                row: before.row.into_iter().chain(row).min(),
            };
            best[end] = Some(best[end].map_or(candidate, |other| candidate.min(other)));
        };
        for &(word, row) in words_starting_with(letters[start]) {
            let Some(rest) = letters[start..].strip_prefix(word.as_bytes()) else { continue };
            let plural = if word.ends_with(['x', 'h', 's', 'o']) { "es" } else { "s" };
            offer(start + word.len(), 0, row);
            if rest.starts_with(plural.as_bytes()) {
                offer(start + word.len() + plural.len(), 0, row);
            } else if rest.starts_with(b"s") {
                offer(start + word.len() + 1, 0, row);
            }
        }
        if is_boundary[start]
            && let Some(end) = (start + 1..=letters.len()).find(|&end| is_boundary[end])
        {
            offer(end, end - start, None);
        }
    }
    best[letters.len()].unwrap_or_default()
}

fn words_starting_with(letter: u8) -> &'static [(&'static str, Option<usize>)] {
    static SORTED: LazyLock<Vec<(&str, Option<usize>)>> = LazyLock::new(|| {
        let rows = VOCABULARY.iter().enumerate().map(|(row, &(_, _, words))| (words, Some(row)));
        let rows = rows.chain([(FILLERS, None)]);
        let mut words: Vec<_> =
            rows.flat_map(|(words, row)| words.split(' ').map(move |word| (word, row))).collect();
        words.sort_unstable();
        words
    });
    let first_from = |letter| SORTED.partition_point(|(word, _)| word.as_bytes()[0] < letter);
    &SORTED[first_from(letter)..first_from(letter + 1)]
}

/// A name's letters in lower case, and whether a word may begin or end before each.
pub(super) fn letters_and_boundaries(name: &str) -> (Vec<u8>, Vec<bool>) {
    let mut letters = Vec::new();
    let mut is_boundary = Vec::new();
    let mut previous = ' ';
    let mut characters = name.chars().take(4 * MAX_LETTERS).peekable();
    while let Some(c) = characters.next().filter(|_| letters.len() < MAX_LETTERS) {
        if c.is_alphabetic() {
            let starts_word = c.is_uppercase()
                && (previous.is_lowercase() || characters.peek().is_some_and(|c| c.is_lowercase()));
            is_boundary.push(starts_word || !previous.is_alphabetic());
            letters.push(if c.is_ascii() { c.to_ascii_lowercase() as u8 } else { b'?' });
        }
        previous = c;
    }
    is_boundary.push(true);
    (letters, is_boundary)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::meaning::{dead_zones, enemy_markers, slope, spawned};

    fn meaning(name: &str) -> Option<Meaning> {
        mark_of_name(name).map(|mark| mark.meaning)
    }

    #[test]
    fn case_and_separators_do_not_matter() {
        for name in ["One-Way Platforms", "ONEWAYPLATFORMS", "one_way", "oneWay2", "o.n.e.w.a.y"] {
            assert_eq!(meaning(name), Some(Meaning::Material(Material::OneWay)), "{name}");
        }
        for name in ["mainPlayer", "PLAYERSTART", "player spawn point", "Spawn_1", "P2Start"] {
            assert_eq!(meaning(name), Some(entity(Kind::Spawn)), "{name}");
        }
    }

    #[test]
    fn the_telling_word_wins() {
        assert_eq!(meaning("EnemySpawn"), Some(entity(Kind::Enemy)));
        assert_eq!(meaning("Player Death Zones"), Some(Meaning::Material(Material::Hazard)));
        assert_eq!(meaning("Wall_shadows"), Some(Meaning::Art));
        assert_eq!(meaning("back ground"), Some(Meaning::Art));
        assert_eq!(meaning("Foreground collision"), Some(SOLID));
        assert_eq!(meaning("no collision"), Some(Meaning::Art));
        assert_eq!(meaning("exit door"), Some(entity(Kind::Goal)));
    }

    #[test]
    fn words_inside_other_words_do_not_count() {
        for name in ["playground", "design", "window", "skill", "Tile Layer 1", "décor?", ""] {
            assert_eq!(meaning(name), None, "{name}");
        }
    }

    #[test]
    fn the_manual_lists_every_word() {
        let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/levels.md");
        let manual = crate::text::normalise(&std::fs::read_to_string(manual).unwrap());
        let lists =
            VOCABULARY.iter().map(|&(.., words)| words).chain([DEADLY, EXITS, SPAWNED_PROPERTIES]);
        let lists = lists.chain([
            enemy_markers::STEERED,
            enemy_markers::TURNS,
            enemy_markers::LIMITS,
            enemy_markers::COLLIDERS,
            enemy_markers::WAYS,
            enemy_markers::WALKS,
            spawned::THINGS,
            spawned::KINDS,
            dead_zones::ZONES,
            dead_zones::DEPTHS,
            slope::SLOPES,
        ]);
        for word in lists.flat_map(str::split_whitespace) {
            assert!(manual.contains(word), "{word}");
        }
    }
}

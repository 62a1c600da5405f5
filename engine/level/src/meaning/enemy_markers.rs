//! The names of markers that only say where enemies turn or walk.

use std::sync::LazyLock;

use super::lexicon::Lexicon;
use super::words::{ENEMIES, FILLERS};

/// Those who are steered, besides the vocabulary's enemies.
pub(super) const STEERED: &str = "ai npc creature ennemy enemie enemigo inimigo gegner";
pub(super) const TURNS: &str =
    "turn turning turnaround turner reverse reverser reversal changedirection directionchange";
pub(super) const LIMITS: &str =
    "bound boundary border limit limiter barrier fence constraint stop stopper blocker waypoint";
pub(super) const COLLIDERS: &str = "collision collider collide solid blocking";
/// Before a word for enemies these describe the enemy, as in "wall spider".
pub(super) const WAYS: &str = "wall edge path route node flip bumper direction";
/// These are also kinds of enemy, as in "enemy patrol".
pub(super) const WALKS: &str = "patrol walk walking movement move range block";
const PLACES: &str = "zone area point marker line position trigger box region sensor tile";
const QUALIFIERS: &str = "left right top bottom start end min max invisible hidden only for around";

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Enemy,
    Turn,
    Limit,
    Collider,
    Way,
    Walk,
    Patrol,
    Place,
    Spawner,
    Filler,
}

static LEXICON: LazyLock<Lexicon<Role>> = LazyLock::new(|| {
    Lexicon::new(&[
        (Role::Enemy, ENEMIES),
        (Role::Enemy, STEERED),
        (Role::Turn, TURNS),
        (Role::Limit, LIMITS),
        (Role::Collider, COLLIDERS),
        (Role::Way, WAYS),
        (Role::Patrol, "patrol"),
        (Role::Walk, WALKS),
        (Role::Place, PLACES),
        (Role::Spawner, "spawner"),
        (Role::Filler, QUALIFIERS),
        (Role::Filler, FILLERS),
    ])
});

/// How surely a name is that of a marker for enemies, from the least sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum MarkerName {
    No,
    /// As "enemy patrol", which is a kind of enemy to some authors.
    OrKindOfEnemy,
    /// As "enemy patrol area", which is all that some maps have to show for an enemy.
    OrEnemyArea,
    /// As "enemy boundaries" or "turn wall".
    Yes,
}

/// `is_about_enemies` says whether something else, such as its layer, ties the name to enemies.
pub(crate) fn marker_name(name: &str, is_about_enemies: bool) -> MarkerName {
    use Role::*;
    let roles = LEXICON.read(name).unwrap_or_default();
    let has = |role| roles.contains(&role);
    let after_enemy = roles.rsplit(|&role| role == Enemy).next().unwrap_or_default();
    let ends_with = |role| after_enemy.contains(&role);
    let is_obstacle = has(Limit) || has(Collider) || ends_with(Way);
    if has(Spawner) {
        MarkerName::No
    } else if !is_about_enemies && !has(Enemy) {
        // A "turn block" is ground, so `Walk` does not count here.
        let turns = has(Turn) && !has(Walk) || has(Patrol) && (is_obstacle || has(Place));
        if turns { MarkerName::Yes } else { MarkerName::No }
    } else if has(Turn) || is_obstacle {
        MarkerName::Yes
    } else if !ends_with(Walk) && !ends_with(Patrol) {
        MarkerName::No
    } else if ends_with(Place) {
        MarkerName::OrEnemyArea
    } else {
        MarkerName::OrKindOfEnemy
    }
}

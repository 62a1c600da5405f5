//! Finds the spawns that are for something other than a player.

use std::collections::HashSet;

use super::plan::{ItemPlan, LayerPlan};
use crate::meaning::{self, Meaning, Spawned};
use crate::text::quoted;
use crate::{EntityKind, Report};

const SPAWN: Meaning = Meaning::Entity(EntityKind::Spawn);

/// Turns each into what it spawns, or else leaves it to the game. A word that is not known may be
/// the hero's name, so it counts only in a room that has a clearer spawn.
pub(super) fn set_aside(plans: &mut [LayerPlan], report: &mut Report) {
    let mut spawns = Vec::new();
    for plan in plans.iter() {
        let found = plan.items.iter().enumerate().filter(|(_, item)| item.meaning == Some(SPAWN));
        spawns.extend(found.map(|(place, item)| (plan.index, place, claim(plan, item))));
    }
    let rooms_with = |wanted| -> HashSet<usize> {
        let found = spawns.iter().filter(|(.., claim)| *claim == wanted);
        found.map(|&(layer, ..)| plans[layer].style.room).collect()
    };
    let (with_players, with_plain) = (rooms_with(Spawned::Player), rooms_with(Spawned::Unsaid));
    for (layer, place, claim) in spawns {
        let room = &plans[layer].style.room;
        let word = match claim {
            Spawned::Thing(word) => word,
            Spawned::Typed(word) if with_plain.contains(room) => word,
            Spawned::Typed(word) | Spawned::Named(word) if with_players.contains(room) => word,
            _ => continue,
        };
        plans[layer].items[place].meaning =
            meaning::of_name(word).filter(|&it| matches!(it, Meaning::Entity(_)) && it != SPAWN);
        let guess = format!("a spawn that says {} is not for players", quoted(word));
        report.guess_with_remedy(&guess, "say otherwise under [objects] or [names]");
    }
}

fn claim<'a>(plan: &LayerPlan<'a>, item: &ItemPlan<'a>) -> Spawned<'a> {
    if item.is_forced {
        return Spawned::Player;
    }
    let is_layer_of_spawns = plan.mark.is_some_and(|mark| mark.meaning == SPAWN);
    let of_layer = is_layer_of_spawns.then(|| meaning::spawned_by_name(plan.style.name()));
    match (meaning::spawned(item.labels), of_layer) {
        (Spawned::Thing(word), _) => Spawned::Thing(word),
        (_, Some(Spawned::Player)) => Spawned::Player,
        (Spawned::Unsaid, Some(Spawned::Thing(word))) => Spawned::Thing(word),
        (own, _) => own,
    }
}

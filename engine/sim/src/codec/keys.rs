//! Matches the items of a list with their earlier selves, by their `id` fields.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::tree::Tree;

const KEY_FIELD: &str = "id";

fn key_of(item: &Tree) -> Option<i64> {
    let Tree::Record(names, fields) = item else { return None };
    match fields.get(names.iter().position(|name| name == KEY_FIELD)?)? {
        Tree::Int(key) => Some(*key),
        _ => None,
    }
}

pub(super) fn is_keyed(items: &[Tree]) -> bool {
    items.first().and_then(key_of).is_some()
}

/// A list in which items are looked up. They mostly keep their order, so the index is seldom made.
struct Searchable<'a> {
    items: &'a [Tree],
    index: OnceCell<BTreeMap<i64, usize>>,
    /// Each is used once, or a few bytes could make a reader go over a large one again and again.
    is_taken: Vec<bool>,
}

impl<'a> Searchable<'a> {
    fn new(list: Option<&'a Tree>) -> Self {
        let items = list.map_or(&[][..], Tree::children);
        Self { items, index: OnceCell::new(), is_taken: vec![false; items.len()] }
    }

    fn take(&mut self, place: usize) -> Option<&'a Tree> {
        let was_taken = std::mem::replace(self.is_taken.get_mut(place)?, true);
        (!was_taken).then(|| &self.items[place])
    }

    fn place_of(&self, item: &Tree, guess: usize) -> Option<usize> {
        let key = key_of(item)?;
        if self.items.get(guess).and_then(key_of) == Some(key) {
            return Some(guess);
        }
        let places = self.items.iter().zip(0..).filter_map(|(item, at)| Some((key_of(item)?, at)));
        self.index.get_or_init(|| places.collect()).get(&key).copied()
    }
}

/// A list as both baselines have it.
pub(super) struct Lineup<'a> {
    recent: Searchable<'a>,
    older: Searchable<'a>,
    /// Where the next item probably is in the recent list.
    pub(super) next: usize,
    next_older: usize,
    /// What the last item was in the recent list.
    neighbour: Option<&'a Tree>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Age {
    /// It is in neither baseline.
    New,
    /// It is only in the recent one.
    Young,
    Settled,
}

/// What an item is coded against. Things that are made in a row are alike, so its neighbours stand
/// in for whatever past it lacks.
pub(super) struct Past<'a> {
    pub(super) age: Age,
    pub(super) recent: Option<&'a Tree>,
    pub(super) older: Option<Tree>,
}

/// Where `item` would have been before, if it moved as its neighbour has `from` one tree `to` another.
fn step_back(item: &Tree, from: &Tree, to: &Tree) -> Tree {
    let children = || {
        let moves = from.children().iter().zip(to.children());
        item.children()
            .iter()
            .zip(moves)
            .map(|(child, (from, to))| step_back(child, from, to))
            .collect()
    };
    match (item, from, to) {
        (Tree::Int(now), Tree::Int(from), Tree::Int(to)) => {
            Tree::Int(now.wrapping_sub(to.wrapping_sub(*from)))
        }
        _ if [from, to].iter().any(|it| it.children().len() != item.children().len()) => {
            item.clone()
        }
        (Tree::Int(_), ..) => item.clone(),
        (Tree::List(_), ..) => Tree::List(children()),
        (Tree::Record(names, _), ..) => Tree::Record(names.clone(), children()),
    }
}

impl<'a> Lineup<'a> {
    pub(super) fn new(recent: Option<&'a Tree>, older: Option<&'a Tree>) -> Self {
        let [recent, older] = [recent, older].map(Searchable::new);
        Self { recent, older, next: 0, next_older: 0, neighbour: None }
    }

    pub(super) fn len(&self) -> usize {
        self.recent.items.len()
    }

    /// Where `item` is in the recent list.
    pub(super) fn place_of(&self, item: &Tree) -> Option<usize> {
        self.recent.place_of(item, self.next)
    }

    /// The past of the item that had that place, and now follows those `before`.
    pub(super) fn past_of<'b>(&mut self, place: Option<usize>, before: &'b [Tree]) -> Past<'b>
    where
        'a: 'b,
    {
        self.next = place.map_or(self.next, |place| place + 1);
        let history = place.and_then(|place| self.history_of(place));
        let neighbour = std::mem::replace(&mut self.neighbour, history.map(|(recent, _)| recent));
        match history {
            Some((recent, Some(older))) => {
                Past { age: Age::Settled, recent: Some(recent), older: Some(older.clone()) }
            }
            Some((recent, None)) => {
                let older =
                    neighbour.zip(before.last()).map(|(from, to)| step_back(recent, from, to));
                Past { age: Age::Young, recent: Some(recent), older }
            }
            None => Past {
                age: Age::New,
                recent: before.last(),
                older: before.iter().nth_back(1).cloned(),
            },
        }
    }

    /// The item at that place, and the same in the older list.
    fn history_of(&mut self, place: usize) -> Option<(&'a Tree, Option<&'a Tree>)> {
        let recent = self.recent.take(place)?;
        let older_place = self.older.place_of(recent, self.next_older);
        self.next_older = older_place.map_or(self.next_older, |place| place + 1);
        Some((recent, older_place.and_then(|at| self.older.take(at))))
    }
}

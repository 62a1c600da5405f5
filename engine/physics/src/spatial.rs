//! Finding what overlaps a box, among thousands of things.

use crate::geometry::{Axis, Rect};

/// A branch with no more boxes than this is searched one box at a time.
const LEAF_ITEMS: usize = 8;

/// Boxes, each with a key, arranged so that a query looks at only the nearby ones.
///
/// Build one in `step`, on each tick, from the things as they are then. It is not part of the state.
/// Every answer is in the order in which the boxes were given, so it is the same on every machine.
#[derive(Clone, Debug)]
pub struct SpatialIndex<K> {
    keys: Vec<K>,
    tree: BoxTree,
}

impl<K: Copy> SpatialIndex<K> {
    /// Arranges `items`, in time that grows as `n log n`.
    pub fn new(items: impl IntoIterator<Item = (K, Rect)>) -> Self {
        let (keys, rects): (Vec<K>, Vec<Rect>) = items.into_iter().unzip();
        Self { keys, tree: BoxTree::new(rects) }
    }

    /// The keys of the boxes that overlap `area`.
    pub fn overlapping(&self, area: Rect) -> impl Iterator<Item = K> {
        self.tree.overlapping(area).into_iter().map(|at| self.keys[at])
    }

    /// Every two boxes that overlap each other, once, with the earlier one first.
    pub fn pairs(&self) -> impl Iterator<Item = (K, K)> {
        self.tree.pairs().into_iter().map(|(first, second)| (self.keys[first], self.keys[second]))
    }
}

/// A bounding volume hierarchy. Node `n` has the children `2n + 1` and `2n + 2`, which share its
/// items half and half.
#[derive(Clone, Debug)]
struct BoxTree {
    /// Each box, with its place in the order that they were given in.
    items: Vec<(Rect, usize)>,
    bounds: Vec<Rect>,
}

impl BoxTree {
    fn new(rects: Vec<Rect>) -> Self {
        let mut items = Vec::from_iter(rects.into_iter().zip(0..));
        let leaves = items.len().div_ceil(LEAF_ITEMS).next_power_of_two();
        let mut bounds = vec![Rect::default(); 2 * leaves];
        Self::split(&mut items, 0, &mut bounds);
        Self { items, bounds }
    }

    fn split(items: &mut [(Rect, usize)], node: usize, bounds: &mut [Rect]) {
        let Some(all) = items.iter().map(|&(rect, _)| rect).reduce(Rect::union) else { return };
        bounds[node] = all;
        if items.len() > LEAF_ITEMS {
            let axis = if all.size().x > all.size().y { Axis::X } else { Axis::Y };
            let half = items.len() / 2;
            items.select_nth_unstable_by_key(half, |(rect, _)| rect.min.on(axis));
            let (first, second) = items.split_at_mut(half);
            Self::split(first, 2 * node + 1, bounds);
            Self::split(second, 2 * node + 2, bounds);
        }
    }

    fn search(&self, items: &[(Rect, usize)], node: usize, area: Rect, found: &mut Vec<usize>) {
        if !self.bounds[node].overlaps(area) {
            return;
        }
        if items.len() <= LEAF_ITEMS {
            found.extend(items.iter().filter(|(rect, _)| rect.overlaps(area)).map(|&(_, at)| at));
            return;
        }
        let (first, second) = items.split_at(items.len() / 2);
        self.search(first, 2 * node + 1, area, found);
        self.search(second, 2 * node + 2, area, found);
    }

    fn overlapping(&self, area: Rect) -> Vec<usize> {
        let mut found = Vec::new();
        self.search(&self.items, 0, area, &mut found);
        found.sort_unstable();
        found
    }

    fn pairs(&self) -> Vec<(usize, usize)> {
        let mut pairs = Vec::new();
        for &(rect, at) in &self.items {
            let later = self.overlapping(rect).into_iter().filter(|&other| other > at);
            pairs.extend(later.map(|other| (at, other)));
        }
        pairs.sort_unstable();
        pairs
    }
}

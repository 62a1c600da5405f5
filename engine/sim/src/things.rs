//! Many short-lived things in a state, such as shots.

use crate::Tick;

/// Sets spawned ids apart from those that a game counts up itself.
const SPAWNED: u32 = 1 << 31;
const IDS_IN_A_TICK: u32 = 16;
/// More ids than that are borrowed from ticks this far apart.
const BORROWING_TICKS: u32 = 1021;

/// Something that a state has many of. Give it a field called `id`: updates then follow that, and not
/// its place in the list, so things come and go at no cost to the others.
pub trait Thing {
    /// From 0 to 7. Give each type its own, and their ids never meet.
    const KIND: u8 = 0;

    /// Its `id`, which also names its [`Body`](crate::Body).
    fn id(&self) -> u32;
}

/// Makes a `Vec` of [`Thing`]s a keyed collection.
pub trait Things<T: Thing> {
    /// Adds what `make` builds around a new id, and gives that id. It depends only on the maker's
    /// `slot`, the tick and what they have made on it. So prediction and the server agree on it,
    /// whatever anyone else does. Use a slot that nobody has, such as 255, for the level's own.
    fn spawn(&mut self, slot: u8, tick: Tick, make: impl FnOnce(u32) -> T) -> u32;

    /// The thing with this id.
    fn by_id(&self, id: u32) -> Option<&T>;

    /// The same, to change.
    fn by_id_mut(&mut self, id: u32) -> Option<&mut T>;

    /// Takes out the thing with this id. The rest keep their order.
    fn despawn(&mut self, id: u32) -> Option<T>;
}

impl<T: Thing> Things<T> for Vec<T> {
    fn spawn(&mut self, slot: u8, tick: Tick, make: impl FnOnce(u32) -> T) -> u32 {
        const { assert!(T::KIND < 8, "a thing's kind is from 0 to 7") };
        let maker = SPAWNED | u32::from(T::KIND) << 28 | u32::from(slot) << 16;
        let candidate = |count: u32| {
            let tick = (tick as u32).wrapping_sub(count / IDS_IN_A_TICK * BORROWING_TICKS);
            maker | (count % IDS_IN_A_TICK) << 24 | tick & 0xFFFF
        };
        let mut candidates = (0..=self.len() as u32).map(candidate);
        let id = candidates.find(|&id| self.by_id(id).is_none()).unwrap_or(maker);
        self.push(make(id));
        id
    }

    fn by_id(&self, id: u32) -> Option<&T> {
        self.iter().find(|thing| thing.id() == id)
    }

    fn by_id_mut(&mut self, id: u32) -> Option<&mut T> {
        self.iter_mut().find(|thing| thing.id() == id)
    }

    fn despawn(&mut self, id: u32) -> Option<T> {
        Some(self.remove(self.iter().position(|thing| thing.id() == id)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Pellet<const KIND: u8>(u32);

    impl<const KIND: u8> Thing for Pellet<KIND> {
        const KIND: u8 = KIND;

        fn id(&self) -> u32 {
            self.0
        }
    }

    #[test]
    fn ids_are_unique_and_do_not_depend_on_what_others_make() {
        let volley = |list: &mut Vec<Pellet<0>>, slot| {
            Vec::from_iter((0..100).map(|_| list.spawn(slot, 70_000, Pellet)))
        };
        let mut crowded = Vec::new();
        let others = volley(&mut crowded, 0);
        let own = volley(&mut crowded, 1);
        assert_eq!(own, volley(&mut Vec::new(), 1));
        let other_kind = Vec::<Pellet<1>>::new().spawn(1, 70_000, Pellet);
        let all = others.iter().chain(&own).chain([&other_kind]);
        assert_eq!(std::collections::BTreeSet::from_iter(all).len(), 201);
        assert!(crowded.despawn(own[0]).is_some() && crowded.by_id(own[0]).is_none());
    }
}

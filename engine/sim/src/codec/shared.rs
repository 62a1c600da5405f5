//! Large parts of a state that cost nothing on the ticks when they do not change.
//!
//! Serde passes a serialiser only values and names. So a [`Shared`] names itself to the codec as a
//! newtype, and the two hand its cache over through thread-local slots. Any other format sees only
//! the value.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::{Arc, OnceLock, Weak};

use serde::de::Visitor;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::tree::{CodecError, Tree};

/// The newtype's name. No type in Rust can have it.
pub(super) const NAME: &str = "$Shared";

/// A copy-on-write value, for a part of the state that is large and seldom changes.
///
/// Until it is changed through [`Shared::make_mut`], cloning it, taking its checksum and sending it
/// take constant time. Nest them, and a change costs only the path that leads to it. It serialises
/// as the value alone. The value must not change in any other way, such as through a `Mutex`.
///
/// A state that has a tagged, untagged or flattened enum is written out whole for each checksum and
/// update, so there only cloning is cheap.
pub struct Shared<T>(Arc<Node<T>>);

struct Node<T: ?Sized> {
    cache: Cache,
    value: T,
}

#[derive(Default)]
struct Cache {
    checksum: OnceLock<u32>,
    tree: OnceLock<Tree>,
    /// The tree that the value was read from. A peer or an old replay wrote it, so it may differ
    /// from the one that the value gives.
    source: Option<Tree>,
}

impl<T: Clone> Clone for Node<T> {
    fn clone(&self) -> Self {
        Self { cache: Cache::default(), value: self.value.clone() }
    }
}

impl<T> Shared<T> {
    /// Wraps `value`.
    pub fn new(value: T) -> Self {
        Self(Arc::new(Node { cache: Cache::default(), value }))
    }

    /// Whether one is an unchanged clone of the other. Values that were made apart are not.
    pub fn ptr_eq(this: &Self, other: &Self) -> bool {
        Arc::ptr_eq(&this.0, &other.0)
    }
}

impl<T: Clone> Shared<T> {
    /// The value, to change. It is copied first if a clone still uses it.
    pub fn make_mut(this: &mut Self) -> &mut T {
        let node = Arc::make_mut(&mut this.0);
        node.cache = Cache::default();
        &mut node.value
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.value
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Default> Default for Shared<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T: fmt::Debug> fmt::Debug for Shared<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.value.fmt(f)
    }
}

impl<T: PartialEq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Self::ptr_eq(self, other) || **self == **other
    }
}

impl<T: Eq> Eq for Shared<T> {}

thread_local! {
    static IS_CHECKSUMMING: Cell<bool> = const { Cell::new(false) };
    /// The value that is being offered to a serialiser.
    static OFFERED: Cell<Option<Arc<Node<dyn Any>>>> = const { Cell::new(None) };
    /// The tree that the value now being deserialised comes from.
    static SOURCE: Cell<Option<Tree>> = const { Cell::new(None) };
    static ALREADY_READ: RefCell<AlreadyRead> = RefCell::default();
}

impl<T: Serialize + 'static> Serialize for Shared<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Node { cache, value } = &*self.0;
        if IS_CHECKSUMMING.get() {
            if let Some(&known) = cache.checksum.get() {
                return serializer.serialize_u32(known);
            }
            let bytes = postcard::to_stdvec(value).map_err(serde::ser::Error::custom)?;
            return serializer
                .serialize_u32(*cache.checksum.get_or_init(|| crc32fast::hash(&bytes)));
        }
        OFFERED.set(Some(self.0.clone()));
        let result = serializer.serialize_newtype_struct(NAME, value);
        OFFERED.take();
        result
    }
}

/// The tree of the value that is being serialised. Only the first time does `build` make it.
pub(super) fn cached_tree(
    build: impl FnOnce() -> Result<Tree, CodecError>,
) -> Result<Tree, CodecError> {
    let Some(node) = OFFERED.take() else { return build() };
    if let Some(known) = node.cache.tree.get() {
        return Ok(known.clone());
    }
    let built = build()?;
    Ok(node.cache.tree.get_or_init(|| built).clone())
}

/// `bytes`, followed by those of `value` with each [`Shared`] in it replaced by its checksum.
pub(crate) fn append_for_checksum<T: Serialize>(
    value: &T,
    bytes: Vec<u8>,
) -> postcard::Result<Vec<u8>> {
    /// A worker goes on to other rooms after a game's `Serialize` has panicked.
    struct Restore(bool);

    impl Drop for Restore {
        fn drop(&mut self) {
            IS_CHECKSUMMING.set(self.0);
        }
    }

    let _restore = Restore(IS_CHECKSUMMING.replace(true));
    postcard::to_extend(value, bytes)
}

/// Tells the value that is about to be deserialised which tree it comes from.
pub(super) fn note_source(tree: &Tree) {
    SOURCE.set(Some(tree.clone()).filter(|tree| !tree.children().is_empty()));
}

/// The values that were read from trees and may still be in use, by the address of the tree's
/// children. A delta shares its unchanged branches with the last tree, so they are found here.
#[derive(Default)]
struct AlreadyRead {
    nodes: HashMap<*const Tree, Weak<dyn Any + Send + Sync>>,
    /// How many were in use when those that are not were last removed.
    live: usize,
}

impl AlreadyRead {
    fn find<T: Send + Sync + 'static>(&self, source: &Tree) -> Option<Shared<T>> {
        let node = self.nodes.get(&source.children().as_ptr())?.upgrade()?;
        let node = node.downcast::<Node<T>>().ok()?;
        node.cache.source.as_ref()?.is_shared_with(source).then_some(Shared(node))
    }

    fn add(&mut self, source: &Tree, node: Arc<dyn Any + Send + Sync>) {
        if self.nodes.len() > 2 * self.live {
            self.nodes.retain(|_, node| node.strong_count() > 0);
            self.live = self.nodes.len();
        }
        self.nodes.insert(source.children().as_ptr(), Arc::downgrade(&node));
    }
}

struct SharedVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de> + Send + Sync + 'static> Visitor<'de> for SharedVisitor<T> {
    type Value = Shared<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a shared value")
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, from: D) -> Result<Shared<T>, D::Error> {
        let Some(source) = SOURCE.take() else { return T::deserialize(from).map(Shared::new) };
        if let Some(known) = ALREADY_READ.with_borrow(|read| read.find(&source)) {
            return Ok(known);
        }
        let cache = Cache { source: Some(source.clone()), ..Cache::default() };
        let node = Arc::new(Node { cache, value: T::deserialize(from)? });
        ALREADY_READ.with_borrow_mut(|read| read.add(&source, node.clone()));
        Ok(Shared(node))
    }
}

impl<'de, T: Deserialize<'de> + Send + Sync + 'static> Deserialize<'de> for Shared<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_newtype_struct(NAME, SharedVisitor(PhantomData))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::{Baselines, decode, encode, from_tree, state_to_tree, to_tree};
    use crate::pack;

    thread_local!(static VISITS: Cell<u32> = const { Cell::new(0) });

    /// Counts how often it is written or read.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(from = "Vec<u8>", into = "Vec<u8>")]
    struct Counted(Vec<u8>);

    impl From<Vec<u8>> for Counted {
        fn from(bytes: Vec<u8>) -> Self {
            VISITS.set(VISITS.get() + 1);
            Self(bytes)
        }
    }

    impl From<Counted> for Vec<u8> {
        fn from(counted: Counted) -> Self {
            VISITS.set(VISITS.get() + 1);
            counted.0
        }
    }

    type Parts = Shared<Vec<Shared<Counted>>>;

    fn parts() -> Parts {
        Shared::new((0..50).map(|at| Shared::new(Counted(vec![at; 3]))).collect())
    }

    fn changed(mut parts: Parts) -> Parts {
        Shared::make_mut(&mut Shared::make_mut(&mut parts)[7]).0[1] = 99;
        parts
    }

    fn visits<T>(work: impl FnOnce() -> T) -> (T, u32) {
        VISITS.set(0);
        (work(), VISITS.get())
    }

    #[test]
    fn a_checksum_visits_only_what_changed_and_depends_only_on_the_value() {
        let sum = |parts: &Parts| append_for_checksum(parts, Vec::new()).unwrap();
        let first = parts();
        let before = sum(&first);
        let second = changed(first.clone());
        let (after, visited) = visits(|| sum(&second));
        assert_eq!(visited, 1);
        assert_ne!(after, before);
        assert_eq!(after, sum(&changed(parts())));
        assert_eq!(sum(&first), before);
        // With no clone left, this change is made in place.
        assert_eq!(sum(&changed(first)), after);
    }

    #[test]
    fn a_delta_writes_and_reads_only_what_changed() {
        let first = parts();
        let sent = state_to_tree(&first, None).unwrap();
        let whole = encode(&sent, Baselines::default()).unwrap();
        let received = decode(&whole, Baselines::default()).unwrap();
        let _in_use: Parts = from_tree(&received).unwrap();

        let second = changed(first);
        let (next, written) = visits(|| state_to_tree(&second, Some(&sent)).unwrap());
        let after = |recent| Baselines { recent: Some(recent), ..Baselines::default() };
        let delta = encode(&next, after(&sent)).unwrap();
        let next_received = decode(&delta, after(&received)).unwrap();
        let (copy, read) = visits(|| from_tree::<Parts>(&next_received).unwrap());
        assert_eq!((written, read), (1, 1));
        assert_eq!(copy, second);
    }

    #[test]
    fn every_format_holds_the_value_alone() {
        let plain = Vec::from_iter(parts().iter().map(|part| (**part).0.clone()));
        assert_eq!(to_tree(&parts()).unwrap(), to_tree(&plain).unwrap());
        assert_eq!(pack::encode(&parts()), pack::encode(&plain));
        assert_eq!(pack::decode::<Parts>(&pack::encode(&plain)).unwrap(), parts());
    }

    #[test]
    fn it_reads_back_from_inside_a_tagged_enum() {
        #[derive(Debug, PartialEq, Serialize, Deserialize)]
        #[serde(tag = "kind")]
        enum Tagged {
            Holding { name: Shared<String>, parts: Parts },
        }
        let value = Tagged::Holding { name: Shared::new("a".into()), parts: parts() };
        assert_eq!(from_tree::<Tagged>(&state_to_tree(&value, None).unwrap()).unwrap(), value);
    }
}

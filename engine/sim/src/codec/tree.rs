//! A state with its types taken away.

use std::fmt::Display;
use std::ops::Deref;

use std::sync::Arc;

use crate::rng::scramble;

pub(super) type Names = Arc<Vec<String>>;

/// Any serde value, as integers. Successive states share the parts that have not changed, which
/// then cost nothing to make, compare or free.
#[derive(Clone, Debug, Eq)]
pub enum Tree {
    /// A number, a boolean, a variant's index, or the bits of a float.
    Int(i64),
    /// A sequence, tuple, string, map entry, option, or variant with its content.
    List(Children),
    /// A struct.
    Record(Names, Children),
}

/// The values in a list or a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Children {
    trees: Arc<[Tree]>,
    /// The values at every depth, which are counted once so that checking a limit walks no tree.
    values: u32,
    depth: u32,
}

impl<T: Into<Arc<[Tree]>>> From<T> for Children {
    fn from(trees: T) -> Self {
        let trees = trees.into();
        let (mut values, mut depth) = (0u32, 0u32);
        for tree in trees.iter() {
            let (inner_values, inner_depth) = tree.extent();
            values = values.saturating_add(inner_values.try_into().unwrap_or(u32::MAX));
            depth = depth.max(inner_depth as u32);
        }
        Self { trees, values, depth }
    }
}

impl FromIterator<Tree> for Children {
    fn from_iter<I: IntoIterator<Item = Tree>>(trees: I) -> Self {
        Arc::from_iter(trees).into()
    }
}

impl Deref for Children {
    type Target = [Tree];

    fn deref(&self) -> &[Tree] {
        &self.trees
    }
}

/// Why a value cannot be coded, or bytes decoded.
#[derive(Debug, thiserror::Error)]
pub struct CodecError {
    why: String,
    /// Where in the value it is, as in `.players[2].x`.
    path: String,
}

impl CodecError {
    pub(super) fn new(why: impl Display) -> Self {
        Self { why: why.to_string(), path: String::new() }
    }

    /// The same, as seen from one `step` further out.
    pub(super) fn within(mut self, step: std::fmt::Arguments) -> Self {
        self.path = format!("{step}{}", self.path);
        self
    }
}

impl Display for CodecError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.path.trim_start_matches('.') {
            "" => f.write_str(&self.why),
            path => write!(f, "{path}: {}", self.why),
        }
    }
}

impl serde::ser::Error for CodecError {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message)
    }
}

impl serde::de::Error for CodecError {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message)
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.is_shared_with(other)
            || match (self, other) {
                (Self::List(ours), Self::List(theirs)) => ours == theirs,
                (Self::Record(names, ours), Self::Record(same, theirs)) => {
                    ours == theirs && names == same
                }
                _ => false,
            }
    }
}

impl Tree {
    /// Whether they are equal without looking inside.
    pub(super) fn is_shared_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Int(ours), Self::Int(theirs)) => ours == theirs,
            (Self::List(ours), Self::List(theirs))
            | (Self::Record(_, ours), Self::Record(_, theirs)) => {
                Arc::ptr_eq(&ours.trees, &theirs.trees)
            }

            _ => false,
        }
    }

    /// What it holds; nothing if it is a number.
    pub fn children(&self) -> &[Tree] {
        match self {
            Self::Int(_) => &[],
            Self::List(items) | Self::Record(_, items) => items,
        }
    }

    /// How many values it holds, and how deep they nest.
    pub fn extent(&self) -> (usize, usize) {
        match self {
            Self::Int(_) => (1, 1),
            Self::List(items) | Self::Record(_, items) => {
                ((items.values as usize).saturating_add(1), items.depth as usize + 1)
            }
        }
    }

    /// Notices accidents, not attacks.
    pub fn checksum(&self) -> u64 {
        self.fold_into(0)
    }

    fn fold_into(&self, sum: u64) -> u64 {
        let add = |value: u64| scramble(sum.wrapping_add(1) ^ value);
        match self {
            Self::Int(value) => add(*value as u64),
            Self::List(items) | Self::Record(_, items) => {
                items.iter().fold(add(!(items.len() as u64)), |sum, item| item.fold_into(sum))
            }
        }
    }
}

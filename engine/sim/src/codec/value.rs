//! A state as people read it: to print, to search, and to compare with another.

use std::fmt;

use serde::{Serialize, Serializer};

use super::de::from_tree;
use super::kinds::Kind;
use super::tree::Tree;
use crate::{printable, text};

/// A longer text is cut short in a summary.
const SUMMARY_CHARS: usize = 60;

/// Any serde value, in the shape that it has in JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// `None` or `()`.
    Null,
    /// A boolean.
    Bool(bool),
    /// An integer.
    Int(i128),
    /// The bits of an `f32`, so that values are equal only if they are the same.
    Single(u32),
    /// The bits of an `f64`.
    Double(u64),
    /// A string, a character, or a variant that holds nothing.
    Text(String),
    /// A sequence or a tuple.
    List(Vec<Value>),
    /// A struct, a map, or a variant with its content under its name.
    Record(Vec<(String, Value)>),
}

impl Value {
    /// What `tree` holds. Unless the tree is [marked](super::to_marked_tree), everything in it but
    /// structs shows as integers and lists.
    pub fn of(tree: &Tree) -> Self {
        let Some((kind, content)) = Kind::of(tree) else {
            let values = tree.children().iter().map(Self::of);
            return match tree {
                Tree::Int(value) => Self::Int((*value).into()),
                Tree::List(_) => Self::List(values.collect()),
                Tree::Record(names, _) => Self::Record(names.iter().cloned().zip(values).collect()),
            };
        };
        let entry = |[key, value]: &[Tree; 2]| (Self::of(key).into_key(), Self::of(value));
        match (kind, content, content.children()) {
            (Kind::Bool, &Tree::Int(value), _) => Self::Bool(value != 0),
            (Kind::Unsigned, &Tree::Int(value), _) => Self::Int((value as u64).into()),
            (Kind::Single, &Tree::Int(bits), _) => Self::Single(bits as u32),
            (Kind::Double, &Tree::Int(bits), _) => Self::Double(bits as u64),
            (Kind::Char, ..) => Self::Text(from_tree::<char>(tree).unwrap_or_default().into()),
            (Kind::Text, ..) => Self::Text(from_tree(tree).unwrap_or_default()),
            (Kind::Option | Kind::Unit, _, []) => Self::Null,
            (Kind::Option | Kind::Variant, _, [only]) => Self::of(only),
            (Kind::Map | Kind::Variant, _, parts) => {
                Self::Record(parts.as_chunks().0.iter().map(entry).collect())
            }
            _ => Self::of(content),
        }
    }

    /// JSON's keys are text, so a key of several values is written as `3,4`.
    fn into_key(self) -> String {
        let joined = |keys: Vec<String>| keys.join(",");
        match self {
            Self::Text(text) => text,
            Self::List(items) => joined(items.into_iter().map(Self::into_key).collect()),
            Self::Record(fields) => {
                joined(fields.into_iter().map(|(key, it)| key + "=" + &it.into_key()).collect())
            }
            number => number.to_string(),
        }
    }

    /// What it holds, each with the step of a path that leads to it: `.name` or `[3]`.
    pub fn children(&self) -> Vec<(String, &Self)> {
        match self {
            Self::List(items) => (0..).zip(items).map(|(at, it)| (format!("[{at}]"), it)).collect(),
            Self::Record(fields) => {
                fields.iter().map(|(key, it)| (format!(".{key}"), it)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The field or the entry called `key`, or the item whose index `key` spells.
    pub fn get(&self, key: &str) -> Option<&Self> {
        match self {
            Self::List(items) => items.get(key.parse::<usize>().ok()?),
            Self::Record(fields) => fields.iter().find(|(name, _)| name == key).map(|(_, it)| it),
            _ => None,
        }
    }

    /// The part at a path such as `players[0].score`. An empty path gives the whole.
    ///
    /// # Errors
    /// A sentence that names the first step that leads nowhere, and what is there instead.
    pub fn at(&self, path: &str) -> Result<&Self, String> {
        let mut reached = self;
        for key in path.split(['.', '[', ']']).map(str::trim).filter(|key| !key.is_empty()) {
            reached = reached.get(key).ok_or_else(|| {
                let found = match reached {
                    Self::Record(fields) if !fields.is_empty() => {
                        let keys = Vec::from_iter(fields.iter().map(|(key, _)| key.as_str()));
                        format!("has {}", text::cut(&keys.join(", "), 10 * SUMMARY_CHARS))
                    }
                    other => format!("is {other}"),
                };
                let key = text::cut(key, SUMMARY_CHARS);
                printable(&format!("the state has no `{key}` there: that part {found}"))
            })?;
        }
        Ok(reached)
    }

    /// Calls `found` with the path and both values of each place where the two differ, in order, for
    /// as long as it returns true. The order of a map's keys makes no difference.
    pub fn for_each_difference(
        &self,
        other: &Self,
        found: &mut dyn FnMut(&str, &Self, &Self) -> bool,
    ) {
        self.compare(other, "", found);
    }

    /// False once `found` has had enough.
    fn compare(
        &self,
        other: &Self,
        path: &str,
        found: &mut dyn FnMut(&str, &Self, &Self) -> bool,
    ) -> bool {
        if self == other {
            return true;
        }
        let [mut ours, mut theirs] = [self, other].map(Self::children);
        let has_same_steps = |ours: &[(String, &Self)], theirs: &[(String, &Self)]| {
            ours.iter().map(|(step, _)| step).eq(theirs.iter().map(|(step, _)| step))
        };
        if !has_same_steps(&ours, &theirs) {
            ours.sort_by(|a, b| a.0.cmp(&b.0));
            theirs.sort_by(|a, b| a.0.cmp(&b.0));
        }
        if ours.is_empty() || !has_same_steps(&ours, &theirs) {
            return found(path, self, other);
        }
        let mut pairs = ours.iter().zip(theirs);
        pairs.all(|((step, ours), (_, theirs))| {
            ours.compare(theirs, &format!("{path}{step}"), found)
        })
    }

    /// The first place where this differs from `other`, as in `players[2].x: 4 here, 5 there`.
    pub fn difference(&self, other: &Self, there: &str) -> Option<String> {
        let mut first = None;
        self.for_each_difference(other, &mut |path, ours, theirs| {
            let path = if path.is_empty() { "the state" } else { path.trim_start_matches('.') };
            first = Some(printable(&format!("{path}: {ours} here, {theirs} {there}")));
            false
        });
        first
    }
}

/// A summary of a few words, which is the value itself unless that holds others.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => value.fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::Single(bits) => write!(f, "{:?}", f32::from_bits(*bits)),
            Self::Double(bits) => write!(f, "{:?}", f64::from_bits(*bits)),
            Self::Text(text) => write!(f, "\"{}\"", text::cut(text, SUMMARY_CHARS)),
            Self::List(items) => write!(f, "a list of {}", items.len()),
            Self::Record(fields) => {
                let keys = Vec::from_iter(fields.iter().map(|(key, _)| key.as_str()));
                write!(f, "{{{}}}", text::cut(&keys.join(" "), SUMMARY_CHARS))
            }
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => to.serialize_none(),
            Self::Bool(value) => to.serialize_bool(*value),
            Self::Int(value) => to.serialize_i128(*value),
            Self::Single(bits) => to.serialize_f32(f32::from_bits(*bits)),
            Self::Double(bits) => to.serialize_f64(f64::from_bits(*bits)),
            Self::Text(text) => to.serialize_str(text),
            Self::List(items) => to.collect_seq(items),
            Self::Record(fields) => to.collect_map(fields.iter().map(|(key, value)| (key, value))),
        }
    }
}

//! Each thing that is said of a tree, coded by one routine for the writer and the reader.

use std::sync::Arc;

use super::baselines::Baselines;
use super::keys::is_keyed;
use super::range::{Coder, Context};
use super::tree::{CodecError, Names, Tree};

pub(super) const MOST_FIELDS: usize = 1024;
const LONGEST_NAME: u64 = 255;

const SAME: u32 = 1000;
const TREND: u32 = 1002;
const CHANGE: u32 = 1003;
const LITERAL: u32 = 1004;
const RESHAPED: u32 = 1005;
const KIND: u32 = 1006;
const LENGTH: u32 = 1008;
const NAME: u32 = 1009;
const ITEM: u32 = 1010;
const KEYED: u32 = 1011;
const PLACE: u32 = 1012;
const NEW_ITEM: u32 = 1013;
pub(super) const AGE: u32 = 1014;
const STEADY: u32 = 1015;
/// A list this short may be a tuple, whose places each have their own habits.
const TUPLE_LENGTH: usize = 3;

impl Baselines<'_> {
    /// Where a number will be if it keeps its speed, and a context that says if it had any.
    fn expected(&self, context: Context) -> (i64, Context) {
        match (self.recent, self.older) {
            (Some(&Tree::Int(recent)), Some(&Tree::Int(older))) if recent != older => {
                let travel = recent.wrapping_sub(older).wrapping_mul(self.gaps.0.into());
                (recent.wrapping_add(travel / i64::from(self.gaps.1.max(1))), context.with(TREND))
            }
            (Some(&Tree::Int(recent)), _) => (recent, context.with(CHANGE)),
            _ => (0, context.with(LITERAL)),
        }
    }
}

#[derive(Clone, PartialEq)]
pub(super) enum Shape {
    Int,
    List,
    Record(Names),
}

impl Shape {
    pub(super) fn of(tree: &Tree) -> Self {
        match tree {
            Tree::Int(_) => Self::Int,
            Tree::List(_) => Self::List,
            Tree::Record(names, _) => Self::Record(names.clone()),
        }
    }

    pub(super) fn child_context(&self, parent: Context, at: usize, length: usize) -> Context {
        let own_habits = matches!(self, Self::Record(_)) || length <= TUPLE_LENGTH;
        parent.with(if own_habits { at as u32 } else { ITEM })
    }
}

/// One end of a tree's code; see [`Coder`].
pub(super) struct Decisions<C> {
    pub(super) coder: C,
    shapes: Vec<Names>,
    /// Whether the trend in the baselines was taken from an item's neighbours, and may not be its own.
    pub(super) is_guessing: bool,
}

impl<C: Coder> Decisions<C> {
    pub(super) fn new(coder: C) -> Self {
        Self { coder, shapes: Vec::new(), is_guessing: false }
    }

    /// Codes whether a list is followed by its keys.
    pub(super) fn keyed(
        &mut self,
        context: Context,
        from: &Baselines,
        shape: &Shape,
        keyed: bool,
    ) -> bool {
        let could_be = from.follows_keys && *shape == Shape::List && from.recent.is_some();
        let was = from.recent.is_some_and(|recent| is_keyed(recent.children()));
        let is_blank = from.length() == 0;
        could_be
            && (was || is_blank)
            && self.coder.bit(context.with(KEYED), 50 + 45 * u32::from(was), keyed)
    }

    /// Codes where an item was in the recent list, if it was. Most are at `next`.
    pub(super) fn place(
        &mut self,
        context: Context,
        next: usize,
        length: usize,
        place: Option<usize>,
    ) -> Option<usize> {
        let context = context.with(PLACE).with((next < length).into());
        if next < length && self.coder.bit(context, 90, place == Some(next)) {
            return Some(next);
        }
        if self.coder.bit(
            context.with(NEW_ITEM),
            if next < length { 20 } else { 95 },
            place.is_none(),
        ) {
            return None;
        }
        let skipped = place.map_or(0, |place| place as i64 - next as i64);
        Some(next.wrapping_add(self.coder.signed(context, skipped) as usize))
    }

    pub(super) fn same(&mut self, context: Context, from: &Baselines, same: bool) -> bool {
        let moving = from.moving();
        from.recent.is_some()
            && self.coder.bit(
                context.with(SAME + u32::from(moving)),
                if moving { 25 } else { 92 },
                same,
            )
    }

    /// Codes a shape. If it is new, the baselines are of no use and are dropped.
    pub(super) fn shape(
        &mut self,
        context: Context,
        from: &mut Baselines,
        shape: &Shape,
    ) -> Result<Shape, CodecError> {
        if let Some(known) = from.recent.map(Shape::of)
            && !self.coder.bit(context.with(RESHAPED), 1, known != *shape)
        {
            return Ok(known);
        }
        *from = from.none();
        if self.coder.bit(context.with(KIND), 60, *shape == Shape::Int) {
            return Ok(Shape::Int);
        }
        if self.coder.bit(context.with(KIND + 1), 50, *shape == Shape::List) {
            return Ok(Shape::List);
        }
        let names = if let Shape::Record(names) = shape { names.clone() } else { Names::default() };
        self.names(&names).map(Shape::Record)
    }

    fn names(&mut self, names: &Names) -> Result<Names, CodecError> {
        let context = Context::ROOT.with(NAME);
        let known = self.shapes.iter().position(|known| known == names).map_or(0, |at| at + 1);
        if let Some(at) = self.coder.unsigned(context, known as u64).checked_sub(1) {
            return self
                .shapes
                .get(at as usize)
                .cloned()
                .ok_or_else(|| damaged("an unknown struct"));
        }
        let count = self.coder.unsigned(context.with(1), names.len() as u64) as usize;
        let total = self.shapes.iter().map(|names| names.len().max(1)).sum::<usize>();
        if count.saturating_add(total) > MOST_FIELDS {
            return Err(damaged("too many kinds of field"));
        }
        let mut coded = Vec::new();
        for at in 0..count {
            let name = names.get(at).map_or(&[][..], String::as_bytes);
            let length = self.coder.unsigned(context.with(2), name.len() as u64).min(LONGEST_NAME);
            let byte = |at| {
                self.coder.unsigned(context.with(3), name.get(at).copied().unwrap_or(0u8).into())
                    as u8
            };
            coded.push(
                String::from_utf8_lossy(&Vec::from_iter((0..length as usize).map(byte)))
                    .into_owned(),
            );
        }
        self.shapes.push(Arc::new(coded));
        Ok(self.shapes[self.shapes.len() - 1].clone())
    }

    pub(super) fn int(&mut self, context: Context, from: &Baselines, value: i64) -> i64 {
        let mut from = *from;
        if self.is_guessing && from.moving() {
            let still = Baselines { older: None, ..from };
            let error =
                |from: Baselines| value.wrapping_sub(from.expected(context).0).unsigned_abs();
            if !self.coder.bit(context.with(STEADY), 90, error(from) <= error(still)) {
                from = still;
            }
        }
        let (expected, context) = from.expected(context);
        expected.wrapping_add(self.coder.signed(context, value.wrapping_sub(expected)))
    }

    pub(super) fn length(
        &mut self,
        context: Context,
        from: &Baselines,
        shape: &Shape,
        length: usize,
    ) -> usize {
        if let Shape::Record(names) = shape {
            return names.len();
        }
        let context = context.with(LENGTH);
        let growth = length as i64 - from.length();
        let growth = if self.coder.bit(context.with(SAME), 90, growth == 0) {
            0
        } else {
            self.coder.signed(context, growth)
        };
        from.length().wrapping_add(growth) as usize
    }
}

pub(super) fn damaged(what: &str) -> CodecError {
    CodecError::new(format!("the state has {what}"))
}

//! Codes a tree against the ones that the reader already has.

use std::sync::Arc;

use super::keys::{Age, Lineup, Past, is_keyed};
use super::range::{Coder, Context, Reader, Writer};
use super::tree::{CodecError, Names, Tree};
use crate::limits;

const MOST_FIELDS: usize = 1024;
const LONGEST_NAME: u64 = 255;

/// What both ends have. With none, the whole tree is coded, names and all.
#[derive(Clone, Copy, Default)]
pub struct Baselines<'a> {
    /// The newer of the two.
    pub recent: Option<&'a Tree>,
    /// The one before it.
    pub older: Option<&'a Tree>,
    /// Ticks from `recent` to the new tree, and from `older` to `recent`.
    pub gaps: (u16, u16),
    /// Whether the items of a list are matched by their `id`, which a first-release reader cannot do.
    pub follows_keys: bool,
}

impl<'a> Baselines<'a> {
    /// Whether this part was changing. If so, it probably still is.
    fn moving(&self) -> bool {
        self.older.is_some_and(|older| Some(older) != self.recent)
    }

    /// A whole tree has one form, whoever is to read it.
    fn at_root(self) -> Self {
        Self { follows_keys: self.follows_keys && self.recent.is_some(), ..self }
    }

    fn none(&self) -> Self {
        Self { follows_keys: self.follows_keys, ..Self::default() }
    }

    fn for_item<'b>(&self, past: &'b Past) -> Baselines<'b> {
        let gaps = if past.age == Age::Settled { self.gaps } else { (1, 1) };
        Baselines {
            recent: past.recent,
            older: past.older.as_ref(),
            gaps,
            follows_keys: self.follows_keys,
        }
    }

    /// The baselines for child `at`. A new list item is coded against the one before it.
    fn child(&self, at: usize, previous_item: Option<&'a Tree>) -> Self {
        match self.recent.and_then(|recent| recent.children().get(at)) {
            None => Self { recent: previous_item, ..self.none() },
            recent => Self {
                recent,
                older: self.older.and_then(|older| older.children().get(at)),
                ..*self
            },
        }
    }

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

    fn length(&self) -> i64 {
        self.recent.map_or(0, |recent| recent.children().len() as i64)
    }
}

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
const AGE: u32 = 1014;
const STEADY: u32 = 1015;
/// A list this short may be a tuple, whose places each have their own habits.
const TUPLE_LENGTH: usize = 3;

#[derive(Clone, PartialEq)]
enum Shape {
    Int,
    List,
    Record(Names),
}

impl Shape {
    fn of(tree: &Tree) -> Self {
        match tree {
            Tree::Int(_) => Self::Int,
            Tree::List(_) => Self::List,
            Tree::Record(names, _) => Self::Record(names.clone()),
        }
    }

    fn child_context(&self, parent: Context, at: usize, length: usize) -> Context {
        let own_habits = matches!(self, Self::Record(_)) || length <= TUPLE_LENGTH;
        parent.with(if own_habits { at as u32 } else { ITEM })
    }
}

/// The steps that writing and reading share; see [`Coder`].
struct Steps<C> {
    coder: C,
    shapes: Vec<Names>,
    /// Whether the trend in the baselines was taken from an item's neighbours, and may not be its own.
    is_guessing: bool,
}

impl<C: Coder> Steps<C> {
    fn new(coder: C) -> Self {
        Self { coder, shapes: Vec::new(), is_guessing: false }
    }

    /// Codes whether a list is followed by its keys.
    fn keyed(&mut self, context: Context, from: &Baselines, shape: &Shape, keyed: bool) -> bool {
        let could_be = from.follows_keys && *shape == Shape::List && from.recent.is_some();
        let was = from.recent.is_some_and(|recent| is_keyed(recent.children()));
        let is_blank = from.length() == 0;
        could_be
            && (was || is_blank)
            && self.coder.bit(context.with(KEYED), 50 + 45 * u32::from(was), keyed)
    }

    /// Codes where an item was in the recent list, if it was. Most are at `next`.
    fn place(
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

    fn same(&mut self, context: Context, from: &Baselines, same: bool) -> bool {
        let moving = from.moving();
        from.recent.is_some()
            && self.coder.bit(
                context.with(SAME + u32::from(moving)),
                if moving { 25 } else { 92 },
                same,
            )
    }

    /// Codes a shape. If it is new, the baselines are of no use and are dropped.
    fn shape(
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

    fn int(&mut self, context: Context, from: &Baselines, value: i64) -> i64 {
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

    fn length(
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

fn damaged(what: &str) -> CodecError {
    CodecError(format!("the state has {what}"))
}

fn too_large() -> CodecError {
    let values = limits::STATE_VALUES;
    let depth = limits::STATE_DEPTH;
    damaged(&format!("more than {values} values, or nests more than {depth} deep"))
}

/// Codes `tree` against the baselines, or whole if there are none.
pub fn encode(tree: &Tree, from: Baselines) -> Result<Vec<u8>, CodecError> {
    let (values, depth) = tree.extent();
    if values > limits::STATE_VALUES || depth > limits::STATE_DEPTH {
        return Err(too_large());
    }
    let mut steps = Steps::new(Writer::new());
    write(&mut steps, Context::ROOT, tree, from.at_root())?;
    Ok(steps.coder.finish())
}

fn write(
    steps: &mut Steps<Writer>,
    context: Context,
    tree: &Tree,
    mut from: Baselines,
) -> Result<(), CodecError> {
    if steps.same(context, &from, from.recent == Some(tree)) {
        return Ok(());
    }
    let shape = steps.shape(context, &mut from, &Shape::of(tree))?;
    if let &Tree::Int(value) = tree {
        steps.int(context, &from, value);
        return Ok(());
    }
    let items = tree.children();
    steps.length(context, &from, &shape, items.len());
    if steps.keyed(context, &from, &shape, is_keyed(items)) {
        return write_keyed(steps, context, items, from);
    }
    for (at, item) in items.iter().enumerate() {
        let previous = items[..at].last().filter(|_| shape == Shape::List);
        write(
            steps,
            shape.child_context(context, at, items.len()),
            item,
            from.child(at, previous),
        )?;
    }
    Ok(())
}

fn write_keyed(
    steps: &mut Steps<Writer>,
    context: Context,
    items: &[Tree],
    from: Baselines,
) -> Result<(), CodecError> {
    let lineup = Lineup::new(from.recent, from.older);
    let was_guessing = steps.is_guessing;
    let mut next = 0;
    for (at, item) in items.iter().enumerate() {
        let place = steps.place(context, next, lineup.len(), lineup.place_of(item, next));
        next = place.map_or(next, |place| place + 1);
        let past = lineup.past_of(place, &items[..at]);
        steps.is_guessing = was_guessing || past.age != Age::Settled;
        write(steps, context.with(AGE).with(past.age as u32), item, from.for_item(&past))?;
    }
    steps.is_guessing = was_guessing;
    Ok(())
}

/// Reads what [`encode`] wrote against the same baselines, in time and memory that [`limits`] bound.
pub fn decode(bytes: &[u8], from: Baselines) -> Result<Tree, CodecError> {
    let steps = Steps::new(Reader::new(bytes));
    Decoder { steps, values_left: limits::STATE_VALUES }.read(
        Context::ROOT,
        from.at_root(),
        limits::STATE_DEPTH,
    )
}

struct Decoder<'a> {
    steps: Steps<Reader<'a>>,
    values_left: usize,
}

impl Decoder<'_> {
    fn spend(
        &mut self,
        (values, depth): (usize, usize),
        depth_left: usize,
    ) -> Result<(), CodecError> {
        if self.steps.coder.overran() {
            return Err(damaged("been cut short"));
        }
        let left = self.values_left.checked_sub(values).filter(|_| depth <= depth_left);
        self.values_left = left.ok_or_else(too_large)?;
        Ok(())
    }

    fn read(
        &mut self,
        context: Context,
        mut from: Baselines,
        depth_left: usize,
    ) -> Result<Tree, CodecError> {
        if let (true, Some(recent)) = (self.steps.same(context, &from, false), from.recent) {
            self.spend(recent.extent(), depth_left)?;
            return Ok(recent.clone());
        }
        self.spend((1, 1), depth_left)?;
        let shape = self.steps.shape(context, &mut from, &Shape::Int)?;
        if shape == Shape::Int {
            return Ok(Tree::Int(self.steps.int(context, &from, 0)));
        }
        let length = self.steps.length(context, &from, &shape, 0);
        if self.steps.keyed(context, &from, &shape, false) {
            return self.read_keyed(context, from, length, depth_left - 1);
        }
        let mut items = Vec::with_capacity(length.min(MOST_FIELDS));
        for at in 0..length {
            let from = from.child(at, items.last().filter(|_| shape == Shape::List));
            items.push(self.read(
                shape.child_context(context, at, length),
                from,
                depth_left - 1,
            )?);
        }
        Ok(match shape {
            Shape::Record(names) => Tree::Record(names, items.into()),
            _ => Tree::List(items.into()),
        })
    }

    fn read_keyed(
        &mut self,
        context: Context,
        from: Baselines,
        length: usize,
        depth_left: usize,
    ) -> Result<Tree, CodecError> {
        let lineup = Lineup::new(from.recent, from.older);
        let was_guessing = self.steps.is_guessing;
        let mut items = Vec::with_capacity(length.min(MOST_FIELDS));
        let mut next = 0;
        for _ in 0..length {
            let place = self.steps.place(context, next, lineup.len(), None);
            if place.is_some_and(|place| place >= lineup.len()) {
                return Err(damaged("an item that was never there"));
            }
            next = place.map_or(next, |place| place + 1);
            let past = lineup.past_of(place, &items);
            self.steps.is_guessing = was_guessing || past.age != Age::Settled;
            let item = self.read(
                context.with(AGE).with(past.age as u32),
                from.for_item(&past),
                depth_left,
            )?;
            items.push(item);
        }
        self.steps.is_guessing = was_guessing;
        Ok(Tree::List(items.into()))
    }
}

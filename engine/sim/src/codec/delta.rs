//! Codes a tree against the ones that the reader already has.

use super::baselines::Baselines;
use super::decisions::{AGE, Decisions, MOST_FIELDS, Shape, damaged};
use super::keys::{Age, Lineup, is_keyed};
use super::range::{Context, Reader, Writer};
use super::tree::{CodecError, Tree};
use crate::limits;

type Coded<T> = Result<T, CodecError>;

/// The most values in a tree, and the deepest that they nest.
type Extent = (usize, usize);

const PLAIN: Extent = (limits::STATE_VALUES, limits::STATE_DEPTH);
/// Marks add a level to a value, and spell out the name of each variant.
const MARKED: Extent = (16 * limits::STATE_VALUES, 3 * limits::STATE_DEPTH);

fn too_large() -> CodecError {
    let values = limits::STATE_VALUES;
    let depth = limits::STATE_DEPTH;
    damaged(&format!("more than {values} values, or nests more than {depth} deep"))
}

/// Codes `tree` against the baselines, or whole if there are none.
pub fn encode(tree: &Tree, from: Baselines) -> Coded<Vec<u8>> {
    encode_within(tree, from, PLAIN)
}

/// Codes the whole of a [marked](super::to_marked_tree) tree.
pub fn encode_marked(tree: &Tree) -> Coded<Vec<u8>> {
    encode_within(tree, Baselines::default(), MARKED)
}

fn encode_within(tree: &Tree, from: Baselines, most: Extent) -> Coded<Vec<u8>> {
    let (values, depth) = tree.extent();
    if values > most.0 || depth > most.1 {
        return Err(too_large());
    }
    let mut decisions = Decisions::new(Writer::new());
    decisions.write(Context::ROOT, tree, from.at_root())?;
    Ok(decisions.coder.finish())
}

impl Decisions<Writer> {
    fn write(&mut self, context: Context, tree: &Tree, mut from: Baselines) -> Coded<()> {
        if self.same(context, &from, from.recent == Some(tree)) {
            return Ok(());
        }
        let shape = self.shape(context, &mut from, &Shape::of(tree))?;
        if let &Tree::Int(value) = tree {
            self.int(context, &from, value);
            return Ok(());
        }
        let items = tree.children();
        self.length(context, &from, &shape, items.len());
        if self.keyed(context, &from, &shape, is_keyed(items)) {
            return self.write_keyed(context, items, from);
        }
        for (at, item) in items.iter().enumerate() {
            let previous = items[..at].last().filter(|_| shape == Shape::List);
            let context = shape.child_context(context, at, items.len());
            self.write(context, item, from.child(at, previous))?;
        }
        Ok(())
    }

    fn write_keyed(&mut self, context: Context, items: &[Tree], from: Baselines) -> Coded<()> {
        let mut lineup = Lineup::new(from.recent, from.older);
        let was_guessing = self.is_guessing;
        for (at, item) in items.iter().enumerate() {
            let place = self.place(context, lineup.next, lineup.len(), lineup.place_of(item));
            let past = lineup.past_of(place, &items[..at]);
            self.is_guessing = was_guessing || past.age != Age::Settled;
            self.write(context.with(AGE).with(past.age as u32), item, from.for_item(&past))?;
        }
        self.is_guessing = was_guessing;
        Ok(())
    }
}

/// Reads what [`encode`] wrote against the same baselines, in time and memory that [`limits`] bound.
pub fn decode(bytes: &[u8], from: Baselines) -> Coded<Tree> {
    decode_within(bytes, from, PLAIN)
}

/// Reads what [`encode_marked`] wrote.
pub fn decode_marked(bytes: &[u8]) -> Coded<Tree> {
    decode_within(bytes, Baselines::default(), MARKED)
}

fn decode_within(bytes: &[u8], from: Baselines, (values_left, depth): Extent) -> Coded<Tree> {
    let mut decoder = Decoder { decisions: Decisions::new(Reader::new(bytes)), values_left };
    decoder.read(Context::ROOT, from.at_root(), depth)
}

struct Decoder<'a> {
    decisions: Decisions<Reader<'a>>,
    values_left: usize,
}

impl Decoder<'_> {
    fn spend(&mut self, (values, depth): (usize, usize), depth_left: usize) -> Coded<()> {
        if self.decisions.coder.overran() {
            return Err(damaged("been cut short"));
        }
        let left = self.values_left.checked_sub(values).filter(|_| depth <= depth_left);
        self.values_left = left.ok_or_else(too_large)?;
        Ok(())
    }

    fn read(&mut self, context: Context, mut from: Baselines, depth_left: usize) -> Coded<Tree> {
        if self.decisions.same(context, &from, false)
            && let Some(recent) = from.recent
        {
            self.spend(recent.extent(), depth_left)?;
            return Ok(recent.clone());
        }
        self.spend((1, 1), depth_left)?;
        let shape = self.decisions.shape(context, &mut from, &Shape::Int)?;
        if shape == Shape::Int {
            return Ok(Tree::Int(self.decisions.int(context, &from, 0)));
        }
        let length = self.decisions.length(context, &from, &shape, 0);
        if self.decisions.keyed(context, &from, &shape, false) {
            return self.read_keyed(context, from, length, depth_left - 1);
        }
        let mut items = Vec::with_capacity(length.min(MOST_FIELDS));
        for at in 0..length {
            let from = from.child(at, items.last().filter(|_| shape == Shape::List));
            let context = shape.child_context(context, at, length);
            items.push(self.read(context, from, depth_left - 1)?);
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
    ) -> Coded<Tree> {
        let mut lineup = Lineup::new(from.recent, from.older);
        let was_guessing = self.decisions.is_guessing;
        let mut items = Vec::with_capacity(length.min(MOST_FIELDS));
        for _ in 0..length {
            let place = self.decisions.place(context, lineup.next, lineup.len(), None);
            if place.is_some_and(|place| place >= lineup.len()) {
                return Err(damaged("an item that was never there"));
            }
            let past = lineup.past_of(place, &items);
            self.decisions.is_guessing = was_guessing || past.age != Age::Settled;
            let context = context.with(AGE).with(past.age as u32);
            items.push(self.read(context, from.for_item(&past), depth_left)?);
        }
        self.decisions.is_guessing = was_guessing;
        Ok(Tree::List(items.into()))
    }
}

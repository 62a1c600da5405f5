//! From any serde value to a [`Tree`].

use std::cell::RefCell;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde::ser::{self, Serializer};

use super::de::from_tree;
use super::kinds::Kind;
use super::probe::asks_the_data;
use super::shared;
use super::tree::{CodecError, Names, Tree};

type Built = Result<Tree, CodecError>;

/// Enough for most states.
const OPEN_ITEMS: usize = 30;

/// `value` as a tree.
pub fn to_tree<T: Serialize + ?Sized>(value: &T) -> Built {
    value.serialize(Builder { marks_kinds: false, before: None, open: &RefCell::default() })
}

/// The same, sharing what has not changed with the tree `before`. The kinds of its values are marked
/// if it cannot be read back without them.
pub fn state_to_tree<T: Serialize + DeserializeOwned + 'static>(
    state: &T,
    before: Option<&Tree>,
) -> Built {
    let plain = build(state, false, before);
    if !asks_the_data::<T>() {
        return plain;
    }
    // Stored replays hold a state without marks if it reads back that way, and verifying one
    // compares trees.
    let marked = build(state, true, None)?;
    let reads_back = |tree: &Tree| {
        from_tree::<T>(tree).is_ok_and(|copy| build(&copy, true, None).is_ok_and(|it| it == marked))
    };
    Ok(plain.ok().filter(reads_back).unwrap_or(marked))
}

/// `value` as a tree that says what kind of value each part is, and names each enum's variant.
pub fn to_marked_tree<T: Serialize>(value: &T) -> Built {
    build(value, true, None)
}

fn build<T: Serialize>(state: &T, marks_kinds: bool, before: Option<&Tree>) -> Built {
    let open =
        Open { items: Vec::with_capacity(OPEN_ITEMS), names: Vec::with_capacity(OPEN_ITEMS) };
    state.serialize(Builder { marks_kinds, before, open: &open.into() })
}

thread_local! {
    /// Each struct's names are made once, which also lets them be compared by address.
    static SHAPES: RefCell<Vec<(Vec<&'static str>, Names)>> = const { RefCell::new(Vec::new()) };
}

fn shape(fields: &[&'static str]) -> Names {
    SHAPES.with_borrow_mut(|shapes| {
        let same = |known: &[&str]| {
            known.len() == fields.len()
                && known.iter().zip(fields).all(|(a, b)| std::ptr::eq(*a, *b))
        };
        if let Some((_, names)) = shapes.iter().find(|(known, _)| same(known)) {
            return names.clone();
        }
        let names = Arc::new(Vec::from_iter(fields.iter().map(|&name| name.to_owned())));
        shapes.push((fields.into(), names.clone()));
        names
    })
}

/// What has been built of each value that is not yet finished, the innermost last.
#[derive(Default)]
struct Open {
    items: Vec<Tree>,
    names: Vec<&'static str>,
}

#[derive(Clone, Copy)]
struct Builder<'a> {
    marks_kinds: bool,
    /// What was in this place in the earlier tree.
    before: Option<&'a Tree>,
    open: &'a RefCell<Open>,
}

/// A variant's index and name.
type Variant = (u32, &'static str);
/// A variant with content is a list of its index and that.
const CONTENT: usize = 1;

impl<'a> Builder<'a> {
    fn child(self, at: usize) -> Self {
        Self { before: self.before.and_then(|before| before.children().get(at)), ..self }
    }

    /// The earlier tree, if it has these names and items.
    fn unchanged(self, names: Option<&Names>, items: &[Tree]) -> Option<Tree> {
        let before = self.before?;
        let has_shape = match before {
            Tree::Int(_) => false,
            Tree::List(_) => names.is_none(),
            Tree::Record(known, _) => Some(known) == names,
        };
        let is_same = has_shape
            && before.children().len() == items.len()
            && before.children().iter().zip(items).all(|(old, new)| old.is_shared_with(new));
        is_same.then(|| before.clone())
    }

    fn list<const N: usize>(self, items: [Tree; N]) -> Tree {
        self.unchanged(None, &items).unwrap_or_else(|| Tree::List(items.into()))
    }

    fn marked(self, kind: Kind, tree: Tree) -> Built {
        Ok(if self.marks_kinds { kind.mark(tree) } else { tree })
    }

    fn variant(self, (index, name): Variant, content: Option<Tree>) -> Built {
        if self.marks_kinds {
            let parts = [name.serialize(self)?].into_iter().chain(content);
            return self.marked(Kind::Variant, Tree::List(parts.collect()));
        }
        Ok(match content {
            Some(content) => self.list([Tree::Int(index.into()), content]),
            None => Tree::Int(index.into()),
        })
    }

    fn compound(self, variant: Option<Variant>) -> Result<Compound<'a>, CodecError> {
        let open = self.open.borrow();
        Ok(Compound {
            outer: self,
            inner: if variant.is_some() { self.child(CONTENT) } else { self },
            variant,
            is_map: false,
            first_item: open.items.len(),
            first_name: open.names.len(),
        })
    }
}

struct Compound<'a> {
    outer: Builder<'a>,
    /// For a variant's content.
    inner: Builder<'a>,
    variant: Option<Variant>,
    is_map: bool,
    first_item: usize,
    first_name: usize,
}

impl Compound<'_> {
    fn push<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), CodecError> {
        let at = self.inner.open.borrow().items.len() - self.first_item;
        let item = value.serialize(self.inner.child(at))?;
        self.inner.open.borrow_mut().items.push(item);
        Ok(())
    }

    fn take_items(&self) -> Tree {
        let Open { items, names } = &mut *self.inner.open.borrow_mut();
        let own_names = (names.len() > self.first_name).then(|| shape(&names[self.first_name..]));
        names.truncate(self.first_name);
        let unchanged = self.inner.unchanged(own_names.as_ref(), &items[self.first_item..]);
        let own_items = items.drain(self.first_item..);
        unchanged.unwrap_or_else(|| match own_names {
            Some(names) => Tree::Record(names, own_items.collect()),
            None => Tree::List(own_items.collect()),
        })
    }

    fn finish(self) -> Built {
        let tree = self.take_items();
        match self.variant {
            Some(variant) => self.outer.variant(variant, Some(tree)),
            None if self.is_map => self.outer.marked(Kind::Map, tree),
            None => Ok(tree),
        }
    }
}

fn bytes_to_tree(bytes: &[u8]) -> Tree {
    Tree::List(bytes.iter().map(|&byte| Tree::Int(byte.into())).collect())
}

macro_rules! integers {
    ($($method:ident($kind:ty)),*) => {$(
        fn $method(self, value: $kind) -> Built {
            Ok(Tree::Int(value as i64))
        }
    )*};
}

impl<'a> Serializer for Builder<'a> {
    type Ok = Tree;
    type Error = CodecError;
    type SerializeSeq = Compound<'a>;
    type SerializeTuple = Compound<'a>;
    type SerializeTupleStruct = Compound<'a>;
    type SerializeTupleVariant = Compound<'a>;
    type SerializeMap = Compound<'a>;
    type SerializeStruct = Compound<'a>;
    type SerializeStructVariant = Compound<'a>;

    integers!(serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64));
    integers!(serialize_u8(u8), serialize_u16(u16), serialize_u32(u32));

    fn serialize_bool(self, value: bool) -> Built {
        self.marked(Kind::Bool, Tree::Int(value.into()))
    }

    fn serialize_char(self, value: char) -> Built {
        self.marked(Kind::Char, Tree::Int(value as i64))
    }

    fn serialize_u64(self, value: u64) -> Built {
        self.marked(Kind::Unsigned, Tree::Int(value as i64))
    }

    fn serialize_i128(self, value: i128) -> Built {
        self.serialize_u128(value as u128)
    }

    fn serialize_u128(self, value: u128) -> Built {
        to_tree(&((value >> 64) as u64, value as u64))
    }

    fn serialize_f32(self, value: f32) -> Built {
        self.marked(Kind::Single, Tree::Int(value.to_bits().into()))
    }

    fn serialize_f64(self, value: f64) -> Built {
        self.marked(Kind::Double, Tree::Int(value.to_bits() as i64))
    }

    fn serialize_str(self, value: &str) -> Built {
        self.marked(Kind::Text, bytes_to_tree(value.as_bytes()))
    }

    fn serialize_bytes(self, value: &[u8]) -> Built {
        self.marked(Kind::Bytes, bytes_to_tree(value))
    }

    fn serialize_none(self) -> Built {
        self.marked(Kind::Option, self.list([]))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Built {
        self.marked(Kind::Option, self.list([value.serialize(self.child(0))?]))
    }

    fn serialize_unit(self) -> Built {
        self.marked(Kind::Unit, self.list([]))
    }

    fn serialize_unit_struct(self, _: &'static str) -> Built {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &'static str, index: u32, name: &'static str) -> Built {
        self.variant((index, name), None)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Built {
        if name == shared::NAME && !self.marks_kinds {
            return shared::cached_tree(|| value.serialize(self));
        }
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        index: u32,
        name: &'static str,
        value: &T,
    ) -> Built {
        self.variant((index, name), Some(value.serialize(self.child(CONTENT))?))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Compound<'a>, CodecError> {
        self.compound(None)
    }

    fn serialize_tuple(self, _: usize) -> Result<Compound<'a>, CodecError> {
        self.compound(None)
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Compound<'a>, CodecError> {
        self.compound(None)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        index: u32,
        name: &'static str,
        _: usize,
    ) -> Result<Compound<'a>, CodecError> {
        self.compound(Some((index, name)))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Compound<'a>, CodecError> {
        Ok(Compound { is_map: true, ..self.compound(None)? })
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Compound<'a>, CodecError> {
        self.compound(None)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        index: u32,
        name: &'static str,
        _: usize,
    ) -> Result<Compound<'a>, CodecError> {
        self.compound(Some((index, name)))
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! compound {
    ($kind:ident, $($method:ident($($name:ident)?)),*) => {
        impl ser::$kind for Compound<'_> {
            type Ok = Tree;
            type Error = CodecError;

            $(fn $method<T: Serialize + ?Sized>(
                &mut self,
                $($name: &'static str,)?
                value: &T,
            ) -> Result<(), CodecError> {
                $(self.inner.open.borrow_mut().names.push($name);)?
                self.push(value)
            })*

            fn end(self) -> Built {
                self.finish()
            }
        }
    };
}

compound!(SerializeSeq, serialize_element());
compound!(SerializeTuple, serialize_element());
compound!(SerializeTupleStruct, serialize_field());
compound!(SerializeTupleVariant, serialize_field());
compound!(SerializeMap, serialize_key(), serialize_value());
compound!(SerializeStruct, serialize_field(name));
compound!(SerializeStructVariant, serialize_field(name));

//! From any serde value to a [`Tree`].

use std::cell::RefCell;
use std::sync::Arc;

use serde::Serialize;
use serde::ser::{self, Serializer};

use super::tree::{CodecError, Names, Tree};

type Built = Result<Tree, CodecError>;

/// `value` as a tree.
pub fn to_tree<T: Serialize + ?Sized>(value: &T) -> Built {
    value.serialize(Builder)
}

thread_local! {
    /// Each struct's names are made once, which also lets them be compared by address.
    static SHAPES: RefCell<Vec<(Vec<&'static str>, Names)>> = const { RefCell::new(Vec::new()) };
}

fn shape(fields: Vec<&'static str>) -> Names {
    SHAPES.with_borrow_mut(|shapes| {
        let same = |known: &[&str]| {
            known.len() == fields.len()
                && known.iter().zip(&fields).all(|(a, b)| std::ptr::eq(*a, *b))
        };
        if let Some((_, names)) = shapes.iter().find(|(known, _)| same(known)) {
            return names.clone();
        }
        let names = Arc::new(Vec::from_iter(fields.iter().map(|&name| name.to_owned())));
        shapes.push((fields, names.clone()));
        names
    })
}

struct Builder;

struct Compound {
    variant: Option<u32>,
    names: Vec<&'static str>,
    items: Vec<Tree>,
}

impl Compound {
    fn new(variant: Option<u32>, len: usize) -> Result<Self, CodecError> {
        Ok(Self { variant, names: Vec::new(), items: Vec::with_capacity(len) })
    }

    fn push<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), CodecError> {
        self.items.push(to_tree(value)?);
        Ok(())
    }

    fn finish(self) -> Built {
        let items = self.items.into();
        let tree = if self.names.is_empty() {
            Tree::List(items)
        } else {
            Tree::Record(shape(self.names), items)
        };
        Ok(match self.variant {
            Some(index) => Tree::List([Tree::Int(index.into()), tree].into()),
            None => tree,
        })
    }
}

macro_rules! integers {
    ($($method:ident($kind:ty)),*) => {$(
        fn $method(self, value: $kind) -> Built {
            Ok(Tree::Int(value as i64))
        }
    )*};
}

impl Serializer for Builder {
    type Ok = Tree;
    type Error = CodecError;
    type SerializeSeq = Compound;
    type SerializeTuple = Compound;
    type SerializeTupleStruct = Compound;
    type SerializeTupleVariant = Compound;
    type SerializeMap = Compound;
    type SerializeStruct = Compound;
    type SerializeStructVariant = Compound;

    integers!(serialize_bool(bool), serialize_char(char));
    integers!(serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64));
    integers!(serialize_u8(u8), serialize_u16(u16), serialize_u32(u32), serialize_u64(u64));

    fn serialize_i128(self, value: i128) -> Built {
        self.serialize_u128(value as u128)
    }

    fn serialize_u128(self, value: u128) -> Built {
        to_tree(&((value >> 64) as u64, value as u64))
    }

    fn serialize_f32(self, value: f32) -> Built {
        self.serialize_u32(value.to_bits())
    }

    fn serialize_f64(self, value: f64) -> Built {
        self.serialize_u64(value.to_bits())
    }

    fn serialize_str(self, value: &str) -> Built {
        self.serialize_bytes(value.as_bytes())
    }

    fn serialize_bytes(self, value: &[u8]) -> Built {
        self.collect_seq(value)
    }

    fn serialize_none(self) -> Built {
        Ok(Tree::List([].into()))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Built {
        Ok(Tree::List([to_tree(value)?].into()))
    }

    fn serialize_unit(self) -> Built {
        self.serialize_none()
    }

    fn serialize_unit_struct(self, _: &'static str) -> Built {
        self.serialize_none()
    }

    fn serialize_unit_variant(self, _: &'static str, index: u32, _: &'static str) -> Built {
        self.serialize_u32(index)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Built {
        to_tree(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        index: u32,
        _: &'static str,
        value: &T,
    ) -> Built {
        to_tree(&(index, value))
    }

    fn serialize_seq(self, len: Option<usize>) -> Result<Compound, CodecError> {
        Compound::new(None, len.unwrap_or(0))
    }

    fn serialize_tuple(self, len: usize) -> Result<Compound, CodecError> {
        Compound::new(None, len)
    }

    fn serialize_tuple_struct(self, _: &'static str, len: usize) -> Result<Compound, CodecError> {
        Compound::new(None, len)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        index: u32,
        _: &'static str,
        len: usize,
    ) -> Result<Compound, CodecError> {
        Compound::new(Some(index), len)
    }

    fn serialize_map(self, len: Option<usize>) -> Result<Compound, CodecError> {
        let unsupported = || CodecError("a state cannot use #[serde(flatten)]".into());
        Compound::new(None, 2 * len.ok_or_else(unsupported)?)
    }

    fn serialize_struct(self, _: &'static str, len: usize) -> Result<Compound, CodecError> {
        Ok(Compound { names: Vec::with_capacity(len), ..Compound::new(None, len)? })
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        index: u32,
        _: &'static str,
        len: usize,
    ) -> Result<Compound, CodecError> {
        Compound::new(Some(index), len)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! compound {
    ($kind:ident, $($method:ident($($name:ident)?)),*) => {
        impl ser::$kind for Compound {
            type Ok = Tree;
            type Error = CodecError;

            $(fn $method<T: Serialize + ?Sized>(
                &mut self,
                $($name: &'static str,)?
                value: &T,
            ) -> Result<(), CodecError> {
                $(self.names.push($name);)?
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

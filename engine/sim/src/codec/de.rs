//! From a [`Tree`] back to a serde value. Fields are matched by name.

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

use super::kinds::Kind;
use super::shared;
use super::tree::{CodecError, Tree};

type Read<T> = Result<T, CodecError>;

/// The value that `tree` holds.
pub fn from_tree<T: DeserializeOwned>(tree: &Tree) -> Read<T> {
    T::deserialize(Reader(tree))
}

#[derive(Clone, Copy)]
struct Reader<'a>(&'a Tree);

impl<'a> Reader<'a> {
    /// What it holds, without any mark of its kind.
    fn content(self) -> &'a Tree {
        Kind::of(self.0).map_or(self.0, |(_, content)| content)
    }

    fn bytes(self) -> Read<Vec<u8>> {
        from_tree(self.content())
    }

    fn read_marked<'de, V: Visitor<'de>>(self, kind: Kind, visitor: V) -> Read<V::Value> {
        match (kind, self.content().children()) {
            (Kind::Bool, _) => self.deserialize_bool(visitor),
            (Kind::Unsigned, _) => self.deserialize_u64(visitor),
            (Kind::Single, _) => self.deserialize_f32(visitor),
            (Kind::Double, _) => self.deserialize_f64(visitor),
            (Kind::Char, _) => self.deserialize_char(visitor),
            (Kind::Text, _) => visitor.visit_string(from_tree(self.0)?),
            (Kind::Bytes, _) => self.deserialize_bytes(visitor),
            (Kind::Option, _) => self.deserialize_option(visitor),
            (Kind::Unit, _) => visitor.visit_unit(),
            (Kind::Variant, [name]) => visitor.visit_string(from_tree(name)?),
            // A variant with content is a map of one entry.
            (Kind::Map | Kind::Variant, _) => self.deserialize_map(visitor),
        }
    }

    fn int(self) -> Read<i64> {
        match self.content() {
            Tree::Int(value) => Ok(*value),
            _ => Err(CodecError("expected a number".into())),
        }
    }

    fn wide(self) -> Read<u128> {
        from_tree(self.0).map(|(high, low): (u64, u64)| u128::from(high) << 64 | u128::from(low))
    }
}

impl IntoDeserializer<'_, CodecError> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! scalars {
    ($($method:ident => $visit:ident(|$reader:ident| $value:expr)),* $(,)?) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            let $reader = self;
            visitor.$visit($value)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = CodecError;

    serde::forward_to_deserialize_any!(i8 i16 i32 i64 u8 u16 u32 identifier);

    scalars! {
        deserialize_bool => visit_bool(|reader| reader.int()? != 0),
        deserialize_u64 => visit_u64(|reader| reader.int()? as u64),
        deserialize_u128 => visit_u128(|reader| reader.wide()?),
        deserialize_i128 => visit_i128(|reader| reader.wide()? as i128),
        deserialize_f32 => visit_f32(|reader| f32::from_bits(reader.int()? as u32)),
        deserialize_f64 => visit_f64(|reader| f64::from_bits(reader.int()? as u64)),
        deserialize_char => visit_char(|reader| char::from_u32(reader.int()? as u32).unwrap_or_default()),
        deserialize_str => visit_bytes(|reader| &reader.bytes()?),
        deserialize_string => visit_byte_buf(|reader| reader.bytes()?),
        deserialize_bytes => visit_byte_buf(|reader| reader.bytes()?),
        deserialize_byte_buf => visit_byte_buf(|reader| reader.bytes()?),
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        if let Some((kind, _)) = Kind::of(self.0) {
            return self.read_marked(kind, visitor);
        }
        match self.0 {
            Tree::Int(value) => visitor.visit_i64(*value),
            Tree::List(_) => self.deserialize_seq(visitor),
            Tree::Record(..) => self.deserialize_struct("", &[], visitor),
        }
    }

    // Sending lists and structs through `deserialize_any` would compile every visitor for every
    // kind of tree, which makes a page much larger.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let Tree::List(items) = self.content() else {
            return Err(CodecError("expected a list".into()));
        };
        SeqDeserializer::new(items.iter().map(Reader)).deserialize_any(visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Read<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: usize,
        visitor: V,
    ) -> Read<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Read<V::Value> {
        let names: &[String] = match self.0 {
            Tree::Record(names, _) => names,
            // A struct that has written no field is an empty list.
            Tree::List(items) if items.is_empty() => &[],
            _ => return Err(CodecError("expected a struct".into())),
        };
        let fields = names.iter().map(String::as_str).zip(self.0.children().iter().map(Reader));
        visitor.visit_map(MapDeserializer::new(fields))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.content().children().first() {
            Some(value) => visitor.visit_some(Reader(value)),
            None => visitor.visit_none(),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &str, visitor: V) -> Read<V::Value> {
        if name == shared::NAME {
            shared::note_source(self.0);
        }
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let pairs = self.content().children().chunks_exact(2);
        visitor
            .visit_map(MapDeserializer::new(pairs.map(|pair| (Reader(&pair[0]), Reader(&pair[1])))))
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Read<V::Value> {
        visitor.visit_enum(self)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

impl<'de> de::EnumAccess<'de> for Reader<'_> {
    type Error = CodecError;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<(S::Value, Self)> {
        if let Some((Kind::Variant, parts)) = Kind::of(self.0)
            && let Some((name, content)) = parts.children().first().zip(parts.children().last())
        {
            return Ok((seed.deserialize(Reader(name))?, Reader(content)));
        }
        let (index, content) = match self.0.children() {
            [index, content] => (Reader(index), Reader(content)),
            _ => (self, self),
        };
        let index = IntoDeserializer::<CodecError>::into_deserializer(index.int()? as u64);
        Ok((seed.deserialize(index)?, content))
    }
}

impl<'de> de::VariantAccess<'de> for Reader<'_> {
    type Error = CodecError;

    fn unit_variant(self) -> Read<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<S::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Read<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], visitor: V) -> Read<V::Value> {
        self.deserialize_struct("", &[], visitor)
    }
}

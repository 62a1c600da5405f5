//! From a [`Tree`] back to a serde value. Fields are matched by name.

use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

use super::kinds::Kind;
use super::shared;
use super::tree::{CodecError, Tree};

type Read<T> = Result<T, CodecError>;

/// The value that `tree` holds.
pub fn from_tree<T: DeserializeOwned>(tree: &Tree) -> Read<T> {
    T::deserialize(Reader { tree, is_marked: false })
}

/// The value that a [marked](super::to_marked_tree) tree holds, which another version of `T` may have
/// written. A number is converted to the kind that is wanted if it fits, and a value becomes `Some`
/// where an option is wanted. Any other change of type is an error that names the field.
pub fn from_marked_tree<T: DeserializeOwned>(tree: &Tree) -> Read<T> {
    T::deserialize(Reader { tree, is_marked: true })
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    tree: &'a Tree,
    /// Whether a value with no mark is known to be an integer, a list or a struct.
    is_marked: bool,
}

impl<'a> Reader<'a> {
    fn at(self, tree: &'a Tree) -> Self {
        Self { tree, ..self }
    }

    /// What it holds, without any mark of its kind.
    fn content(self) -> &'a Tree {
        Kind::of(self.tree).map_or(self.tree, |(_, content)| content)
    }

    /// Whether it is known to be of a kind that is not `wanted`.
    fn is_other_than(self, wanted: &[Option<Kind>]) -> bool {
        self.is_marked && !wanted.contains(&Kind::of(self.tree).map(|(kind, _)| kind))
    }

    fn items(self, wanted: &[Option<Kind>], what: &str) -> Read<&'a [Tree]> {
        match self.content() {
            Tree::List(items) if !self.is_other_than(wanted) => Ok(items),
            _ => Err(CodecError::new(format_args!("expected {what}"))),
        }
    }

    fn bytes(self) -> Read<Vec<u8>> {
        let items = self.items(&[Some(Kind::Text), Some(Kind::Bytes)], "text or bytes")?;
        items.iter().map(from_tree::<u8>).collect()
    }

    fn read_marked<'de, V: Visitor<'de>>(self, kind: Kind, visitor: V) -> Read<V::Value> {
        match (kind, self.content().children()) {
            (Kind::Bool, _) => visitor.visit_bool(self.int()? != 0),
            (Kind::Unsigned, _) => visitor.visit_u64(self.int()? as u64),
            (Kind::Single, _) => visitor.visit_f32(f32::from_bits(self.int()? as u32)),
            (Kind::Double, _) => visitor.visit_f64(f64::from_bits(self.int()? as u64)),
            (Kind::Char, _) => visitor.visit_char(self.char()?),
            (Kind::Text, _) => visitor.visit_string(from_tree(self.tree)?),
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
            _ => Err(CodecError::new("expected a number")),
        }
    }

    fn char(self) -> Read<char> {
        Ok(char::from_u32(self.int()? as u32).unwrap_or_default())
    }

    fn wide(self) -> Read<u128> {
        from_tree(self.tree).map(|(high, low): (u64, u64)| u128::from(high) << 64 | u128::from(low))
    }

    fn parts(self, items: &'a [Tree], names: Option<&'a [String]>) -> Parts<'a> {
        Parts { outer: self, items, names, next: 0 }
    }
}

/// The items of a list, the fields of a struct, or a map's keys and values in turn.
struct Parts<'a> {
    outer: Reader<'a>,
    items: &'a [Tree],
    /// Set for a struct.
    names: Option<&'a [String]>,
    next: usize,
}

impl Parts<'_> {
    fn locate(&self, error: CodecError) -> CodecError {
        let at = self.next - 1;
        match self.names.and_then(|names| names.get(at)) {
            Some(name) => error.within(format_args!(".{name}")),
            None => error.within(format_args!("[{at}]")),
        }
    }
}

impl<'de> de::SeqAccess<'de> for Parts<'_> {
    type Error = CodecError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        let Some(item) = self.items.get(self.next) else { return Ok(None) };
        self.next += 1;
        seed.deserialize(self.outer.at(item)).map(Some).map_err(|error| self.locate(error))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.items.len() - self.next)
    }
}

impl<'de> de::MapAccess<'de> for Parts<'_> {
    type Error = CodecError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        de::SeqAccess::next_element_seed(self, seed)?
            .ok_or_else(|| CodecError::new("a key has no value"))
    }
}

/// A struct's fields. It is apart from a map so that no struct is compiled to read keys from a tree.
struct Fields<'a>(Parts<'a>);

impl<'de> de::MapAccess<'de> for Fields<'_> {
    type Error = CodecError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        let name = self.0.names.and_then(|names| names.get(self.0.next));
        name.map(|name| seed.deserialize(name.as_str().into_deserializer())).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        self.0.next_value_seed(seed)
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

/// A plain tree does not say what kind of number it holds, so it is taken to be the one wanted.
macro_rules! numbers {
    ($($method:ident => $kind:ident),* $(,)?) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            match self.is_marked {
                true => self.deserialize_any(visitor),
                false => self.read_marked(Kind::$kind, visitor),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = CodecError;

    serde::forward_to_deserialize_any!(i8 i16 i32 i64 u8 u16 u32 identifier);

    numbers! {
        deserialize_bool => Bool,
        deserialize_u64 => Unsigned,
        deserialize_f32 => Single,
        deserialize_f64 => Double,
        deserialize_char => Char,
    }

    scalars! {
        deserialize_u128 => visit_u128(|reader| reader.wide()?),
        deserialize_i128 => visit_i128(|reader| reader.wide()? as i128),
        deserialize_str => visit_bytes(|reader| &reader.bytes()?),
        deserialize_string => visit_byte_buf(|reader| reader.bytes()?),
        deserialize_bytes => visit_byte_buf(|reader| reader.bytes()?),
        deserialize_byte_buf => visit_byte_buf(|reader| reader.bytes()?),
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        if let Some((kind, _)) = Kind::of(self.tree) {
            return self.read_marked(kind, visitor);
        }
        match self.tree {
            Tree::Int(value) => visitor.visit_i64(*value),
            Tree::List(_) => self.deserialize_seq(visitor),
            Tree::Record(..) => self.deserialize_struct("", &[], visitor),
        }
    }

    // Sending lists and structs through `deserialize_any` would compile every visitor for every
    // kind of tree, which makes a page much larger.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let mut parts = self.parts(self.items(&[None, Some(Kind::Bytes)], "a list")?, None);
        let value = visitor.visit_seq(&mut parts)?;
        match parts.items.len() - parts.next {
            0 => Ok(value),
            more => Err(CodecError::new(format_args!("the list has {more} too many items"))),
        }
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
        let names: &[String] = match self.tree {
            Tree::Record(names, _) if !self.is_other_than(&[None]) => names,
            // A struct that has written no field is an empty list.
            Tree::List(items) if items.is_empty() => &[],
            _ => return Err(CodecError::new("expected a struct")),
        };
        visitor.visit_map(Fields(self.parts(self.tree.children(), Some(names))))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let is_bare = self.is_other_than(&[Some(Kind::Option)]);
        match if is_bare { Some(self.tree) } else { self.content().children().first() } {
            Some(value) => visitor.visit_some(self.at(value)),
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
            shared::note_source(self.tree);
        }
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let items = self.items(&[Some(Kind::Map), Some(Kind::Variant)], "a map")?;
        visitor.visit_map(self.parts(items, None))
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
        if let Some((Kind::Variant, parts)) = Kind::of(self.tree)
            && let Some((name, content)) = parts.children().first().zip(parts.children().last())
        {
            return Ok((seed.deserialize(self.at(name))?, self.at(content)));
        }
        if self.is_marked {
            return Err(CodecError::new("expected an enum"));
        }
        let (index, content) = match self.tree.children() {
            [index, content] => (self.at(index), self.at(content)),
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

//! Serde's view of a property.

use std::fmt;

use serde::de::value::{SeqDeserializer, StrDeserializer, U32Deserializer};
use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor,
};

use crate::ObjectId;
use crate::text::{colour, quoted};
use crate::value::Value;

type Result<T> = std::result::Result<T, FieldError>;

/// A fault, and the way to the field that has it, such as `.loot[2].count`.
#[derive(Debug)]
pub(super) struct FieldError {
    path: String,
    message: String,
}

impl FieldError {
    fn inside(mut self, step: &str) -> Self {
        self.path.insert_str(0, step);
        self
    }
}

impl fmt::Display for FieldError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.strip_prefix('.') {
            Some(path) => write!(f, "field {}: {}", quoted(path), self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for FieldError {}

impl Error for FieldError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self { path: String::new(), message: message.to_string() }
    }

    fn missing_field(field: &'static str) -> Self {
        Self { path: format!(".{field}"), message: "is not set".into() }
    }

    fn unknown_variant(variant: &str, expected: &'static [&'static str]) -> Self {
        Self::custom(format!("{} is not one of {}", quoted(variant), expected.join(", ")))
    }
}

#[derive(Clone, Copy)]
pub(super) struct ValueDeserializer<'a> {
    pub(super) value: &'a Value,
    /// Finds an object by its id in the editor, or says why it cannot.
    pub(super) resolve: &'a dyn Fn(&str) -> std::result::Result<ObjectId, String>,
}

impl ValueDeserializer<'_> {
    fn of<'b>(self, value: &'b Value) -> ValueDeserializer<'b>
    where
        Self: 'b,
    {
        ValueDeserializer { value, resolve: self.resolve }
    }

    /// Tiled's JSON gives no types to the members of a class, so a reference may be a mere number.
    fn object_id(self) -> Result<u32> {
        let id = self.value.to_text().ok_or_else(|| FieldError::custom("refers to no object"))?;
        (self.resolve)(&id).map(|id| id.0).map_err(FieldError::custom)
    }

    /// A property that was given no type in the editor is text, whatever it holds.
    fn parsed<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let Value::Text(text) = self.value else { return self.deserialize_any(visitor) };
        let text = text.trim();
        let number = text.parse().ok().filter(|number: &f64| number.is_finite());
        match number.map(Value::Number).or(text.parse().ok().map(Value::Bool)) {
            Some(value) => self.of(&value).deserialize_any(visitor),
            None => visitor.visit_str(text),
        }
    }

    fn visit_list<'de, V: Visitor<'de>>(self, items: &[Value], visitor: V) -> Result<V::Value> {
        let mut list = List { owner: self, items, read: 0 };
        let value = visitor.visit_seq(&mut list)?;
        if list.read < items.len() {
            return Err(FieldError::custom(format!(
                "has {} items, not {}",
                items.len(),
                list.read
            )));
        }
        Ok(value)
    }
}

macro_rules! parse_text {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            self.parsed(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for ValueDeserializer<'_> {
    type Error = FieldError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.value {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Number(value) if *value as i64 as f64 == *value => {
                visitor.visit_i64(*value as i64)
            }
            Value::Number(value) => visitor.visit_f64(*value),
            Value::Text(text) => visitor.visit_str(text),
            Value::Reference(_) => visitor.visit_u32(self.object_id()?),
            Value::Point([x, y]) => {
                let members = [("x".into(), Value::Number(*x)), ("y".into(), Value::Number(*y))];
                visitor.visit_map(Members { owner: self, rest: &members })
            }
            Value::List(items) => self.visit_list(items, visitor),
            Value::Record(_, members) => {
                visitor.visit_map(Members { owner: self, rest: &members.0 })
            }
        }
    }

    parse_text! {
        deserialize_bool deserialize_f32 deserialize_f64
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.value {
            Value::Null => visitor.visit_str(""),
            Value::Reference(id) => visitor.visit_str(id),
            Value::Number(number) => visitor.visit_string(number.to_string()),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if *self.value == Value::Null { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        if name == ObjectId::SERDE_NAME {
            return visitor.visit_newtype_struct(U32Deserializer::new(self.object_id()?));
        }
        visitor.visit_newtype_struct(self)
    }

    /// Tiled writes the several values of an enum as one text, with commas between them.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let Value::Text(text) = self.value else { return self.deserialize_any(visitor) };
        let words = text.split(',').map(str::trim).filter(|word| !word.is_empty());
        self.visit_list(&Vec::from_iter(words.map(|word| Value::Text(word.into()))), visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        match self.value {
            Value::Point(point) => self.visit_list(&point.map(Value::Number), visitor),
            Value::Text(text) => match colour(text).filter(|_| text.starts_with('#')) {
                Some(rgba) => {
                    visitor.visit_seq(SeqDeserializer::new(rgba.into_iter().take(length)))
                }
                None => self.deserialize_seq(visitor),
            },
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_enum(self)
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! { char bytes byte_buf map struct identifier }
}

impl<'de> EnumAccess<'de> for ValueDeserializer<'_> {
    type Error = FieldError;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        let variant = match self.value {
            Value::Text(name) | Value::Record(name, _) => {
                seed.deserialize(StrDeserializer::new(name))
            }
            // Tiled can store an enum as the number of its value.
            Value::Number(index) if f64::from(*index as u32) == *index => {
                seed.deserialize(U32Deserializer::new(*index as u32))
            }
            _ => Err(FieldError::custom("should be one of an enum's values")),
        };
        Ok((variant?, self))
    }
}

impl<'de> VariantAccess<'de> for ValueDeserializer<'_> {
    type Error = FieldError;

    fn unit_variant(self) -> Result<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        // An enum that holds itself would otherwise pick the same variant without end.
        let members = match self.value {
            Value::Record(_, members) => members.clone(),
            _ => Default::default(),
        };
        seed.deserialize(self.of(&Value::Record(String::new(), members)))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_any(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_any(visitor)
    }
}

struct List<'a> {
    owner: ValueDeserializer<'a>,
    items: &'a [Value],
    read: usize,
}

impl<'de> SeqAccess<'de> for List<'_> {
    type Error = FieldError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let index = self.read;
        let Some(item) = self.items.get(index) else { return Ok(None) };
        self.read += 1;
        let read = seed.deserialize(self.owner.of(item));
        read.map(Some).map_err(|error| error.inside(&format!("[{index}]")))
    }
}

struct Members<'a> {
    owner: ValueDeserializer<'a>,
    rest: &'a [(String, Value)],
}

impl<'de> MapAccess<'de> for Members<'_> {
    type Error = FieldError;

    /// An empty member counts as missing, so that a field's default applies to it.
    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        while let [(_, Value::Null), rest @ ..] = self.rest {
            self.rest = rest;
        }
        self.rest.first().map(|(name, _)| seed.deserialize(StrDeserializer::new(name))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let (name, value) =
            self.rest.split_off_first().ok_or_else(|| FieldError::custom("has no more members"))?;
        seed.deserialize(self.owner.of(value)).map_err(|error| error.inside(&format!(".{name}")))
    }
}

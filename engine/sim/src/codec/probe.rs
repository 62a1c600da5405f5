//! Finds out whether any part of a type asks the data what it is, as tagged, untagged and flattened
//! enums do. It deserialises the type many times from made-up values, down another path each time.

use std::any::{TypeId, type_name};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::marker::PhantomData;

use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

use super::tree::CodecError;
use crate::limits;

type Probed<T> = Result<T, CodecError>;

thread_local! {
    static KNOWN: RefCell<BTreeMap<TypeId, bool>> = const { RefCell::new(BTreeMap::new()) };
}

pub(crate) fn asks_the_data<T: DeserializeOwned + 'static>() -> bool {
    KNOWN.with_borrow_mut(|known| *known.entry(TypeId::of::<T>()).or_insert_with(explore::<T>))
}

fn explore<T: DeserializeOwned>() -> bool {
    let search = RefCell::new(Search { paths: vec![Vec::new()], ..Search::default() });
    loop {
        let Some(path) = search.borrow_mut().paths.pop() else { return false };
        let probe = Probe { search: &search, route: Some((&path, 0)), depth: 0, variant: "" };
        PhantomData::<T>.deserialize(probe).ok();
        if search.borrow().has_asked {
            return true;
        }
    }
}

#[derive(Default)]
struct Search {
    /// Each says which field, variant or element to go into at each level.
    paths: Vec<Vec<usize>>,
    /// The types that have been met, each with the variant that it was met in.
    explored: BTreeSet<(&'static str, &'static str)>,
    has_asked: bool,
}

#[derive(Clone, Copy)]
struct Probe<'a> {
    search: &'a RefCell<Search>,
    /// The path and how far along it this is, or `None` to make any value of the type.
    route: Option<(&'a [usize], usize)>,
    depth: usize,
    /// The variant whose content this is, since an enum's variants have visitors of one name.
    variant: &'static str,
}

fn stop<T>() -> Probed<T> {
    Err(CodecError::new(""))
}

impl<'a> Probe<'a> {
    /// Which of its `count` parts the path goes into, and the probe for that. At the path's end, it
    /// leaves all of them for later.
    fn part(self, kind: &'static str, count: usize) -> Probed<Option<(usize, Self)>> {
        if self.depth > limits::STATE_DEPTH {
            return stop();
        }
        let Some((path, at)) = self.route else { return Ok(None) };
        if let Some(&part) = path.get(at) {
            return Ok(Some((part, Self { route: Some((path, at + 1)), ..self.filler() })));
        }
        let mut search = self.search.borrow_mut();
        if search.explored.insert((kind, self.variant)) {
            search.paths.extend((0..count).map(|part| [path, &[part]].concat()));
        }
        stop()
    }

    fn filler(self) -> Self {
        Self { route: None, depth: self.depth + 1, variant: "", ..self }
    }

    /// `count` values, of which one may be on the path.
    fn parts(self, kind: &'static str, count: usize) -> Probed<Parts<'a>> {
        Ok(Parts { chosen: self.part(kind, count)?, filler: self.filler(), places: 0..count })
    }

    /// A list or a map is empty, unless the path leads into it.
    fn entries(self, kind: &'static str, count: usize) -> Probed<Parts<'a>> {
        self.parts(kind, if self.route.is_some() { count } else { 0 })
    }
}

macro_rules! scalars {
    ($($method:ident => $visit:ident($($value:expr)?)),* $(,)?) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Probed<V::Value> {
            visitor.$visit($($value)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = CodecError;

    scalars! {
        deserialize_bool => visit_bool(true), deserialize_char => visit_char('a'),
        deserialize_i8 => visit_u64(1), deserialize_i16 => visit_u64(1),
        deserialize_i32 => visit_u64(1), deserialize_i64 => visit_u64(1),
        deserialize_u8 => visit_u64(1), deserialize_u16 => visit_u64(1),
        deserialize_u32 => visit_u64(1), deserialize_u64 => visit_u64(1),
        deserialize_i128 => visit_u64(1), deserialize_u128 => visit_u64(1),
        deserialize_f32 => visit_f64(1.0), deserialize_f64 => visit_f64(1.0),
        deserialize_str => visit_str(""), deserialize_string => visit_str(""),
        deserialize_bytes => visit_bytes(&[]), deserialize_byte_buf => visit_bytes(&[]),
        deserialize_unit => visit_unit(), deserialize_ignored_any => visit_unit(),
    }

    // A struct with a flattened field reads its keys as identifiers.
    serde::forward_to_deserialize_any!(identifier);

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Probed<V::Value> {
        self.search.borrow_mut().has_asked = true;
        stop()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Probed<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Probed<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Probed<V::Value> {
        match self.part(type_name::<V>(), 1)? {
            Some((_, content)) => visitor.visit_some(content),
            None => visitor.visit_none(),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Probed<V::Value> {
        visitor.visit_seq(self.entries(type_name::<V>(), 1)?)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Probed<V::Value> {
        visitor.visit_map(self.entries(type_name::<V>(), 2)?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Probed<V::Value> {
        visitor.visit_seq(self.parts(type_name::<V>(), length)?)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Probed<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Probed<V::Value> {
        let parts = self.parts(type_name::<V>(), fields.len())?;
        // Only the field on the path is given, so one that refuses made-up values hides no other.
        match parts.chosen {
            Some((at, probe)) => visitor
                .visit_map(de::value::MapDeserializer::new([(fields[at], probe)].into_iter())),
            None => visitor.visit_seq(parts),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Probed<V::Value> {
        let (at, content) =
            self.part(type_name::<V>(), variants.len())?.unwrap_or((0, self.filler()));
        visitor
            .visit_enum(Probe { variant: variants.get(at).copied().unwrap_or_default(), ..content })
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

impl IntoDeserializer<'_, CodecError> for Probe<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

struct Parts<'a> {
    chosen: Option<(usize, Probe<'a>)>,
    filler: Probe<'a>,
    places: std::ops::Range<usize>,
}

impl<'de> de::SeqAccess<'de> for Parts<'_> {
    type Error = CodecError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Probed<Option<S::Value>> {
        let Some(place) = self.places.next() else { return Ok(None) };
        let chosen = self.chosen.filter(|(at, _)| *at == place);
        seed.deserialize(chosen.map_or(self.filler, |(_, probe)| probe)).map(Some)
    }
}

impl<'de> de::MapAccess<'de> for Parts<'_> {
    type Error = CodecError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Probed<Option<S::Value>> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Probed<S::Value> {
        de::SeqAccess::next_element_seed(self, seed)?.map_or_else(stop, Ok)
    }
}

impl<'de> de::EnumAccess<'de> for Probe<'_> {
    type Error = CodecError;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Probed<(S::Value, Self)> {
        let name = IntoDeserializer::<CodecError>::into_deserializer(self.variant);
        Ok((seed.deserialize(name)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Probe<'_> {
    type Error = CodecError;

    fn unit_variant(self) -> Probed<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Probed<S::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Probed<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Probed<V::Value> {
        self.deserialize_struct("", fields, visitor)
    }
}

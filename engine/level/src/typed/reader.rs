//! Reads the objects of one list, and follows the references between them.

use std::collections::HashMap;

use serde::de::DeserializeOwned;

use super::deserializer::{FieldError, ValueDeserializer};
use crate::error::{Error, Result};
use crate::text::quoted;
use crate::value::{Fields, Value};
use crate::{Object, ObjectId};

pub(crate) struct ObjectReader<'a> {
    file: &'a str,
    by_editor_id: HashMap<&'a str, ObjectId>,
    /// What an error calls the list.
    scope: &'a str,
}

impl<'a> ObjectReader<'a> {
    pub(crate) fn new(file: &'a str, objects: &'a [Object<Fields>], scope: &'a str) -> Self {
        let ids = objects.iter().map(|object| (object.editor_id.as_str(), object.id));
        Self { file, by_editor_id: ids.collect(), scope }
    }

    pub(crate) fn read<T: DeserializeOwned>(&self, object: &Object<Fields>) -> Result<Object<T>> {
        // In a Tiled world an id starts with its map's name, which references leave out.
        let map = object.editor_id.rfind(':').map_or("", |colon| &object.editor_id[..=colon]);
        match self.deserialize(&object.class, &object.data, map) {
            Ok(data) => Ok(object.with_data(data)),
            Err(error) => Err(self.error(object, &error.to_string())),
        }
    }

    pub(crate) fn read_map<T: DeserializeOwned>(&self, properties: &Fields) -> Result<T> {
        self.deserialize("", properties, "").map_err(|error| {
            Error::invalid(format!("the map's properties: {error}")).in_file(self.file.as_ref())
        })
    }

    /// An error that names the file and `object`.
    pub(crate) fn error(&self, object: &Object<Fields>, fault: &str) -> Error {
        let mut subject = format!("object {:.80}", object.editor_id);
        for (words, text) in [("named", &object.name), ("of class", &object.class)] {
            if !text.is_empty() {
                subject += &format!(" {words} {}", quoted(text));
            }
        }
        Error::invalid(format!("{subject}: {fault}")).in_file(self.file.as_ref())
    }

    fn deserialize<T: DeserializeOwned>(
        &self,
        class: &str,
        properties: &Fields,
        id_prefix: &str,
    ) -> Result<T, FieldError> {
        let resolve = |id: &str| {
            let found = self.by_editor_id.get(format!("{id_prefix}{id}").as_str()).copied();
            found
                .ok_or_else(|| format!("refers to object {id:.80}, which is not in {}", self.scope))
        };
        let value = &Value::Record(class.to_owned(), properties.clone());
        T::deserialize(ValueDeserializer { value, resolve: &resolve })
    }
}

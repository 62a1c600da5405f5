//! One save as a file. It is text, because a browser's storage holds nothing else.

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use ledgehop_core::{Digest, PackedSave};
use ledgehop_proto::saves::SaveRecord;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::toml_file::{Quote, read_toml, write_toml};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct SaveFile {
    /// For whoever looks through the folder. The file's name already depends on the game.
    game: String,
    lineage: String,
    room: u64,
    term: u64,
    revision: u64,
    value_version: u32,
    /// MessagePack, in base64.
    value: String,
    checksum: String,
}

fn checksum(record: &SaveRecord) -> Digest {
    let SaveRecord { lineage, room, term, revision, value } = record;
    let numbers = [*room, *term, *revision, value.version().into()].map(u64::to_le_bytes);
    Digest::of(&[lineage.as_bytes(), numbers.as_flattened(), value.bytes()].concat())
}

impl SaveFile {
    /// `None` if it does not match its checksum.
    fn record(&self) -> Option<SaveRecord> {
        let Self { room, term, revision, .. } = *self;
        let value = PackedSave::from_bytes(self.value_version, &STANDARD.decode(&self.value).ok()?);
        let record =
            SaveRecord { lineage: self.lineage.parse().ok()?, room, term, revision, value };
        (self.checksum.parse() == Ok(checksum(&record))).then_some(record)
    }
}

pub(super) fn read_save(path: &Path) -> Result<SaveRecord, Error> {
    let file: SaveFile = read_toml(path, Quote::KeyOnly, |fields| fields.parse())?;
    file.record().ok_or_else(|| Error::file(path, "it is damaged: its checksum does not match"))
}

pub(super) fn write_save(path: &Path, game: &str, record: &SaveRecord) -> Result<(), Error> {
    let SaveRecord { lineage, room, term, revision, ref value } = *record;
    let file = SaveFile {
        game: game.into(),
        lineage: lineage.to_string(),
        room,
        term,
        revision,
        value_version: value.version(),
        value: STANDARD.encode(value.bytes()),
        checksum: checksum(record).to_string(),
    };
    write_toml(path, &file)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::fs;
    use std::path::PathBuf;

    use super::*;

    fn sample() -> PathBuf {
        PathBuf::from_iter([env!("CARGO_MANIFEST_DIR"), "samples", "save-v1.toml"])
    }

    #[test]
    fn the_first_version_of_a_save_opens_whole_and_is_written_the_same() {
        let record = read_save(&sample()).unwrap();
        let SaveRecord { lineage, room, term, revision, ref value } = record;
        assert_eq!((lineage, room, term, revision), (Digest::from_bytes([7; 32]), 41, 90, 3600));
        let gems = BTreeMap::from([("gems".to_owned(), 12)]);
        assert_eq!((value.version(), value.read()), (2, Ok(gems)));

        let folder = tempfile::tempdir().unwrap();
        write_save(&folder.path().join("copy"), "mine", &record).unwrap();
        let [copy, original] = [folder.path().join("copy"), sample()].map(fs::read_to_string);
        assert!(copy.unwrap().lines().eq(original.unwrap().lines()));
    }

    #[test]
    fn a_save_that_is_cut_changed_or_newer_is_refused_with_the_cause() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("save.toml");
        let sound = fs::read_to_string(sample()).unwrap();
        let error_for = |text: &str| {
            fs::write(&path, text).unwrap();
            read_save(&path).unwrap_err().to_string()
        };
        for length in 0..sound.trim_end().len() {
            assert!(error_for(&sound[..length]).contains("save.toml: "));
        }
        for (old, new) in [("3600", "3601"), ("value = \"g", "value = \"h"), ("07", "08")] {
            assert!(error_for(&sound.replacen(old, new, 1)).contains("checksum does not match"));
        }
        assert!(
            error_for(&sound.replacen("version = 1", "version = 3", 1)).contains("a later one")
        );
    }
}

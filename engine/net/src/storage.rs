//! Files that outlive a run: settings and records in TOML, and the cache of levels.

use std::fs;
use std::io;
use std::path::PathBuf;

use ledgehop_core::{Blob, Digest};
use ledgehop_platform::files::{self, is_absent, read_limited};
use ledgehop_sim::content::Cache;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Error;
use crate::toml_file::{Quote, read_toml, write_toml};

/// A value kept in a TOML file, such as settings or best times. Saving is atomic, and a file that
/// could not be read is never overwritten. In a browser it is kept in the site's local storage.
#[derive(Debug)]
pub struct Stored<T> {
    /// What the file holds, or the default if it is absent or unreadable.
    pub value: T,
    path: Option<PathBuf>,
    error: Option<Error>,
}

impl<T: Serialize + DeserializeOwned + Default> Stored<T> {
    /// Opens `file` in the platform's folder for `program`'s configuration.
    pub fn in_config_folder(program: &str, file: &str) -> Self {
        match files::config_folder(program) {
            Some(folder) => Self::open(folder.join(file)),
            None => Self { value: T::default(), path: None, error: None },
        }
    }

    /// Opens the file at `path`, which need not exist yet.
    pub fn open(path: PathBuf) -> Self {
        let read = || read_toml(&path, Quote::Line, |fields| fields.parse());
        let value = if is_absent(&path) { Ok(T::default()) } else { read() };
        match value {
            Ok(value) => Self { value, path: Some(path), error: None },
            Err(error) => Self { value: T::default(), path: Some(path), error: Some(error) },
        }
    }

    /// Why the file could not be read, with the line.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    pub(crate) fn checked(mut self) -> Result<Self, Error> {
        self.error.take().map_or(Ok(self), Err)
    }

    /// Reads the file again, changes the value and saves it, so that another running copy's
    /// changes are kept. The change applies in memory whatever happens.
    ///
    /// # Errors
    /// If the file cannot be read, in which case it is left as it is, or cannot be written.
    pub fn update(&mut self, change: impl FnOnce(&mut T)) -> Result<(), Error> {
        let Some(path) = self.path.clone() else {
            change(&mut self.value);
            return Ok(());
        };
        let on_disk = Self::open(path.clone());
        if on_disk.error.is_none() && !is_absent(&path) {
            self.value = on_disk.value;
        }
        change(&mut self.value);
        if let Some(error) = on_disk.error {
            return Err(error);
        }
        self.error = None;
        write_toml(&path, &self.value)
    }
}

/// Files named by their hashes, which the client works out itself. A server never names a path.
pub(crate) struct DiskCache {
    pub(crate) folder: PathBuf,
    pub(crate) most_bytes: u64,
}

impl DiskCache {
    fn trim(&self) -> io::Result<()> {
        let is_ours =
            |name: &str| name.len() == 64 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
        let entries = fs::read_dir(&self.folder)?
            .flatten()
            .filter(|entry| entry.file_name().to_str().is_some_and(is_ours));
        let stamp = |entry: fs::DirEntry| {
            let found = entry.metadata().ok()?;
            Some((found.modified().ok()?, found.len(), entry.path()))
        };
        let mut files = Vec::from_iter(entries.filter_map(stamp));
        files.sort();
        let mut bytes = 0;
        for (_, length, path) in files.into_iter().rev() {
            bytes += length;
            if bytes > self.most_bytes {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }
}

impl Cache for DiskCache {
    fn get(&mut self, digest: Digest) -> Option<Vec<u8>> {
        read_limited(
            &self.folder.join(digest.to_string()),
            ledgehop_core::limits::LEVEL_BYTES as u64,
        )
        .ok()
    }

    fn put(&mut self, blob: &Blob) {
        // A torn write does no harm, because what is read back is checked against its hash.
        let write = || fs::write(self.folder.join(blob.digest().to_string()), blob.bytes());
        if let Err(error) =
            fs::create_dir_all(&self.folder).and_then(|()| write()).and_then(|()| self.trim())
        {
            tracing::debug!("a level was not cached: {error}");
        }
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Prefs {
        name: String,
        volume: u8,
    }

    #[test]
    fn two_running_copies_keep_each_others_changes() {
        let folder = tempfile::tempdir().unwrap();
        let [mut first, mut second] =
            [0, 1].map(|_| Stored::<Prefs>::open(folder.path().join("new/prefs.toml")));
        first.update(|prefs| prefs.name = "Zoë".into()).unwrap();
        second.update(|prefs| prefs.volume = 3).unwrap();
        let text = fs::read_to_string(folder.path().join("new/prefs.toml")).unwrap();
        assert_eq!(text, "version = 1\nname = \"Zoë\"\nvolume = 3\n");
    }

    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Progress<V> {
        name: String,
        version: V,
    }

    fn progress<V>(version: V) -> Progress<V> {
        Progress { name: "Ada".into(), version }
    }

    /// Checks that `version` reopens from a new file, and from one that has two `version` keys.
    fn check_reopens<V>(version: V)
    where
        V: Clone + std::fmt::Debug + Default + PartialEq + Serialize + DeserializeOwned,
    {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("progress.toml");
        let saved = progress(version);
        let open = || Stored::<Progress<V>>::open(path.clone()).checked().unwrap();
        open().update(|value| *value = saved.clone()).unwrap();
        assert_eq!(open().value, saved);

        fs::write(&path, format!("version = 1\n{}", toml::to_string(&saved).unwrap())).unwrap();
        assert_eq!(open().value, saved);
        open().update(|_| {}).unwrap();
        assert!(toml::de::DeTable::parse(&fs::read_to_string(&path).unwrap()).is_ok());
        assert_eq!(open().value, saved);
    }

    #[test]
    fn a_field_called_version_reopens_whatever_its_type() {
        check_reopens(1);
        check_reopens(7);
        check_reopens(String::from("1.2"));
        check_reopens(None::<u8>);
        check_reopens(progress(3));
        check_reopens(vec![progress(3), progress(4)]);
    }

    #[test]
    fn the_samples_with_a_field_called_version_open_whole() {
        for name in ["stored-v1-two-versions.toml", "stored-v2.toml"] {
            let path = PathBuf::from_iter([env!("CARGO_MANIFEST_DIR"), "samples", name]);
            assert_eq!(Stored::<Progress<u8>>::open(path).checked().unwrap().value, progress(7));
        }
    }

    #[test]
    fn a_wrong_field_called_version_is_named_with_its_line() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("progress.toml");
        for text in ["version = 1\n\nversion = 300", "version = 2\n[value]\nversion = 300"] {
            fs::write(&path, text).unwrap();
            let error = Stored::<Progress<u8>>::open(path.clone()).error().unwrap().to_string();
            assert!(error.contains("line 3 (version = 300)"), "{error}");
        }
    }

    #[test]
    fn a_mistake_is_named_with_its_line_and_the_file_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("prefs.toml");
        for (text, named) in [
            ("\r\nvolum = 3", "volum"),
            ("\nvolume = 300", "300"),
            ("\nname = Ada", "Ada"),
            ("\nversion = 2", "version = 1"),
        ] {
            fs::write(&path, text).unwrap();
            let mut stored = Stored::<Prefs>::open(path.clone());
            let error = stored.error().unwrap().to_string();
            assert!(error.contains("line 2") && error.contains(named), "{error}");
            assert!(stored.update(|prefs| prefs.volume = 1).is_err());
            assert_eq!(
                (stored.value.volume, fs::read_to_string(&path).unwrap().as_str()),
                (1, text)
            );
        }
    }

    #[test]
    fn a_file_opens_in_each_encoding_that_editors_save() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("prefs.toml");
        let read = |bytes: &[u8]| {
            fs::write(&path, bytes).unwrap();
            read_toml(&path, Quote::Line, |fields| fields.parse::<Prefs>())
                .map(|prefs| prefs.name)
                .map_err(|error| error.to_string())
        };
        let marked = "\u{FEFF}name = \"Zoë🦊\"\r\n";
        let little = Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes));
        let big = Vec::from_iter(marked.encode_utf16().flat_map(u16::to_be_bytes));
        let with_a_stray_byte = [&little[..], b"\n"].concat();
        let unmarked = &marked.as_bytes()[3..];
        for bytes in [unmarked, marked.as_bytes(), &little, &big, &with_a_stray_byte] {
            assert_eq!(read(bytes), Ok("Zoë🦊".into()));
        }
        assert!(read(b"name = \"Zo\xEB\"").unwrap_err().ends_with("save it as UTF-8"));
    }

    #[test]
    fn the_cache_stays_within_its_size_and_spares_other_files() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("notes.txt"), [0; 999]).unwrap();
        let mut cache = DiskCache { folder: folder.path().into(), most_bytes: 250 };
        let blobs = [1, 2, 3].map(|byte| Blob::new(vec![byte; 100]));
        for blob in &blobs {
            cache.put(blob);
        }
        assert_eq!(blobs.iter().filter_map(|blob| cache.get(blob.digest())).count(), 2);
        assert!(folder.path().join("notes.txt").exists());
    }
}

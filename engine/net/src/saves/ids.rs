//! The two random numbers that saves are found by: a host's id, and a player's secret.

use std::io::ErrorKind;
use std::path::Path;

use ledgehop_core::Digest;
use ledgehop_platform::files::{create_atomically, is_absent, write_atomically};
use ledgehop_proto::saves::{PlayerSecret, SaveHostId};
use serde::Deserialize;

use crate::Error;
use crate::system::random_bytes;
use crate::toml_file::{HexDigest, Quote, read_toml};

/// The file in a folder of saves that has their host's id.
const HOST_FILE: &str = "host.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct IdFile {
    id: HexDigest,
}

fn file_text(id: Digest) -> String {
    format!("version = 1\nid = \"{id}\"\n")
}

/// Reads the file at `path`, which is made with `first` if there is none.
fn read_or_create(path: &Path, first: impl FnOnce() -> Digest) -> Result<Digest, Error> {
    if is_absent(path) {
        match create_atomically(path, file_text(first()).as_bytes()) {
            // If another program has just made the file, both use that one.
            Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                return Err(Error::file(path, error));
            }
            _ => {}
        }
    }
    read_toml(path, Quote::KeyOnly, |fields| fields.parse::<IdFile>()).map(|file| file.id.0)
}

pub(super) fn random_digest() -> Digest {
    Digest::from_bytes(random_bytes())
}

/// The id of the saves in `folder`. A new folder is given one.
pub(crate) fn open_host_id(folder: &Path) -> Result<SaveHostId, Error> {
    read_or_create(&folder.join(HOST_FILE), random_digest).map(SaveHostId)
}

pub(super) fn write_host_id(folder: &Path, host: SaveHostId) -> Result<(), Error> {
    let path = folder.join(HOST_FILE);
    write_atomically(&path, file_text(host.0).as_str()).map_err(|error| Error::file(&path, error))
}

/// The secret in the file at `path`, which is made if there is none. A file that cannot be read is
/// logged and left as it is.
pub(crate) fn open_player_secret(path: &Path) -> Option<PlayerSecret> {
    let log = |error: &Error| tracing::error!("your progress will not be saved: {error}");
    read_or_create(path, random_digest).inspect_err(log).ok().map(PlayerSecret)
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::PathBuf;

    use super::*;

    #[test]
    fn the_first_version_of_an_id_opens_whole() {
        let path = PathBuf::from_iter([env!("CARGO_MANIFEST_DIR"), "samples", "save-id-v1.toml"]);
        assert_eq!(read_or_create(&path, || panic!("no sample")).unwrap().as_bytes(), &[0xAB; 32]);
    }

    #[test]
    fn a_secret_is_made_once_for_its_user_alone_and_a_damaged_one_is_kept_and_never_quoted() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/player.toml");
        let [first, second] = [(); 2].map(|()| open_player_secret(&path).unwrap().0);
        assert_eq!(first, second);
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(&path).unwrap()) & 0o077, 0);

        let sound = file_text(first);
        for damaged in [sound.replace("\"\n", "0\"\n"), sound.replace('"', "")] {
            fs::write(&path, &damaged).unwrap();
            let error = read_or_create(&path, random_digest).unwrap_err().to_string();
            assert!(
                error.contains("line 2") && !error.contains(&first.to_string()[..16]),
                "{error}"
            );
            assert_eq!(fs::read_to_string(&path).unwrap(), damaged);
        }
    }
}

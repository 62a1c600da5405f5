//! Finds the file on the disk that some bytes were built into the program from, so that a game in
//! development reloads what its shipped build embeds.
//!
//! A game hands the engine only the bytes of an `include_bytes!`. Cargo lists every file that went
//! into the program, so the file is the one in that list that has the same bytes.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::{Digest, debug, limits};

static FILES: OnceLock<Vec<(Digest, PathBuf)>> = OnceLock::new();

/// Notes what these files hold now. Until it is called nothing is found, and it works only once.
pub fn register(files: impl IntoIterator<Item = PathBuf>) {
    let hashed = |path: PathBuf| Some((Digest::of(&read(&path, limits::LEVEL_BYTES).ok()?), path));
    FILES.get_or_init(|| files.into_iter().filter_map(hashed).collect());
}

/// The registered file that held `bytes`. Among copies, it is the one that is called as `name` is.
pub fn path_of(bytes: &[u8], name: impl AsRef<Path>) -> Option<PathBuf> {
    let files = FILES.get().filter(|_| debug::IS_AVAILABLE)?;
    let digest = Digest::of(bytes);
    let copies = files.iter().filter(|(known, _)| *known == digest).map(|(_, path)| path);
    let likeness = |path: &&PathBuf| {
        let pairs = path.iter().rev().zip(name.as_ref().iter().rev());
        pairs.take_while(|(a, b)| a == b).count()
    };
    copies.max_by_key(likeness).cloned()
}

/// Reads a file that [`path_of`] has found.
///
/// # Errors
/// If it cannot be read, or is no longer an ordinary file of at most `most_bytes`.
pub fn read(path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
    // The kind of file is checked first, because opening a FIFO waits for a writer.
    let found = fs::metadata(path)?;
    if !found.is_file() || found.len() > most_bytes as u64 {
        let why = format!("it must be an ordinary file of at most {} KB", most_bytes >> 10);
        return Err(io::Error::other(why));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(most_bytes as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

//! The page's files, and nothing else.

use std::fs;
use std::path::{Path, PathBuf};

/// The kinds of file that a page is made of.
const EXTENSIONS: [&str; 10] =
    ["html", "js", "css", "wasm", "json", "png", "jpg", "svg", "ico", "replay"];
/// The licences of what the page contains, which whoever serves it has to offer.
const LICENCES: &str = "THIRD-PARTY-LICENSES.txt";

/// The file that `/NAME` stands for, if it is one of the page's: an ordinary file, directly in the
/// page's folder, with a plain name. So no request can spell a way out, or follow a link.
pub(super) fn find(root: &Path, name: &str) -> Option<PathBuf> {
    let name = if name.is_empty() { "index.html" } else { name };
    let (stem, extension) = name.rsplit_once('.')?;
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_.".contains(letter);
    let is_named_well = !name.starts_with('.') && stem.chars().all(is_plain);
    if !is_named_well || !(EXTENSIONS.contains(&extension) || name == LICENCES) {
        return None;
    }
    let path = root.join(name);
    fs::symlink_metadata(&path).ok()?.is_file().then_some(path)
}

/// Whether `file` has a compressed twin that is no older, as it would be if `file` were edited.
pub(super) fn has_fresh_gzip(file: &Path) -> bool {
    let modified = |path: &Path| {
        fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file)?.modified().ok()
    };
    modified(&file.with_added_extension("gz")) >= modified(file)
}

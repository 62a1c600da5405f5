//! Finding the built page.

use std::path::{Path, PathBuf};

use crate::Error;

fn holds_page(folder: &Path) -> bool {
    folder.join("index.html").is_file()
}

/// `named`, or else `web` beside this executable, or in the Cargo target folder that it is in.
pub(super) fn find_page(named: Option<&Path>) -> Result<PathBuf, Error> {
    if let Some(folder) = named {
        let why = "it has no index.html; `cargo ledgehop web` builds a page, into target/web";
        return holds_page(folder).then(|| folder.into()).ok_or_else(|| Error::file(folder, why));
    }
    let program = std::env::current_exe().map_err(Error::system("find this executable"))?;
    page_of(&program).ok_or(Error::NoPage)
}

fn page_of(program: &Path) -> Option<PathBuf> {
    let targets = program.ancestors().filter(|folder| is_target_folder(folder));
    let mut places = program.parent().into_iter().chain(targets).map(|folder| folder.join("web"));
    places.find(|folder| holds_page(folder))
}

/// Cargo writes `CACHEDIR.TAG` only in a target folder that it made itself. Any other is known by the
/// `wasm32-unknown-unknown` that building the page leaves in it.
fn is_target_folder(folder: &Path) -> bool {
    ["CACHEDIR.TAG", "wasm32-unknown-unknown"].iter().any(|mark| folder.join(mark).exists())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_page_is_found_in_a_target_folder_that_cargo_did_not_make_and_in_no_other_folder() {
        let home = tempfile::tempdir().unwrap();
        let target = home.path().join("target");
        for page in [home.path().join("web"), target.join("web")] {
            fs::create_dir_all(&page).unwrap();
            fs::write(page.join("index.html"), "").unwrap();
        }
        let program = target.join("debug/server");
        assert_eq!(page_of(&program), None);
        fs::create_dir(target.join("wasm32-unknown-unknown")).unwrap();
        assert_eq!(page_of(&program), Some(target.join("web")));
    }
}

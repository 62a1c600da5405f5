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
    let beside = program.parent().into_iter();
    let targets = program.ancestors().filter(|folder| folder.join("CACHEDIR.TAG").is_file());
    let mut places = beside.chain(targets).map(|folder| folder.join("web"));
    places.find(|folder| holds_page(folder)).ok_or(Error::NoPage)
}

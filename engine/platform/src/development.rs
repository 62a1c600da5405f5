//! What `cargo ledgehop dev` and the programs that it starts tell each other.
//!
//! A program is given a [`DevLaunch`] in a file that an environment variable names. It then reads [`Order`]s on stdin and
//! prints [`Report`]s on stdout, each as a line of JSON.

use std::io::{self, BufRead};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs, thread};

use serde::{Deserialize, Serialize};

use crate::{IS_BROWSER, process};

/// The environment variable that names the file of a [`DevLaunch`].
pub const VARIABLE: &str = "LEDGEHOP_DEV";
/// Tells a report from whatever else a game prints.
const REPORT_PREFIX: &str = "ledgehop-dev: ";

/// What a program is told when `dev` starts it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct DevLaunch {
    /// A secret that lets a window debug the server.
    pub debug_key: String,
    /// The address of that server, as windows are given it.
    pub server: String,
    /// A folder for what must outlive a restart.
    pub folder: PathBuf,
    /// The folder of the game's package.
    pub package: PathBuf,
    /// The files that the program was built from.
    pub sources: Vec<PathBuf>,
    /// Which window this is, from 0, and how many there are.
    pub tile: [u8; 2],
    /// The [`Report::Memory`] of the window that this one replaces.
    pub memory: Option<String>,
}

/// What `dev` asks of a program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// Show this line over the game, or with `None` nothing.
    Show(Option<BuildNews>),
    /// A window reports its memory and stands still, keeping its seat for the one that replaces it.
    Freeze,
    /// Exit. A server stores its room first.
    Stop,
}

/// How the build is getting on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum BuildNews {
    /// The compiler is running.
    Building,
    /// The compiler's first error, or why the new build does not run.
    Failed(String),
}

/// What a program tells `dev`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Report {
    /// It reloads these files by itself, so a change to them needs no build.
    Watching(Vec<PathBuf>),
    /// It has reloaded one of them.
    Reloaded,
    /// A window is showing the match.
    Ready,
    /// What a window's replacement needs to know.
    Memory(String),
}

impl Report {
    /// The report in a line that a program has printed, if it is one.
    pub fn parse(line: &str) -> Option<Self> {
        serde_json::from_str(line.strip_prefix(REPORT_PREFIX)?).ok()
    }

    /// Prints it, if `dev` has started this program.
    pub fn send(&self) {
        if launch().is_some()
            && let Ok(json) = serde_json::to_string(self)
        {
            process::print(format_args!("{REPORT_PREFIX}{json}"));
        }
    }
}

/// What this program was told, if `dev` has started it.
pub fn launch() -> Option<&'static DevLaunch> {
    static LAUNCH: LazyLock<Option<DevLaunch>> =
        LazyLock::new(|| serde_json::from_slice(&fs::read(env::var_os(VARIABLE)?).ok()?).ok());
    if IS_BROWSER { None } else { LAUNCH.as_ref() }
}

/// Has `obey` called with each order, on a thread of its own. If `dev` is killed, it gets
/// [`Order::Stop`].
///
/// # Errors
/// If the thread cannot be started.
pub fn listen(mut obey: impl FnMut(Order) + Send + 'static) -> io::Result<()> {
    let read = move || {
        let lines = io::stdin().lock().lines().map_while(Result::ok);
        lines.filter_map(|line| serde_json::from_str(&line).ok()).for_each(&mut obey);
        obey(Order::Stop);
    };
    thread::Builder::new().name("dev orders".into()).spawn(read).map(drop)
}

/// The folder of the game's package, if `dev` or `cargo run` has started this program.
pub fn package_folder() -> Option<PathBuf> {
    let by_cargo = || env::var_os("CARGO_MANIFEST_DIR").filter(|_| !IS_BROWSER).map(PathBuf::from);
    launch().map(|launch| launch.package.clone()).or_else(by_cargo)
}

/// The files that this program was built from, if `dev` or `cargo run` has started it.
pub fn own_sources() -> Vec<PathBuf> {
    let by_cargo = || package_folder().and_then(|_| sources_of(&env::current_exe().ok()?).ok());
    launch().map(|launch| launch.sources.clone()).or_else(by_cargo).unwrap_or_default()
}

/// The files that Cargo has built `program` from, but for those of downloaded crates.
///
/// # Errors
/// If Cargo has left no list beside the program.
pub fn sources_of(program: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(parse_dep_info(&fs::read_to_string(program.with_extension("d"))?))
}

/// The list is a rule as in a Makefile, with a backslash before each space in a path.
fn parse_dep_info(rule: &str) -> Vec<PathBuf> {
    let rule = rule.lines().next().unwrap_or_default().replace("\\ ", "\0");
    rule.split(' ').skip(1).map(|path| path.replace('\0', " ").into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cargos_list_of_sources_may_have_spaces_and_drive_letters_in_its_paths() {
        let rule = "C:\\My\\ Games\\hop.exe: C:\\My\\ Games\\main.rs /art/tiles.png\r\n";
        let expected = ["C:\\My Games\\main.rs", "/art/tiles.png"].map(PathBuf::from);
        assert_eq!(parse_dep_info(rule), expected);
    }
}

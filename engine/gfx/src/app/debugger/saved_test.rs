//! Saves a stretch in the game's `tests` folder, with a test that plays it again.

use std::path::Path;
use std::{env, fs, io};

use ledgehop_platform::development::package_folder;

const TEST: &str = r#"//! A stretch of play that the debugger has saved. The test fails once the rules, the tuning or the
//! level make the same inputs give another result. If that is meant, mark the stretch and save it again.

use std::process::Command;

#[test]
fn the_stretch_plays_as_it_was_saved() {
    let replay = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/{name}.replay");
    let mut game = Command::new(env!("CARGO_BIN_EXE_{program}"));
    let output = game.args(["replay", "--verify", "--current-files", replay]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
"#;

/// Gives a sentence on what was saved, or on why nothing was.
pub(super) fn save(replay: &[u8]) -> Result<String, String> {
    let package = package_folder()
        .ok_or("A test is saved only under `cargo ledgehop dev` or `cargo run`.")?;
    let failed = |error: io::Error| format!("The test was not saved: {error}");
    let program = env::current_exe().map_err(failed)?;
    if program.parent().is_some_and(|folder| folder.ends_with("examples")) {
        return Err("A test cannot run an example, so none was saved.".into());
    }
    let program = program.file_stem().unwrap_or_default().to_string_lossy();
    let name = write(&package.join("tests"), &program, replay).map_err(failed)?;
    Ok(format!("Saved tests/{name}.rs and its replay. `cargo test` runs it."))
}

/// Writes both files under the first name that neither has yet, and gives that name.
fn write(folder: &Path, program: &str, replay: &[u8]) -> io::Result<String> {
    fs::create_dir_all(folder)?;
    let paths = |name: &str| ["replay", "rs"].map(|kind| folder.join(name).with_extension(kind));
    let mut names = (1..).map(|number| format!("stretch_{number}"));
    let name = names.find(|name| !paths(name).iter().any(|path| path.exists())).unwrap_or_default();
    let [replay_path, test_path] = paths(&name);
    fs::write(replay_path, replay)?;
    fs::write(test_path, TEST.replace("{name}", &name).replace("{program}", program))?;
    Ok(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_test_never_takes_the_name_of_an_earlier_one() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("stretch_1.rs"), "mine").unwrap();
        assert_eq!(write(folder.path(), "hop", b"replay").unwrap(), "stretch_2");
        let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!([read("stretch_1.rs"), read("stretch_2.replay")], ["mine", "replay"]);
        assert!(read("stretch_2.rs").contains("CARGO_BIN_EXE_hop"));
    }
}

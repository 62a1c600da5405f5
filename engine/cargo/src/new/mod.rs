//! `cargo ledgehop new`: a small game that works, to be changed into another.

mod engine;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use self::engine::Engine;
use crate::files::{File, write_into};

const NAME_BYTES: usize = 32;
/// Cargo keeps the first five for itself, and Windows the rest.
const TAKEN_NAMES: [&str; 9] =
    ["build", "deps", "examples", "incremental", "test", "aux", "con", "nul", "prn"];
/// In these, `starter` and `Starter` stand for the game's name and title.
const TEXTS: [(&str, &str); 16] = [
    (".cargo/config.toml", include_str!("../../template/cargo-config.toml")),
    (".github/workflows/pages.yml", include_str!("../../template/pages.yml")),
    (".gitignore", "/target\n"),
    ("Cargo.toml", include_str!("../../template/Cargo.toml.in")),
    ("README.md", include_str!("../../template/README.md")),
    ("assets/tiles.tsx", include_str!("../../template/assets/tiles.tsx")),
    ("assets/tower.tmx", include_str!("../../template/assets/tower.tmx")),
    ("assets/vault.tmx", include_str!("../../template/assets/vault.tmx")),
    ("clippy.toml", include_str!("../../template/clippy.toml.in")),
    ("src/main.rs", include_str!("../../template/src/main.rs")),
    ("src/map.rs", include_str!("../../template/src/map.rs")),
    ("src/rules.rs", include_str!("../../template/src/rules.rs")),
    ("src/server.rs", include_str!("../../template/src/server.rs")),
    ("src/tests.rs", include_str!("../../template/src/tests.rs")),
    ("src/view.rs", include_str!("../../template/src/view.rs")),
    ("tuning.toml", include_str!("../../template/tuning.toml")),
];
const PICTURES: [(&str, &[u8]); 2] = [
    ("assets/tiles.png", include_bytes!("../../template/assets/tiles.png")),
    ("icon.png", include_bytes!("../../template/icon.png")),
];

#[derive(Debug, clap::Args)]
pub(crate) struct NewFlags {
    /// The game's name, such as `moon-hop`, or a path that ends in it
    name: PathBuf,
    /// Take the engine from this repository, and not from where this tool came from
    #[arg(long, value_name = "URL")]
    git: Option<String>,
    /// Take the engine from this checkout
    #[arg(long, value_name = "FOLDER", conflicts_with = "git")]
    path: Option<PathBuf>,
}

pub(crate) fn run(flags: &NewFlags) -> Result<()> {
    let engine = match (&flags.git, &flags.path) {
        (Some(url), _) => Engine::Git { url: url.clone(), reference: None },
        (_, Some(folder)) => Engine::in_checkout(folder)?,
        _ => Engine::of_this_tool()?,
    };
    make(&flags.name, &engine)?;
    println!("The game is in {}. Run these there:\n", flags.name.display());
    println!("  cargo ledgehop dev     to play, and to see each change as you save it");
    println!("  cargo ledgehop web     to build its page, so that friends can join in a browser");
    println!("  cargo ledgehop ship    to make archives for Linux, Windows and the web");
    Ok(())
}

fn make(folder: &Path, engine: &Engine) -> Result<()> {
    let folder = std::path::absolute(folder)?;
    let name = folder.file_name().context("the path must end in the game's name")?;
    let name = name.to_string_lossy();
    check_name(&name)?;
    check_is_free(&folder)?;
    let title = title_of(&name);
    let mut files = Vec::from(PICTURES.map(|(path, bytes)| File::new(path, bytes)));
    for (path, text) in TEXTS {
        let parts = text.split("starter").map(|part| part.replace("Starter", &title));
        let text = Vec::from_iter(parts).join(&name);
        files.push(File::new(path, text.replace("{{engine}}", &engine.dependencies())));
    }
    if let Some(lock) = engine.lock_file() {
        files.push(File::new("Cargo.lock", lock));
    }
    write_into(&folder, &files)
}

fn check_name(name: &str) -> Result<()> {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    ensure!(
        name.starts_with(|first: char| first.is_ascii_alphabetic()) && name.chars().all(is_allowed),
        "{name:?} cannot name a crate; start with a letter, and use only A to Z, digits, - and _"
    );
    ensure!(name.len() <= NAME_BYTES, "a game's name has at most {NAME_BYTES} letters");
    let lower_case = name.to_lowercase();
    ensure!(
        !TAKEN_NAMES.contains(&lower_case.as_str()) && !lower_case.starts_with("ledgehop"),
        "the name {name} is taken by Cargo, Windows or the engine; choose another"
    );
    Ok(())
}

/// A folder with only a repository in it is as good as empty.
fn check_is_free(folder: &Path) -> Result<()> {
    if !folder.exists() {
        return Ok(());
    }
    let shown = folder.display();
    let entries = fs::read_dir(folder).with_context(|| format!("cannot use {shown}"))?;
    let is_empty = entries.flatten().all(|entry| entry.file_name() == ".git");
    ensure!(is_empty, "{shown} has files in it already; choose another name");
    Ok(())
}

/// `moon-hop` gives `Moon Hop`.
fn title_of(name: &str) -> String {
    let words = name.split(['-', '_']).filter_map(|word| word.split_at_checked(1));
    Vec::from_iter(words.map(|(first, rest)| first.to_uppercase() + rest)).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_game_has_its_own_name_everywhere_and_the_engine_where_it_is() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("games/moon-hop");
        let checkout = r#"/home/my "starter" games\Ледж"#;
        make(&folder, &Engine::Path(checkout.into())).unwrap();

        let read = |path: &str| fs::read_to_string(folder.join(path)).unwrap();
        let manifest: toml::Table = read("Cargo.toml").parse().unwrap();
        assert_eq!(manifest["bin"][1]["name"].as_str(), Some("moon-hop-server"));
        let net = &manifest["dependencies"]["ledgehop-net"];
        assert_eq!(net["default-features"].as_bool(), Some(false));
        assert_eq!(net["features"][0].as_str(), Some("web"));
        let path = manifest["dependencies"]["ledgehop-gfx"]["path"].as_str().unwrap();
        assert_eq!(Path::new(path), Path::new(checkout).join("engine/gfx"));
        assert!(read("src/main.rs").contains("(\"Moon Hop\")"));
        for (path, _) in TEXTS.into_iter().filter(|&(path, _)| path != "Cargo.toml") {
            assert!(!read(path).to_lowercase().contains("starter"), "{path}");
        }
    }

    #[test]
    fn a_bad_name_or_a_folder_in_use_is_refused_and_nothing_is_written() {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir(home.path().join("used")).unwrap();
        fs::write(home.path().join("used/notes"), "mine").unwrap();
        for (name, cause) in [
            ("my game", "cannot name a crate"),
            ("2fast", "cannot name a crate"),
            ("hüpf", "cannot name a crate"),
            ("a\"b", "cannot name a crate"),
            (&"a".repeat(33), "at most 32"),
            ("CON", "is taken"),
            ("ledgehop-gfx", "is taken"),
            ("used", "has files in it"),
            ("used/notes", "cannot use"),
        ] {
            let error = make(&home.path().join(name), &Engine::Registry).unwrap_err();
            assert!(error.to_string().contains(cause), "{name}: {error}");
        }
        let count = |folder: &Path| fs::read_dir(folder).unwrap().count();
        assert_eq!([count(home.path()), count(&home.path().join("used"))], [1, 1]);
    }
}

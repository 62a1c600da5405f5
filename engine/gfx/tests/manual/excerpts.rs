//! The Rust on these pages is made of excerpts of an example, so all of it compiles.

use std::fs;
use std::path::Path;

/// All the Rust under a folder.
fn sources(folder: &Path) -> String {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: &Path| match path.extension() {
        None => sources(path),
        Some(extension) if extension == "rs" => fs::read_to_string(path).unwrap(),
        Some(_) => String::new(),
    };
    paths.map(|path| read(&path)).collect()
}

fn assert_quotes(page: &str, example: &str, least_blocks: usize) {
    let unindented = |code: &str| Vec::from_iter(code.lines().map(str::trim)).join("\n");
    let sources = unindented(&sources(Path::new(example)));
    let page = fs::read_to_string(Path::new("../../docs").join(page)).unwrap();
    let blocks = page.split("```rust\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let blocks = Vec::from_iter(blocks);
    assert!(blocks.len() >= least_blocks);
    for piece in blocks.iter().flat_map(|block| block.split("// …\n")) {
        assert!(sources.contains(unindented(piece).trim()), "{example} lacks:\n{piece}");
    }
}

#[test]
fn phosphor_holds_every_recipe() {
    assert_quotes("recipes.md", "examples/phosphor", 7);
}

#[test]
fn workshop_holds_every_example_of_making_a_platformer() {
    assert_quotes("platformer.md", "examples/workshop", 20);
}

#[test]
fn the_new_game_holds_every_example_of_debugging() {
    assert_quotes("debugging.md", "../cargo/template/src", 2);
}

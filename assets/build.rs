//! Rebuilds the crate when an embedded file changes, which `include_dir` cannot ask for itself.

fn main() {
    for folder in ["levels", "tilesets", "art"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}

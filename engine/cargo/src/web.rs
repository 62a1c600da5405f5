//! `cargo ledgehop web`: the game as WebAssembly, in the engine's page.

use std::fs;
use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::project::{Choice, Program, Project, cargo};

const TARGET: &str = "wasm32-unknown-unknown";
/// The page supplies the randomness.
const RUSTFLAGS: &str = "--cfg\x1fgetrandom_backend=\"custom\"";
/// Given on the command line, so that a game's manifest needs nothing for it.
const PROFILE: [&str; 5] =
    ["inherits='release'", "opt-level='s'", "lto=true", "codegen-units=1", "strip=true"];
/// These do little in a frame, so they are made as small as they can be.
const SMALLEST: [&str; 12] = [
    "clap_builder",
    "image",
    "ledgehop-gfx",
    "ledgehop-level",
    "ledgehop-net",
    "ledgehop-proto",
    "roxmltree",
    "serde_json",
    "snow",
    "toml",
    "toml_parser",
    "zip",
];

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
    #[command(flatten)]
    choice: Choice,
    /// On static hosting, the room that the page joins, such as `https://play.example/`
    #[arg(long, value_name = "LINK", value_parser = parse_link)]
    server: Option<String>,
    /// Rebuild quickly, for a larger and slower page
    #[arg(long)]
    dev: bool,
}

fn parse_link(text: &str) -> Result<String, &'static str> {
    let is_link = ["http://", "https://"].iter().any(|scheme| text.starts_with(scheme));
    is_link.then(|| text.into()).ok_or("give a link that starts with http:// or https://")
}

pub(crate) fn build(flags: &Flags) -> Result<()> {
    check_target_is_installed()?;
    let project = Project::read(TARGET)?;
    let program = project.window(&flags.choice)?;
    let game = compile(&project, &program, flags.dev)?;

    let mut files = Vec::new();
    for entry in fs::read_dir(project.folder_of("ledgehop-browser")?.join("page"))? {
        let entry = entry?;
        let text = fs::read_to_string(entry.path())?
            .replace("{{title}}", &program.name)
            .replace("{{bytes}}", &game.len().to_string());
        files.push((entry.file_name(), text.into_bytes()));
    }
    files.push(("gl.js".into(), read(&project.folder_of("miniquad")?.join("js/gl.js"))?));
    let site = serde_json::json!({ "server": flags.server });
    files.push(("server.json".into(), site.to_string().into_bytes()));
    files.push(("game.wasm".into(), game));

    let folder = project.target_directory.join("web");
    let mut download_bytes = 0;
    for (name, bytes) in files {
        let path = folder.join(name);
        download_bytes += write_with_gzip(&path, &bytes, flags.dev)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    let megabytes = download_bytes as f64 / 1e6;
    println!("The page is in {}, and is {megabytes:.2} MB to download.", folder.display());
    Ok(())
}

fn check_target_is_installed() -> Result<()> {
    let rustc = std::env::var_os("RUSTC").unwrap_or("rustc".into());
    let output = Command::new(rustc)
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .context("cannot run rustc")?;
    let is_installed = Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir();
    ensure!(is_installed, "Rust cannot build for the web yet; run `rustup target add {TARGET}`");
    Ok(())
}

fn compile(project: &Project, program: &Program, dev: bool) -> Result<Vec<u8>> {
    let mut command = cargo();
    command.args(["build", "--target", TARGET, "--package", &program.package]);
    command.args([&format!("--{}", program.kind), &program.name]);
    command.env("CARGO_ENCODED_RUSTFLAGS", RUSTFLAGS);
    if !dev {
        // Cargo keeps a profile's build scripts in `target/PROFILE`, so it must not be `web`.
        command.args(["--profile", "page"]);
        for setting in PROFILE {
            command.args(["--config", &format!("profile.page.{setting}")]);
        }
        for name in SMALLEST.into_iter().filter(|name| project.folder_of(name).is_ok()) {
            command.args(["--config", &format!("profile.page.package.{name}.opt-level='z'")]);
        }
    }
    ensure!(command.status().context("cannot run cargo")?.success(), "the game did not build");

    let mut path = project.target_directory.join(TARGET).join(if dev { "debug" } else { "page" });
    if program.kind == "example" {
        path.push("examples");
    }
    read(&path.join(format!("{}.wasm", program.name)))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Writes a file, and beside it the compressed one that a server sends. Gives that one's length.
fn write_with_gzip(path: &Path, bytes: &[u8], dev: bool) -> io::Result<usize> {
    let compressed = if dev { gzip_quickly(bytes)? } else { gzip_tightly(bytes)? };
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, bytes)?;
    fs::write(path.with_added_extension("gz"), &compressed)?;
    Ok(compressed.len())
}

fn gzip_quickly(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    encoder.finish()
}

/// Takes seconds, and saves every visitor 3%. More passes would save almost nothing.
fn gzip_tightly(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let options = zopfli::Options { iteration_count: NonZeroU64::MIN, ..Default::default() };
    let mut compressed = Vec::new();
    zopfli::compress(options, zopfli::Format::Gzip, bytes, &mut compressed)?;
    Ok(compressed)
}

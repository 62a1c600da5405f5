//! `cargo ledgehop web`: the game as WebAssembly, in the engine's page.

use std::fs;
use std::io::{self, Cursor, Write};
use std::num::NonZeroU64;

use anyhow::{Context, Result, ensure};
use flate2::write::GzEncoder;
use flate2::{Compression, Crc};

use crate::files::{File, read, write_into};
use crate::licences::Licences;
use crate::project::{Choice, Program, Project};
use crate::toolchain::{WEB, cargo, check_web};
use crate::{icon, wasm};

const OFFLINE_WORKER: &str = "offline-worker.js";
const ICON_SIDE: u32 = 512;

/// The page supplies the randomness.
const RUSTFLAGS: &str = "--cfg\x1fgetrandom_backend=\"custom\"";
/// Given on the command line, so that a game's manifest needs nothing for it.
const PROFILE: [&str; 5] =
    ["inherits='release'", "opt-level='s'", "lto=true", "codegen-units=1", "strip='debuginfo'"];
/// These do less of a frame's work than physics and drawing, so they are made as small as they can be.
const SMALLEST: [&str; 15] = [
    "clap_builder",
    "fluent-bundle",
    "fluent-syntax",
    "image",
    "ledgehop-gfx",
    "ledgehop-level",
    "ledgehop-net",
    "ledgehop-proto",
    "ledgehop-sim",
    "roxmltree",
    "serde_json",
    "snow",
    "toml",
    "toml_parser",
    "zip",
];

#[derive(Debug, clap::Args)]
pub(crate) struct WebFlags {
    #[command(flatten)]
    pub(crate) choice: Choice,
    /// On static hosting, the room that the page joins, such as `https://play.example/`
    #[arg(long, value_name = "LINK", value_parser = parse_link)]
    server: Option<String>,
    /// Rebuild quickly, for a larger and slower game
    #[arg(long)]
    pub(crate) dev: bool,
}

fn parse_link(text: &str) -> Result<String, &'static str> {
    let is_link = ["http://", "https://"].iter().any(|scheme| text.starts_with(scheme));
    is_link.then(|| text.into()).ok_or("give a link that starts with http:// or https://")
}

pub(crate) struct Page {
    pub(crate) files: Vec<File>,
    /// The same files as a server sends them.
    pub(crate) compressed: Vec<File>,
    pub(crate) licences: Licences,
}

pub(crate) fn run(flags: &WebFlags) -> Result<()> {
    check_web()?;
    build(&Project::read(WEB, &[])?, flags)?;
    Ok(())
}

/// Also writes it into `target/web`.
pub(crate) fn build(project: &Project, flags: &WebFlags) -> Result<Page> {
    let program = project.window(&flags.choice)?;
    let game = compile(project, program, flags.dev)?;

    let mut files = Vec::new();
    for entry in fs::read_dir(project.folder_of("ledgehop-platform")?.join("page"))? {
        let entry = entry?;
        let text = fs::read_to_string(entry.path())?
            .replace("{{title}}", program.name)
            .replace("{{bytes}}", &game.len().to_string());
        files.push(File::new(entry.file_name().to_string_lossy(), text));
    }
    files.push(File::new("gl.js", read(&project.folder_of("miniquad")?.join("js/gl.js"))?));
    let site = serde_json::json!({ "server": flags.server });
    files.push(File::new("server.json", site.to_string()));
    files.push(File::new("game.wasm", game));
    files.extend(installation_files(program)?);
    list_for_offline_play(&mut files);

    let gzip = if flags.dev { gzip_quickly } else { gzip_tightly };
    let mut compressed = Vec::new();
    for file in &files {
        compressed.push(File::new(format!("{}.gz", file.name), gzip(&file.bytes)?));
    }
    // Players do not download these, so they are neither compressed nor kept for offline play.
    let licences = Licences::of(project, &[program], WEB, &[])?;
    files.extend(licences.files(project)?);
    let folder = project.target_directory.join("web");
    write_into(&folder, &files)?;
    write_into(&folder, &compressed)?;
    let megabytes = compressed.iter().map(|file| file.bytes.len() as f64).sum::<f64>() / 1e6;
    println!("The page is in {}, and is {megabytes:.2} MB to download.", folder.display());
    Ok(Page { files, compressed, licences })
}

/// What a browser needs to install the page as an app: its manifest, and the game's icon if it has one.
fn installation_files(program: Program) -> Result<Vec<File>> {
    let mut files = Vec::new();
    let mut icons = Vec::new();
    let path = program.package.folder().join("icon.png");
    if path.exists() {
        let picture = icon::scaled(&read(&path)?, ICON_SIDE);
        let picture =
            picture.with_context(|| format!("{} cannot be read as a picture", path.display()))?;
        let mut png = Cursor::new(Vec::new());
        picture.write_to(&mut png, image::ImageFormat::Png)?;
        files.push(File::new("icon.png", png.into_inner()));
        icons.push(
            serde_json::json!({ "src": "icon.png", "sizes": format!("{ICON_SIDE}x{ICON_SIDE}") }),
        );
    }
    let manifest = serde_json::json!({
        "name": program.name,
        "start_url": "./",
        "display": "fullscreen",
        "background_color": "#1a1428",
        "icons": icons,
    });
    files.push(File::new("manifest.json", manifest.to_string()));
    Ok(files)
}

/// Tells the worker which files to keep. Its checksum changes with them, which makes browsers fetch
/// them again.
fn list_for_offline_play(files: &mut [File]) {
    let names = Vec::from_iter(files.iter().map(|file| file.name.as_str())).join(" ");
    let mut checksum = Crc::new();
    files.iter().for_each(|file| checksum.update(&file.bytes));
    for worker in files.iter_mut().filter(|file| file.name == OFFLINE_WORKER) {
        let text = String::from_utf8_lossy(&worker.bytes).replace("{{files}}", &names);
        worker.bytes = text.replace("{{checksum}}", &checksum.sum().to_string()).into();
    }
}

fn compile(project: &Project, program: Program, dev: bool) -> Result<Vec<u8>> {
    let mut command = cargo();
    command.args(["rustc", "--target", WEB]).args(program.flags());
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

    let folder = project.target_directory.join(WEB).join(if dev { "debug" } else { "page" });
    let module = read(&program.path_in(&folder, ".wasm"))?;
    if dev { Ok(module) } else { wasm::sort_functions(&module) }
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

//! `cargo ledgehop ship`: an archive for each system.

mod archive;
mod desktop;
mod windows;

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;

use self::archive::Format;
use self::desktop::Desktop;
use crate::files::File;
use crate::project::Project;
use crate::toolchain::{self, WEB};
use crate::web::{self, Page};

const RELAYS_NOTE: &str = "Unless the game lists its own with App::relays, invites over the internet use n0's \
    public relays, which are rate-limited and only for hobby use.";

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum System {
    Linux,
    Windows,
    Web,
}

#[derive(Debug, clap::Args)]
#[group(skip)]
pub(crate) struct ShipFlags {
    /// The archives to make. By default, all three
    #[arg(value_name = "SYSTEM")]
    systems: Vec<System>,
    #[command(flatten)]
    game: web::WebFlags,
}

impl System {
    fn name(self) -> &'static str {
        match self {
            Self::Linux => "Linux",
            Self::Windows => "Windows",
            Self::Web => "the web",
        }
    }

    fn check_toolchain(self) -> Result<()> {
        match self {
            Self::Linux => toolchain::check_linux(),
            Self::Windows if cfg!(windows) => Ok(()),
            Self::Windows => toolchain::check_mingw(),
            Self::Web => toolchain::check_web(),
        }
    }
}

/// What the archives share.
struct Shipment<'a> {
    project: &'a Project,
    flags: &'a web::WebFlags,
    /// The game's name and version.
    label: String,
    /// Without the web's toolchain there is none.
    page: Option<Page>,
}

pub(crate) fn run(flags: &ShipFlags) -> Result<()> {
    let project = Project::read(WEB, &[])?;
    let window = project.window(&flags.game.choice)?;

    // What is missing is said before the long builds, and again after them.
    let mut problems = Vec::new();
    let mut possible = Vec::new();
    for &system in System::value_variants() {
        if flags.systems.is_empty() || flags.systems.contains(&system) {
            match system.check_toolchain() {
                Ok(()) => possible.push(system),
                Err(why) => problems.push(format!("no archive for {}: {why}", system.name())),
            }
        }
    }
    let has_web = toolchain::check_web();
    if let Err(why) = &has_web
        && !possible.is_empty()
    {
        problems
            .push(format!("the archives hold no page, so browsers can join only by a site: {why}"));
    }
    if possible.is_empty() {
        bail!(problems.join("\nerror: "));
    }
    for problem in &problems {
        eprintln!("warning: {problem}");
    }

    let label = format!("{}-{}", window.name, window.package.version);
    let mut shipment = Shipment { project: &project, flags: &flags.game, label, page: None };
    if has_web.is_ok() {
        shipment.page = Some(web::build(&project, &flags.game)?);
    }
    let mut archives = Vec::new();
    for system in possible {
        match shipment.pack(system) {
            Ok(path) => archives.push(path),
            Err(why) => problems.push(format!("no archive for {}: {why:#}", system.name())),
        }
    }
    for path in archives {
        let megabytes = path.metadata()?.len() as f64 / 1e6;
        println!("Made {}, of {megabytes:.1} MB.", path.display());
    }
    println!("{RELAYS_NOTE}");
    if !problems.is_empty() {
        bail!(problems.join("\nerror: "));
    }
    Ok(())
}

impl Shipment<'_> {
    fn pack(&self, system: System) -> Result<PathBuf> {
        match system {
            System::Linux => self.pack_desktop(&Desktop::linux()?, Format::TarGz),
            System::Windows => self.pack_desktop(&Desktop::windows()?, Format::Zip),
            System::Web => self.pack_page(),
        }
    }

    /// It has no folder around it, since itch.io wants `index.html` at the top.
    fn pack_page(&self) -> Result<PathBuf> {
        let page = self.page.as_ref().context("the page was not built")?;
        self.write("web", Format::Zip, &page.files)
    }

    fn pack_desktop(&self, desktop: &Desktop, format: Format) -> Result<PathBuf> {
        let (mut files, mut licences) = desktop.build(self.flags, self.page.is_some())?;
        if let Some(page) = &self.page {
            let served = page.files.iter().chain(&page.compressed);
            files.extend(served.map(|file| file.clone().inside("web")));
            licences.add(&page.licences);
        }
        files.extend(licences.files(self.project)?);
        let files = Vec::from_iter(files.into_iter().map(|file| file.inside(&self.label)));
        self.write(&desktop.name(), format, &files)
    }

    fn write(&self, system: &str, format: Format, files: &[File]) -> Result<PathBuf> {
        let folder = self.project.target_directory.join("ship");
        format.write(&folder, &format!("{}-{system}", self.label), files)
    }
}

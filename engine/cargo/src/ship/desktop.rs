//! The executables for Linux or Windows, and the note that goes with them.

use anyhow::{Context, Result, ensure};

use super::windows;
use crate::files::{File, read};
use crate::licences::Licences;
use crate::project::{Program, Project};
use crate::toolchain::{MINGW, cargo, host};
use crate::web;

/// On Linux, gamepads are off unless asked for.
const GAMEPADS: &str = "--features=ledgehop-gfx/gamepad";
/// A game's feature of this name holds what only its shipped build needs.
const SHIP_FEATURE: &str = "ship";

pub(super) struct Desktop {
    target: String,
    is_windows: bool,
    /// Whether it is another system than this machine's.
    is_cross: bool,
}

impl Desktop {
    pub(super) fn linux() -> Result<Self> {
        Ok(Self { target: host()?, is_windows: false, is_cross: false })
    }

    pub(super) fn windows() -> Result<Self> {
        let is_cross = !cfg!(windows);
        let target = if is_cross { MINGW.into() } else { host()? };
        Ok(Self { target, is_windows: true, is_cross })
    }

    /// Such as `linux-x86_64`.
    pub(super) fn name(&self) -> String {
        let system = if self.is_windows { "windows" } else { "linux" };
        let processor = self.target.split('-').next().unwrap_or_default();
        format!("{system}-{processor}")
    }

    fn suffix(&self) -> &'static str {
        if self.is_windows { ".exe" } else { "" }
    }

    pub(super) fn build(
        &self,
        flags: &web::WebFlags,
        has_page: bool,
    ) -> Result<(Vec<File>, Licences)> {
        let features = self.features(flags)?;
        let features = Vec::from_iter(features.iter().map(String::as_str));
        let project = Project::read(&self.target, &features)?;
        let window = project.window(&flags.choice)?;
        let server = project.server(window);
        let programs = Vec::from_iter([Some(window), server].into_iter().flatten());
        self.compile(&project, &programs, &features, flags.dev)?;

        let target_folder = if self.is_cross { &self.target } else { "" };
        let profile_folder = if flags.dev { "debug" } else { "release" };
        let folder = project.target_directory.join(target_folder).join(profile_folder);
        let mut files = vec![self.note(window, server, has_page)];
        for program in &programs {
            let mut bytes = read(&program.path_in(&folder, self.suffix()))?;
            if self.is_windows {
                let icon = window.package.folder().join("icon.png");
                bytes = windows::finish_executable(bytes, &icon, program.name == window.name)?;
            }
            let name = format!("{}{}", program.name, self.suffix());
            files.push(File { name, bytes, is_executable: true });
        }
        Ok((files, Licences::of(&project, &programs, &self.target, &features)?))
    }

    /// Cargo's flags for the features that the executables are built with.
    fn features(&self, flags: &web::WebFlags) -> Result<Vec<String>> {
        let project = Project::read(&self.target, &[])?;
        let window = project.window(&flags.choice)?;
        let packages =
            [Some(window), project.server(window)].into_iter().flatten().map(|it| it.package);
        let shipping = packages.filter(|package| package.features.contains_key(SHIP_FEATURE));
        let own = shipping.map(|package| format!("--features={}/{SHIP_FEATURE}", package.name));
        Ok(own.chain([GAMEPADS.into()]).collect())
    }

    fn compile(
        &self,
        project: &Project,
        programs: &[Program],
        features: &[&str],
        dev: bool,
    ) -> Result<()> {
        let mut command = cargo();
        command.args(["build", "--profile", if dev { "dev" } else { "release" }]).args(features);
        command.args(programs.iter().flat_map(Program::flags));
        if self.is_cross {
            command.args(["--target", &self.target, "--config"]);
            command.arg(project.folder_of("ledgehop-net")?.join("mingw/config.toml"));
        }
        ensure!(command.status().context("cannot run cargo")?.success(), "the game did not build");
        Ok(())
    }

    fn note(&self, window: Program, server: Option<Program>, has_page: bool) -> File {
        let suffix = self.suffix();
        let mut text = format!(
            "Unpack the whole folder, and open {}{suffix} to play. Esc opens the menus.\n",
            window.name
        );
        if has_page {
            text += "\n\"Invite\" there gives a link, which friends open in a browser with nothing installed.\n\
                     It needs the folder \"web\" to stay beside the game.\n";
        }
        if let Some(Program { name, .. }) = server {
            text += &format!("\n{name}{suffix} hosts with no window. Run it with --help.\n");
        }
        File::new("README.txt", text)
    }
}

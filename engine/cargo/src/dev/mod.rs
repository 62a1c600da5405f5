//! `cargo ledgehop dev`: builds a game, runs it, and keeps its match going as its files change.
//!
//! A running program reloads maps, images, sounds and the tuning file by itself, and says which files
//! those are. A change to any other file that it was built from starts a build. The server then stores
//! its room and is started again, and each window hands its seat to a new one.

mod child;
mod compiler;
mod executables;
mod flags;
mod job;
mod project_files;
mod running;

use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use anyhow::{Context, Result, anyhow, ensure};
use compiler::Build;
use executables::Executables;
pub(crate) use flags::DevFlags;
use job::Job;
use ledgehop_platform::FileWatch;
use ledgehop_platform::development::{BuildNews, DevLaunch};
use ledgehop_platform::process::{on_interrupt, print};
use project_files::last_saved;
use running::Running;

use crate::project::{Program, Project};
use crate::toolchain::{check_web, host};

const POLL_EVERY: Duration = Duration::from_millis(10);

pub(crate) fn run(flags: &DevFlags) -> Result<()> {
    let project = Project::read(&host()?, &[])?;
    let window = project.window(&flags.choice)?;
    let server = project.server(window);
    let server =
        server.with_context(|| format!("the game has no program {}-server", window.name))?;
    if flags.web.is_some() {
        check_web()?;
    }
    let port = free_port(flags.port, "--port")?;
    let web_port = flags.web.map(|port| free_port(port, "--web")).transpose()?;
    let launch = DevLaunch {
        debug_key: random_key()?,
        folder: empty_folder(
            &project.target_directory.join("ledgehop-dev").join(port.to_string()),
        )?,
        package: window.package.folder().into(),
        ..DevLaunch::default()
    };
    let interrupted = Arc::new(AtomicBool::new(false));
    let flag = interrupted.clone();
    on_interrupt(move || flag.store(true, Ordering::Relaxed))?;

    let folder = launch.folder.clone();
    let programs = [server, window];
    let result = Developer {
        flags,
        project: &project,
        programs: &programs[..if flags.windows == 0 { 1 } else { 2 }],
        build: None,
        page_build: None,
        running: Running::new(flags, flags.for_server(port, web_port), launch),
        files: FileWatch::default(),
        builds: 0,
        is_broken: true,
        unbuilt_save: None,
        built_save: None,
        reported_save: SystemTime::now(),
    }
    .run(&interrupted);
    fs::remove_dir_all(folder).ok();
    result
}

/// `wanted`, or with 0 any port, if nothing has it.
fn free_port(wanted: u16, flag: &str) -> Result<u16> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, wanted));
    let taken =
        || format!("port {wanted} is taken; stop what holds it, or choose another with {flag}");
    Ok(listener.with_context(taken)?.local_addr()?.port())
}

fn random_key() -> Result<String> {
    let random = || getrandom::u64().map_err(|error| anyhow!("there is no randomness: {error}"));
    Ok(format!("{:016x}{:016x}", random()?, random()?))
}

/// Only its owner may enter the folder, since the debug key is in it.
fn empty_folder(path: &Path) -> Result<PathBuf> {
    fs::remove_dir_all(path).ok();
    fs::create_dir_all(path).with_context(|| format!("cannot make {}", path.display()))?;
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(path.into())
}

/// Decides when to build, and what to do with each build.
struct Developer<'a> {
    flags: &'a DevFlags,
    project: &'a Project,
    /// The server, and the window unless none is opened.
    programs: &'a [Program<'a>],
    build: Option<Build>,
    page_build: Option<Job>,
    running: Running<'a>,
    files: FileWatch,
    builds: u32,
    /// Whether the newest code is not running, because it does not build, does not start or has crashed.
    is_broken: bool,
    /// When a file that needs a build was saved, until that build starts.
    unbuilt_save: Option<SystemTime>,
    /// The same, from then until the build is being played.
    built_save: Option<SystemTime>,
    /// The last save that a reload has been printed for.
    reported_save: SystemTime,
}

impl Developer<'_> {
    fn run(mut self, interrupted: &AtomicBool) -> Result<()> {
        let is_interrupted = || interrupted.load(Ordering::Relaxed);
        self.watch_files();
        // A server that is to serve the page needs one before it starts.
        if let Some(mut page) = self.build_page()? {
            while page.status().is_none() && !is_interrupted() {
                thread::sleep(POLL_EVERY);
            }
            ensure!(page.status().is_none_or(|status| status.success()), "the page did not build");
        }
        self.build = Some(Build::start(self.programs)?);
        let mut looked_at = Instant::now();
        while !is_interrupted() && !self.running.is_closed() {
            if looked_at.elapsed() >= FileWatch::INTERVAL {
                looked_at = Instant::now();
                self.look_at_files();
            }
            self.follow_build()?;
            self.follow_programs(interrupted)?;
            thread::sleep(POLL_EVERY);
        }
        Ok(())
    }

    fn watch_files(&mut self) {
        let mut files = project_files::manifests(self.project);
        files.extend_from_slice(self.running.sources());
        if self.is_broken {
            files.extend(project_files::everything(self.project));
        }
        self.files.set_files(&files);
    }

    fn look_at_files(&mut self) {
        let saved = self.files.take_saved();
        if saved.is_empty() {
            return;
        }
        // A program finds its files by what they held when it was built, so a build that a save has
        // overtaken is done again.
        let watched = self.running.watched();
        if self.is_broken
            || self.build.is_some()
            || saved.iter().any(|file| !watched.contains(file))
        {
            self.unbuilt_save = last_saved(&saved).or(Some(SystemTime::now()));
        }
    }

    fn follow_build(&mut self) -> Result<()> {
        if let Some(build) = self.build.take_if(Build::is_over) {
            match build.finish() {
                _ if self.unbuilt_save.is_some() => self.is_broken = true,
                Ok(built) if !built.is_new && !self.is_broken => self.running.show(None),
                Ok(built) => self.play(&built.executables)?,
                Err(error) => self.fail(error),
            }
        }
        if self.build.is_none() && self.unbuilt_save.is_some() {
            self.built_save = self.unbuilt_save.take();
            // The page's build would keep this one waiting for Cargo's lock.
            self.page_build = None;
            self.build = Some(Build::start(self.programs)?);
            self.running.show(Some(BuildNews::Building));
        }
        Ok(())
    }

    fn play(&mut self, built: &[PathBuf]) -> Result<()> {
        self.builds += 1;
        let folder = self.running.folder().join(self.builds.to_string());
        match self.running.replace(Executables::copy(built, self.programs, folder)?)? {
            Ok(()) => {
                self.is_broken = false;
                self.watch_files();
            }
            Err(why) => self.fail(why),
        }
        Ok(())
    }

    fn fail(&mut self, why: String) {
        eprintln!("{}", why.lines().next().unwrap_or_default());
        eprintln!("Waiting for a file to be saved.");
        self.running.show(Some(BuildNews::Failed(why)));
        self.is_broken = true;
        self.watch_files();
    }

    fn follow_programs(&mut self, interrupted: &AtomicBool) -> Result<()> {
        let crash = self.running.poll()?;
        // Ctrl-C reaches the programs too.
        if let Some(why) = crash.filter(|_| !interrupted.load(Ordering::Relaxed)) {
            self.fail(why);
        }
        if let Some(_replaced) = self.running.take_replaced()
            && !self.is_broken
            && self.build.is_none()
            && let Some(saved) = self.built_save.take()
        {
            self.report_reload(saved);
            self.page_build = self.build_page()?;
        }
        if self.running.take_reloaded()
            && let Some(saved) = last_saved(&self.running.watched())
            && saved != self.reported_save
        {
            self.report_reload(saved);
        }
        self.page_build.take_if(|page| page.status().is_some());
        Ok(())
    }

    fn report_reload(&mut self, saved: SystemTime) {
        self.reported_save = saved;
        print(format_args!(
            "reloaded in {:.2} s",
            saved.elapsed().unwrap_or_default().as_secs_f64()
        ));
    }

    fn build_page(&self) -> Result<Option<Job>> {
        if self.flags.web.is_none() {
            return Ok(None);
        }
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["ledgehop", "web", "--dev"]).args(self.flags.choice.flags());
        Job::start(command.stdout(std::io::stderr())).map(Some)
    }
}

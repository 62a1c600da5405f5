//! A tool that runs in the background, and is stopped with everything that it has started.

use std::process::{Child, Command, ExitStatus, Stdio};

use anyhow::{Context, Result};

/// Dropping it stops the tool.
pub(super) struct Job(pub(super) Child);

impl Job {
    pub(super) fn start(command: &mut Command) -> Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let child = command.stdin(Stdio::null()).spawn();
        child.map(Self).with_context(|| format!("cannot run {}", command.get_program().display()))
    }

    /// How it has ended, if it has.
    pub(super) fn status(&mut self) -> Option<ExitStatus> {
        self.0.try_wait().ok().flatten()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        if self.status().is_some() {
            return;
        }
        // Cargo leaves its compilers running when it is killed. On Windows it takes them with it.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            kill_process_group(Pid::from_child(&self.0), Signal::KILL).ok();
        }
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

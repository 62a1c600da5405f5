//! A server or a window that `dev` has started: its orders, its reports and its log.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result};
use ledgehop_platform::development::{DevLaunch, Order, Report, VARIABLE};
use ledgehop_platform::process::print;

/// A program that has been asked to stop is killed after this long.
const STOP_PATIENCE: Duration = Duration::from_secs(5);
const KEPT_LOG_LINES: usize = 6;
/// The lines with which a server says where it is.
const ADDRESS_LINES: [&str; 2] = ["listening on ", "web on "];

enum Line {
    Printed(String),
    Logged(String),
}

/// What a program has said so far.
#[derive(Default)]
pub(super) struct Heard {
    /// The lines with which a server has said where it is.
    pub(super) addresses: Vec<String>,
    pub(super) is_ready: bool,
    pub(super) memory: Option<String>,
    /// Every file that it has said it reloads by itself.
    pub(super) watched: Vec<PathBuf>,
    pub(super) has_reloaded: bool,
    log: VecDeque<String>,
}

/// Dropping it stops the program, and waits for that.
pub(super) struct Child {
    process: process::Child,
    lines: Receiver<Line>,
    pub(super) heard: Heard,
}

fn read_lines(from: impl Read + Send + 'static, mut take: impl FnMut(String) + Send + 'static) {
    thread::spawn(move || {
        for line in BufReader::new(from).split(b'\n').map_while(Result::ok) {
            take(String::from_utf8_lossy(&line).trim_end().into());
        }
    });
}

impl Child {
    /// `name` goes before each line of its log.
    pub(super) fn start(
        name: String,
        program: &Path,
        flags: &[String],
        launch: &DevLaunch,
    ) -> Result<Self> {
        let launch_file = program.with_file_name(format!("{name}.json"));
        fs::write(&launch_file, serde_json::to_vec(launch)?)?;
        let mut command = Command::new(program);
        command.args(flags).env(VARIABLE, launch_file);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process =
            command.spawn().with_context(|| format!("cannot run {}", program.display()))?;
        let (printed, lines) = mpsc::channel();
        let logged = printed.clone();
        let (stdout, stderr) =
            process.stdout.take().zip(process.stderr.take()).context("no pipes")?;
        read_lines(stdout, move |line| drop(printed.send(Line::Printed(line))));
        read_lines(stderr, move |line| {
            writeln!(io::stderr(), "{name}: {line}").ok();
            logged.send(Line::Logged(line)).ok();
        });
        Ok(Self { process, lines, heard: Heard::default() })
    }

    /// A program that has gone is found out by [`Child::status`].
    pub(super) fn send(&mut self, order: &Order) {
        if let (Some(stdin), Ok(json)) = (&mut self.process.stdin, serde_json::to_string(order)) {
            writeln!(stdin, "{json}").ok();
        }
    }

    /// Takes in what it has said, and gives how it ended if it has.
    pub(super) fn status(&mut self) -> Option<ExitStatus> {
        let status = self.process.try_wait().ok().flatten();
        // The last lines of a program that has ended may still be in its pipes.
        let patience = Duration::from_millis(if status.is_some() { 100 } else { 0 });
        while let Ok(line) = self.lines.recv_timeout(patience) {
            self.heard.take(line);
        }
        status
    }

    /// Waits until what it has said `is_enough`. False if it ends first, or `patience` runs out.
    pub(super) fn wait_until(
        &mut self,
        patience: Duration,
        is_enough: impl Fn(&Heard) -> bool,
    ) -> bool {
        let deadline = Instant::now() + patience;
        while !is_enough(&self.heard) {
            match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(line) => self.heard.take(line),
                Err(_) => return false,
            }
        }
        true
    }

    /// Its exit status, once it has closed its pipes.
    pub(super) fn wait_for_exit(&mut self) -> Option<i32> {
        let has_closed =
            self.lines.try_recv().is_err_and(|why| why == mpsc::TryRecvError::Disconnected);
        has_closed.then(|| self.process.wait().ok()?.code()).flatten()
    }

    /// The end of its log, from its error or its panic if that is there.
    pub(super) fn last_words(&self) -> String {
        let log = &self.heard.log;
        let is_fault = |line: &String| line.starts_with("error: ") || line.contains("panicked at");
        let lines = log.iter().skip(log.iter().position(is_fault).unwrap_or(0));
        Vec::from_iter(lines.map(|line| line.trim_start_matches("error: "))).join("\n")
    }
}

impl Heard {
    fn take(&mut self, line: Line) {
        match line {
            Line::Logged(line) => {
                self.log.push_back(line);
                self.log.drain(..self.log.len().saturating_sub(KEPT_LOG_LINES));
            }
            Line::Printed(line) => match Report::parse(&line) {
                Some(Report::Watching(mut files)) => {
                    files.retain(|file| !self.watched.contains(file));
                    self.watched.extend(files);
                }
                Some(Report::Reloaded) => self.has_reloaded = true,
                Some(Report::Ready) => self.is_ready = true,
                Some(Report::Memory(memory)) => self.memory = Some(memory),
                None if ADDRESS_LINES.iter().any(|start| line.starts_with(start)) => {
                    self.addresses.push(line);
                }
                None => print(line),
            },
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.send(&Order::Stop);
        // Its pipes close when it exits, which ends this wait.
        self.wait_until(STOP_PATIENCE, |_| false);
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

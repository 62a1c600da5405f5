//! One run of `cargo build`, and what came of it.

use std::io::{self, BufRead, BufReader, IsTerminal};
use std::path::PathBuf;
use std::process::{ChildStdout, Stdio};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result};
use serde::Deserialize;

use super::job::Job;
use crate::project::Program;
use crate::toolchain::cargo;

#[derive(Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
enum Message {
    CompilerMessage { message: Diagnostic },
    CompilerArtifact { executable: Option<PathBuf>, fresh: bool },
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    message: String,
    spans: Vec<Span>,
    rendered: Option<String>,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    line_start: u32,
    is_primary: bool,
    text: Vec<SourceLine>,
    label: Option<String>,
}

#[derive(Deserialize)]
struct SourceLine {
    text: String,
}

impl Diagnostic {
    /// A few plain lines, to show over the game.
    fn summary(&self) -> String {
        let mut lines = vec![format!("error: {}", self.message)];
        if let Some(span) = self.spans.iter().find(|span| span.is_primary) {
            lines.push(format!("{}, line {}", span.file_name, span.line_start));
            lines.extend(span.text.first().map(|line| format!("    {}", line.text.trim())));
            lines.extend(span.label.clone());
        }
        lines.join("\n")
    }
}

#[derive(Default)]
pub(super) struct Built {
    pub(super) executables: Vec<PathBuf>,
    /// Whether any of them had to be built again.
    pub(super) is_new: bool,
    first_error: Option<String>,
}

pub(super) struct Build {
    job: Job,
    reader: JoinHandle<Built>,
}

impl Build {
    pub(super) fn start(programs: &[Program]) -> Result<Self> {
        let format =
            if io::stderr().is_terminal() { "json-diagnostic-rendered-ansi" } else { "json" };
        let mut command = cargo();
        command.args(["build", "--message-format", format]).stdout(Stdio::piped());
        let mut job = Job::start(command.args(programs.iter().flat_map(Program::flags)))?;
        let messages = job.0.stdout.take().context("cargo has no output")?;
        Ok(Self { job, reader: thread::spawn(|| read_messages(messages)) })
    }

    pub(super) fn is_over(&mut self) -> bool {
        self.job.status().is_some()
    }

    /// What was built, or the first error.
    pub(super) fn finish(mut self) -> Result<Built, String> {
        let has_passed = self.job.0.wait().is_ok_and(|status| status.success());
        let built = self.reader.join().unwrap_or_default();
        match built.first_error {
            _ if has_passed => Ok(built),
            Some(error) => Err(error),
            None => Err("The game did not build. The terminal says why.".into()),
        }
    }
}

/// Shows each diagnostic once, though the window and the server both compile the rules.
fn read_messages(messages: ChildStdout) -> Built {
    let mut built = Built::default();
    let mut shown = Vec::new();
    for line in BufReader::new(messages).lines().map_while(Result::ok) {
        match serde_json::from_str(&line) {
            Ok(Message::CompilerMessage { message }) if !shown.contains(&message.rendered) => {
                eprint!("{}", message.rendered.as_deref().unwrap_or_default());
                if message.level == "error" {
                    built.first_error.get_or_insert_with(|| message.summary());
                }
                shown.push(message.rendered);
            }
            Ok(Message::CompilerArtifact { executable: Some(executable), fresh }) => {
                built.executables.push(executable);
                built.is_new |= !fresh;
            }
            _ => {}
        }
    }
    built
}

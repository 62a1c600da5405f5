//! The host's commands, typed into the server's terminal.

use std::io::{self, BufRead, Read, Write};
use std::sync::Weak;

use ledgehop_core::{Command, Room, printable};

use crate::system::spawn;
use crate::{Error, Server};

const LONGEST_LINE: u64 = 4096;

/// Reads commands until the input ends, which does not stop the server.
pub(super) fn start(server: Weak<Server>) -> Result<(), Error> {
    let console = move || {
        loop {
            wait_for_foreground();
            let mut line = Vec::new();
            let read = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line);
            if matches!(read, Ok(0) | Err(_)) {
                return;
            }
            if line.len() as u64 == LONGEST_LINE {
                return tracing::warn!(
                    "a line of over {LONGEST_LINE} bytes came on stdin, so no more commands are read"
                );
            }
            let Some(answer) =
                server.upgrade().map(|server| run(&server, String::from_utf8_lossy(&line).trim()))
            else {
                return;
            };
            match answer {
                Ok(text) => io::stdout().write_all(text.as_bytes()),
                Err(why) => writeln!(io::stderr(), "error: {}", printable(&why)),
            }
            .ok();
        }
    };
    spawn("console", console).map(drop)
}

/// A background job that reads its terminal is stopped, and the whole server with it.
fn wait_for_foreground() {
    #[cfg(unix)]
    while rustix::termios::tcgetpgrp(io::stdin())
        .is_ok_and(|group| group != rustix::process::getpgrp())
    {
        std::thread::sleep(std::time::Duration::from_secs(1));
    }
}

fn run(server: &Server, line: &str) -> Result<String, String> {
    match line.split_once(' ').unwrap_or((line, "")) {
        ("", _) => return Ok(String::new()),
        ("help", _) => return Ok(format!("who, say TEXT, {}\n", Command::HELP)),
        ("who", _) => return Ok(roster(&server.room())),
        ("say", text) => server.say(text),
        (word @ ("kick" | "ban"), name) if name.trim().parse::<u32>().is_err() => {
            let room = server.room();
            let named = Vec::from_iter(room.members().filter(|member| member.name == name.trim()));
            let [member] = named[..] else {
                return Err(format!(
                    "{} clients have that name; `who` lists their ids",
                    named.len()
                ));
            };
            return run(server, &format!("{word} {}", member.id));
        }
        _ => server.command(line.parse()?).map_err(|refusal| refusal.message)?,
    }
    Ok("ok\n".into())
}

fn roster(room: &Room) -> String {
    let status = room.status();
    let mut text = format!("{} on {}: {:?}\n", status.mode, printable(&status.level), status.phase);
    for member in room.members() {
        let notes = [
            (member.players.is_empty(), " watching"),
            (member.ready, " ready"),
            (member.away, " away"),
            (status.leader == Some(member.id), " leader"),
        ];
        let notes: String =
            notes.iter().filter(|(holds, _)| *holds).map(|(_, note)| *note).collect();
        let ping = room.ping_ms(member.id).map_or(String::new(), |ms| format!(" {ms} ms"));
        text += &format!("{:>4} {}{ping}{notes}\n", member.id.0, printable(&member.name));
    }
    text
}

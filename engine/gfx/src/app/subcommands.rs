//! The commands that need no display.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ledgehop_core::{Replay, Rules, printable};
use ledgehop_net::cli::{BotFlags, Failure, GameVerdict, interrupts, run_bots, state_json};
use ledgehop_net::{LanBrowser, RelaySettings};
use ledgehop_platform::process::print;
use serde_json::json;

/// Long enough to hear every room twice.
const LISTEN_FOR: Duration = Duration::from_millis(1200);
const LOOKS: u32 = 120;
const REPLAY_BYTES: u64 = 4 << 30;

fn print_json(value: &impl serde::Serialize) -> Result<(), Failure> {
    serde_json::to_string(value).map(print).map_err(failed)
}

fn failed(error: impl Display) -> Failure {
    Failure::Failed(error.to_string())
}

fn about(file: &Path, error: impl Display) -> Failure {
    failed(format!("{}: {error}", file.display()))
}

pub(super) fn bots(
    games: &[Rules],
    relays: RelaySettings,
    flags: &BotFlags,
    json: bool,
) -> Result<(), Failure> {
    let report = run_bots(games, relays, flags, &interrupts())?;
    match json {
        true => print_json(&report)?,
        false => print(format!(
            "{} of {} joined; {} disconnects, {:.1} updates a second, {:.1} corrections a minute, {} desyncs",
            report.joined,
            flags.count,
            report.disconnects,
            report.updates_per_s,
            report.corrections_per_min,
            report.desyncs
        )),
    }
    if report.refused == usize::from(flags.count) {
        return Err(failed(report.errors.join("; ")));
    }
    for error in &report.errors {
        tracing::warn!("{error}");
    }
    Ok(())
}

pub(super) fn level(
    rules: &Rules,
    file: &Path,
    png: Option<&Path>,
    json: bool,
) -> Result<(), Failure> {
    let mut import = ledgehop_level::import(file).map_err(failed)?;
    let verdict = GameVerdict::of(file, rules).map_err(|error| about(file, error))?;
    let report = &mut import.report;
    for note in verdict.notes {
        if !report.guessed.contains(&note) && !report.warnings.contains(&note) {
            report.guessed.push(note);
        }
    }
    report.warnings.extend(verdict.objection);
    import.check_reach();
    if let Some(png) = png {
        let target = png.canonicalize().ok();
        let same = |source: &PathBuf| source.canonicalize().is_ok_and(|it| Some(it) == target);
        if import.files.iter().any(same) {
            return Err(about(png, "it is part of the level; draw to another file"));
        }
        std::fs::write(png, import.preview_png().map_err(failed)?)
            .map_err(|error| about(png, error))?;
    }
    match json {
        true => print_json(&import.report)?,
        false => print(import.report.to_string().trim_end()),
    }
    Ok(())
}

pub(super) fn servers(json: bool) -> Result<(), Failure> {
    let mut browser = LanBrowser::new()?;
    for _ in 0..LOOKS {
        // Beacons that are left unread would fill the socket's buffer.
        browser.rooms();
        std::thread::sleep(LISTEN_FOR / LOOKS);
    }
    let rooms = browser.rooms();
    if json {
        return print_json(&json!({ "servers": rooms }));
    }
    if rooms.is_empty() {
        print("No rooms found. A server announces itself with --lan.");
    }
    for room in rooms {
        let [name, game, mode] = [&room.name, &room.game, &room.mode].map(|text| printable(text));
        let lock = if room.password { ", password" } else { "" };
        print(format!(
            "{:<22} {name}: {game} {mode}, {} of {} players{lock}",
            room.address, room.players, room.max_players
        ));
    }
    Ok(())
}

pub(super) fn open_replay(games: &[Rules], file: &Path) -> Result<Replay, Failure> {
    let found = std::fs::metadata(file).map_err(|error| about(file, error))?;
    if !found.is_file() || found.len() > REPLAY_BYTES {
        let limit = format!("a replay is an ordinary file of at most {} GB", REPLAY_BYTES >> 30);
        return Err(about(file, limit));
    }
    let bytes = std::fs::read(file).map_err(|error| about(file, error))?;
    read_replay(games, file, bytes)
}

pub(super) fn read_replay(games: &[Rules], file: &Path, bytes: Vec<u8>) -> Result<Replay, Failure> {
    let replay = Replay::open(bytes, games).map_err(|error| about(file, error))?;
    if replay.is_cut() {
        tracing::warn!("the file is cut short, so it plays up to the cut");
    }
    Ok(replay)
}

pub(super) fn verify(mut replay: Replay, file: &Path, json: bool) -> Result<(), Failure> {
    let verified = replay.verify().map_err(|error| about(file, error))?;
    let ticks = verified.ticks;
    let checksum = format!("{:016x}", verified.checksum);
    match json {
        true => print_json(
            &json!({ "ticks": ticks, "checksum": checksum, "game": replay.game(), "cut": replay.is_cut() }),
        )?,
        false => print(format!("{ticks} ticks verified, checksum {checksum}")),
    }
    Ok(())
}

pub(super) fn use_current_files(replay: &mut Replay, file: &Path) -> Result<(), Failure> {
    replay.use_current_files().map_err(|error| about(file, error))
}

pub(super) fn state(
    mut replay: Replay,
    file: &Path,
    tick: &str,
    path: &str,
) -> Result<(), Failure> {
    let not_a_tick =
        |_| Failure::Usage(format!("--state needs a tick, such as 600, and not {tick:?}"));
    let position = replay.position_of(tick.parse().map_err(not_a_tick)?);
    let world = replay.moment_at(position.map_err(|why| about(file, why))?);
    let state = world.map_err(|error| about(file, error))?.world.state_value().map_err(failed)?;
    state_json(&state, path).map(print).map_err(failed)
}

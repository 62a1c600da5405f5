//! Headless clients, for tests and load. They run the same code and lanes as a window.

use std::ops::RangeInclusive;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use ledgehop_core::testkit::RandomPlayer;
use ledgehop_core::{InputDelay, Link, Profile, Rules, Seconds, Stats, Status, printable};
use ledgehop_proto::session::SharedDecoding;
use serde::Serialize;

use super::flags::parse_code;
use super::relay_flags::RelayFlags;
use crate::client::check_address;
use crate::system::{now, raise_descriptor_limit, sleep};
use crate::transport::{Transport, default_transport};
use crate::{Client, ClientSettings, Error, RelaySettings, RoomChoice};

/// A bot that has had no answer for this long gives up.
const PATIENCE_S: Seconds = 5.0;
/// Bots start this far apart, so that their own handshakes do not starve those that are playing.
const STAGGER_S: Seconds = 0.004;

/// Up to this many bots have a thread each, which wakes for every packet as a window does. More
/// share threads, and look at their sockets once a frame, or they would crowd out a server beside them.
const MOST_THREADS: u16 = 100;
const BOTS_ON_SHARED_THREAD: u16 = 50;
const FRAME_S: Seconds = 1.0 / 60.0;

/// The flags of `bots`.
#[derive(Clone, Debug, clap::Args)]
#[non_exhaustive]
pub struct BotFlags {
    /// The server
    #[arg(long, value_name = "HOST[:PORT]|LINK", default_value = "127.0.0.1:7400")]
    pub connect: String,
    /// How many bots
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=2000))]
    pub count: u16,
    /// How long they play
    #[arg(long, value_name = "S", default_value_t = 10.0, value_parser = parse_seconds)]
    pub seconds: Seconds,
    /// Decides their choices
    #[arg(long, value_name = "K", default_value_t = 0)]
    pub seed: u64,
    /// Faults to add each way, such as delay=75ms,jitter=15ms,loss=5%
    #[arg(long, value_name = "FAULTS")]
    pub link: Option<Link>,
    /// Run and jump at random, instead of playing to win
    #[arg(long)]
    pub random: bool,
    /// Ticks before an input shows, or auto to follow the link
    #[arg(long, value_name = "N|auto")]
    pub input_delay: Option<InputDelay>,
    /// Follow and check updates without predicting, for load tests
    #[arg(long)]
    pub no_predict: bool,
    /// The room's password
    #[arg(long)]
    pub password: Option<String>,
    /// The room, on a server that has many; without it, bots fill the public rooms
    #[arg(long, value_parser = parse_code)]
    pub code: Option<String>,
    /// The relays that a link may name, and the STUN servers.
    #[command(flatten)]
    pub relays: RelayFlags,
}

fn parse_seconds(text: &str) -> Result<Seconds, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds| (0.001..=1e9).contains(seconds))
        .ok_or("give a number of seconds above 0")
}

/// What the bots saw. Rates are means over the bots that joined.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct BotReport {
    /// Bots that were seated as players.
    pub joined: usize,
    /// Bots that were turned away or never answered.
    pub refused: usize,
    /// Times that a bot was dropped, or was still cut off at the end.
    pub disconnects: u64,
    /// Updates a second, counted from each bot's first.
    pub updates_per_s: f64,
    /// Corrections a minute of over 1/8 tile, before smoothing.
    pub corrections_per_min: f64,
    /// Desyncs among all the bots.
    pub desyncs: u64,
    /// Times in all that a bot's checksum was not the server's in `state`, so that it asked for deltas.
    pub fallbacks: u64,
    /// The share of frames with no data to interpolate.
    pub starved_share: f64,
    /// The usual round trip.
    pub round_trip_ms: f64,
    /// Bots whose updates last came over UDP, or over WebRTC.
    pub on_udp: usize,
    /// Bots whose packets last went through a relay.
    pub relayed: usize,
    /// Each different reason that a bot gave up for.
    pub errors: Vec<String>,
}

struct Outcome {
    seated: bool,
    is_relayed: bool,
    disconnects: u64,
    /// Seconds from the bot's first update to the end of its run.
    played_s: Seconds,
    stats: Stats,
    error: Option<String>,
}

/// Plays until the time is up or `stop` is set. `relays` are the game's own.
pub fn run_bots(
    games: &[Rules],
    relays: RelaySettings,
    flags: &BotFlags,
    stop: &AtomicBool,
) -> Result<BotReport, Error> {
    raise_descriptor_limit();
    check_address(&flags.connect)?;
    let started = now();
    let deadline = started + STAGGER_S * f64::from(flags.count) + flags.seconds;
    let relays = flags.relays.apply_to(relays);
    let run =
        Run { games, flags, relays, decoded: SharedDecoding::shared(), started, deadline, stop };
    let shared_transport = default_transport();
    let team_size = if flags.count > MOST_THREADS { BOTS_ON_SHARED_THREAD } else { 1 };
    let outcomes = thread::scope(|scope| {
        let mut threads = Vec::new();
        for first in (1..=flags.count).step_by(team_size.into()) {
            let team = first..=flags.count.min(first + team_size - 1);
            // One transport holds only about a thousand sockets.
            let transport =
                if team_size == 1 { shared_transport.clone() } else { default_transport() };
            let run = &run;
            let spawned =
                thread::Builder::new().spawn_scoped(scope, move || run.play(team, &transport));
            threads.push(spawned.map_err(Error::system("start a thread"))?);
        }
        let joined = threads.into_iter().map(|thread| thread.join());
        joined
            .map(|team| team.unwrap_or_else(|panic| resume_unwind(panic)))
            .collect::<Result<Vec<_>, _>>()
    })?;
    Ok(summarise(&Vec::from_iter(outcomes.into_iter().flatten())))
}

/// What all the bots share.
struct Run<'a> {
    games: &'a [Rules],
    flags: &'a BotFlags,
    relays: RelaySettings,
    decoded: SharedDecoding,
    started: Seconds,
    deadline: Seconds,
    stop: &'a AtomicBool,
}

impl Run<'_> {
    fn play(
        &self,
        team: RangeInclusive<u16>,
        transport: &Arc<dyn Transport>,
    ) -> Result<Vec<Outcome>, Error> {
        let is_alone = team.len() == 1;
        let is_due = |&number: &u16| now() >= self.started + STAGGER_S * f64::from(number - 1);
        let mut waiting = team.peekable();
        let mut bots = Vec::new();
        let mut outcomes = Vec::new();
        while now() < self.deadline && !self.stop.load(Ordering::Relaxed) {
            while let Some(number) = waiting.next_if(is_due) {
                bots.push(self.start(number, transport.clone())?);
            }
            match &mut bots[..] {
                [] if waiting.peek().is_none() => break,
                [] => sleep(Duration::from_secs_f64(STAGGER_S)),
                [bot] if is_alone => bot.client.wait_for_work(),
                _ => sleep(Duration::from_secs_f64(FRAME_S - now() % FRAME_S)),
            }
            let finished = bots.extract_if(.., |bot| !bot.play_frame());
            outcomes.extend(finished.map(|bot| bot.finish(self.flags)));
        }
        outcomes.extend(bots.into_iter().map(|bot| bot.finish(self.flags)));
        Ok(outcomes)
    }

    fn start(&self, number: u16, transport: Arc<dyn Transport>) -> Result<Bot, Error> {
        let flags = self.flags;
        let mut profile = Profile::new(&format!("Bot {number}"));
        profile.bot = true;
        profile.simulate = !flags.no_predict;
        profile.avatar = number as u8;
        let settings = ClientSettings {
            profile,
            password: flags.password.clone(),
            link: flags.link.unwrap_or_default(),
            room: flags.code.clone().map_or(RoomChoice::Any, RoomChoice::Code),
            ..ClientSettings::default()
        };
        let mut options = settings.into_options(self.games);
        if flags.no_predict {
            options.decoded = self.decoded.clone();
        }
        let mut client = Client::look_up(transport, &flags.connect, options, &self.relays)?;
        let seed = flags.seed.wrapping_mul(1000).wrapping_add(number.into());
        // With no state to look at, playing at random is all that is left.
        let random = (flags.random || flags.no_predict).then(|| RandomPlayer::new(seed));
        client.session_mut().set_autopilot(random.is_none().then_some(seed));
        client.session_mut().set_input_delay(flags.input_delay);
        Ok(Bot { client, random, waiting_since: now(), first_update: None, was_seated: false })
    }
}

struct Bot {
    client: Client,
    random: Option<RandomPlayer>,
    waiting_since: Seconds,
    first_update: Option<Seconds>,
    was_seated: bool,
}

impl Bot {
    /// False once the bot has given up.
    fn play_frame(&mut self) -> bool {
        if let Some(random) = &mut self.random {
            self.client.session_mut().set_input(0, random.input(now()));
        }
        self.client.update();
        if self.client.is_waiting_for_turn() {
            self.waiting_since = now();
        }
        let is_closed = matches!(self.client.status(), Status::Closed(_));
        let session = self.client.session_mut();
        while session.poll_notice().is_some() {}
        let me = session.id().and_then(|id| session.room().member(id));
        self.was_seated |=
            me.is_some_and(|member| member.players.iter().any(|player| player.slot.is_some()));
        if self.first_update.is_none() && session.stats().updates > 0 {
            self.first_update = Some(now());
        }
        !is_closed && (session.id().is_some() || now() - self.waiting_since <= PATIENCE_S)
    }

    fn finish(self, flags: &BotFlags) -> Outcome {
        let session = self.client.session();
        let error = match self.client.status() {
            Status::Closed(reason) => Some(reason.to_string()),
            Status::CutOff => self.client.explanation(),
            _ if self.client.is_waiting_for_turn() => self.client.explanation(),
            _ if session.id().is_none() && self.client.paths().is_some() => {
                let silent = || "no answer from the host; is the link still good?".into();
                Some(self.client.relay_trouble().unwrap_or_else(silent))
            }
            _ if session.id().is_none() => Some(format!(
                "no answer from {}; is the server running?",
                printable(flags.connect.split('#').next().unwrap_or_default())
            )),
            _ => None,
        };
        let dropped_at_end = error.is_some() && session.id().is_some();
        Outcome {
            seated: self.was_seated,
            is_relayed: self.client.paths().is_some_and(|paths| paths.relayed > 0),
            disconnects: session.stats().rejoins + u64::from(dropped_at_end),
            played_s: self.first_update.map_or(0.0, |first| now() - first),
            stats: session.stats(),
            error,
        }
    }
}

fn summarise(outcomes: &[Outcome]) -> BotReport {
    let played = Vec::from_iter(outcomes.iter().filter(|outcome| outcome.played_s > 0.0));
    let mean = |figure: fn(&Outcome) -> f64| {
        played.iter().map(|outcome| figure(outcome)).fold(0.0, |sum, value| sum + value)
            / played.len().max(1) as f64
    };
    let mut errors = Vec::from_iter(outcomes.iter().filter_map(|outcome| outcome.error.clone()));
    errors.sort();
    errors.dedup();
    BotReport {
        joined: outcomes.iter().filter(|outcome| outcome.seated).count(),
        refused: outcomes
            .iter()
            .filter(|outcome| outcome.error.is_some() && outcome.disconnects == 0)
            .count(),
        disconnects: outcomes.iter().map(|outcome| outcome.disconnects).sum(),
        updates_per_s: mean(|bot| (bot.stats.updates - 1) as f64 / bot.played_s),
        corrections_per_min: mean(|bot| bot.stats.corrections as f64 * 60.0 / bot.played_s),
        desyncs: outcomes.iter().map(|outcome| outcome.stats.desyncs).sum(),
        fallbacks: outcomes.iter().map(|outcome| outcome.stats.fallbacks).sum(),
        starved_share: mean(|bot| bot.stats.starved_frames as f64 / bot.stats.frames.max(1) as f64),
        round_trip_ms: mean(|bot| bot.stats.round_trip * 1000.0),
        on_udp: played
            .iter()
            .filter(|bot| bot.stats.lane == ledgehop_core::Lane::Udp && !bot.is_relayed)
            .count(),
        relayed: played.iter().filter(|bot| bot.is_relayed).count(),
        errors,
    }
}

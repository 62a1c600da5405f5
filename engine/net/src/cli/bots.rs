//! Headless clients, for tests and load. They run the same code and lanes as a window.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use ledgehop_core::testkit::RandomPlayer;
use ledgehop_core::{Link, Profile, Rules, Seconds, Stats, Status, printable};
use ledgehop_proto::session::Decoded;
use serde::Serialize;

use crate::system::{now, raise_descriptor_limit};
use crate::transport::default_transport;
use crate::{Client, ClientSettings, Error};

/// A bot that has not been let in after this long gives up.
const PATIENCE_S: Seconds = 5.0;
/// Bots start this far apart, to stay within the lobby's limit on connections.
const STAGGER: Duration = Duration::from_millis(4);

/// The flags of `bots`.
#[derive(Clone, Debug, clap::Args)]
pub struct BotFlags {
    /// The server
    #[arg(long, value_name = "HOST[:PORT]|LINK", default_value = "127.0.0.1:7400")]
    pub connect: String,
    /// How many bots
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=320))]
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
    /// Decode and acknowledge updates without simulating, for load tests
    #[arg(long)]
    pub no_predict: bool,
    /// The room's password
    #[arg(long)]
    pub password: Option<String>,
}

fn parse_seconds(text: &str) -> Result<Seconds, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds| (0.001..=1e9).contains(seconds))
        .ok_or("give a number of seconds above 0")
}

/// What the bots saw. Rates are means over the bots that joined.
#[derive(Debug, Default, Serialize)]
pub struct BotReport {
    /// Bots that were seated as players.
    pub joined: usize,
    /// Bots that were turned away or never answered.
    pub refused: usize,
    /// Times that a bot was dropped, or was still cut off at the end.
    pub disconnects: u64,
    /// From each bot's first update.
    pub updates_per_s: f64,
    /// Those over 1/8 tile, before smoothing.
    pub corrections_per_min: f64,
    /// In all.
    pub desyncs: u64,
    /// The share of frames with no data to interpolate.
    pub starved_share: f64,
    /// The usual round trip.
    pub round_trip_ms: f64,
    /// Bots whose updates last came over UDP, or over WebRTC.
    pub on_udp: usize,
    /// Each different reason that a bot gave up for.
    pub errors: Vec<String>,
}

#[derive(Default)]
struct Outcome {
    seated: bool,
    disconnects: u64,
    /// From the first update to the end.
    played_s: Seconds,
    stats: Stats,
    error: Option<String>,
}

/// Plays until the time is up or `stop` is set.
pub fn run_bots(games: &[Rules], flags: &BotFlags, stop: &AtomicBool) -> Result<BotReport, Error> {
    raise_descriptor_limit();
    let transport = default_transport();
    let decoded = Decoded::shared();
    let outcomes =
        thread::scope(|scope| {
            let mut threads = Vec::new();
            let deadline = now() + STAGGER.as_secs_f64() * f64::from(flags.count) + flags.seconds;
            for number in 1..=flags.count {
                let mut profile = Profile::new(&format!("Bot {number}"));
                profile.bot = true;
                profile.simulate = !flags.no_predict;
                profile.avatar = number as u8;
                let settings = ClientSettings {
                    profile,
                    password: flags.password.clone(),
                    link: flags.link.unwrap_or_default(),
                    ..ClientSettings::default()
                };
                let mut options = settings.into_options(games);
                if flags.no_predict {
                    options.decoded = decoded.clone();
                }
                let client = Client::look_up(transport.clone(), &flags.connect, options)?;
                let seed = flags.seed.wrapping_mul(1000).wrapping_add(number.into());
                let bot = thread::Builder::new()
                    .spawn_scoped(scope, move || play(client, flags, seed, deadline, stop));
                threads.push(bot.map_err(Error::system("start a thread"))?);
                thread::sleep(STAGGER);
            }
            Ok::<_, Error>(Vec::from_iter(threads.into_iter().map(|thread| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })))
        })?;
    Ok(summarise(&outcomes))
}

fn play(
    mut client: Client,
    flags: &BotFlags,
    seed: u64,
    deadline: Seconds,
    stop: &AtomicBool,
) -> Outcome {
    // With no state to look at, playing at random is all that is left.
    let mut random = (flags.random || flags.no_predict).then(|| RandomPlayer::new(seed));
    client.session_mut().set_autopilot(random.is_none().then_some(seed));
    let started = now();
    let mut first_update = None;
    let mut outcome = Outcome::default();
    while now() < deadline && !stop.load(Ordering::Relaxed) {
        client.wait_for_work();
        if let Some(random) = &mut random {
            client.session_mut().set_input(0, random.input(now()));
        }
        client.update();
        let status = client.status();
        let session = client.session_mut();
        while session.poll_notice().is_some() {}
        let me = session.id().and_then(|id| session.room().member(id));
        outcome.seated |=
            me.is_some_and(|member| member.players.iter().any(|player| player.slot.is_some()));
        first_update = first_update.or((session.stats().updates > 0).then(now));
        if matches!(status, Status::Closed(_))
            || (session.id().is_none() && now() - started > PATIENCE_S)
        {
            break;
        }
    }
    outcome.stats = client.session().stats();
    outcome.played_s = first_update.map_or(0.0, |first| now() - first);
    outcome.error = match client.status() {
        Status::Closed(reason) => Some(reason.to_string()),
        Status::CutOff => client.explanation(),
        _ if client.session().id().is_none() => Some(format!(
            "no answer from {}; is the server running?",
            printable(flags.connect.split('#').next().unwrap_or_default())
        )),
        _ => None,
    };
    let dropped_at_end = outcome.error.is_some() && client.session().id().is_some();
    outcome.disconnects = outcome.stats.rejoins + u64::from(dropped_at_end);
    outcome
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
        starved_share: mean(|bot| bot.stats.starved_frames as f64 / bot.stats.frames.max(1) as f64),
        round_trip_ms: mean(|bot| bot.stats.round_trip * 1000.0),
        on_udp: played.iter().filter(|bot| bot.stats.lane == ledgehop_core::Lane::Udp).count(),
        errors,
    }
}

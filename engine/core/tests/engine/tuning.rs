//! A tuning file reaches clients and replays as a level does, and a bad one is named by its line.

use ledgehop_core::testkit::Simulation;
use ledgehop_core::*;
use serde::Deserialize;

use crate::support::*;

const RELEASED: u8 = 0;
const RETUNED: u8 = 1;
/// The file's key has another name, so the released file no longer fits.
const RENAMED: u8 = 2;
const FILES: [&[u8]; 3] = [b"speed = 3", b"speed = 5", b"pace = 3"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Released {
    speed: u32,
}

#[derive(Deserialize)]
struct Renamed {
    pace: u32,
}

/// Its state is how far it has gone.
struct Snail<const EDITION: u8>(u32);

impl<const EDITION: u8> Game for Snail<EDITION> {
    type State = u32;
    type Signal = ();
    const NAME: &str = "snail";
    const TUNING: Option<TuningFile> =
        Some(TuningFile::new("data/snail.toml", FILES[EDITION as usize]));

    fn load(config: &Config) -> Result<Self, LoadError> {
        Ok(Self(match EDITION {
            RENAMED => Self::read_tuning::<Renamed>(config)?.pace,
            _ => Self::read_tuning::<Released>(config)?.speed,
        }))
    }

    fn start(&self, _: u64) -> u32 {
        0
    }

    fn step(&self, distance: &mut u32, _: &Frame, _: &mut Signals<()>) {
        *distance += self.0;
    }
}

fn recording() -> Vec<u8> {
    let mut sim = Simulation::<Snail<RELEASED>>::new(1, free_play());
    sim.record();
    let me = sim.join(Profile::new("Ada"), Link::wifi()).unwrap();
    sim.converge().unwrap();
    assert_eq!(sim.session(me).stage().unwrap().config().tuning_file(), Some(FILES[0]));
    sim.recording().into()
}

#[test]
fn a_replay_verifies_with_the_tuning_that_it_was_recorded_with_unless_the_current_one_is_asked_for()
{
    let mut replay = Replay::open(recording(), &[Rules::of::<Snail<RETUNED>>()]).unwrap();
    replay.verify().unwrap();
    replay.use_current_files().unwrap();
    let error = replay.verify().unwrap_err().to_string();
    assert!(error.ends_with("the state: 5 here, 3 in the replay"), "{error}");
}

#[test]
fn a_replay_still_plays_when_its_tuning_no_longer_fits() {
    let mut replay = Replay::open(recording(), &[Rules::of::<Snail<RENAMED>>()]).unwrap();
    let (stage, _) = replay.seek(10.0).unwrap();
    assert_eq!(*stage.scene::<Snail<RENAMED>>().unwrap().state(), 30);
}

fn speed_in(file: &[u8]) -> Result<u32, String> {
    let mut config = Config::default();
    config.parts.push(Blob::new([b"LHTUNING\x01", file].concat()));
    Snail::<RELEASED>::load(&config).map(|snail| snail.0).map_err(|error| error.to_string())
}

#[test]
fn a_file_as_editors_save_it_reads_the_same_and_a_bad_one_is_named_by_its_line() {
    let utf16 = Vec::from_iter("\u{feff}speed = 4".encode_utf16().flat_map(u16::to_le_bytes));
    for file in [&b"\xEF\xBB\xBFspeed = 4\r\n"[..], b"# \xE9t\xE9\nspeed = 4", &utf16] {
        assert_eq!(speed_in(file), Ok(4));
    }
    let error = speed_in(b"speed = 4\nsped = 5").unwrap_err();
    assert_eq!(error, "snail.toml, line 2 (sped = 5): unknown field `sped`, expected `speed`");
    assert!(speed_in(b"speed = \x1b[2J").unwrap_err().contains("line 1 (speed = \\u{1b}[2J)"));
    assert_eq!(
        speed_in(&vec![b'#'; limits::TUNING_BYTES + 1]).unwrap_err(),
        "snail.toml is over 256 KB"
    );
    assert!(speed_in(&[&b"speed = "[..], &[b'['; 100_000]].concat()).is_err());
}

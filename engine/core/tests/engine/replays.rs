//! Recording, seeking, and files that are cut, damaged or from other rules.

use ledgehop_core::*;

use crate::support::*;
use crate::toy::Toy;

/// Ten seconds in which one player walks right, a tile on every tick.
fn recording() -> Vec<u8> {
    let (mut sim, [me]) = playing(free_play(), Link::default());
    sim.session(me).set_input(0, holding(Button::RIGHT));
    sim.run(0.5);
    sim.record();
    sim.run(10.0);
    sim.recording().into()
}

fn open(file: &[u8]) -> Result<Replay, ReplayError> {
    Replay::open(file.into(), &[Rules::of::<Toy>()])
}

fn walked(replay: &mut Replay, position: f64) -> f32 {
    let mut x = |position| replay.seek(position).unwrap().0.bodies()[0].position[0];
    x(position) - x(0.0)
}

#[test]
fn a_killed_server_loses_under_a_second() {
    assert!((541..=600).contains(&open(&recording()).unwrap().verify().unwrap().ticks));
}

#[test]
fn seeking_goes_anywhere_in_any_order_and_between_ticks() {
    let mut replay = open(&recording()).unwrap();
    for position in [500.0, 3.25, 30.0, 29.5, 311.75] {
        assert_eq!(walked(&mut replay, position), position as f32);
    }
    assert_eq!(
        [-5.0, 1e9].map(|position| walked(&mut replay, position)),
        [0.0, replay.ticks() as f32]
    );
    assert_eq!(replay.signals(100.0, 200.0).unwrap().len(), 10);
    assert_eq!(replay.seek(9.0).unwrap().1.members().next().unwrap().name, "Ada");
}

#[test]
fn after_a_retune_it_plays_as_it_happened_and_verifying_says_why_it_differs() {
    let mut replay = Replay::open(recording(), &[Rules::of::<Toy<2>>()]).unwrap();
    assert_eq!(walked(&mut replay, 100.0), 100.0);
    let error = replay.verify().unwrap_err().to_string();
    assert!(
        error
            .starts_with("the rules differ: it was recorded with version 1, and this is version 2")
    );
    assert!(error.contains("walkers[0].x"), "{error}");
}

#[test]
fn a_file_cut_anywhere_plays_up_to_the_cut() {
    let file = recording();
    let mut ticks = 0;
    for length in (8..file.len()).step_by(7) {
        match open(&file[..length]) {
            Err(error) => assert!(matches!(error, ReplayError::Empty) && ticks == 0),
            Ok(mut replay) => {
                let verified = replay.verify().unwrap().ticks;
                assert!((ticks..=ticks + 30).contains(&verified));
                ticks = verified;
            }
        }
    }
    assert!(ticks > 500);
}

#[test]
fn a_byte_changed_anywhere_is_a_clear_error() {
    let file = recording();
    for at in (0..file.len()).step_by(3) {
        let mut damaged = file.clone();
        damaged[at] ^= 0x10;
        match (at, open(&damaged).err()) {
            (0..8, Some(ReplayError::NotAReplay)) | (8..12, Some(ReplayError::Newer(_))) => {}
            (12.., Some(ReplayError::Damaged { at: chunk, .. })) => assert!(chunk <= at),
            (_, other) => panic!("byte {at}: {other:?}"),
        }
    }
}

#[test]
fn a_program_without_the_game_names_it() {
    let error = Replay::open(recording(), &[]).err().unwrap();
    assert_eq!(error.to_string(), "the replay cannot be played: this program lacks the game toy");
}

#[test]
fn every_segment_of_a_replay_is_full() {
    const SEGMENT: u8 = 4;
    let (mut sim, [_]) = playing(free_play(), Link::default());
    sim.record();
    sim.run(10.1);
    let ticks = Replay::open(sim.recording().into(), &[Rules::of::<Toy>()]).unwrap().ticks();
    let mut rest = &sim.recording()[12..];
    let mut segments = 0;
    while let [kind, a, b, c, d, ..] = *rest {
        segments += u64::from(kind == SEGMENT);
        rest = &rest[13 + u32::from_le_bytes([a, b, c, d]) as usize..];
    }
    assert_eq!((ticks, segments), (600, 20));
}

//! Downloading a level, and reloading it.

use ledgehop_core::*;

use crate::support::*;
use crate::toy::{SAVED, Toy};

fn save(files: &[&[u8]]) {
    SAVED.set(files.iter().map(|file| file.to_vec()).collect());
}

fn first_file(stage: &Stage) -> Vec<u8> {
    stage.scene::<Toy>().unwrap().game().config.parts[0].bytes().into()
}

#[test]
fn a_download_shows_its_progress_and_a_reload_fetches_only_what_changed() {
    let image = vec![7; 600_000];
    save(&[b"one", &image]);
    let mut sim = Sim::new(1, room("free", "saved", SyncMode::State));
    let me = sim.join(Profile::new("Ada"), link("delay=20ms,rate=2mbit")).unwrap();
    let mut progress = Vec::new();
    sim.run_with(3.5, |sim, _| {
        if let Status::Loading { done, total, .. } = sim.session(me).status() {
            progress.push(done * 10 / total);
        }
    });
    progress.dedup();
    assert_eq!(progress, Vec::from_iter(0..10));

    let before = sim.traffic(me).bytes;
    save(&[b"two", &image]);
    sim.reload("saved");
    sim.run(0.5);
    assert_eq!(first_file(&sim.session(me).stage().unwrap()), b"two");
    assert!(sim.traffic(me).bytes - before < 5000);
}

#[test]
fn players_and_the_recording_go_on_through_a_broken_save_and_a_reload() {
    for sync in SYNCS {
        save(&[b"one"]);
        let (mut sim, [me]) = playing(room("free", "saved", sync), Link::wifi());
        sim.record();
        sim.session(me).set_input(0, holding(Button::RIGHT));
        let saves: [(&[u8], &[u8], _); 2] =
            [(b"half", b"one", Some("line 1 stops short")), (b"two", b"two", None)];
        for (saved, shown, error) in saves {
            save(&[saved]);
            sim.reload("saved");
            sim.run(1.0);
            assert_eq!(sim.session(me).room().status().level_error.as_deref(), error);
            assert_eq!(first_file(&sim.session(me).stage().unwrap()), shown);
        }
        sim.converge().unwrap();
        assert!(sim.server_state().walkers[0].x > 110);
        assert_eq!(log(&sim), ["join 1", "reload"]);

        let mut replay = Replay::open(sim.recording().into(), &[Rules::of::<Toy>()]).unwrap();
        assert!(replay.verify().unwrap().ticks > 200);
        assert_eq!(
            [30.0, 90.0].map(|at| first_file(&replay.seek(at).unwrap().0)),
            [b"one", b"two"]
        );
    }
}

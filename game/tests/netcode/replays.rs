//! A replay of each version.

use ledgehop_core::{Replay, Rules};
use ledgehop_game::{Asteroids, Platformer};

/// Debug and release builds both have to give these checksums.
#[test]
fn committed_replays_play_and_give_their_checksums() {
    let samples: [(&[u8], _); 3] = [
        (include_bytes!("../../samples/arena-v1.replay"), (714, 0xd17c93e657e04995)),
        (include_bytes!("../../samples/asteroids-v1.replay"), (714, 0x0c5f5f441196b094)),
        (include_bytes!("../../samples/asteroids-v2.replay"), (720, 0x106b4ddef83f7250)),
    ];
    for (file, expected) in samples {
        let mut replay =
            Replay::open(file.into(), &[Rules::of::<Platformer>(), Rules::of::<Asteroids>()])
                .unwrap();
        let verified = replay.verify().unwrap();
        assert_eq!((verified.ticks, verified.checksum), expected);
        let (stage, room) = replay.seek(300.5).unwrap();
        assert_eq!(room.players().filter(|(_, player)| stage.body(player.id).is_some()).count(), 4);
    }
}

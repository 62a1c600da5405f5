use ledgehop_core::physics::TILE;
use ledgehop_core::{Button, Event, PlayerId};
use ledgehop_game::platformer::{Cursor, JUMP, Piece, PieceKind, Signal, Stage};

use crate::support::{Play, SECOND, drawn, tile};

const YARD: &str = "
    ..............................
    ..............................
    ..............................
    ..............................
    ..............................
    ..............................
    ..............................
    .S..........................G.
    ##############################";

fn building(players: u8) -> Play {
    let mut play = Play::new(drawn("traps", YARD, &[]), players);
    play.happen(Event::Start);
    play.run(SECOND);
    play
}

fn cursor(play: &Play, player: u32) -> Cursor {
    play.player(player).cursor.unwrap()
}

fn piece(kind: PieceKind, cell: [i16; 2], owner: u32) -> Piece {
    let mut piece = Piece::default();
    piece.kind = kind;
    piece.cell = cell;
    piece.owner = PlayerId(owner);
    piece
}

/// Has `player` try to place a piece, and says whether it went.
fn place(play: &mut Play, player: u32, kind: PieceKind, cell: [i16; 2]) -> bool {
    play.player_mut(player).cursor.as_mut().unwrap().piece = Some(piece(kind, cell, player));
    play.tap(player, &[JUMP]);
    play.player(player).cursor.is_none_or(|cursor| cursor.is_done)
}

/// A round that is being run, with one piece of player 1's.
fn running(players: u8, kind: PieceKind, cell: [i16; 2]) -> Play {
    let mut play = building(players);
    assert!(place(&mut play, 1, kind, cell));
    play.until(15 * SECOND, |play| play.round().stage == Stage::Running);
    play
}

#[test]
fn a_piece_that_one_takes_is_gone_for_the_rest_and_the_arrows_carry_it() {
    let mut play = building(2);
    play.tap(2, &[Button::LEFT]);
    let wanted = cursor(&play, 1).choice;
    let kind = play.round().toolbox[usize::from(wanted)];
    assert_eq!(cursor(&play, 2).choice, wanted);
    play.tap(1, &[JUMP]);
    assert_eq!(cursor(&play, 1).piece.map(|it| it.kind), kind);
    assert_ne!(cursor(&play, 2).choice, wanted);

    let [column, row] = cursor(&play, 1).piece.unwrap().cell;
    play.tap(1, &[Button::RIGHT, Button::UP]);
    play.tap(1, &[JUMP]);
    assert_eq!(play.state().pieces[0].cell, [column + 1, row - 1]);
}

#[test]
fn nothing_goes_in_the_ground_on_another_piece_or_at_either_end_but_dynamite_clears() {
    let mut play = building(4);
    assert!(place(&mut play, 1, PieceKind::Plank, [10, 4]));
    for cell in [[10, 8], [12, 4], [2, 7], [28, 6]] {
        assert!(!place(&mut play, 2, PieceKind::Spikes, cell), "{cell:?}");
    }
    assert!(place(&mut play, 2, PieceKind::Spikes, [20, 4]));
    assert!(place(&mut play, 3, PieceKind::Dynamite, [12, 3]));
    assert_eq!(Vec::from_iter(play.state().pieces.iter().map(|it| it.kind)), [PieceKind::Spikes]);
}

#[test]
fn nobody_scores_if_all_or_none_get_there_and_otherwise_a_trap_scores_for_its_owner() {
    let [goal, trap] = [28, 10];
    let scores = |fates: [i32; 3]| {
        let mut play = running(3, PieceKind::Spikes, [10, 7]);
        for (player, column) in (1..).zip(fates) {
            play.put(player, tile(column, 7));
            play.step();
        }
        assert_eq!(play.round().stage, Stage::Over);
        play.scores()
    };
    assert_eq!(scores([goal, goal, goal]), [0, 0, 0]);
    assert_eq!(scores([trap, trap, trap]), [0, 0, 0]);
    assert_eq!(scores([goal, goal, trap]), [4, 2, 0]);
    assert_eq!(scores([trap, trap, goal]), [1, 0, 3]);
}

#[test]
fn each_trap_catches_someone_who_stands_in_its_way() {
    let traps = [
        (PieceKind::Spikes, tile(10, 7)),
        (PieceKind::Saw, tile(12, 7)),
        (PieceKind::Cannon, tile(20, 7)),
        (PieceKind::Burner, tile(10, 6)),
    ];
    for (kind, feet) in traps {
        let mut play = running(2, kind, [10, 7]);
        play.put(2, feet);
        play.run(4 * SECOND);
        let caught = Signal::KnockedOut { player: PlayerId(2), by: Some(PlayerId(1)) };
        assert!(play.heard.contains(&caught), "{kind:?}");
    }
}

#[test]
fn each_other_piece_does_what_it_looks_like() {
    // How far right and how far up someone gets who is put on it, in whole tiles.
    let reach = |kind, buttons: &[Button], ticks| {
        let mut play = running(1, kind, [10, 6]);
        let start = play.state().pieces[0].rect(play.state().course_time(play.tick())).min;
        play.put(1, start + [TILE / 2, 0].into());
        play.hold(1, buttons);
        let offsets = Vec::from_iter((0..ticks).map(|_| {
            play.step();
            play.feet(1) - start
        }));
        let most = |part: fn(&_) -> i32| offsets.iter().map(part).max().unwrap() / TILE;
        (most(|it| it.x), most(|it| -it.y), play.player(1).riding().is_some())
    };
    assert_eq!(reach(PieceKind::Plank, &[], 60), (0, 0, true));
    assert_eq!(reach(PieceKind::Wall, &[Button::RIGHT], 12), (2, 0, true));
    assert_eq!(reach(PieceKind::Glue, &[Button::RIGHT], 12), (1, 0, true));
    assert!(reach(PieceKind::Belt, &[], 60).0 >= 3);
    assert!(reach(PieceKind::Spring, &[], 60).1 >= 4);
    assert!(reach(PieceKind::Fan, &[], 60).1 >= 4);
    assert!(reach(PieceKind::Lift, &[], 200).1 >= 1);
}

#[test]
fn building_does_not_wait_for_someone_who_never_moves() {
    let mut play = building(2);
    assert!(place(&mut play, 1, PieceKind::Plank, [10, 4]));
    assert!(play.until(25 * SECOND, |play| play.round().stage == Stage::Countdown) < 8 * SECOND);
}

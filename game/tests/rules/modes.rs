//! What holds for every mode in the list.

use ledgehop_core::{Event, PlayerId};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{ALL_MODES, PieceKind, Round, State};
use rmpv::Value;

use crate::support::{Play, SECOND, load};

#[test]
fn a_party_numbers_its_minigames_as_stored_replays_do() {
    let state = State::default();
    let name = |number| {
        let minigame = Platformer::minigame(&state, number).unwrap();
        format!("{} {}", minigame.mode, minigame.level)
    };
    assert_eq!(
        Vec::from_iter((0..19).map(name)).join(", "),
        "brawl stump, brawl fangs, brawl turrets, brawl rafts, brawl geysers, brawl pistons, \
         traps brook, traps chasm, traps spire, tag orchard, tag geode, tag ramparts, \
         race downs, race ferry, race belfry, brawl viaduct, brawl gorge, brawl scales, \
         traps rickety"
    );
}

#[test]
fn a_party_offers_every_level_of_its_modes() {
    let modes = ALL_MODES.iter().filter(|spec| spec.in_party.is_some());
    let mut unseen = Vec::from_iter(modes.flat_map(|spec| spec.listing.levels));
    let mut play = Play::new(load("party", "arena"), 1);
    for _ in 0..200 {
        play.happen(Event::Start);
        let offers = play.game().offers(play.state());
        unseen.retain(|&&level| offers.iter().all(|offer| offer.level != level));
        play.happen(Event::End);
    }
    assert!(unseen.is_empty(), "{unseen:?}");
}

#[test]
fn every_modes_state_reads_back_as_it_was() {
    for listing in ALL_MODES.iter().map(|spec| spec.listing).filter(|it| it.has_matches) {
        let mut play = Play::new(load(listing.name, listing.levels[0]), 2).piloted(1);
        play.happen(Event::Start);
        for _ in 0..20 {
            let copy: State =
                rmp_serde::from_slice(&rmp_serde::to_vec_named(play.state()).unwrap()).unwrap();
            assert_eq!(&copy, play.state(), "{}", listing.name);
            play.run(SECOND / 2);
        }
    }
}

#[test]
fn each_modes_data_is_read_by_the_names_that_replays_store() {
    let read = |fields: &[(&str, Value)]| {
        let map = fields.iter().map(|(name, value)| (Value::from(*name), value.clone()));
        let bytes = rmp_serde::to_vec(&Value::Map(map.collect())).unwrap();
        rmp_serde::from_slice::<Round>(&bytes).unwrap()
    };
    let last_tag = Value::Array(vec![1.into(), 20.into()]);
    let tag = read(&[
        ("it", 2.into()),
        ("frozen_until", 200.into()),
        ("last_tag", last_tag),
        ("haste", 3.into()),
    ]);
    assert_eq!(
        (tag.it, tag.frozen_until, tag.last_tag, tag.haste),
        (Some(PlayerId(2)), 200, Some((PlayerId(1), 20)), 3)
    );
    assert_eq!(read(&[("total", 7.into())]).total, 7);
    assert_eq!(read(&[("survivor", 4.into())]).survivor, Some(PlayerId(4)));
    assert_eq!(
        read(&[("toolbox", Value::Array(vec![Value::Nil, "saw".into()]))]).toolbox,
        [None, Some(PieceKind::Saw)]
    );
}

#[test]
fn a_modes_own_numbers_are_stored_only_once_it_has_some() {
    let stored = |round: &Round| rmp_serde::to_vec_named(round).unwrap();
    let fields = |round: &Round| {
        rmp_serde::from_slice::<Value>(&stored(round)).unwrap().as_map().unwrap().len()
    };
    let mut round = Round::default();
    assert_eq!(fields(&round), 9, "the checksums of stored replays cover nine fields");
    round.mode_data.insert("hill".into(), -3);
    assert_eq!(fields(&round), 10);
    assert_eq!(rmp_serde::from_slice::<Round>(&stored(&round)).unwrap(), round);
}

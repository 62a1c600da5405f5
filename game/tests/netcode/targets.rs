//! The netcode's targets.

use ledgehop_core::{Command, InputDelay, Link, Phase, Profile, SyncMode};

use crate::measure::*;

#[test]
fn a_key_moves_you_on_the_next_tick_on_every_link() {
    for link in [Link::default(), Link::wifi(), Link::bad()] {
        assert_eq!(
            [SyncMode::State, SyncMode::Rollback].map(|sync| response_ticks(link, sync)),
            [1, 1]
        );
    }
    assert!(response_ticks(Link::bad(), SyncMode::Lockstep) > 9);
}

#[test]
fn a_lone_player_is_never_corrected_without_loss_or_jitter() {
    for delay in ["0", "25ms", "75ms", "150ms"] {
        assert_eq!(
            random_play(2, link(&format!("delay={delay}")), 1.0, true).mispredictions,
            0,
            "{delay}"
        );
    }
}

#[test]
fn on_the_bad_link_corrections_are_rare_and_others_seldom_lack_data() {
    assert!(random_play(3, Link::bad(), 5.0, true).corrections <= 10);
    let stats = random_play(4, Link::bad(), 2.0, false);
    assert!(stats.starved_frames * 100 < stats.frames, "{stats:?}");
}

/// One seed is too few to hold the bad link's figures to their targets. The benchmark has ten.
#[test]
fn four_who_touch_are_seldom_corrected_and_input_delay_saves_most_of_the_rest() {
    let corrections = |link, delay| four_who_touch(link, delay, 0..1).corrections_per_min;
    let clean = corrections(link("delay=0.5ms"), InputDelay::Ticks(0));
    let delays = [InputDelay::Ticks(0), InputDelay::Ticks(6), InputDelay::Auto];
    let [prompt, delayed, by_default] = delays.map(|delay| corrections(Link::bad(), delay));
    assert!(clean <= 2.0 && delayed < prompt / 2.0, "{clean}, {prompt} and {delayed}");
    assert!(by_default < prompt, "{by_default} and {prompt}");
}

#[test]
fn a_match_starts_and_ends_with_no_correction() {
    let mut settings = room("quarry");
    settings.mode = Some("coop".into());
    let (mut sim, [me]) =
        playing::<ledgehop_game::Platformer, 1>(1, settings, [link("delay=75ms")]);
    sim.session(me).set_autopilot(Some(1));
    sim.session(me).command(Command::Ready(true));
    while sim.room().status().phase != Phase::Results {
        assert!(sim.now() < 400.0);
        sim.run(1.0);
    }
    sim.run(1.0);
    assert_eq!(sim.session(me).stats().corrections, 0);
}

#[test]
fn a_forced_correction_is_counted_whole_and_drawn_smoothly() {
    let (mut sim, [me]) =
        playing::<ledgehop_game::Platformer, 1>(1, room("arena"), [link("delay=75ms")]);
    let id = sim.session(me).players()[0];
    // The server never hears this step, which the client predicts.
    sim.set_link(me, Link::down());
    sim.session(me).set_input(0, holding(ledgehop_core::Button::RIGHT));
    sim.run(0.15);
    sim.session(me).set_input(0, Default::default());
    sim.run(0.3);
    sim.set_link(me, link("delay=75ms"));
    let mut path = vec![drawn(sim.session(me), id).unwrap()[0]];
    sim.run_with(1.0, |sim, _| path.push(drawn(sim.session(me), id).unwrap()[0]));
    let error = path[0] - path[path.len() - 1];
    let longest_step = path.windows(2).map(|pair| pair[0] - pair[1]).fold(0.0, f32::max);
    assert_eq!(sim.session(me).stats().corrections, 1);
    assert!(error > 1.0 && longest_step < error / 3.0, "{error} in steps of {longest_step}");
}

#[test]
fn the_clock_holds_through_an_hour_of_drift() {
    let (error_ms, backward) = clock_error_ms(Link::bad(), 60.0);
    assert!(error_ms < 8.0 && !backward, "{error_ms} ms");
}

#[test]
fn play_resumes_within_a_second_of_an_outage() {
    assert!(outage_recovery_s(Link::bad()) < 1.0);
}

#[test]
fn loss_while_connecting_does_not_make_a_clean_link_count_as_lossy() {
    let bytes_up_after_an_outage_at = |start_s| {
        let mut sim = Sim::new(1, room("arena"));
        let clean = link("delay=10ms");
        let me = sim.join(Profile::new("Ada"), clean).unwrap();
        sim.run(start_s);
        sim.set_link(me, Link::down());
        sim.run(0.3);
        sim.set_link(me, clean);
        sim.run(10.0);
        let before = sim.session(me).stats().bytes_up;
        sim.run(10.0);
        sim.session(me).stats().bytes_up - before
    };
    let [connecting, playing] = [0.1, 3.0].map(bytes_up_after_an_outage_at);
    assert!(connecting * 10 < playing * 6, "{connecting} and {playing}");
}

#[test]
fn zeromq_alone_carries_the_full_send_rate() {
    assert!(updates_per_s_without_udp(link("delay=75ms")) > 29.9);
}

#[test]
fn what_looks_like_a_tag_is_one() {
    let (seen, refused) = apparent_tags(Link::bad(), 0..4);
    assert!(seen >= 20 && refused * 20 < seen, "{refused} of {seen}");
}

#[test]
fn what_looks_like_a_shove_or_a_stomp_is_one() {
    let (seen, denied) = apparent_blows(Link::bad(), 0..6);
    assert!(seen >= 100 && denied * 20 < seen, "{denied} of {seen}");
}

use std::collections::BTreeMap;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::{Deserialize, Serialize};

use super::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Pet {
    None,
    Named(String),
    Pair(u8, i8),
    Aged { years: u64 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Zoo {
    pets: Vec<Pet>,
    feed: BTreeMap<String, (f32, f64)>,
    gate: Option<Option<bool>>,
    odd: (char, (), i128, [i64; 2]),
}

#[test]
fn every_kind_of_value_survives_exactly() {
    let zoo = Zoo {
        pets: vec![
            Pet::None,
            Pet::Named("Ψ".into()),
            Pet::Pair(255, -128),
            Pet::Aged { years: u64::MAX },
        ],
        feed: [("hay".into(), (0.1, -1e300))].into(),
        gate: Some(None),
        odd: ('ж', (), i128::MIN + 5, [i64::MIN, i64::MAX]),
    };
    let bytes = encode(&to_tree(&zoo).unwrap(), Baselines::default()).unwrap();
    assert_eq!(from_tree::<Zoo>(&decode(&bytes, Baselines::default()).unwrap()).unwrap(), zoo);
}

#[test]
fn a_state_opens_after_fields_are_added_removed_and_moved() {
    #[derive(Serialize)]
    struct Before {
        gone: Vec<u8>,
        x: i16,
        y: i16,
    }
    #[derive(Debug, Default, PartialEq, Deserialize)]
    #[serde(default)]
    struct After {
        y: i64,
        added: bool,
        x: i32,
    }
    let tree = to_tree(&Before { gone: vec![1], x: 2, y: -3 }).unwrap();
    assert_eq!(from_tree::<After>(&tree).unwrap(), After { y: -3, added: false, x: 2 });
}

#[test]
fn steady_motion_costs_almost_nothing() {
    let at = |tick: i32| {
        to_tree(&Vec::from_iter((0..64).map(|id| (id, id * 977 + tick * (id - 30))))).unwrap()
    };
    let older = at(0);
    let recent = at(2);
    let from = Baselines { recent: Some(&recent), older: Some(&older), gaps: (4, 2) };
    let bytes = encode(&at(6), from).unwrap();
    assert!(bytes.len() <= 10, "{} bytes", bytes.len());
    assert_eq!(decode(&bytes, from).unwrap(), at(6));
}

#[test]
fn a_difference_names_its_field() {
    #[derive(Serialize)]
    struct Velocity {
        x: i32,
    }
    #[derive(Serialize)]
    struct Runner {
        velocity: Velocity,
    }
    #[derive(Serialize)]
    struct Race {
        players: [Runner; 3],
    }
    let race = |x| {
        to_tree(&Race { players: [0, 0, x].map(|x| Runner { velocity: Velocity { x } }) }).unwrap()
    };
    let found = race(412).difference(&race(409), "on the server");
    assert_eq!(found.unwrap(), "players[2].velocity.x: 412 here, 409 on the server");
    assert_ne!(race(412).checksum(), race(409).checksum());
}

#[test]
fn a_state_past_the_limits_is_refused_by_both_ends() {
    let list = |length| to_tree(&vec![0u8; length]).unwrap();
    assert!(encode(&list(crate::limits::STATE_VALUES), Baselines::default()).is_err());
    let deep =
        (0..crate::limits::STATE_DEPTH).fold(Tree::Int(0), |tree, _| Tree::List([tree].into()));
    assert!(encode(&deep, Baselines::default()).is_err());

    let small = Tree::List([list(1)].into());
    let huge = Tree::List([list(200_000)].into());
    let doubled = Tree::List([list(1), list(1)].into());
    let bytes = encode(&doubled, Baselines { recent: Some(&small), ..Default::default() }).unwrap();
    let error =
        decode(&bytes, Baselines { recent: Some(&huge), ..Default::default() }).unwrap_err();
    assert!(error.to_string().contains("250000 values"), "{error}");
}

fn any_tree() -> impl Strategy<Value = Tree> {
    prop_oneof![any::<i64>(), -3..3i64].prop_map(Tree::Int).prop_recursive(4, 48, 6, |inner| {
        (prop::collection::vec(inner, 0..6), any::<bool>()).prop_map(|(items, named)| {
            let names = Arc::new((0..items.len()).map(|at| format!("f{at}")).collect());
            if named { Tree::Record(names, items.into()) } else { Tree::List(items.into()) }
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_tree_survives_any_baselines(tree in any_tree(), recent in any_tree(), older in any_tree(), gaps: (u16, u16)) {
        let from = Baselines { recent: Some(&recent), older: Some(&older), gaps };
        prop_assert_eq!(decode(&encode(&tree, from).unwrap(), from).unwrap(), tree);
    }

    #[test]
    fn noise_decodes_within_the_limits_or_not_at_all(bytes: Vec<u8>, recent in any_tree()) {
        if let Ok(tree) = decode(&bytes, Baselines { recent: Some(&recent), ..Default::default() }) {
            prop_assert!(tree.extent().0 <= crate::limits::STATE_VALUES);
        }
    }
}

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
    let from =
        Baselines { recent: Some(&recent), older: Some(&older), gaps: (4, 2), follows_keys: false };
    let bytes = encode(&at(6), from).unwrap();
    assert!(bytes.len() <= 10, "{} bytes", bytes.len());
    assert_eq!(decode(&bytes, from).unwrap(), at(6));
}

#[derive(Serialize)]
struct Bullet {
    id: u32,
    x: i64,
}

#[test]
fn removing_the_oldest_item_of_a_keyed_list_leaves_the_rest_free() {
    let at = |tick: u32| {
        let x = |id| crate::rng::scramble(u64::from(id)) as i16 as i64 * i64::from(tick);
        to_tree(&Vec::from_iter((tick..200).map(|id| Bullet { id, x: x(id) }))).unwrap()
    };
    let [older, recent] = [at(1), at(2)];
    let bytes = [false, true].map(|follows_keys| {
        let from =
            Baselines { recent: Some(&recent), older: Some(&older), gaps: (1, 1), follows_keys };
        encode(&at(3), from).unwrap().len()
    });
    assert!(bytes[0] > 400 && bytes[1] < 16, "{bytes:?}");
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged {
    Empty,
    Bolt {
        speed: f32,
        name: String,
        zoo: Option<(Pet, Pet, Pet)>,
        seed: u64,
        feed: BTreeMap<u8, bool>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged {
    Flag(bool),
    Whole(i32),
    Real(f64),
    Words(String),
    Many(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Flattened {
    x: f32,
    #[serde(flatten)]
    pet: Pet,
}

/// Hides what asks the data behind a type that refuses made-up values, and one that holds itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Deep<T> {
    Again { inner: Box<Deep<T>> },
    Here { limit: std::num::NonZeroU8, found: BTreeMap<u8, (u8, Option<Vec<T>>)> },
}

fn assert_arrives_whole<T>(values: Vec<T>)
where
    T: Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug + 'static,
{
    let state = Deep::Here { limit: 1.try_into().unwrap(), found: [(1, (2, Some(values)))].into() };
    let bytes = encode(&state_to_tree(&state, None).unwrap(), Baselines::default()).unwrap();
    assert_eq!(
        from_tree::<Deep<T>>(&decode(&bytes, Baselines::default()).unwrap()).unwrap(),
        state
    );
}

#[test]
fn tagged_untagged_and_flattened_enums_arrive_whole() {
    let zoo = Some((Pet::None, Pet::Pair(1, -1), Pet::Aged { years: 3 }));
    let feed = [(7, true)].into();
    let bolt = Tagged::Bolt { speed: 1.0, name: "Ψ".into(), zoo, seed: u64::MAX, feed };
    assert_arrives_whole(vec![Tagged::Empty, bolt]);
    assert_arrives_whole(vec![
        Untagged::Flag(true),
        Untagged::Whole(1),
        Untagged::Real(1.0),
        Untagged::Words("hi".into()),
        Untagged::Many(b"hi".into()),
    ]);
    let pets = [Pet::Named("Rex".into()), Pet::Aged { years: 2 }];
    assert_arrives_whole(pets.map(|pet| Flattened { x: 1.0, pet }).into());
}

#[test]
fn any_other_state_keeps_the_form_that_replays_store() {
    let state =
        Deep::Here { limit: 1.try_into().unwrap(), found: [(1, (2, Some(vec![1.5])))].into() };
    assert_eq!(state_to_tree(&state, None).unwrap(), to_tree(&state).unwrap());
    let readable_unmarked = vec![Untagged::Whole(-3)];
    assert_eq!(
        state_to_tree(&readable_unmarked, None).unwrap(),
        to_tree(&readable_unmarked).unwrap()
    );
}

#[test]
fn a_tree_shares_what_has_not_changed_and_nothing_else() {
    let states = [
        (Some(vec![1, 2]), Pet::Aged { years: 1 }, Pet::Pair(1, 1)),
        (Some(vec![1, 2]), Pet::Aged { years: 1 }, Pet::Pair(1, 2)),
        (Some(vec![1]), Pet::Named("\u{1}".into()), Pet::None),
        (None, Pet::Aged { years: 1 }, Pet::Aged { years: 1 }),
    ];
    let trees = states.each_ref().map(|state| to_tree(state).unwrap());
    for (state, tree) in states.iter().zip(&trees) {
        assert!(trees.iter().all(|before| state_to_tree(state, Some(before)).unwrap() == *tree));
    }
    let second = state_to_tree(&states[1], Some(&trees[0])).unwrap();
    let is_shared = |at: usize| second.children()[at].is_shared_with(&trees[0].children()[at]);
    assert_eq!([0, 1, 2].map(is_shared), [true, true, false]);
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
    let found = Value::of(&race(412)).difference(&Value::of(&race(409)), "on the server");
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
            let names = Arc::new(
                (0..items.len())
                    .map(|at| ["id".into(), format!("f{at}")][at.min(1)].clone())
                    .collect(),
            );
            if named { Tree::Record(names, items.into()) } else { Tree::List(items.into()) }
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_tree_survives_any_baselines(tree in any_tree(), recent in any_tree(), older in any_tree(), gaps: (u16, u16), follows_keys: bool) {
        let from = Baselines { recent: Some(&recent), older: Some(&older), gaps, follows_keys };
        prop_assert_eq!(decode(&encode(&tree, from).unwrap(), from).unwrap(), tree);
    }

    #[test]
    fn a_whole_tree_has_one_form(tree in any_tree()) {
        let keyed = Baselines { follows_keys: true, ..Baselines::default() };
        prop_assert_eq!(encode(&tree, keyed).unwrap(), encode(&tree, Baselines::default()).unwrap());
    }

    #[test]
    fn keyed_lists_survive_any_order_and_doubled_keys(lists in prop::array::uniform3(prop::collection::vec((0..6u8, -2..2i8), 0..8))) {
        let bullets = |list: Vec<(u8, i8)>| Vec::from_iter(list.into_iter().map(|(id, x)| Bullet { id: id.into(), x: x.into() }));
        let [tree, recent, older] = lists.map(|list| to_tree(&bullets(list)).unwrap());
        let from = Baselines { recent: Some(&recent), older: Some(&older), gaps: (2, 1), follows_keys: true };
        prop_assert_eq!(decode(&encode(&tree, from).unwrap(), from).unwrap(), tree);
    }

    #[test]
    fn noise_decodes_within_the_limits_or_not_at_all(bytes: Vec<u8>, recent in any_tree(), follows_keys: bool) {
        if let Ok(tree) = decode(&bytes, Baselines { recent: Some(&recent), follows_keys, ..Default::default() }) {
            prop_assert!(tree.extent().0 <= crate::limits::STATE_VALUES);
        }
    }
}

mod other_rules {
    use std::collections::BTreeMap;

    use serde::de::DeserializeOwned;

    use super::*;

    #[derive(Serialize)]
    struct Old<T> {
        gone: bool,
        players: [OldPlayer<T>; 1],
    }

    #[derive(Serialize)]
    struct OldPlayer<T> {
        field: T,
    }

    #[derive(Deserialize)]
    struct New<T> {
        players: Vec<NewPlayer<T>>,
    }

    #[derive(Deserialize)]
    struct NewPlayer<T> {
        #[serde(default)]
        added: u8,
        field: T,
    }

    /// What a field becomes when its type changes.
    fn carried<T: DeserializeOwned>(field: impl Serialize) -> Result<T, String> {
        let tree = to_marked_tree(&Old { gone: true, players: [OldPlayer { field }] }).unwrap();
        let tree = decode_marked(&encode_marked(&tree).unwrap()).unwrap();
        let player =
            from_marked_tree::<New<T>>(&tree).map_err(|it| it.to_string())?.players.remove(0);
        assert_eq!(player.added, 0);
        Ok(player.field)
    }

    #[derive(Serialize)]
    enum Before {
        Idle,
        Running(u8),
    }

    #[derive(Debug, PartialEq, Deserialize)]
    enum After {
        Dashing,
        Running(u16),
    }

    #[test]
    fn numbers_and_options_widen_and_variants_go_by_name() {
        assert_eq!(carried::<f32>(3), Ok(3.0));
        assert_eq!(carried::<f64>(0.5f32), Ok(0.5));
        assert_eq!(carried::<i8>(7u64), Ok(7));
        assert_eq!(carried::<Option<Vec<u8>>>([1, 2]), Ok(Some(vec![1, 2])));
        assert_eq!(carried(Before::Running(4)), Ok(After::Running(4)));
    }

    #[test]
    fn any_other_change_of_type_is_an_error_that_names_the_field() {
        let errors = [
            carried::<i32>(0.5f32).err(),
            carried::<u8>(300).err(),
            carried::<u64>(-1).err(),
            carried::<bool>(1).err(),
            carried::<char>(65).err(),
            carried::<String>([65u8]).err(),
            carried::<Vec<u8>>("A").err(),
            carried::<Vec<u8>>(Some(1)).err(),
            carried::<[u8; 2]>([1, 2, 3]).err(),
            carried::<BTreeMap<u8, u8>>([1, 2]).err(),
            carried::<After>(0).err(),
            carried::<After>(Before::Idle).err(),
            carried::<New<u8>>(0.5).err(),
        ];
        for (at, error) in errors.into_iter().enumerate() {
            assert!(
                error.as_ref().is_some_and(|it| it.starts_with("players[0].field: ")),
                "{at}: {error:?}"
            );
        }
    }
}

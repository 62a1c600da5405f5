//! Dead zones and pits are hazards.

use crate::support::*;

fn map(layers: &str) -> String {
    on_a_floor("", &(objects("a", &standing(2, "type='player'", &[])) + layers))
}

fn hazards_and_solids(layers: &str) -> (usize, usize) {
    let report = load(&map(layers)).report;
    (report.hazards, report.solids)
}

fn tiles(name: &str) -> String {
    let sky = "....................";
    layer(name, &[sky, sky, ".........2..........", sky])
}

#[test]
fn a_layer_or_an_object_of_dead_zones_is_a_hazard() {
    let names = "DeadZones dead_zone killplane KillZone Pits bottomless_pit FallZone OutOfBounds \
                 DeadBox void";
    for name in names.split_whitespace() {
        let ways = [
            objects(name, &standing(9, "", &[])),
            objects("b", &standing(9, &format!("name='{name}'"), &[])),
            objects("b", &standing(9, "", &[("type", name)])),
            objects("collision", &standing(9, &format!("type='{name}'"), &[])),
        ];
        for layers in ways {
            assert_eq!(hazards_and_solids(&layers), (1, 20), "{layers}");
        }
    }
    assert_eq!(hazards_and_solids(&tiles("Dead Zones")), (1, 20));
    assert_eq!(hazards_and_solids(&objects("b", &standing(9, "", &[("isPit", "true")]))), (1, 20));
}

#[test]
fn a_pitfall_is_still_drawn_as_other_deadly_things_are() {
    let import = load(&map(&objects("b", &standing(9, "type='Pitfall'", &[]))));
    assert_eq!((import.report.hazards, import.level.art.layers.len()), (1, 2));
}

#[test]
fn scenery_and_the_dead_zone_of_a_camera_are_not_hazards() {
    let harmless = [
        tiles("dead trees"),
        tiles("abyss"),
        objects("b", &standing(9, "name='camera dead zone'", &[])),
        objects("b", &standing(9, "name='crab'", &[("dead", "true")])),
        objects("b", "<object name='deadzone' width='96' height='64'/>"),
        format!("<group name='Pit'>{}</group>", objects("b", &standing(9, "type='lamp'", &[]))),
    ];
    for layers in harmless {
        assert_eq!(hazards_and_solids(&layers), (0, 20), "{layers}");
    }
}

#[test]
fn a_dead_zone_is_reported_and_a_side_file_overrules_it() {
    let map = map(&objects("DeadZones", &standing(9, "", &[])));
    assert_mentions(&load(&map).report.guessed, "are hazards; say otherwise under [layers]");
    assert_eq!(with_side_file(&map, "layers.DeadZones = 'art'").report.hazards, 0);
}

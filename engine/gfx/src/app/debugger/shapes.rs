//! Draws what the physics and the rules have to show of the tick that is on the screen.

use ledgehop_core::{Frame, Stage};
use ledgehop_sim::debug::{self, Layer, Shape};
use ledgehop_sim::moment::Between;
use ledgehop_sim::world::World;

use crate::{Canvas, Color};

const CIRCLE_SIDES: u8 = 24;

/// Each layer with its name, its colour, and what is on it.
pub(super) const LAYERS: [(Layer, &str, Color, &str); 6] = [
    (Layer::Collision, "Collision", Color::rgb(0x4CE0E8), "solid edges, ledges and platforms"),
    (Layer::Bodies, "Bodies", Color::rgb(0xF8F8F8), "characters, boxes and rigid bodies"),
    (Layer::Joints, "Joints", Color::rgb(0xFFA030), "joints and grappling ropes"),
    (Layer::Triggers, "Triggers", Color::rgb(0xF060E0), "triggers, hazards, ladders and water"),
    (Layer::Routes, "Routes", Color::rgb(0x78A0FF), "where navigation is leading"),
    (Layer::Rules, "Rules", Color::rgb(0xF8F060), "what the rules draw with `debug`"),
];

/// A world, and the frame that leads from it to the one that is shown, as far as inputs tell.
pub(super) fn last_step(Between { from, to, .. }: Between) -> (World, Frame) {
    let before = if from.world.tick + 1 == to.world.tick { from } else { to };
    (before.world.clone(), Frame::new(before.world.tick + 1, to.world.inputs.clone(), Vec::new()))
}

/// Steps the shown tick again, and draws all that it draws but for the layers named in `hidden`.
pub(super) fn draw(stage: &Stage, hidden: &[String], canvas: &Canvas) {
    let (mut world, frame) = last_step(stage.predicted);
    let mut shapes =
        debug::record(canvas.visible(), || drop(world.step(&**stage.game, &frame, true)));
    // A game that uses none of the physics still has its bodies.
    if shapes.iter().all(|(layer, _)| *layer != Layer::Bodies) {
        let outlines = stage.bodies().iter().map(|body| Shape::rect(body.position, body.size));
        shapes.extend(outlines.map(|shape| (Layer::Bodies, shape)));
    }
    for (layer, name, color, _) in LAYERS {
        let is_shown = hidden.iter().all(|it| it != name);
        for (_, shape) in shapes.iter().filter(|(on, _)| *on == layer && is_shown) {
            draw_shape(shape, color, canvas);
        }
    }
}

pub(super) fn draw_shape(shape: &Shape, color: Color, canvas: &Canvas) {
    let draw_path = |points: &[[f32; 2]]| {
        points.windows(2).for_each(|ends| canvas.line(ends[0], ends[1], color));
    };
    match shape {
        Shape::Path(points) => draw_path(points),
        &Shape::Circle([x, y], radius) => {
            let corner = |at: u8| {
                let (sin, cos) =
                    (f32::from(at) / f32::from(CIRCLE_SIDES) * std::f32::consts::TAU).sin_cos();
                [x + radius * cos, y + radius * sin]
            };
            draw_path(&Vec::from_iter((0..=CIRCLE_SIDES).map(corner)));
        }
        Shape::Label(at, text) => canvas.label(text, *at, color),
    }
}

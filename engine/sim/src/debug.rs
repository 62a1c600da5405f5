//! Collects the shapes that the rules and the physics draw for the debugger.
//!
//! `step` takes no canvas, so they are collected in a thread-local slot. It is empty unless a window's
//! debugger is stepping the tick that it shows.

use std::cell::RefCell;
use std::fmt::Display;

/// Whether this build can have a debugger. A page has none, which keeps it out of the download.
pub const IS_AVAILABLE: bool = !cfg!(target_family = "wasm");

/// Any more in one tick are left out.
const MOST_SHAPES: usize = 20_000;

/// What a shape shows. The debugger can hide each layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// The terrain's edges, and moving platforms.
    Collision,
    /// Characters, boxes and rigid bodies.
    Bodies,
    /// What joins rigid bodies, and grappling ropes.
    Joints,
    /// Trigger areas.
    Triggers,
    /// Where navigation is leading.
    Routes,
    /// Whatever the game's own rules draw.
    Rules,
}

/// Something to draw, in tiles.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A line through these points.
    Path(Vec<[f32; 2]>),
    /// A circle's centre and radius.
    Circle([f32; 2], f32),
    /// Text above a point.
    Label([f32; 2], String),
}

impl Shape {
    /// The outline of an upright rectangle.
    pub fn rect([x, y]: [f32; 2], [width, height]: [f32; 2]) -> Self {
        let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5]];
        Self::Path(corners.map(|[across, down]| [x + across * width, y + down * height]).into())
    }
}

/// The shapes of one tick.
pub struct Drawing {
    /// The top left and bottom right corners of what is on the screen. Whoever has many shapes may
    /// leave out those that are elsewhere.
    pub visible: [[f32; 2]; 2],
    shapes: Vec<(Layer, Shape)>,
    /// The addresses that [`Drawing::is_new`] has been given.
    drawn: Vec<usize>,
}

impl Drawing {
    /// Adds a shape.
    pub fn add(&mut self, layer: Layer, shape: Shape) {
        if self.shapes.len() < MOST_SHAPES {
            self.shapes.push((layer, shape));
        }
    }

    /// True the first time that it is given `thing`, which many callers may share.
    pub fn is_new<T>(&mut self, thing: &T) -> bool {
        let address = std::ptr::from_ref(thing).addr();
        let is_new = !self.drawn.contains(&address);
        self.drawn.extend(is_new.then_some(address));
        is_new
    }
}

thread_local! {
    static DRAWING: RefCell<Option<Drawing>> = const { RefCell::new(None) };
}

/// Runs `step`, and gives all that it draws.
pub fn record(visible: [[f32; 2]; 2], step: impl FnOnce()) -> Vec<(Layer, Shape)> {
    DRAWING.set(Some(Drawing { visible, shapes: Vec::new(), drawn: Vec::new() }));
    step();
    DRAWING.take().map(|drawing| drawing.shapes).unwrap_or_default()
}

/// Calls `add` if shapes are being recorded. Nothing that `add` itself calls can draw.
#[inline]
pub fn draw(add: impl FnOnce(&mut Drawing)) {
    if is_drawing()
        && let Some(mut drawing) = DRAWING.take()
    {
        add(&mut drawing);
        DRAWING.set(Some(drawing));
    }
}

/// Runs `work`, and leaves out whatever it draws, as for a move that is only being tried.
#[inline]
pub fn hidden<T>(work: impl FnOnce() -> T) -> T {
    let drawing = is_drawing().then(|| DRAWING.take());
    let result = work();
    if let Some(drawing) = drawing {
        DRAWING.set(drawing);
    }
    result
}

/// Whether the debugger is looking, so that work done only for it can be skipped. The state must
/// not depend on this.
#[inline]
pub fn is_drawing() -> bool {
    IS_AVAILABLE && DRAWING.with_borrow(Option::is_some)
}

/// Draws a line.
pub fn line(from: [f32; 2], to: [f32; 2]) {
    draw(|drawing| drawing.add(Layer::Rules, Shape::Path(vec![from, to])));
}

/// Draws the outline of a rectangle.
pub fn rect(centre: [f32; 2], size: [f32; 2]) {
    draw(|drawing| drawing.add(Layer::Rules, Shape::rect(centre, size)));
}

/// Draws the outline of a circle.
pub fn circle(centre: [f32; 2], radius: f32) {
    draw(|drawing| drawing.add(Layer::Rules, Shape::Circle(centre, radius)));
}

/// Writes `text` just above a point. Give it `format_args!`, and nothing is formatted unless it shows.
pub fn label(at: [f32; 2], text: impl Display) {
    draw(|drawing| drawing.add(Layer::Rules, Shape::Label(at, text.to_string())));
}

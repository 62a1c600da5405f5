//! Shapes and labels that the rules draw for the debugger.
//!
//! Call these anywhere in [`Game::step`](crate::Game::step). They do nothing, and cost next to
//! nothing, unless a window's debugger is stepping the tick that it shows. Positions are in tiles.
//!
//! ```
//! use ledgehop_core::debug;
//!
//! let (bat, sight, patience) = ([4.0, 2.5], 6.0, 90);
//! debug::circle(bat, sight);
//! debug::label(bat, format_args!("patience {patience}"));
//! ```

pub use ledgehop_sim::debug::{circle, is_drawing, label, line, rect};

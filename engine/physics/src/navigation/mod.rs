//! Path-finding: routes for walkers, jumpers and flyers, and steering along them.
//!
//! Keep a [`Navigator`] or a [`FlightNavigator`] in the game for each kind of enemy, one
//! [`RouteBudget`] in the state, and a [`Follower`] in the state for each enemy. Enemies are then
//! predicted, rolled back and replayed like the rest of the state, and they notice when tiles change.
//!
//! ```
//! use ledgehop_physics::navigation::{Follower, Navigator, RouteBudget};
//! use ledgehop_physics::{Character, Terrain, Tuning, Vec2};
//!
//! // In the game:
//! let frogs = Navigator::jumper(&Tuning::default());
//! // In the state:
//! let terrain = Terrain::from_text("\n\n         ###\n         ###\n####^^######");
//! let mut budget = RouteBudget::default();
//! let mut frog = Character::at(Vec2::from_tiles(0.5, 4.0));
//! let mut follower = Follower::default();
//!
//! let target = Vec2::from_tiles(10.5, 2.0);
//! assert!(frogs.route(&terrain, frog.position, target).is_ok());
//! for tick in 1..=180 {
//!     // In `Game::step`:
//!     let controls = frogs.steer(&mut follower, &frog, target, &terrain, &mut budget, tick);
//!     frogs.controller().step(&mut frog, controls, &terrain, &[]);
//! }
//! assert_eq!(frog.position.cell(), target.cell());
//! ```
//!
//! A computer player keeps its own follower and budget, outside the state.
//!
//! # The parts
//!
//! Most games need only the above. A computer player that has to know about springs, lifts or doors
//! can be built from the parts that a navigator is made of. A [`MoveSet`] lists the [`Move`]s from a
//! [`Foothold`]. A [`Trial`] plays one in a [`Sandbox`], a [`Survey`] collects where they lead, and a
//! [`Graph`] records that. A [`GraphSearch`] works out a [`CostField`] over the graph, and a
//! [`MovePlan`] tells whether a move is still going as it did in its trial.

mod airspace;
mod budget;
mod cache;
mod flight;
mod follower;
mod foothold;
mod graph;
mod mobility;
mod move_set;
mod moves;
mod navigator;
mod plan;
mod progress;
mod route;
mod router;
mod search;
mod steering;
mod survey;
mod trial;

pub use budget::RouteBudget;
pub use flight::FlightNavigator;
pub use follower::Follower;
pub use foothold::Foothold;
pub use graph::{Graph, GraphEdge, GraphNode, NodeId};
pub use move_set::MoveSet;
pub use moves::Move;
pub use navigator::Navigator;
pub use plan::MovePlan;
pub use route::{NavRoute, NoRoute, Waypoint};
pub use search::{CostField, EdgePrice, Flow, GraphSearch};
pub use survey::{Survey, SurveyExit};
pub use trial::{Fate, Landing, Sandbox, Trial};

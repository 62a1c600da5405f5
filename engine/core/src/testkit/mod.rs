//! Tests for any game: a server and its clients on a simulated network, in virtual time.
//!
//! Clients go through the same handshake, rejoining and host migration as on a real network. With
//! [`Simulation::hosted`] a player runs the server, and any peer can be cut off, frozen, firewalled
//! or killed. With [`Simulation::relayed`] the others come through a relay, and then go direct. Each program has a [`Disk`] for saves, which a test can take on to another simulation.
//!
//! ```
//! # use ledgehop_core::*;
//! # struct Counter;
//! # impl Game for Counter {
//! #     type State = u32;
//! #     type Signal = ();
//! #     const NAME: &str = "counter";
//! #     fn load(_: &Config) -> Result<Self, LoadError> { Ok(Self) }
//! #     fn start(&self, _: u64) -> u32 { 0 }
//! #     fn step(&self, count: &mut u32, frame: &Frame, _: &mut Signals<()>) {
//! #         *count += frame.inputs.iter().filter(|(_, input)| input.held(Button::UP)).count() as u32;
//! #     }
//! # }
//! use ledgehop_core::testkit::{Simulation, sync_test};
//!
//! let mut sim = Simulation::<Counter>::new(7, RoomSettings::default());
//! let ada = sim.join(Profile::new("Ada"), Link::bad())?;
//! sim.session(ada).set_input(0, Input::default().with(Button::UP, true));
//! sim.run(3.0);
//! assert!(*sim.server_state() > 60);
//! sim.converge()?;
//!
//! sync_test::<Counter>(7, &RoomSettings::default(), 600)?;
//! # Ok::<(), LoadError>(())
//! ```

mod convergence;
mod disk;
mod machine;
mod network;
mod random;
mod relaying;
mod server;
mod simulation;
mod sync;
#[cfg(test)]
mod tests;

pub use disk::Disk;
pub use random::RandomPlayer;
pub use server::Traffic;
pub use simulation::{Peer, Simulation};
pub use sync::sync_test;

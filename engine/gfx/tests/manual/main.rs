//! The manual shows the examples as they are, and the examples do what the manual says.

mod excerpts;
mod tutorial;
mod workshop;

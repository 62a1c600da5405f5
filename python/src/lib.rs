//! The native module of the `ledgehop` package: the tasks of Ledgehop's own games.

mod burrow;
mod features;
mod platformer;

use ledgehop_training::register;
use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    register::<platformer::Race>(module)?;
    register::<platformer::Brawl>(module)?;
    register::<platformer::Tag>(module)?;
    register::<burrow::Descend>(module)
}

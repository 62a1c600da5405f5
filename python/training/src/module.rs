//! Hands a task to the `ledgehop` package.

use ledgehop_sim::PlayerId;
use pyo3::prelude::*;

use crate::actions::Actions;
use crate::batch::Batch;
use crate::erased::TaskSpec;
use crate::kind::Kind;
use crate::live::{LivePlayer, SetupReply};
use crate::settings::Settings;
use crate::task::Task;

/// Adds `T` to Gymnasium and to the `ledgehop` package, which must be installed. Call it as `module`
/// is being imported.
///
/// # Errors
/// If that package is missing or has another version than this crate, or if `T` names a control that
/// its game lacks.
pub fn register<T: Task>(module: &Bound<PyModule>) -> PyResult<()> {
    let spec = TaskSpec::of::<T>();
    let task = NativeTask { actions: Actions::new(&spec)?.names(), spec };
    let registry = module.py().import("ledgehop._registry")?;
    registry.call_method1("register", (task, env!("CARGO_PKG_VERSION")))?;
    Ok(())
}

#[pyclass(frozen, name = "Task", module = "ledgehop._native")]
struct NativeTask {
    spec: TaskSpec,
    /// The controls that each action holds.
    #[pyo3(get)]
    actions: Vec<Vec<&'static str>>,
}

#[pymethods]
impl NativeTask {
    #[getter]
    fn id(&self) -> &'static str {
        self.spec.id
    }

    #[getter]
    fn game(&self) -> &'static str {
        self.spec.rules.name()
    }

    #[getter]
    fn mode(&self) -> &'static str {
        self.spec.mode
    }

    #[getter]
    fn channels(&self) -> [&'static str; Kind::COUNT] {
        Kind::NAMES
    }

    fn batch(&self, py: Python, settings: Settings, matches: usize) -> PyResult<Batch> {
        Batch::new(py, self.spec, &settings, matches)
    }

    fn live_player(
        &self,
        settings: Settings,
        setup: SetupReply,
        player: u32,
    ) -> PyResult<LivePlayer> {
        LivePlayer::new(&self.spec, settings.sensor(), setup, PlayerId(player))
    }
}

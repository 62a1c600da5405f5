//! Errors as Python gets them.

use std::fmt::Display;
use std::sync::{Mutex, MutexGuard, TryLockError};

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::{PyErr, PyResult};

pyo3::import_exception!(gymnasium.error, ResetNeeded);

pub(crate) fn value_error(why: impl Display) -> PyErr {
    PyValueError::new_err(why.to_string())
}

pub(crate) fn reset_needed(why: impl Display) -> PyErr {
    ResetNeeded::new_err(format!("{why}; call reset"))
}

/// Waiting for the lock could hang, since its holder may be waiting for the interpreter.
pub(crate) fn lock_now<T>(mutex: &Mutex<T>) -> PyResult<MutexGuard<'_, T>> {
    match mutex.try_lock() {
        Ok(guard) => Ok(guard),
        Err(TryLockError::Poisoned(poisoned)) => Ok(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => {
            Err(PyRuntimeError::new_err("another thread is using this environment"))
        }
    }
}

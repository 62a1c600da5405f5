//! The NumPy arrays that a batch writes into. Each is flat, and has a row for each agent.

use numpy::{Element, PyArray1, PyArrayMethods};
use pyo3::prelude::*;

use crate::error::value_error;

/// The length of an agent's row in the arrays whose rows hold several values.
#[derive(Clone, Copy)]
pub(crate) struct RowLengths {
    pub(crate) image: usize,
    pub(crate) features: usize,
    pub(crate) reward_parts: usize,
}

#[derive(IntoPyObjectRef)]
pub(crate) struct Buffers {
    images: Py<PyArray1<u8>>,
    features: Py<PyArray1<f32>>,
    rewards: Py<PyArray1<f64>>,
    reward_parts: Py<PyArray1<f64>>,
    terminated: Py<PyArray1<bool>>,
    truncated: Py<PyArray1<bool>>,
}

/// Some agents' rows of each array.
pub(crate) struct Rows<'a> {
    pub(crate) images: &'a mut [u8],
    pub(crate) features: &'a mut [f32],
    pub(crate) rewards: &'a mut [f64],
    pub(crate) reward_parts: &'a mut [f64],
    pub(crate) terminated: &'a mut [bool],
    pub(crate) truncated: &'a mut [bool],
}

impl Buffers {
    pub(crate) fn new(py: Python, agents: usize, lengths: RowLengths) -> PyResult<Self> {
        Ok(Self {
            images: zeros(py, agents * lengths.image)?,
            features: zeros(py, agents * lengths.features)?,
            rewards: zeros(py, agents)?,
            reward_parts: zeros(py, agents * lengths.reward_parts)?,
            terminated: zeros(py, agents)?,
            truncated: zeros(py, agents)?,
        })
    }

    /// Lends all the rows to `write`, with the interpreter's lock released.
    pub(crate) fn write<R: Send>(
        &self,
        py: Python,
        write: impl FnOnce(Rows) -> PyResult<R> + Send,
    ) -> PyResult<R> {
        self.lend(py, |rows| py.detach(|| write(rows)))
    }

    /// Lends all the rows to `work`, which keeps the interpreter's lock.
    pub(crate) fn lend<R>(
        &self,
        py: Python,
        work: impl FnOnce(Rows) -> PyResult<R>,
    ) -> PyResult<R> {
        let mut images = self.images.bind(py).try_readwrite()?;
        let mut features = self.features.bind(py).try_readwrite()?;
        let mut rewards = self.rewards.bind(py).try_readwrite()?;
        let mut reward_parts = self.reward_parts.bind(py).try_readwrite()?;
        let mut terminated = self.terminated.bind(py).try_readwrite()?;
        let mut truncated = self.truncated.bind(py).try_readwrite()?;
        let rows = Rows {
            images: images.as_slice_mut()?,
            features: features.as_slice_mut()?,
            rewards: rewards.as_slice_mut()?,
            reward_parts: reward_parts.as_slice_mut()?,
            terminated: terminated.as_slice_mut()?,
            truncated: truncated.as_slice_mut()?,
        };
        work(rows)
    }
}

/// NumPy's own function raises `MemoryError` where the crate's would panic.
fn zeros<T: Element>(py: Python, length: usize) -> PyResult<Py<PyArray1<T>>> {
    let array = py.import("numpy")?.call_method1("zeros", (length, numpy::dtype::<T>(py)))?;
    Ok(array.cast_into::<PyArray1<T>>()?.unbind())
}

impl Rows<'_> {
    /// Takes off the rows of the first so many `agents`.
    pub(crate) fn take(&mut self, agents: usize, lengths: RowLengths) -> PyResult<Self> {
        let mut take = || {
            Some(Self {
                images: self.images.split_off_mut(..agents * lengths.image)?,
                features: self.features.split_off_mut(..agents * lengths.features)?,
                rewards: self.rewards.split_off_mut(..agents)?,
                reward_parts: self.reward_parts.split_off_mut(..agents * lengths.reward_parts)?,
                terminated: self.terminated.split_off_mut(..agents)?,
                truncated: self.truncated.split_off_mut(..agents)?,
            })
        };
        take().ok_or_else(|| value_error("one of the environment's arrays has been resized"))
    }
}

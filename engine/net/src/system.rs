//! What the protocol's state machines do without: the clock, randomness, threads and descriptors.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use ledgehop_core::Seconds;
pub(crate) use ledgehop_platform::process::raise_descriptor_limit;
pub(crate) use ledgehop_platform::time::{now, sleep};

use crate::Error;

/// Gives the time: the system's, or a simulated one.
pub(crate) type Clock = Arc<dyn Fn() -> Seconds + Send + Sync>;

pub(crate) fn until(time: Seconds) -> Duration {
    Duration::try_from_secs_f64(time - now()).unwrap_or_default()
}

pub(crate) fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}

fn random_bits() -> u64 {
    u64::from_le_bytes(random_bytes())
}

/// 128 random bits in hex.
pub(crate) fn random_token() -> String {
    format!("{:016x}{:016x}", random_bits(), random_bits())
}

/// A random number that any language can hold exactly, even in a double.
pub(crate) fn random_id() -> u64 {
    random_bits() >> (u64::BITS - f64::MANTISSA_DIGITS)
}

pub(crate) fn spawn(
    name: impl Into<String>,
    run: impl FnOnce() + Send + 'static,
) -> Result<JoinHandle<()>, Error> {
    thread::Builder::new().name(name.into()).spawn(run).map_err(Error::system("start a thread"))
}

/// Waits for its thread when it is dropped. Put it after whichever field tells the thread to finish.
pub(crate) struct JoinOnDrop(Option<JoinHandle<()>>);

impl From<JoinHandle<()>> for JoinOnDrop {
    fn from(thread: JoinHandle<()>) -> Self {
        Self(Some(thread))
    }
}

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        if let Some(thread) = self.0.take() {
            thread.join().ok();
        }
    }
}

/// Locks a value that no panic leaves half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

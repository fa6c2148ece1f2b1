//! Spreads runs of outside programs over the cores, on threads that analyse no document.

use std::num::NonZero;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// TableGen's records nest, and are imported by recursion.
const STACK_BYTES: usize = 16 << 20;

/// Runs `task` on each item, and gives the results in order.
pub fn map<Item: Sync, Output: Send>(items: &[Item], task: impl Fn(&Item) -> Output + Sync) -> Vec<Output> {
    let next_index = AtomicUsize::new(0);
    let outputs = Mutex::new(Vec::new());
    let work = || {
        loop {
            let index = next_index.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { return };

            let output = task(item);
            lock(&outputs).push((index, output));
        }
    };

    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    thread::scope(|scope| {
        for _ in 0..cores.min(items.len()) {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).expect("threads can be started");
        }
    });

    let mut outputs = std::mem::take(&mut *lock(&outputs));
    outputs.sort_by_key(|(index, _)| *index);
    outputs.into_iter().map(|(_, output)| output).collect()
}

/// Our locks guard tables that a panic leaves whole.
pub fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

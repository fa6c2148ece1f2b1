//! Spreads work over the cores.

use crate::{Op, limits};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::LazyLock;

/// Fewer ops are not worth another thread.
const OPS_PER_TASK: usize = 4096;

/// A thread for each core, with a stack that holds the deepest IR.
pub fn threads() -> &'static ThreadPool {
    static POOL: LazyLock<ThreadPool> = LazyLock::new(|| {
        ThreadPoolBuilder::new().stack_size(limits::STACK_BYTES).build().expect("threads can be started")
    });
    &POOL
}

/// Runs `task` on runs of the ops, and gives the results in order. Runs that share a thread may share their scratch.
pub fn in_parts<Scratch: Default, T: Send>(ops: &[Op], task: impl Fn(&mut Scratch, &[Op]) -> T + Sync) -> Vec<T> {
    if ops.len() <= OPS_PER_TASK {
        return vec![task(&mut Scratch::default(), ops)];
    }
    threads().install(|| ops.par_chunks(OPS_PER_TASK).map_init(Scratch::default, &task).collect())
}

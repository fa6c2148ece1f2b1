//! Spreads work over the cores.

use ir::intern::Owner;
use ir::{Op, limits};
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};
use rayon::slice::ParallelSlice;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::OnceLock;

/// Fewer ops are not worth another thread.
const OPS_PER_TASK: usize = 4096;

static POOL: OnceLock<ThreadPool> = OnceLock::new();

/// A thread for each core, with a stack that holds the deepest IR.
fn pool() -> &'static ThreadPool {
    POOL.get_or_init(|| {
        ThreadPoolBuilder::new().stack_size(limits::STACK_BYTES).build().expect("threads can be started")
    })
}

/// Runs `task` on each item, and gives the results in order. What the tasks intern belongs to the caller's scope.
pub fn map<Item: Sync, Output: Send>(items: &[Item], task: impl Fn(&Item) -> Output + Sync) -> Vec<Output> {
    let owner = Owner::current();

    pool().install(|| items.par_iter().map(|item| owner.enter(|| task(item))).collect())
}

/// As `map`, on runs of the ops. Runs that share a thread may share their scratch.
pub fn in_parts<Scratch: Default, T: Send>(ops: &[Op], task: impl Fn(&mut Scratch, &[Op]) -> T + Sync) -> Vec<T> {
    if ops.len() <= OPS_PER_TASK {
        return vec![task(&mut Scratch::default(), ops)];
    }

    let owner = Owner::current();
    let run = |scratch: &mut Scratch, ops: &[Op]| owner.enter(|| task(scratch, ops));
    pool().install(|| ops.par_chunks(OPS_PER_TASK).map_init(Scratch::default, run).collect())
}

/// Has each thread that has been started run `chore` once it is free.
pub fn on_each_thread(chore: fn()) {
    if let Some(pool) = POOL.get() {
        pool.spawn_broadcast(move |_| chore());
    }
}

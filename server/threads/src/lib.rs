//! Spreads work over the cores.

use ir::intern::Owner;
use ir::{Op, limits};
use rayon::iter::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};
use rayon::slice::ParallelSlice;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::ops::ControlFlow;
use std::sync::OnceLock;

/// Fewer ops are not worth another thread.
const OPS_PER_TASK: usize = 4096;
/// The text of about so many ops.
const BYTES_PER_TASK: usize = 64 * OPS_PER_TASK;

/// In a stream, threads wait for each other after so many items each. More would keep more results in memory.
const ITEMS_PER_THREAD: usize = 8;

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

/// Runs work that is shared out in several steps, on a text of so many `bytes`. A caller outside the pool would compete
/// with the pool for a core, and the threads would fall asleep between the steps.
pub fn within_pool<Output: Send>(bytes: usize, work: impl FnOnce() -> Output + Send) -> Output {
    if bytes <= BYTES_PER_TASK {
        return work();
    }

    let owner = Owner::current();
    pool().install(|| owner.enter(work))
}

/// As `map`, but hands the results to `take` in order while later items are worked on, until it says to stop.
pub fn stream<Item: Sync, Output: Send>(
    mut items: impl Iterator<Item = Item>,
    task: impl Fn(&Item) -> Output + Sync,
    mut take: impl FnMut(Output) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let owner = Owner::current();
    let mut ready = Vec::new();

    loop {
        let batch: Vec<Item> = items.by_ref().take(ITEMS_PER_THREAD * pool().current_num_threads()).collect();
        if batch.is_empty() {
            return ready.into_iter().try_for_each(take);
        }

        let mut next = Vec::new();
        let work = || batch.par_iter().with_max_len(1).map(|item| owner.enter(|| task(item))).collect();
        pool().in_place_scope(|scope| {
            scope.spawn(|_| next = work());
            ready.into_iter().try_for_each(&mut take)
        })?;
        ready = next;
    }
}

/// Runs both, at once if there are enough `ops` to make that worth it.
pub fn join<First: Send, Second: Send>(
    ops: usize,
    first: impl FnOnce() -> First + Send,
    second: impl FnOnce() -> Second + Send,
) -> (First, Second) {
    if ops <= OPS_PER_TASK {
        return (first(), second());
    }

    let owner = Owner::current();
    pool().join(|| owner.enter(first), || owner.enter(second))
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

/// As `in_parts`, for work on the ops and all in them, whose text has so many `bytes`.
pub fn in_parts_by_text<T: Send>(ops: &[Op], bytes: usize, task: impl Fn(&[Op]) -> T + Sync) -> Vec<T> {
    let count = bytes / BYTES_PER_TASK;
    if count < 2 {
        return vec![task(ops)];
    }

    let parts: Vec<&[Op]> = ops.chunks(ops.len().div_ceil(count)).collect();
    map(&parts, |part| task(part))
}

/// As `in_parts`, with at most one part for each thread. Each later part begins with an op that `may_start` one.
pub fn in_parts_from<T: Send>(ops: &[Op], may_start: impl Fn(Op) -> bool, task: impl Fn(&[Op]) -> T + Sync) -> Vec<T> {
    if ops.len() <= OPS_PER_TASK {
        return vec![task(ops)];
    }

    let share = ops.len().div_ceil(pool().current_num_threads());
    let mut parts = Vec::new();
    let mut rest = ops;

    while !rest.is_empty() {
        let length = (share..rest.len()).find(|&index| may_start(rest[index])).unwrap_or(rest.len());
        parts.push(&rest[..length]);
        rest = &rest[length..];
    }
    map(&parts, |part| task(part))
}

/// Has each thread that has been started run `chore` once it is free.
pub fn on_each_thread(chore: fn()) {
    if let Some(pool) = POOL.get() {
        pool.spawn_broadcast(move |_| chore());
    }
}

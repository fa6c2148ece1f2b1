//! The few threads on which all documents are analysed. Their stacks hold the deepest IR.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// More than there are cores, so that a long rewrite or a run of TableGen holds up no other document.
const MAX_THREADS: usize = 8;
/// A thread that has had no work for this long gives its free memory back.
const REST: Duration = Duration::from_secs(1);

type Job = Box<dyn FnOnce() + Send>;

struct Pool {
    /// The last is the one that worked last. It is used first, since its caches and its heap are warm.
    idle: Vec<Sender<Job>>,
    waiting: VecDeque<Job>,
    threads: usize,
}

static POOL: Mutex<Pool> = Mutex::new(Pool { idle: Vec::new(), waiting: VecDeque::new(), threads: 0 });

fn pool() -> MutexGuard<'static, Pool> {
    POOL.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn spawn(job: impl FnOnce() + Send + 'static) {
    let mut pool = pool();

    if let Some(thread) = pool.idle.pop() {
        thread.send(Box::new(job)).expect("a thread of the pool never ends");
        return;
    }

    pool.waiting.push_back(Box::new(job));
    if pool.threads < MAX_THREADS {
        match std::thread::Builder::new().stack_size(ir::limits::STACK_BYTES).spawn(work) {
            Ok(_) => pool.threads += 1,
            Err(error) => tracing::error!("cannot start a thread: {error}"),
        }
    }
}

fn work() {
    let (sender, receiver) = mpsc::channel();

    while let Some(job) = next_job(&sender, &receiver) {
        // The panic hook has logged the fault.
        drop(catch_unwind(AssertUnwindSafe(job)));
    }
}

fn next_job(sender: &Sender<Job>, receiver: &Receiver<Job>) -> Option<Job> {
    {
        let mut pool = pool();
        if let Some(job) = pool.waiting.pop_front() {
            return Some(job);
        }
        pool.idle.push(sender.clone());
    }

    receiver.recv_timeout(REST).ok().or_else(|| {
        crate::memory::release();
        receiver.recv().ok()
    })
}

/// Has every thread give back what a closed document has freed. Each can release only its own heap.
pub fn release_memory() {
    for thread in pool().idle.drain(..) {
        // Any job will do, since a rest follows it.
        thread.send(Box::new(|| {})).expect("a thread of the pool never ends");
    }
    threads::on_each_thread(crate::memory::release);
}

/// Returns once a thread has loaded what nearly every file needs.
pub fn warm_up() {
    let (ready, is_ready) = mpsc::channel::<()>();

    spawn(move || {
        ide::warm_up();
        drop(ready);
    });
    is_ready.recv().ok();
}

//! Starts the threads that read IR.

use std::sync::{Mutex, mpsc};

type Work = Box<dyn FnOnce() + Send>;

/// A thread that has warmed up and waits for the first work.
static SPARE: Mutex<Option<mpsc::Sender<Work>>> = Mutex::new(None);

pub fn spawn(work: impl FnOnce() + Send + 'static) {
    let work = Box::new(|| {
        work();
        crate::memory::release();
    });
    let started = match SPARE.lock().ok().and_then(|mut spare| spare.take()) {
        Some(spare) => spare.send(work).map_err(|error| error.to_string()),
        None => {
            let thread = std::thread::Builder::new().stack_size(ir::limits::STACK_BYTES);
            thread.spawn(work).map(drop).map_err(|error| error.to_string())
        }
    };
    if let Err(error) = started {
        tracing::error!("cannot start a thread: {error}");
    }
}

/// Returns once the spare thread is ready.
pub fn prepare_spare() {
    let (ready, is_ready) = mpsc::channel();
    spawn(move || {
        ide::warm_up();
        let (spare, work) = mpsc::channel::<Work>();
        if ready.send(spare).is_ok() {
            work.recv().into_iter().for_each(|work| work());
        }
    });
    if let Ok(mut spare) = SPARE.lock() {
        *spare = is_ready.recv().ok();
    }
}

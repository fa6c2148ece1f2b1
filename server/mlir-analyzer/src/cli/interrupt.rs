//! Holds back Ctrl+C and its like while a file is being written, so that nothing is left half done, and ends the
//! programs that we have started.

use libc::c_int;
use std::sync::atomic::{AtomicI32, AtomicUsize, Ordering::SeqCst};

static WRITES_UNDER_WAY: AtomicUsize = AtomicUsize::new(0);
/// Zero until a signal has come.
static HELD_SIGNAL: AtomicI32 = AtomicI32::new(0);

/// While one of these lives, a signal waits.
pub struct Hold(());

impl Hold {
    /// Fails if a signal is already waiting for other writes to end.
    pub fn begin() -> std::io::Result<Hold> {
        WRITES_UNDER_WAY.fetch_add(1, SeqCst);
        let hold = Hold(());
        if HELD_SIGNAL.load(SeqCst) == 0 { Ok(hold) } else { Err(std::io::ErrorKind::Interrupted.into()) }
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        WRITES_UNDER_WAY.fetch_sub(1, SeqCst);
        deliver_if_idle();
    }
}

extern "C" fn hold_signal(signal: c_int) {
    HELD_SIGNAL.store(signal, SeqCst);
    deliver_if_idle();
}

fn deliver_if_idle() {
    let signal = HELD_SIGNAL.load(SeqCst);
    if signal != 0 && WRITES_UNDER_WAY.load(SeqCst) == 0 {
        project::runner::end_all();

        // SAFETY: both calls may be made from a signal handler.
        unsafe {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }
}

pub fn install_handlers() {
    #[cfg(unix)]
    let signals = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT];
    #[cfg(not(unix))]
    let signals = [libc::SIGINT, libc::SIGTERM];

    for signal in signals {
        // SAFETY: the handler only uses atomics and calls that are allowed in one.
        unsafe {
            // What is ignored, as under `nohup`, stays ignored.
            if libc::signal(signal, hold_signal as extern "C" fn(c_int) as libc::sighandler_t) == libc::SIG_IGN {
                libc::signal(signal, libc::SIG_IGN);
            }
        }
    }

    // A write past `ulimit -f` then fails like any other, and does not end the process.
    // SAFETY: ignoring a signal runs no code.
    #[cfg(unix)]
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}

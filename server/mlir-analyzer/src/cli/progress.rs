//! A progress bar on standard error, for a long run on a terminal.

use super::output;
use std::io::IsTerminal;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A run that is done sooner shows no bar.
const QUIET_TIME: Duration = Duration::from_millis(500);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);
const BAR_WIDTH: usize = 20;

/// Dropping it erases the bar.
pub struct Progress {
    total: usize,
    is_terminal: bool,
    state: Mutex<State>,
}

struct State {
    done: usize,
    next_draw: Instant,
    /// The columns that the bar now covers.
    drawn_width: usize,
}

fn bar(done: usize, total: usize) -> String {
    let filled = "=".repeat(BAR_WIDTH * done / total);
    format!("[{filled:BAR_WIDTH$}] {done}/{total} files")
}

impl Progress {
    pub fn new(total: usize) -> Progress {
        let state = State { done: 0, next_draw: Instant::now() + QUIET_TIME, drawn_width: 0 };
        Progress { total, is_terminal: std::io::stderr().is_terminal(), state: Mutex::new(state) }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts one more file as done.
    pub fn advance(&self) {
        let mut state = self.state();
        state.done += 1;
        if !self.is_terminal || state.done == self.total || Instant::now() < state.next_draw {
            return;
        }

        let bar = bar(state.done, self.total);
        state.drawn_width = bar.len();
        state.next_draw = Instant::now() + REDRAW_INTERVAL;

        // The work matters more than its bar. The cursor goes back, so that any other message overwrites it.
        output::complain(&format!("{bar}\r")).ok();
    }

    /// Makes room for output. The bar comes back with a later file.
    pub fn erase(&self) {
        let width = std::mem::take(&mut self.state().drawn_width);
        if width > 0 {
            output::complain(&format!("{:width$}\r", "")).ok();
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.erase();
    }
}

#[test]
fn the_bar_fills_in_proportion() {
    assert_eq!(bar(1, 400), "[                    ] 1/400 files");
    assert_eq!(bar(300, 400), "[===============     ] 300/400 files");
}

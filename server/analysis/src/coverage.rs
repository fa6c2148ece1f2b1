//! Notes which rules have fired, so that a test can name those for which the fixtures have no example.
//!
//! Nothing is noted until `start` is called, and only tests call it.

use rustc_hash::FxHashSet;
use std::panic::Location;
use std::sync::{Mutex, OnceLock};

/// A place in our own source.
pub type Site = &'static Location<'static>;

#[derive(Clone, Default)]
pub struct Coverage {
    /// Where the findings and folds were made, and where the hooks that had an effect were registered.
    pub sites: FxHashSet<Site>,
    /// The names of the ops that were folded.
    pub folded_ops: FxHashSet<String>,
}

static COVERAGE: OnceLock<Mutex<Coverage>> = OnceLock::new();

pub fn start() {
    COVERAGE.get_or_init(Mutex::default);
}

/// All that has fired since `start`, on any thread.
pub fn so_far() -> Coverage {
    let mut copy = Coverage::default();
    update(|coverage| copy = coverage.clone());
    copy
}

pub fn record(site: Site) {
    update(|coverage| _ = coverage.sites.insert(site));
}

pub(crate) fn record_fold(op_name: &str) {
    update(|coverage| _ = coverage.folded_ops.insert(op_name.to_owned()));
}

fn update(change: impl FnOnce(&mut Coverage)) {
    if let Some(Ok(mut coverage)) = COVERAGE.get().map(Mutex::lock) {
        change(&mut coverage);
    }
}

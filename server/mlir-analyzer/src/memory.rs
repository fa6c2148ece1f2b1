//! The allocator. It is faster than the system's, and gives memory back when asked.

use libmimalloc_sys::{mi_calloc, mi_collect, mi_free, mi_malloc, mi_option_set, mi_option_t, mi_realloc};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// `mi_option_purge_delay`, which the bindings lack.
const PURGE_DELAY: mi_option_t = 15;
const PURGE_MILLISECONDS: std::ffi::c_long = 10;

/// To be called before any other thread starts.
pub fn set_up() {
    // Threads pass much memory to each other while a file opens. By default what they free stays resident for a second.
    // SAFETY: no other thread runs.
    unsafe { mi_option_set(PURGE_DELAY, PURGE_MILLISECONDS) };

    let allocator = tree_sitter::Allocator { malloc: mi_malloc, calloc: mi_calloc, realloc: mi_realloc, free: mi_free };
    // SAFETY: tree-sitter has allocated nothing yet, and no other thread runs.
    unsafe { tree_sitter::set_allocator(Some(allocator)) }
}

/// Returns free pages to the system.
pub fn release() {
    // SAFETY: it has no preconditions.
    unsafe { mi_collect(true) }
}

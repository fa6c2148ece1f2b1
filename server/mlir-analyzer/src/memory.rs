//! The allocator. It is faster than the system's, and gives memory back when asked.

use libmimalloc_sys::{mi_calloc, mi_collect, mi_free, mi_malloc, mi_realloc};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// To be called before any other thread starts.
pub fn share_with_tree_sitter() {
    let allocator = tree_sitter::Allocator { malloc: mi_malloc, calloc: mi_calloc, realloc: mi_realloc, free: mi_free };
    // SAFETY: tree-sitter has allocated nothing yet, and no other thread runs.
    unsafe { tree_sitter::set_allocator(Some(allocator)) }
}

/// Returns free pages to the system.
pub fn release() {
    // SAFETY: it has no preconditions.
    unsafe { mi_collect(true) }
}

//! The passes that span dialects, and the registry that holds them with all the dialects.

mod dead;
mod deallocate;
mod legalize;
mod ranges;
mod refine;
mod resolve;
mod upgrade;

pub use refine::specialize;

use dialects::Registry;
use std::sync::LazyLock;
use transforms::buffers::{copies, hoist};
use transforms::cse;

/// The one pass after which text is written in today's spelling, whatever its own was.
pub const UPGRADE: &str = "upgrade";

/// The title of the assist that frees one buffer.
pub const PLACE_DEALLOCATION: &str = "Place the deallocation of this buffer";

/// It is immutable and the same for every project, so one serves the whole process.
pub fn registry() -> &'static Registry {
    static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
        let mut registry = Registry::default();

        // The names in it outlive the document that happens to ask first.
        ir::intern::permanently(|| {
            dialects::register(&mut registry);
            register_passes(&mut registry);
        });
        registry
    });

    &REGISTRY
}

/// In the order in which `--help` lists them.
fn register_passes(registry: &mut Registry) {
    upgrade::register(registry);

    let passes = &mut registry.rewrites.passes;
    passes.add("fold", "Fold ops, and drop the constants left unused", transforms::fold_all);
    passes.add(
        "canonicalize",
        "Fold, apply the canonicalization patterns and remove dead code",
        transforms::canonicalize,
    );
    passes.add("cse", "Reuse the results of equal ops, and remove dead ops", cse::eliminate);

    ranges::register(registry);
    resolve::register(registry);
    refine::register(registry);
    deallocate::register(registry);

    let passes = &mut registry.rewrites.passes;
    passes.add("buffer-hoisting", "Move each allocation up to where it dominates its aliases", hoist::hoist_all);
    passes.add("lhlo-copy-removal", "Write to a copy's target instead of a temporary", copies::remove_all);

    legalize::register(registry);
}

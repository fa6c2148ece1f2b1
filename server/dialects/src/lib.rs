//! What we know about each dialect beyond the table: one folder per dialect, one file per kind of knowledge.

#![expect(clippy::unnecessary_to_owned, reason = "the copy ends a borrow of the IR that the call changes")]

pub mod manual;
mod prelude;
mod shared;

use std::sync::LazyLock;

#[derive(Default)]
pub struct Registry {
    pub syntax: asm::Syntax,
    pub hooks: passes::Hooks,
}

/// Declares modules that each have a `register` function, and one that calls them all.
macro_rules! registered {
    ($($module:ident),* $(,)?) => {
        $(pub(crate) mod $module;)*

        pub(crate) fn register(registry: &mut crate::Registry) {
            $($module::register(registry);)*
        }
    };
}
pub(crate) use registered;

registered! {
    affine, arith, bufferization, builtin, cf, complex, func, index, linalg, math, memref, quant, scf, shape, tensor,
    tosa, ub, vector, others, hlo, older, pipeline, sizes, buffers,
}

pub fn registry() -> &'static Registry {
    static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
        let mut registry = Registry::default();
        ir::intern::permanently(|| register(&mut registry));
        registry
    });
    &REGISTRY
}

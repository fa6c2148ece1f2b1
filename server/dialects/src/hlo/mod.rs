//! StableHLO, MHLO and CHLO. MHLO's ops follow the rules of StableHLO's ops of the same name.

mod execute;
mod fold;
pub mod older;
pub mod records;
mod shapes;
mod syntax;
mod types;
mod verify;
mod warnings;

pub use shapes::custom_calls;

use crate::Registry;
use ir::Op;
use ods::Ir;

const STABLEHLO: &str = "stablehlo";
const MHLO: &str = "mhlo";

pub(crate) fn register(registry: &mut Registry) {
    syntax::register(registry);
    verify::register(registry);
    shapes::register(registry);
    fold::register(registry);
    older::register(registry);
    warnings::register(registry);
    execute::register(registry);
}

/// Some rules are looser in MHLO.
fn is_mhlo(ir: &Ir, op: Op) -> bool {
    ir.kind(op).dialect() == MHLO
}

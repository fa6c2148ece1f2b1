//! StableHLO, MHLO and CHLO. MHLO's ops follow the rules of StableHLO's ops of the same name.

pub mod fold;
pub mod older;
pub mod records;
pub mod shapes;
pub mod syntax;
pub mod verify;
pub mod warnings;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    syntax::register(registry);
    verify::register(registry);
    shapes::register(registry);
    fold::register(registry);
    older::register(registry);
    warnings::register(registry);
}

/// Each mnemonic as an op of StableHLO and of MHLO.
fn in_both(mnemonics: &str) -> String {
    mnemonics.split_whitespace().map(|name| format!("stablehlo.{name} mhlo.{name} ")).collect()
}

//! StableHLO, MHLO and CHLO. MHLO's ops follow the rules of StableHLO's ops of the same name.

pub mod records;

crate::registered! { syntax, verify, shapes, fold, older, warnings }

/// Each mnemonic as an op of StableHLO and of MHLO.
fn in_both(mnemonics: &str) -> String {
    mnemonics.split_whitespace().map(|name| format!("stablehlo.{name} mhlo.{name} ")).collect()
}

//! Generates a module of typed ops for each dialect that has hand-written rules.

mod definition;
mod emit;

use definition::Definition;
use std::path::Path;
use std::{env, fs};

/// The dialects whose ops our patterns also create.
const REWRITTEN: &str =
    "affine arith bufferization builtin cf chlo complex func index linalg math memref mhlo quant scf
    shape stablehlo tensor tosa ub vector";

/// The dialects that we only read and verify. They get no builders, which keeps the crate quick to compile.
const VERIFIED: &str = "acc arm_neon arm_sve async emitc gpu irdl llvm ml_program nvvm omp pdl pdl_interp ptr smt
    sparse_tensor spirv transform wasmssa x86vector";

fn main() {
    let twins = read_dialect("mhlo");
    let mut code = String::new();

    for (dialects, has_builders) in [(REWRITTEN, true), (VERIFIED, false)] {
        for dialect in dialects.split_whitespace() {
            let twins = if dialect == "stablehlo" { twins.as_slice() } else { &[] };
            code += &emit::module(dialect, &read_dialect(dialect), twins, has_builders);
        }
    }

    let directory = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&directory).join("dialects.rs"), code).expect("OUT_DIR is writable");
}

fn read_dialect(dialect: &str) -> Vec<Definition> {
    let path = format!("../ods/table/{dialect}.table");
    println!("cargo::rerun-if-changed={path}");

    let table = fs::read_to_string(&path).unwrap_or_else(|error| panic!("cannot read {path}: {error}"));
    definition::read_table(&table)
}

//! The generated files.

use std::fmt::Write;

const ALIAS: &str = "#identity = affine_map<(row, column) -> (row, column)>\n";
const MATRIX: &str = "tensor<16x?xf32>";

/// Takes a scale.
type Generator = fn(usize) -> String;

pub const GENERATED: [(&str, Generator); 6] = [
    ("Test file", |scale| functions(10 * scale, 5, "")),
    ("Many functions", |scale| functions(2_000 * scale, 5, "")),
    ("One function", |scale| functions(1, 10_000 * scale, "")),
    ("Weights", |scale| functions(1, 200, &weights(48 * scale))),
    ("Torch model", |scale| super::models::torch(2_000 * scale)),
    ("Triton dump", |scale| super::models::triton(500 * scale)),
];

/// Each constant is a megabyte of text.
fn weights(count: usize) -> String {
    let constant = |index: usize| {
        let digits: String = (0..65_536)
            .map(|at| format!("{:016X}", ((index << 16 | at) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)))
            .collect();
        format!("  %weight{index} = arith.constant dense<\"0x{digits}\"> : tensor<1024x128xf32>\n")
    };
    (0..count).map(constant).collect()
}

/// A layer has ten lines. Every layer depends on the one before it, and on `%axis`.
pub fn functions(count: usize, layers: usize, prologue: &str) -> String {
    let mut text = ALIAS.to_owned();
    for function in 0..count {
        _ = writeln!(text, "func.func @net{function}(%x0: {MATRIX}, %seed0: i64) -> ({MATRIX}, i64) {{");
        _ = write!(text, "  %axis = arith.constant 1 : index\n{prologue}");
        for (layer, next) in (0..layers).zip(1..) {
            _ = write!(
                text,
                "  %salt{layer} = arith.constant {next} : i64
  %mixed{layer} = arith.xori %seed{layer}, %salt{layer} : i64
  %seed{next} = arith.subi %mixed{layer}, %seed{layer} : i64
  %width{layer} = tensor.dim %x{layer}, %axis : {MATRIX}
  %init{layer} = tensor.empty(%width{layer}) : {MATRIX}
  %x{next} = linalg.generic {{indexing_maps = [#identity, #identity], iterator_types = [\"parallel\", \"parallel\"]}} \
     ins(%x{layer} : {MATRIX}) outs(%init{layer} : {MATRIX}) {{
  ^bb0(%element: f32, %old: f32):
    %squashed = math.tanh %element : f32
    linalg.yield %squashed : f32
  }} -> {MATRIX}
"
            );
        }
        _ = writeln!(text, "  return %x{layers}, %seed{layers} : {MATRIX}, i64\n}}");
    }
    text
}

//! Generated files in the style of other compilers.

use std::fmt::Write;

const ACTIVATION: &str = "!torch.vtensor<[?,768],f32>";
const WEIGHT: &str = "!torch.vtensor<[768,768],f32>";
const LANES: &str = "tensor<256xf32, #blocked>";
const OFFSETS: &str = "tensor<256xi32, #blocked>";
const POINTERS: &str = "tensor<256x!tt.ptr<f32>, #blocked>";

/// Residual layers, as torch-mlir exports them.
pub fn torch(layers: usize) -> String {
    let mut text = format!("module {{\n  func.func @main(%x0: {ACTIVATION}) -> {ACTIVATION} {{\n");

    for (layer, next) in (0..layers).zip(1..) {
        _ = write!(
            text,
            "    %weight{layer} = torch.vtensor.literal(dense_resource<weight{layer}> : tensor<768x768xf32>) : {WEIGHT}
    %product{layer} = torch.aten.mm %x{layer}, %weight{layer} : {ACTIVATION}, {WEIGHT} -> {ACTIVATION}
    %active{layer} = torch.aten.relu %product{layer} : {ACTIVATION} -> {ACTIVATION}
    %one{layer} = torch.constant.int 1
    %x{next} = torch.aten.add.Tensor %x{layer}, %active{layer}, %one{layer} \
       : {ACTIVATION}, {ACTIVATION}, !torch.int -> {ACTIVATION}
"
        );
    }
    text + &format!("    return %x{layers} : {ACTIVATION}\n  }}\n}}\n")
}

/// Kernels that square a vector, with a layout on each type and a location on each op.
pub fn triton(kernels: usize) -> String {
    let layout = "#ttg.blocked<{sizePerThread = [2], threadsPerWarp = [32], warpsPerCTA = [4], order = [0]}>";
    let mut text = format!("#blocked = {layout}\nmodule attributes {{\"ttg.num-warps\" = 4 : i32}} {{\n");
    let mut locations = String::new();

    let body = [
        "%width = arith.constant 256 : i32".to_owned(),
        "%program = tt.get_program_id x : i32".to_owned(),
        "%first = arith.muli %program, %width : i32".to_owned(),
        format!("%lane = tt.make_range {{end = 256 : i32, start = 0 : i32}} : {OFFSETS}"),
        format!("%firsts = tt.splat %first : i32 -> {OFFSETS}"),
        format!("%offsets = arith.addi %firsts, %lane : {OFFSETS}"),
        format!("%bases = tt.splat %data : !tt.ptr<f32> -> {POINTERS}"),
        format!("%places = tt.addptr %bases, %offsets : {POINTERS}, {OFFSETS}"),
        format!("%loaded = tt.load %places : {POINTERS}"),
        format!("%squared = arith.mulf %loaded, %loaded : {LANES}"),
        format!("tt.store %places, %squared : {POINTERS}"),
        "tt.return".to_owned(),
    ];

    for kernel in 0..kernels {
        _ = writeln!(text, "  tt.func public @square{kernel}(%data: !tt.ptr<f32>) {{");
        for (line, op) in (kernel * body.len()..).zip(&body) {
            _ = writeln!(text, "    {op} loc(#loc{line})");
            _ = writeln!(locations, "#loc{line} = loc(\"kernels.py\":{line}:4)");
        }
        text += "  }\n";
    }
    text + "}\n" + &locations
}

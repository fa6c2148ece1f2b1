//! Ops that have changed only their name.

use crate::prelude::*;
use asm::{Month, OlderForm};

/// When the ops left `std`, the dialect that they went to, and their names: `old:new` where those differ.
const MOVED: &[(Month, &str, &str)] = &[
    (2006, "scf", "loop.for:for loop.if:if loop.parallel:parallel loop.yield:yield"),
    (2012, "tensor", "extract_element:extract tensor_cast:cast"),
    (2101, "tensor", "tensor_from_elements:from_elements"),
    (2101, "complex", "create_complex:create re im addcf:add subcf:sub"),
    (2102, "math", "atan atan2 cos exp exp2 log log10 log1p log2 powf rsqrt sin sqrt tanh"),
    (
        2103,
        "memref",
        "alloc alloca dealloc load store dma_start dma_wait prefetch subview transpose view memref_cast:cast
         memref_reshape:reshape global_memref:global get_global_memref:get_global",
    ),
    (2106, "tensor", "subtensor:extract_slice subtensor_insert:insert_slice"),
    (
        2110,
        "arith",
        "addf addi subf subi mulf muli divf remf negf and:andi or:ori xor:xori divi_signed:divsi divi_unsigned:divui
         remi_signed:remsi remi_unsigned:remui ceildivi_signed:ceildivsi floordivi_signed:floordivsi shift_left:shli
         shift_right_signed:shrsi shift_right_unsigned:shrui fpext:extf fptrunc:truncf sexti:extsi zexti:extui trunci
         sitofp uitofp fptosi fptoui index_cast bitcast cmpi cmpf constant",
    ),
    (2110, "math", "absf ceilf:ceil floorf:floor copysign fmaf:fma"),
    (2111, "arith", "maxf:maximumf minf:minimumf maxsi maxui minsi minui"),
    (2111, "bufferization", "memref.clone:clone"),
    (2112, "tensor", "linalg.tensor_collapse_shape:collapse_shape"),
    (2112, "memref", "atomic_rmw"),
    (2201, "memref", "generic_atomic_rmw atomic_yield"),
    (2202, "arith", "select"),
    (2202, "cf", "assert br cond_br switch"),
    (2203, "func", "call call_indirect constant return"),
    (2206, "mhlo", "mhlo.dynamic-slice:dynamic_slice mhlo.dynamic-update-slice:dynamic_update_slice"),
    (2208, "math", "math.abs:absf"),
    (2309, "arith", "arith.minf:minimumf arith.maxf:maximumf"),
    (2405, "tosa", "tosa.div:intdiv"),
    (2502, "linalg", "tensor.pack:pack tensor.unpack:unpack"),
    (2504, "tosa", "tosa.int_div:intdiv"),
    (2505, "bufferization", "bufferization.to_memref:to_buffer"),
];

pub fn register(registry: &mut Registry) {
    let older = &mut registry.syntax.older;
    for &(until, dialect, names) in MOVED {
        for entry in names.split_whitespace() {
            let (name, mnemonic) = entry.split_once(':').unwrap_or((entry, entry));
            let today = Name::new(&format!("{dialect}.{mnemonic}")).as_str();
            older.add(OlderForm { name, today, until, ..OlderForm::default() });
        }
    }
    older.dialects_since.extend([("math", 2102), ("memref", 2103), ("arith", 2110), ("bufferization", 2111)]);
    older.dialects_since.extend([("tensor", 2012), ("cf", 2202), ("func", 2203)]);
    older.generic_until = vec![("mhlo", 2208), ("tosa", 2308)];
}

//! Ops that have changed only their name.

use crate::Registry;
use asm::{Month, OlderForm};
use ops::{arith, bufferization, cf, complex, func, linalg, math, memref, mhlo, scf, tensor, tosa};

/// The ops that kept their mnemonic, by the month in which they left `std`.
const MOVED: &[(Month, &[&str])] = &[
    (2101, &[complex::Re::NAME, complex::Im::NAME]),
    (
        2102,
        &[
            math::Atan::NAME,
            math::Atan2::NAME,
            math::Cos::NAME,
            math::Exp::NAME,
            math::Exp2::NAME,
            math::Log::NAME,
            math::Log10::NAME,
            math::Log1p::NAME,
            math::Log2::NAME,
            math::Powf::NAME,
            math::Rsqrt::NAME,
            math::Sin::NAME,
            math::Sqrt::NAME,
            math::Tanh::NAME,
        ],
    ),
    (
        2103,
        &[
            memref::Alloc::NAME,
            memref::Alloca::NAME,
            memref::Dealloc::NAME,
            memref::Load::NAME,
            memref::Store::NAME,
            memref::DmaStart::NAME,
            memref::DmaWait::NAME,
            memref::Prefetch::NAME,
            memref::Subview::NAME,
            memref::Transpose::NAME,
            memref::View::NAME,
        ],
    ),
    (
        2110,
        &[
            arith::Addf::NAME,
            arith::Addi::NAME,
            arith::Subf::NAME,
            arith::Subi::NAME,
            arith::Mulf::NAME,
            arith::Muli::NAME,
            arith::Divf::NAME,
            arith::Remf::NAME,
            arith::Negf::NAME,
            arith::Trunci::NAME,
            arith::Sitofp::NAME,
            arith::Uitofp::NAME,
            arith::Fptosi::NAME,
            arith::Fptoui::NAME,
            arith::IndexCast::NAME,
            arith::Bitcast::NAME,
            arith::Cmpi::NAME,
            arith::Cmpf::NAME,
            arith::Constant::NAME,
        ],
    ),
    (2110, &[math::Absf::NAME, math::Copysign::NAME]),
    (2111, &[arith::Maxsi::NAME, arith::Maxui::NAME, arith::Minsi::NAME, arith::Minui::NAME]),
    (2112, &[memref::AtomicRmw::NAME]),
    (2201, &[memref::GenericAtomicRmw::NAME, memref::AtomicYield::NAME]),
    (2202, &[arith::Select::NAME]),
    (2202, &[cf::Assert::NAME, cf::Br::NAME, cf::CondBr::NAME, cf::Switch::NAME]),
    (2203, &[func::Call::NAME, func::CallIndirect::NAME, func::Constant::NAME, func::Return::NAME]),
];

/// The month of the change, the older name and today's.
const RENAMED: &[(Month, &str, &str)] = &[
    (2006, "loop.for", scf::For::NAME),
    (2006, "loop.if", scf::If::NAME),
    (2006, "loop.parallel", scf::Parallel::NAME),
    (2006, "loop.yield", scf::Yield::NAME),
    (2012, "extract_element", tensor::Extract::NAME),
    (2012, "tensor_cast", tensor::Cast::NAME),
    (2101, "tensor_from_elements", tensor::FromElements::NAME),
    (2101, "create_complex", complex::Create::NAME),
    (2101, "addcf", complex::Add::NAME),
    (2101, "subcf", complex::Sub::NAME),
    (2103, "memref_cast", memref::Cast::NAME),
    (2103, "memref_reshape", memref::Reshape::NAME),
    (2103, "global_memref", memref::Global::NAME),
    (2103, "get_global_memref", memref::GetGlobal::NAME),
    (2106, "subtensor", tensor::ExtractSlice::NAME),
    (2106, "subtensor_insert", tensor::InsertSlice::NAME),
    (2110, "and", arith::Andi::NAME),
    (2110, "or", arith::Ori::NAME),
    (2110, "xor", arith::Xori::NAME),
    (2110, "divi_signed", arith::Divsi::NAME),
    (2110, "divi_unsigned", arith::Divui::NAME),
    (2110, "remi_signed", arith::Remsi::NAME),
    (2110, "remi_unsigned", arith::Remui::NAME),
    (2110, "ceildivi_signed", arith::Ceildivsi::NAME),
    (2110, "floordivi_signed", arith::Floordivsi::NAME),
    (2110, "shift_left", arith::Shli::NAME),
    (2110, "shift_right_signed", arith::Shrsi::NAME),
    (2110, "shift_right_unsigned", arith::Shrui::NAME),
    (2110, "fpext", arith::Extf::NAME),
    (2110, "fptrunc", arith::Truncf::NAME),
    (2110, "sexti", arith::Extsi::NAME),
    (2110, "zexti", arith::Extui::NAME),
    (2110, "ceilf", math::Ceil::NAME),
    (2110, "floorf", math::Floor::NAME),
    (2110, "fmaf", math::Fma::NAME),
    (2111, "maxf", arith::Maximumf::NAME),
    (2111, "minf", arith::Minimumf::NAME),
    (2111, "memref.clone", bufferization::Clone::NAME),
    (2112, "linalg.tensor_collapse_shape", tensor::CollapseShape::NAME),
    (2206, "mhlo.dynamic-slice", mhlo::DynamicSlice::NAME),
    (2206, "mhlo.dynamic-update-slice", mhlo::DynamicUpdateSlice::NAME),
    (2208, "math.abs", math::Absf::NAME),
    (2309, "arith.minf", arith::Minimumf::NAME),
    (2309, "arith.maxf", arith::Maximumf::NAME),
    (2405, "tosa.div", tosa::Intdiv::NAME),
    (2502, "tensor.pack", linalg::Pack::NAME),
    (2502, "tensor.unpack", linalg::Unpack::NAME),
    (2504, "tosa.int_div", tosa::Intdiv::NAME),
    (2505, "bufferization.to_memref", bufferization::ToBuffer::NAME),
];

/// When each dialect was split off `std`.
const DIALECTS_SINCE: [(&str, Month); 7] = [
    ("tensor", 2012),
    ("math", 2102),
    ("memref", 2103),
    ("arith", 2110),
    ("bufferization", 2111),
    ("cf", 2202),
    ("func", 2203),
];

/// When the ops of a dialect got their custom form.
const GENERIC_UNTIL: [(&str, Month); 2] = [("mhlo", 2208), ("tosa", 2308)];

pub fn register(registry: &mut Registry) {
    let older = &mut registry.syntax.older;

    for &(until, moved) in MOVED {
        for &today in moved {
            let mnemonic = today.split_once('.').map_or(today, |(_, mnemonic)| mnemonic);
            older.add(OlderForm { name: mnemonic, today, until, ..OlderForm::default() });
        }
    }
    for &(until, name, today) in RENAMED {
        older.add(OlderForm { name, today, until, ..OlderForm::default() });
    }

    older.bare_prefix = "std.";
    older.bare_within = &["", "builtin", "func"];
    older.stable_dialects = &["arith", "builtin", "cf", "func", "math"];
    older.dialects_since.extend(DIALECTS_SINCE);
    older.generic_until.extend(GENERIC_UNTIL);
}

//! What LLVM's main branch has changed since MLIR 22, as `iree-opt` 3.14 shows it.
//!
//! An attribute that has only left the dictionary is read without an entry here.

use crate::Registry;
use crate::tosa::syntax::{WITH_BLOCK_SIZE, WITH_MODES};
use asm::{AddedAttr, Differences, Parser, Result, Style};
use ir::{Attr, Type};
use ops::{
    affine, arith, bufferization, builtin, emitc, func, gpu, linalg, llvm, math, memref, nvvm, scf, shape, spirv, tosa,
    vector,
};

/// Makes the bounds of an `scf.parallel` compare as unsigned numbers.
pub const UNSIGNED_BOUNDS: &str = "unsignedCmp";
/// The memory that a `gpu.barrier` orders, and the threads that wait at it.
pub const FENCED_SPACES: &str = "address_spaces";
pub const BARRIER_SCOPE: &str = "scope";

/// An op, type or attribute with such a token is kept as text. The first list holds for all.
const WORDS: &[(&str, &str)] = &[
    ("", "token f8E5M3FNU"),
    ("amdgpu.gather_to_lds", "async"),
    ("gpu.", "minimumnumf maximumnumf"),
    ("gpu.address_space", "constant"),
    ("gpu.memory_space", "constant"),
    ("gpu.launch", "cooperative"),
    ("gpu.subgroup_mma_elementwise", "truncf"),
    ("gpu.binary", VISIBILITIES),
    ("gpu.module", VISIBILITIES),
    ("linalg.", "sin cos tan acos acosh asin asinh atan atanh log10 log1p log2"),
    ("llvm.atomicrmw", "ignore_denormal_mode fminimumnum fmaximumnum"),
    ("llvm.comdat", VISIBILITIES),
    ("llvm.getelementptr", "inrange"),
    ("llvm.inline_asm", "convergent"),
    ("llvm.mlir.alias", "("),
    ("llvm.mlir.global", "("),
    ("pdl.pattern", VISIBILITIES),
    ("tosa.variable", VISIBILITIES),
    ("transform.structured.", "* interchange"),
    ("vector.", "minimumnumf maximumnumf"),
];

const VISIBILITIES: &str = r#""private" "public" "nested""#;

const REWORKED: &[&str] = &[
    "amdgpu.mfma",
    "amdgpu.raw_buffer_atomic_",
    "amdgpu.sched_barrier",
    "amdgpu.sparse_mfma",
    "llvm.intr.masked.",
    "nvvm.",
    "rocdl.",
];

const LOOSENED: &[&str] = &[
    memref::Cast::NAME,
    tosa::Conv2d::NAME,
    tosa::Conv3d::NAME,
    tosa::DepthwiseConv2d::NAME,
    tosa::Mul::NAME,
    tosa::Pad::NAME,
    tosa::TransposeConv2d::NAME,
];

const FUNCTION_FLAGS: &str = "allocsize builtin cold default_func_attrs denormal_fpenv disable_tail_calls
    function_metadata hot minsize modular_format no_caller_saved_registers nobuiltin nobuiltins nocallback noduplicate
    noreturn optsize returns_twice sample_profile_suffix_elision_policy save_reg_params trap_func_name
    uniform_work_group_size use_sample_profile zero_call_used_regs";

/// The attributes that ops have gained, and that nothing we say about those ops depends on.
const HARMLESS_ATTRS: &[(&[&str], &str)] = &[
    (&[affine::Load::NAME, affine::Store::NAME, affine::VectorLoad::NAME, affine::VectorStore::NAME], "alignment"),
    (&[affine::DmaStart::NAME, affine::DmaWait::NAME], "src_map dst_map tag_map"),
    (&[builtin::Module::NAME, func::Func::NAME, gpu::Module::NAME], "dlti"),
    (&[gpu::Barrier::NAME], FENCED_SPACES),
    (&[gpu::Func::NAME], "sym_name sym_visibility kernel workgroup_attributions"),
    (&[gpu::Launch::NAME, gpu::LaunchFunc::NAME], "cooperative workgroup_attributions"),
    (&[gpu::Binary::NAME, gpu::Module::NAME, tosa::Variable::NAME], "sym_visibility"),
    (&[llvm::Func::NAME, llvm::Call::NAME, llvm::Invoke::NAME], FUNCTION_FLAGS),
    (&[llvm::MlirGlobal::NAME, llvm::MlirAlias::NAME], "tls_mode associated absolute_symbol sym_visibility"),
    (&[llvm::Atomicrmw::NAME], "ignore_denormal_mode"),
    (&[llvm::Getelementptr::NAME], "inrange"),
    (&[llvm::InlineAsm::NAME], "convergent"),
    (&[llvm::Load::NAME], "noundef range"),
    (&[memref::Load::NAME], "invariant"),
    (&[nvvm::Barrier::NAME, nvvm::BarrierArrive::NAME], "aligned"),
    (&["amdgpu.gather_to_lds"], "async"),
    (&[spirv::Func::NAME], "sym_visibility"),
    (&["transform.loop.peel"], "partial_as_if"),
    (&["transform.structured.specialize"], "emit_category"),
    (
        &[
            "transform.structured.fuse",
            "transform.structured.fuse_into_containing_op",
            "transform.structured.tile_using_for",
        ],
        "inner_tile_alignments",
    ),
];

/// In the order of their values.
const ROUNDING_MODES: [&str; 5] = ["to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"];

/// The narrowest integers that `vector.step` counts in.
const STEP_WIDTH: u32 = 8;

pub fn register(registry: &mut Registry) {
    let newer = &mut registry.syntax.newer;

    newer.words = WORDS;
    newer.reworked = REWORKED;
    newer.loosened = LOOSENED;
    newer.added_ops = include_str!("newer/added_ops.txt");
    newer.respelt_enums = &["amdgpu", "gpu", "index", "nvgpu", "nvvm"];
    newer.independent_dialects = &["chlo", "lmhlo", "mhlo", "stablehlo", "xla_lhlo"];
    newer.keywords = &[("fastmath", "fastmath"), ("fastmathFlags", "fastmath")];

    register_formats(newer);
    register_styles(newer);
    register_added_attrs(newer);

    newer.widen([linalg::Pack::NAME, linalg::Unpack::NAME], packs_buffers);
    newer.widen(vector::Step::NAME, steps_through_integers);
}

fn register_formats(newer: &mut Differences) {
    let functional = "operands attr-dict `:` functional-type(operands, results)";
    newer.format(WITH_MODES, functional);
    newer.format(WITH_BLOCK_SIZE, functional);
    newer.format(tosa::Const::NAME, functional);

    newer.format(
        "amdgpu.mfma",
        "(`blocks` `(` $blocks^ `)`)? custom<MNKDimensionList>($m, $n, $k) $sourceA `*` $sourceB `+` $destC attr-dict
         `:` type($sourceA) `,` type($sourceB) `,` type($destC)",
    );
    newer.format(
        "amdgpu.raw_buffer_load",
        "`boundsCheck` `(` $boundsCheck `)` $memref `[` $indices `]` (`indexOffset` `(` $indexOffset^ `)`)?
         (`sgprOffset` `(` $sgprOffset^ `)`)? attr-dict `:` type($memref) (`,` type($indices)^)? `->` type($value)",
    );
    newer.format(
        "amdgpu.raw_buffer_store",
        "`boundsCheck` `(` $boundsCheck `)` $value `->` $memref `[` $indices `]` (`indexOffset` `(` $indexOffset^ `)`)?
         (`sgprOffset` `(` $sgprOffset^ `)`)? attr-dict `:` type($value) `->` type($memref) (`,` type($indices)^)?",
    );
    newer.format(spirv::ARMGraphConstant::NAME, "`id` `=` $graph_constant_id attr-dict `:` type($output)");
}

fn register_styles(newer: &mut Differences) {
    newer.style(
        [memref::Alloc::NAME, memref::Alloca::NAME, memref::Global::NAME, memref::Realloc::NAME],
        Style::Assigned,
    );
    newer.style([memref::Load::NAME, memref::Store::NAME], Style::Called);

    newer.style(
        [vector::Load::NAME, vector::Maskedload::NAME, vector::Expandload::NAME, vector::Gather::NAME],
        Style::Assigned,
    );
    newer.style(
        [vector::Store::NAME, vector::Maskedstore::NAME, vector::Compressstore::NAME, vector::Scatter::NAME],
        Style::Assigned,
    );
    newer.style(
        [vector::ExtractStridedSlice::NAME, vector::InsertStridedSlice::NAME, vector::Scan::NAME],
        Style::Listed,
    );

    newer.style(WITH_MODES, Style::Called);
    newer.style(WITH_BLOCK_SIZE, Style::Called);
    newer.style(
        "tosa.arithmetic_right_shift tosa.avg_pool2d tosa.concat tosa.const tosa.const_shape tosa.conv2d tosa.conv3d
         tosa.custom tosa.depthwise_conv2d tosa.fft2d tosa.reduce_all tosa.reduce_any tosa.reduce_product
         tosa.reduce_sum tosa.reverse tosa.rfft2d tosa.transpose tosa.transpose_conv2d",
        Style::Called,
    );

    newer.style(llvm::Fcmp::NAME, Style::Called);
    newer.style("amdgpu.dpp amdgpu.mfma amdgpu.permlane_swap amdgpu.wmma", Style::Called);
    newer.style("nvgpu.device_async_wait nvgpu.mma.sp.sync nvgpu.mma.sync", Style::Assigned);
    newer.style(shape::Broadcast::NAME, Style::Assigned);

    newer.style([bufferization::AllocTensor::NAME, builtin::Module::NAME, func::Call::NAME], Style::Properties);
    newer.style([emitc::CallOpaque::NAME, llvm::Load::NAME, llvm::Store::NAME], Style::Properties);
}

fn register_added_attrs(newer: &mut Differences) {
    for (ops, names) in HARMLESS_ATTRS {
        for name in names.split_whitespace() {
            newer.add_attr(*ops, AddedAttr::new(name));
        }
    }

    let with_default = |name, default| AddedAttr { default: Some(default), ..AddedAttr::new(name) };
    newer.add_attr(gpu::Barrier::NAME, with_default(BARRIER_SCOPE, "#gpu.barrier_scope<workgroup>"));

    let flags = with_default("fastmath", "#arith.fastmath<none>");
    let parse = |parser: &mut Parser| parse_fast_math(parser, "arith.fastmath");
    newer.add_attr([vector::Contract::NAME, vector::MultiReduction::NAME], AddedAttr { parse: Some(parse), ..flags });

    let flags = with_default("fastmathFlags", "#llvm.fastmath<none>");
    let parse = |parser: &mut Parser| parse_fast_math(parser, "llvm.fastmath");
    newer.add_attr([llvm::Fpext::NAME, llvm::Fptrunc::NAME], AddedAttr { parse: Some(parse), ..flags });

    let meaningful = |name| AddedAttr { changes_meaning: true, ..AddedAttr::new(name) };
    newer.add_attr(
        [arith::Addf::NAME, arith::Subf::NAME, arith::Mulf::NAME, arith::Divf::NAME, math::Fma::NAME],
        AddedAttr { parse: Some(parse_rounding_mode), ..meaningful("roundingmode") },
    );
    newer.add_attr(
        [arith::Extui::NAME, arith::IndexCastui::NAME, arith::Uitofp::NAME],
        AddedAttr { parse: Some(|parser| Ok(parser.eat("nneg").then(Attr::unit))), ..meaningful("nonNeg") },
    );
    newer.add_attr(scf::Parallel::NAME, meaningful(UNSIGNED_BOUNDS));
    newer.add_attr(tosa::Cast::NAME, AddedAttr { default: Some("false"), ..meaningful("input_unsigned") });
}

/// `fastmath<nnan>`.
fn parse_fast_math(parser: &mut Parser, item: &str) -> Result<Option<Attr>> {
    if parser.eat("fastmath") { parser.attr_named(item).map(Some) } else { Ok(None) }
}

fn parse_rounding_mode(parser: &mut Parser) -> Result<Option<Attr>> {
    let mode = ROUNDING_MODES.iter().position(|mode| parser.eat(mode));
    Ok(mode.map(|mode| Attr::int(Type::i32(), mode as i64)))
}

/// On buffers the op has no result, while the format of MLIR 22 infers one.
fn packs_buffers(parser: &mut Parser) -> bool {
    let has_buffers =
        matches!(parser.operand_types()[..], [source, dest, ..] if source.is_memref() && dest.is_memref());
    if has_buffers {
        parser.remove_results();
    }
    has_buffers
}

fn steps_through_integers(parser: &mut Parser) -> bool {
    let &[result] = parser.result_types() else { return false };

    let element = result.element();
    result.is_vector() && result.rank() == Some(1) && element.is_signless_int() && element.width() >= Some(STEP_WIDTH)
}

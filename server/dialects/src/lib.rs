//! What we know about each dialect beyond the table: one folder per dialect, one file per kind of knowledge.

pub mod acc;
pub mod affine;
pub mod arith;
pub mod r#async;
pub mod bufferization;
pub mod builtin;
pub mod cf;
pub mod circt;
pub mod complex;
pub mod emitc;
pub mod func;
pub mod gpu;
pub mod heir;
pub mod hlo;
pub mod index;
pub mod irdl;
pub mod iree;
pub mod linalg;
pub mod llvm;
pub mod manual;
pub mod math;
pub mod memref;
pub mod ml_program;
pub mod nvvm;
pub mod omp;
pub mod onnx;
pub mod pdl;
pub mod quant;
pub mod scf;
pub mod shape;
pub mod shard;
pub mod shardy;
pub mod smt;
pub mod sparse_tensor;
pub mod spirv;
pub mod standard;
pub mod support;
pub mod targets;
pub mod tensor;
pub mod torch;
pub mod tosa;
pub mod transform;
pub mod triton;
pub mod ub;
pub mod vector;
pub mod wasmssa;

/// All that is written by hand about ops, by the engine that uses it.
#[derive(Default)]
pub struct Registry {
    pub syntax: asm::Syntax,
    pub hooks: analysis::Hooks,
    pub rewrites: transforms::Rewrites,
}

/// Where several hooks could serve an op, the first wins. So the general rules of `support` come last.
pub fn register(registry: &mut Registry) {
    affine::register(registry);
    arith::register(registry);
    bufferization::register(registry);
    builtin::register(registry);
    cf::register(registry);
    complex::register(registry);
    func::register(registry);
    index::register(registry);
    linalg::register(registry);
    math::register(registry);
    memref::register(registry);
    quant::register(registry);
    scf::register(registry);
    shape::register(registry);
    tensor::register(registry);
    tosa::register(registry);
    ub::register(registry);
    vector::register(registry);
    acc::register(registry);
    r#async::register(registry);
    emitc::register(registry);
    gpu::register(registry);
    irdl::register(registry);
    llvm::register(registry);
    ml_program::register(registry);
    nvvm::register(registry);
    omp::register(registry);
    pdl::register(registry);
    shard::register(registry);
    smt::register(registry);
    sparse_tensor::register(registry);
    spirv::register(registry);
    targets::register(registry);
    transform::register(registry);
    wasmssa::register(registry);
    circt::register(registry);
    heir::register(registry);
    iree::register(registry);
    onnx::register(registry);
    shardy::register(registry);
    torch::register(registry);
    triton::register(registry);
    hlo::register(registry);
    standard::register(registry);
    support::register(registry);
}

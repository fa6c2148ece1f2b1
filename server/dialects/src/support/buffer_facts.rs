//! What ops do with buffers and regions, beyond their listed effects.

use crate::prelude::*;
use analysis::buffers::{Control, Role};
use transforms::buffers::{copies, hoist};

const COPIES: &str = "memref.copy linalg.copy lmhlo.copy xla_lhlo.copy";

const ROLES: &[(Role, &str)] = &[
    (Role::Allocates, "memref.alloc memref.realloc bufferization.clone"),
    (Role::AllocatesOnStack, "memref.alloca"),
    (Role::NamesGlobal, "memref.get_global"),
    (Role::Casts, "memref.cast memref.assume_alignment memref.distinct_objects"),
    (Role::Views, "memref.transpose memref.extract_strided_metadata"),
    (Role::Selects, "arith.select"),
    (Role::Inspects, "memref.dim memref.rank memref.prefetch affine.prefetch shape.shape_of"),
    (Role::Copies, COPIES),
    (Role::MayFree, "bufferization.dealloc"),
    (Role::Retains, "memref.dma_start affine.dma_start"),
    (Role::Calls, "func.call"),
    (Role::Returns, "func.return"),
];

const CONTROLS: &[(Control, &str)] = &[
    (Control::Chooses, "scf.if scf.index_switch scf.execute_region affine.if shape.assuming memref.alloca_scope"),
    (Control::Loops("initArgs"), "scf.for"),
    (Control::Loops("inits"), "affine.for"),
    (Control::LoopsWhile, "scf.while"),
    (Control::Repeats, "scf.parallel scf.forall affine.parallel tensor.generate tensor.pad vector.mask gpu.launch"),
    (Control::Repeats, "memref.generic_atomic_rmw omp.parallel omp.wsloop omp.loop_nest"),
    (Control::Repeats, "lmhlo.reduce lmhlo.reduce_window lmhlo.map lmhlo.sort lmhlo.scatter lmhlo.select_and_scatter"),
    (Control::Repeats, "lmhlo.fusion lmhlo.while lmhlo.case xla_lhlo.reduce xla_lhlo.reduce_window xla_lhlo.fusion"),
];

pub fn register(registry: &mut Registry) {
    let hooks = &mut registry.hooks;
    ROLES.iter().for_each(|&(role, names)| hooks.buffers.roles.add(names, role));
    CONTROLS.iter().for_each(|&(control, names)| hooks.buffers.controls.add(names, control));

    registry.rewrites.assists.add("memref.alloc", "Hoist this allocation", hoist::hoist);
    registry.rewrites.assists.add(COPIES, "Remove redundant copy", copies::remove);
}

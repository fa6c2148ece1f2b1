//! What ops do with buffers and regions, beyond their listed effects.

use crate::Registry;
use analysis::buffers::{Control, Role};
use ops::{affine, arith, bufferization, func, gpu, linalg, memref, omp, scf, shape, tensor, vector};
use transforms::buffers::{copies, hoist};

const COPIES: &[&str] = &[memref::Copy::NAME, linalg::Copy::NAME, "lmhlo.copy", "xla_lhlo.copy"];

const ROLES: &[(Role, &[&str])] = &[
    (Role::Allocates, &[memref::Alloc::NAME, memref::Realloc::NAME, bufferization::Clone::NAME]),
    (Role::AllocatesOnStack, &[memref::Alloca::NAME]),
    (Role::NamesGlobal, &[memref::GetGlobal::NAME]),
    (Role::Casts, &[memref::Cast::NAME, memref::AssumeAlignment::NAME, memref::DistinctObjects::NAME]),
    (Role::Views, &[memref::Transpose::NAME, memref::ExtractStridedMetadata::NAME]),
    (Role::Selects, &[arith::Select::NAME]),
    (Role::Inspects, &[memref::Dim::NAME, memref::Rank::NAME, shape::ShapeOf::NAME]),
    (Role::Inspects, &[memref::Prefetch::NAME, affine::Prefetch::NAME]),
    (Role::Copies, COPIES),
    (Role::MayFree, &[bufferization::Dealloc::NAME]),
    (Role::Retains, &[memref::DmaStart::NAME, affine::DmaStart::NAME]),
    (Role::Calls, &[func::Call::NAME]),
    (Role::Returns, &[func::Return::NAME]),
];

/// The ops with regions of the buffer dialect that TensorFlow had in 2020, under both of its names.
const LHLO_WITH_REGIONS: &[&str] = &[
    "lmhlo.case lmhlo.fusion lmhlo.map lmhlo.reduce lmhlo.reduce_window lmhlo.scatter lmhlo.select_and_scatter",
    "lmhlo.sort lmhlo.while xla_lhlo.fusion xla_lhlo.reduce xla_lhlo.reduce_window",
];

const CONTROLS: &[(Control, &[&str])] = &[
    (Control::Chooses, &[scf::If::NAME, scf::IndexSwitch::NAME, affine::If::NAME]),
    (Control::Chooses, &[scf::ExecuteRegion::NAME, shape::Assuming::NAME, memref::AllocaScope::NAME]),
    (Control::Loops(scf::For::INIT_ARGS), &[scf::For::NAME]),
    (Control::Loops(affine::For::INITS), &[affine::For::NAME]),
    (Control::LoopsWhile, &[scf::While::NAME]),
    (Control::Repeats, &[scf::Parallel::NAME, scf::Forall::NAME, affine::Parallel::NAME, gpu::Launch::NAME]),
    (Control::Repeats, &[tensor::Generate::NAME, tensor::Pad::NAME, vector::Mask::NAME]),
    (Control::Repeats, &[memref::GenericAtomicRmw::NAME]),
    (Control::Repeats, &[omp::Parallel::NAME, omp::Wsloop::NAME, omp::LoopNest::NAME]),
    (Control::Repeats, LHLO_WITH_REGIONS),
];

pub fn register(registry: &mut Registry) {
    let buffers = &mut registry.hooks.buffers;
    for &(role, names) in ROLES {
        buffers.roles.add(names, role);
    }
    for &(control, names) in CONTROLS {
        buffers.controls.add(names, control);
    }

    let assists = &mut registry.rewrites.assists;
    assists.add(memref::Alloc::NAME, "Hoist this allocation", hoist::hoist);
    assists.add(COPIES, "Remove redundant copy", copies::remove);
}

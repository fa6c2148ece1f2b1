use crate::prelude::*;
use passes::buffers::{self, End, Role};
use passes::rewrite::Rewriter;

pub fn register(registry: &mut Registry) {
    let roles = &mut registry.hooks.buffers.roles;
    roles.add("memref.alloc bufferization.clone", Role::Allocates);
    roles.add("memref.transpose memref.distinct_objects func.call", Role::Views);
    roles.add("memref.dma_start affine.dma_start memref.extract_aligned_pointer_as_index", Role::Retains);
    registry.hooks.assists.add("memref.alloc bufferization.clone", "Place the deallocation of this buffer", place_deallocation);
    registry.hooks.passes.add("buffer-deallocation", "Free each buffer right after its last use", |r, root| {
        let allocates = |&op: &Op| r.results(op).first().is_some_and(|&result| buffers::is_allocation(r, r.hooks, result));
        for allocation in r.walk(root).filter(allocates).collect::<Vec<_>>() {
            place_deallocation(r, allocation);
        }
    });
}

fn place_deallocation(r: &mut Rewriter, allocation: Op) -> Option<()> {
    let buffer = r.result(allocation);
    let End::LastUse(last) = buffers::lifetime(r, r.hooks, buffer)?.end else { return None };
    r.position = Position::After(last);
    r.create("memref.dealloc", &[&[buffer]], &[], &[]);
    Some(())
}

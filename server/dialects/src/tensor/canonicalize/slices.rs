//! Slices take in the constants and the casts around them.

use crate::support::index_list::{Mixed, numbers};
use crate::support::rewriting::{ensure, without};
use crate::support::shaped::{self, attempt};
use crate::support::slice::{self, Slice};
use crate::tensor::destinations::{cast_operands, follow_inits};
use crate::tensor::fold::have_same_slice;
use ir::{DYNAMIC, Op, Type};
use ods::{Defined, Ir};
use ops::TypedOp;
use ops::tensor::{Cast, ExtractSlice, InsertSlice, ParallelInsertSlice};
use transforms::{Patterns, Rewriter};

const INSERTS: [&str; 2] = [InsertSlice::NAME, ParallelInsertSlice::NAME];
const MAKE_STATIC: &str = "Make the constant offsets, sizes and strides static";

pub fn register(patterns: &mut Patterns) {
    patterns.add_typed("Skip the insert that this one overwrites", skip_overwritten_insert);
    patterns.add_typed(MAKE_STATIC, make_extraction_static);
    patterns.add(INSERTS, MAKE_STATIC, make_insertion_static);
    patterns.add_typed("Slice the source of the cast", slice_of_cast);
    patterns.add(INSERTS, "Use the sources of the casts", insert_of_casts);
    patterns.add_typed("Take the slice with the type of the cast", cast_of_slice);
}

/// A slice, and the type of the tensor that holds it, which may drop unit dims.
struct Part {
    slice: Slice,
    ty: Type,
    is_dropped: Vec<bool>,
}

impl Part {
    fn of(ir: &Ir, op: Op, ty: Type) -> Option<Part> {
        let slice = Slice::of(ir, op)?;
        let is_dropped = slice::dropped_dims(&numbers(&slice.sizes), ty.dims()?)?;
        Some(Part { slice, ty, is_dropped })
    }

    /// The part with its constants static; `None` if it has none.
    fn with_constants(self, ir: &Ir) -> Option<Part> {
        let slice = self.slice.with_constants(ir);
        ensure(slice != self.slice)?;

        let ty = self.ty.with_dims(&without(&numbers(&slice.sizes), &self.is_dropped));
        Some(Part { slice, ty, ..self })
    }

    /// The slice, with the sizes that another type of the part states.
    fn slice_for(self, ty: Type) -> Option<Slice> {
        let mut slice = self.slice;
        let kept_dims = (0..slice.sizes.len()).filter(|&dim| !self.is_dropped[dim]);

        for (dim, &size) in kept_dims.zip(ty.dims()?) {
            if size != DYNAMIC {
                slice.sizes[dim] = Mixed::Static(size);
            }
        }
        Some(slice)
    }
}

/// `insert_slice b into (insert_slice a into t[s])[s]` → `insert_slice b into t[s]`
fn skip_overwritten_insert(rewriter: &mut Rewriter, insert: InsertSlice) -> Option<()> {
    let earlier = InsertSlice::defining(rewriter, insert.dest(rewriter))?;
    ensure(earlier.op != insert.op && have_same_slice(rewriter, insert.op, earlier.op))?;

    let dest = earlier.dest(rewriter);
    rewriter.modify(insert.op, |ir| ir.set_group(insert.op, InsertSlice::DEST, &[dest]));
    Some(())
}

/// `extract_slice t[%c0] [%c4] [%c1]` → `cast(extract_slice t[0] [4] [1])`
fn make_extraction_static(rewriter: &mut Rewriter, extract: ExtractSlice) -> Option<()> {
    let part = Part::of(rewriter, extract.op, extract.result_type(rewriter))?.with_constants(rewriter)?;

    attempt(rewriter, extract.op, |ir, trial| {
        part.slice.store(ir, trial);
        ir.set_type(ir.result(trial), part.ty);
        Some(())
    })
}

/// `insert_slice p into t[%c0] [%c4] [%c1]` → `insert_slice (cast p) into t[0] [4] [1]`
fn make_insertion_static(rewriter: &mut Rewriter, insert: Op) -> Option<()> {
    let source_type = rewriter.named_type(insert, InsertSlice::SOURCE)?;
    let part = Part::of(rewriter, insert, source_type)?.with_constants(rewriter)?;

    attempt(rewriter, insert, |ir, trial| {
        part.slice.store(ir, trial);
        cast_operands(ir, trial, &[part.ty]);
        Some(())
    })
}

/// `extract_slice (cast t)[s]` → `extract_slice t[s]`
fn slice_of_cast(rewriter: &mut Rewriter, extract: ExtractSlice) -> Option<()> {
    shaped::skip_casts(rewriter, extract.op, shaped::uncast)
}

/// `insert_slice (cast p) into (cast t)[s]` → `cast(insert_slice p into t[s])`
fn insert_of_casts(rewriter: &mut Rewriter, insert: Op) -> Option<()> {
    let old_source = rewriter.named(insert, InsertSlice::SOURCE)?;
    let old_dest = rewriter.named(insert, InsertSlice::DEST)?;

    let source = shaped::uncast(rewriter, old_source).unwrap_or(old_source);
    let dest = shaped::uncast(rewriter, old_dest).unwrap_or(old_dest);
    ensure(source != old_source || dest != old_dest)?;

    let slice = Part::of(rewriter, insert, rewriter.ty(old_source))?.slice_for(rewriter.ty(source))?;
    attempt(rewriter, insert, |ir, trial| {
        ir.set_group(trial, InsertSlice::SOURCE, &[source]);
        ir.set_group(trial, InsertSlice::DEST, &[dest]);
        slice.store(ir, trial);
        follow_inits(ir, trial)
    })
}

/// `cast(extract_slice t[0] [%n] [1]) : to tensor<4xT>` → `extract_slice t[0] [4] [1]`
fn cast_of_slice(rewriter: &mut Rewriter, cast: Cast) -> Option<()> {
    let extract = ExtractSlice::defining(rewriter, cast.source(rewriter))?;
    let old_type = extract.result_type(rewriter);
    let ty = cast.dest_type(rewriter);
    ensure(shaped::is_as_static(ty, old_type) && ty.dims() != old_type.dims())?;

    let source = extract.source(rewriter);
    let slice = Part::of(rewriter, extract.op, old_type)?.slice_for(ty)?;
    ensure(slice.overrun(rewriter.ty(source).dims()?).is_none())?;

    let part = slice.create(rewriter, ExtractSlice::NAME, &[source], ty);
    rewriter.replace(cast.op, &[part]);
    Some(())
}

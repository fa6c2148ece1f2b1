//! `gather` and `scatter`, whose dimension numbers mirror each other.

use super::Rules;
use super::reductions::Reduction;
use super::subject::Subject;
use crate::hlo::records::{GATHER, INDEX_VECTOR_DIM, IndexingFields, Record, SCATTER};
use crate::hlo::types::{dims, rank, scalar, size};
use analysis::require;
use analysis::verify::Check;
use ir::{DYNAMIC, Type};
use ods::{Defined, TypedOp};
use ops::stablehlo::{DynamicGather, Gather, Scatter};

pub fn register(rules: &mut Rules) {
    rules.add([Gather::NAMES, DynamicGather::NAMES], verify_gather);
    rules.add_typed(verify_scatter);
}

/// How an op indexes its operand.
struct Indexing<'a> {
    numbers: Record<'a>,
    fields: &'static IndexingFields,
    operand: Type,
    indices: Type,
}

impl Indexing<'_> {
    /// The dims of the indices, but for the one along which an index vector runs.
    fn batch_sizes(&self) -> Vec<i64> {
        let vector_dim = self.numbers.number(INDEX_VECTOR_DIM);
        dims(self.indices).iter().zip(0..).filter(|&(_, dim)| dim != vector_dim).map(|(&size, _)| size).collect()
    }

    fn check(&self, subject: Subject) -> Check {
        self.check_each_dim_has_a_role(subject)?;
        self.check_index_vectors(subject)?;
        self.check_operand_dims(subject)?;
        self.check_batches_pair_up(subject)
    }

    fn check_each_dim_has_a_role(&self, subject: Subject) -> Check {
        let Indexing { numbers, fields, operand, .. } = *self;
        let IndexingFields { window, dropped, operand_batch, .. } = fields;

        let named = numbers.list(window).len() + fields.lacking_dims(numbers).len();
        require!(
            named == rank(operand),
            subject.op,
            ShapeMismatch,
            "`{window}`, `{dropped}` and `{operand_batch}` name {named} dims, but `{operand}` has {}",
            rank(operand)
        );
        Ok(())
    }

    fn check_index_vectors(&self, subject: Subject) -> Check {
        let Indexing { numbers, fields, indices, .. } = *self;
        let IndexingFields { index_batch, addressed, .. } = fields;
        let batch_dims = numbers.list(index_batch);
        let vector_dim = numbers.number(INDEX_VECTOR_DIM);

        // The vector's dim may be one past the last, which stands for vectors of length 1.
        let with_vector = [&batch_dims[..], &[vector_dim]].concat();
        subject.distinct_dims(
            &with_vector,
            rank(indices) + 1,
            &format!("`{index_batch}` with `{INDEX_VECTOR_DIM}`"),
        )?;
        subject.distinct_dims(&batch_dims, rank(indices), &format!("`{index_batch}`"))?;

        match dims(indices).get(vector_dim as usize).copied().unwrap_or(1) {
            DYNAMIC => Ok(()),
            length => subject.has_length(numbers.list(addressed).len(), length as usize, &format!("`{addressed}`")),
        }
    }

    fn check_operand_dims(&self, subject: Subject) -> Check {
        let Indexing { numbers, fields, operand, .. } = *self;
        let IndexingFields { window, dropped, operand_batch, addressed, .. } = fields;

        for name in [window, dropped, operand_batch] {
            require!(numbers.list(name).is_sorted(), subject.op, InvalidAttribute, "`{name}` must be sorted");
        }

        let window_dims = numbers.list(window);
        subject.distinct_dims(&window_dims, self.batch_sizes().len() + window_dims.len(), &format!("`{window}`"))?;

        for name in [dropped, addressed] {
            let with_batch = [numbers.list(name), numbers.list(operand_batch)].concat();
            subject.distinct_dims(&with_batch, rank(operand), &format!("`{name}` with `{operand_batch}`"))?;
        }
        Ok(())
    }

    fn check_batches_pair_up(&self, subject: Subject) -> Check {
        let Indexing { numbers, fields, operand, indices } = *self;
        let of_operand = numbers.list(fields.operand_batch);
        let of_indices = numbers.list(fields.index_batch);

        subject.has_length(of_indices.len(), of_operand.len(), &format!("`{}`", fields.index_batch))?;
        for (operand_dim, index_dim) in of_operand.into_iter().zip(of_indices) {
            subject.same_size((operand, operand_dim), (indices, index_dim))?;
        }
        Ok(())
    }
}

fn verify_gather(subject: Subject) -> Check {
    let ir = subject.ir();
    let Some(numbers) = Record::of(ir, subject.op, Gather::DIMENSION_NUMBERS) else { return Ok(()) };
    let Some(indices) = ir.named_type(subject.op, Gather::START_INDICES) else { return Ok(()) };

    let operand = subject.input();
    Indexing { numbers, fields: &GATHER, operand, indices }.check(subject)?;

    let sizes = subject.sized_list(Gather::SLICE_SIZES, rank(operand), 0)?;
    for dim in GATHER.lacking_dims(numbers) {
        let Some(&size) = sizes.get(dim as usize) else { continue };
        require!(
            size <= 1,
            subject.op,
            ShapeMismatch,
            "a slice drops dim {dim}, so its size there must be at most 1, not {size}"
        );
    }

    subject.within(&sizes, operand)?;
    subject.keeps_element()
}

fn verify_scatter(subject: Subject, scatter: Scatter) -> Check {
    let ir = subject.ir();
    let inputs = subject.types(scatter.inputs(ir));
    let updates = subject.types(scatter.updates(ir));

    require!(!inputs.is_empty(), subject.op, Arity, "there is nothing to scatter into");
    subject.same_shapes(&inputs)?;
    subject.same_shapes(&updates)?;

    if let Some(numbers) = scatter.scatter_dimension_numbers(ir).and_then(Record::new) {
        let indices = scatter.scatter_indices_type(ir);
        let indexing = Indexing { numbers, fields: &SCATTER, operand: inputs[0], indices };

        indexing.check(subject)?;
        check_updates(subject, &indexing, updates[0])?;
    }

    let inits: Vec<Type> = updates.into_iter().map(scalar).collect();
    Reduction::of_scalars(&inputs, &inits, &subject.result_types()).check(subject)
}

/// The updates have the sizes of a slice at the window's dims, and those of the batch of indices at the others.
fn check_updates(subject: Subject, indexing: &Indexing, updates: Type) -> Check {
    let window = indexing.numbers.list(SCATTER.window);

    // The window's dims are sorted, so each insertion leaves the earlier ones in place.
    let mut wanted = indexing.batch_sizes();
    for &dim in &window {
        wanted.insert(dim as usize, DYNAMIC);
    }
    subject.has_shape(updates, &wanted, "the updates")?;

    let lacking = SCATTER.lacking_dims(indexing.numbers);
    let kept_dims = (0..rank(indexing.operand)).filter(|&dim| !lacking.contains(&(dim as i64)));

    let mut slice = vec![0; rank(indexing.operand)];
    for (operand_dim, update_dim) in kept_dims.zip(window) {
        slice[operand_dim] = size(updates, update_dim);
    }
    subject.within(&slice, indexing.operand)
}

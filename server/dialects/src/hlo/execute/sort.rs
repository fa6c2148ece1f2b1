//! Runs `sort`, always as a stable one.

use super::body::{Body, results, tensors};
use analysis::execution::{Datum, Machine, Run, Supported};
use ir::{Scalar, Type};
use ops::stablehlo::Sort;

pub fn sort(machine: &mut Machine, sort: Sort) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let inputs = tensors(machine, sort.inputs(ir))?;
    let types: Vec<Type> = inputs.iter().map(|input| input.ty()).collect();
    let dims = types.first().and_then(|ty| ty.dims()).supported()?;
    types.iter().all(|ty| ty.dims() == Some(dims)).then_some(()).supported()?;

    let axis = sort.dimension(ir).supported()?.checked_rem_euclid(dims.len() as i64).supported()? as usize;
    let comparator = Body::of(machine, sort.op, 0)?;
    let is_stable = sort.is_stable(ir) == Some(true);

    machine.spend_on(dims)?;
    let row = |offset: usize| inputs.iter().map(|input| input.get(offset).supported()).collect();
    let mut rows: Vec<Vec<Scalar>> = (0..inputs[0].len()).map(row).collect::<Run<_>>()?;
    if rows.is_empty() {
        return Ok(results(&types, &rows));
    }

    let length = dims[axis] as usize;
    let stride = dims[axis + 1..].iter().product::<i64>() as usize;
    let precedes = |machine: &mut Machine, left: &[Scalar], right: &[Scalar]| {
        comparator
            .holds(machine, left.iter().zip(right).flat_map(|(left, right)| [left.clone(), right.clone()]).collect())
    };

    for start in (0..rows.len()).filter(|offset| (offset / stride).is_multiple_of(length)) {
        let offsets = || (0..length).map(|index| start + index * stride);
        let lane = offsets().map(|offset| std::mem::take(&mut rows[offset])).collect();
        let lane = merge_sort(lane, &mut |left, right| precedes(machine, left, right))?;

        if !is_stable && !machine.may_choose() {
            for pair in lane.windows(2).filter(|pair| pair[0] != pair[1]) {
                if !precedes(machine, &pair[0], &pair[1])? {
                    machine.choose("may put equal elements in any order")?;
                }
            }
        }
        offsets().zip(lane).for_each(|(offset, row)| rows[offset] = row);
    }
    Ok(results(&types, &rows))
}

type Precedes<'a> = dyn FnMut(&[Scalar], &[Scalar]) -> Run<bool> + 'a;

/// The comparator may fail, and need not be an order, which rules out the library's sort.
fn merge_sort(mut rows: Vec<Vec<Scalar>>, precedes: &mut Precedes) -> Run<Vec<Vec<Scalar>>> {
    if rows.len() < 2 {
        return Ok(rows);
    }

    let mut later = merge_sort(rows.split_off(rows.len() / 2), precedes)?.into_iter().peekable();
    let mut merged = Vec::new();

    for row in merge_sort(rows, precedes)? {
        while let Some(next) = later.peek()
            && precedes(next, &row)?
        {
            merged.extend(later.next());
        }
        merged.push(row);
    }

    merged.extend(later);
    Ok(merged)
}

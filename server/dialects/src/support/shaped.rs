//! What the rewrites of tensors and buffers have in common: casts, sizes, and changes that make a type more static.

use super::index_list::Mixed;
use super::rewriting::*;

/// The op of that name in the dialect of a tensor or a buffer.
pub fn op_for(ty: Type, mnemonic: &str) -> String {
    format!("{}.{mnemonic}", if ty.is_memref() { "memref" } else { "tensor" })
}

/// The value as a `ty`, through a cast that is in no block yet if it needs one.
pub fn loose_cast(ir: &mut Ir, value: Value, ty: Type) -> Value {
    if ir.ty(value) == ty {
        return value;
    }
    let mut state = OpState::new(ods::built_in().op_kind(&op_for(ty, "cast")));
    (state.operands, state.result_types) = ([value][..].into(), [ty][..].into());
    let op = ir.create(state);
    ir.result(op)
}

pub fn cast(r: &mut Rewriter, value: Value, ty: Type) -> Value {
    if r.ty(value) == ty { value } else { r.value(&op_for(ty, "cast"), &[value], ty, &[]) }
}

pub fn can_cast(from: Type, to: Type) -> bool {
    let same_contents =
        (from.container(), from.element(), from.memory_space()) == (to.container(), to.element(), to.memory_space());
    from == to
        || same_contents
            && if from.is_memref() {
                crate::support::layout::can_cast(from, to, false)
            } else {
                from.has_compatible_shape(to)
            }
}

/// Replaces an op with one result by the value, cast to the result's type.
pub fn replace_by_cast(r: &mut Rewriter, op: Op, value: Value) -> Option<()> {
    ensure(can_cast(r.ty(value), r.result_type(op)) && r.defining_op(value) != Some(op))?;
    let value = cast(r, value, r.result_type(op));
    r.replace(op, &[value]);
    Some(())
}

/// Whether `a` states every size, stride and offset that `b` states.
pub fn is_as_static(a: Type, b: Type) -> bool {
    let numbers = |ty: Type| {
        let layout = if ty.is_memref() {
            ty.strides_and_offset().map(|(strides, offset)| [strides, vec![offset]].concat())?
        } else {
            Vec::new()
        };
        Some([ty.dims()?, &layout].concat())
    };
    let covers = |(a, b): (Vec<i64>, Vec<i64>)| {
        a.len() == b.len() && a.iter().zip(b).all(|(&a, b)| a != DYNAMIC || b == DYNAMIC)
    };
    numbers(a).zip(numbers(b)).is_some_and(covers) && (a.is_memref() || a.layout() == b.layout())
}

pub fn cast_source(ir: &Ir, value: Value) -> Option<Value> {
    source_of(ir, value, "tensor.cast").or_else(|| source_of(ir, value, "memref.cast"))
}

/// The source of the cast that defines the value, if that cast only forgets sizes, strides or an offset.
pub fn uncast(ir: &Ir, value: Value) -> Option<Value> {
    cast_source(ir, value).filter(|&source| is_as_static(ir.ty(source), ir.ty(value)))
}

/// The size of a dim of a ranked value.
pub fn dim(r: &mut Rewriter, value: Value, index: usize) -> Mixed {
    match r.ty(value).dims().and_then(|dims| dims.get(index)) {
        Some(&size) if size != DYNAMIC => Mixed::Static(size),
        _ => {
            let index = r.index_constant(index as i64);
            Mixed::Dynamic(r.value(&op_for(r.ty(value), "dim"), &[value, index], Type::index(), &[]))
        }
    }
}

pub fn dims(r: &mut Rewriter, value: Value) -> Vec<Mixed> {
    (0..r.ty(value).rank().unwrap_or(0)).map(|index| dim(r, value, index)).collect()
}

/// The sizes of a type whose dynamic ones are `operands`.
pub fn sizes(ty: Type, operands: &[Value]) -> Option<Vec<Mixed>> {
    Mixed::merge(ty.dims()?, operands)
}

/// Gives a result another type, and its users a cast to the type that they know.
pub fn retype(r: &mut Rewriter, result: Value, ty: Type) -> Option<()> {
    let (op, old, uses) = (r.defining_op(result)?, r.ty(result), r.uses(result).to_vec());
    if old != ty {
        r.modify(op, |ir| ir.set_type(result, ty));
        let position = std::mem::replace(&mut r.position, Position::After(op));
        let as_before = cast(r, result, old);
        r.position = position;
        uses.into_iter().for_each(|used| r.set_operand(used.op, used.index as usize, as_before));
    }
    Some(())
}

/// Makes `change` to the operands, attributes and result types of an op, if that changes something and leaves the op
/// valid. `change` works on a copy, and may give it operands from `loose_cast`.
///
/// Sizes that become static can show that a program goes out of bounds, which must not make it invalid.
pub fn attempt(r: &mut Rewriter, op: Op, change: impl FnOnce(&mut Ir, Op) -> Option<()>) -> Option<()> {
    let ir = r.detached();
    let trial = ir.copy(op, &mut Mapping::default());
    ir.insert(trial, Position::Before(op));
    let is_done = change(ir, trial).is_some();
    let origins = |op| r.operands(op).iter().map(|&operand| r.origin(operand)).collect::<Vec<_>>();
    let differs =
        origins(trial) != origins(op) || r.attrs(trial) != r.attrs(op) || r.result_types(trial) != r.result_types(op);
    let casts_back = r.result_types(trial).into_iter().zip(r.result_types(op)).all(|(new, old)| can_cast(new, old));
    let producers = r.operands(trial).iter().filter_map(|&operand| r.defining_op(operand));
    let casts: Vec<Op> = producers.filter(|&producer| r.block_of(producer).is_none()).collect();
    let is_valid = |op| Verifier::new(r, r.hooks, &r.symbols, &Dominance::default()).keeps_own_rules(op);
    if !(is_done && differs && casts_back && is_valid(trial) && casts.iter().copied().all(is_valid)) {
        [trial].into_iter().chain(casts).for_each(|made| r.detached().erase(made));
        return None;
    }
    // Nothing but the combining ops may stand in an `in_parallel`.
    r.position = Position::Before(r.parent(op).filter(|_| r.is(op, "tensor.parallel_insert_slice")).unwrap_or(op));
    casts.into_iter().for_each(|cast| _ = r.place(cast));
    let state = r.state(trial);
    r.modify(op, |ir| {
        ir.set_operands(op, &state.operands);
        *ir.attrs_mut(op) = state.attrs;
        ir.erase(trial);
    });
    r.results(op).to_vec().into_iter().zip(state.result_types).try_for_each(|(result, ty)| retype(r, result, ty))
}

/// Lets the op use the sources of its operands' casts, as `source` finds them, if it can take them as they are.
pub fn skip_casts(r: &mut Rewriter, op: Op, source: impl Fn(&Ir, Value) -> Option<Value>) -> Option<()> {
    let stored = r.named(op, "value");
    let sources: Vec<_> =
        r.operands(op).iter().map(|&operand| source(r, operand).filter(|_| Some(operand) != stored)).collect();
    ensure(sources.iter().any(Option::is_some))?;
    attempt(r, op, |ir, op| {
        sources
            .into_iter()
            .enumerate()
            .for_each(|(index, source)| source.into_iter().for_each(|source| ir.set_operand(op, index, source)));
        Some(())
    })
}

/// For ops that only access their buffers, and so do not care what a cast adds to the type.
pub fn skip_buffer_casts(r: &mut Rewriter, op: Op) -> Option<()> {
    skip_casts(r, op, |ir, value| source_of(ir, value, "memref.cast").filter(|&source| !ir.ty(source).is_unranked()))
}

/// Moves constants from the operands `group`, which are the dynamic sizes of the result, into its type.
pub fn make_sizes_static(r: &mut Rewriter, op: Op, group: &str) -> Option<()> {
    let (ty, old) = (r.result_type(op), sizes(r.result_type(op), r.group(op, group))?);
    let new = Mixed::with_constants(r, &old, |size| size >= 0);
    ensure(new != old)?;
    attempt(r, op, |ir, op| {
        let (dims, operands) = Mixed::split(&new);
        ir.set_group(op, group, &operands);
        ir.set_type(ir.result(op), ty.with_dims(&dims));
        Some(())
    })
}

/// The dim that a `tensor.dim` or `memref.dim` asks for, if that is a constant within the rank.
pub fn asked_dim(f: &Folder, op: Op) -> Option<usize> {
    let rank = f.operand_type(op, 0).rank()?;
    usize::try_from(f.index(f.operand(op, 1))?).ok().filter(|&index| index < rank)
}

impl Mixed {
    /// The entry as the outcome of a fold.
    pub fn fold(self, rule: &'static str) -> Fold {
        match self {
            Mixed::Static(number) => Fold::constant(Attr::index(number), rule),
            Mixed::Dynamic(value) => Fold::value(value, rule),
        }
    }

    pub fn value(self, r: &mut Rewriter) -> Value {
        match self {
            Mixed::Static(number) => r.index_constant(number),
            Mixed::Dynamic(value) => value,
        }
    }

    /// The entry, static if it is a constant.
    pub fn known(self, ir: &Ir) -> Mixed {
        let Mixed::Dynamic(value) = self else { return self };
        literal(ir, value)
            .and_then(|constant| constant.as_i64())
            .filter(|&number| number != DYNAMIC)
            .map_or(self, Mixed::Static)
    }

    pub fn is(self, ir: &Ir, number: i64) -> bool {
        self.known(ir) == Mixed::Static(number)
    }

    /// Whether the lists are equal, be an entry static in one and a constant in the other.
    pub fn same(ir: &Ir, a: &[Mixed], b: &[Mixed]) -> bool {
        a.iter().map(|entry| entry.known(ir)).eq(b.iter().map(|entry| entry.known(ir)))
    }

    /// The list with those constants made static that are `allowed`.
    pub fn with_constants(ir: &Ir, list: &[Mixed], allowed: impl Fn(i64) -> bool) -> Vec<Mixed> {
        let is_allowed = |known: &Mixed| matches!(*known, Mixed::Static(number) if allowed(number));
        list.iter().map(|&entry| Some(entry.known(ir)).filter(is_allowed).unwrap_or(entry)).collect()
    }
}

/// Replaces an op by the ops of one of its blocks, and its results by what that block yields.
pub fn inline_body(r: &mut Rewriter, op: Op, block: Block) -> Option<()> {
    let terminator = r.last_op(block)?;
    r.inline_block(block, &[]);
    r.replace(op, &r.operands(terminator).to_vec());
    r.erase(terminator);
    Some(())
}

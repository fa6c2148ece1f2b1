//! An op's parts by the names in its definition, and the checks that compare their types.

use crate::Registry;
use analysis::require;
use analysis::verify::{Anchor, Check, Finding, Verifier};
use ir::{Attr, Code, DYNAMIC, Op, Type, compatible_dim, compatible_dims, counted, join};
use ods::{Aspect, Defined, Ir, OpNames, TypedOp};

impl Registry {
    /// A verifier for several ops that have parts of the same names.
    #[track_caller]
    pub fn verifier(&mut self, names: impl OpNames, verify: fn(View) -> Check) {
        self.hooks.verifiers.ops.add(names, move |verifier, op| verify(View { verifier, op }));
    }

    /// A verifier for the op that the function's second parameter names.
    #[track_caller]
    pub fn typed_verifier<T: TypedOp>(&mut self, verify: fn(View, T) -> Check) {
        self.hooks.verifiers.ops.add(T::NAMES, move |verifier, op| match T::cast(verifier, op) {
            Some(typed) => verify(View { verifier, op }, typed),
            None => Ok(()),
        });
    }
}

/// What is absent, unranked or dynamic passes every check.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub verifier: &'a Verifier<'a>,
    pub op: Op,
}

/// `[2, ?]`.
pub fn shape_text(dims: &[i64]) -> String {
    format!("[{}]", join(dims.iter().map(|&dim| if dim == DYNAMIC { "?".into() } else { dim.to_string() }), ", "))
}

/// A size computed from others: dynamic if one of them is, or if it does not fit 64 bits.
pub fn derived<const N: usize>(sizes: [i64; N], compute: impl FnOnce([i128; N]) -> i128) -> i64 {
    if sizes.contains(&DYNAMIC) { DYNAMIC } else { compute(sizes.map(i128::from)).try_into().unwrap_or(DYNAMIC) }
}

/// Whether the numbers are distinct positions below `rank`.
pub fn are_distinct_dims(dims: &[i64], rank: usize) -> bool {
    let mut seen = vec![false; rank];
    dims.iter().all(|&dim| seen.get_mut(dim as usize).is_some_and(|seen| !std::mem::replace(seen, true)))
}

impl<'a> View<'a> {
    pub fn ir(self) -> &'a Ir {
        self.verifier.ir
    }

    pub fn name(self) -> &'static str {
        self.verifier.name(self.op)
    }

    /// The type of the first operand or result of that name; unknown if there is none.
    pub fn ty(self, name: &str) -> Type {
        self.verifier.named_type(self.op, name).unwrap_or(Type::unknown())
    }

    pub fn types(self, name: &str) -> Vec<Type> {
        self.verifier.types(self.verifier.group(self.op, name)).into_vec()
    }

    pub fn count(self, name: &str) -> usize {
        self.verifier.group(self.op, name).len()
    }

    /// The types of the first operand and the first result.
    pub fn ends(self) -> (Type, Type) {
        (self.verifier.operand_type(self.op, 0), self.verifier.result_type(self.op))
    }

    /// Empty if unranked.
    pub fn dims(self, name: &str) -> &'static [i64] {
        self.ty(name).dims().unwrap_or_default()
    }

    pub fn dim(self, name: &str, index: usize) -> i64 {
        self.dims(name).get(index).copied().unwrap_or(DYNAMIC)
    }

    pub fn int(self, name: &str) -> i64 {
        self.verifier.int_attr(self.op, name).unwrap_or(0)
    }

    pub fn ints(self, name: &str) -> Vec<i64> {
        self.verifier.ints_attr(self.op, name).unwrap_or_default()
    }

    /// The attribute of the constant that defines the operand.
    pub fn constant(self, name: &str) -> Option<Attr> {
        self.verifier.constant(self.verifier.named(self.op, name)?)
    }

    pub fn anchor(self, name: &'static str) -> Anchor {
        self.verifier.named(self.op, name).map_or(Anchor::Attr(name), Anchor::Use)
    }

    fn agree(self, parts: [&'static str; 2], noun: &str, code: Code, agree: fn(Type, Type) -> bool) -> Check {
        let [first, second] = parts;
        let [first_type, second_type] = parts.map(|name| self.ty(name));
        if first_type.is_unknown() || second_type.is_unknown() || agree(first_type, second_type) {
            return Ok(());
        }

        let message =
            format!("`{first}` and `{second}` must have the same {noun}, but are `{first_type}` and `{second_type}`");
        Err(Finding::new(self.op, code, message).at(self.anchor(second)))
    }

    pub fn same_type(self, first: &'static str, second: &'static str) -> Check {
        self.agree([first, second], "type", Code::TypeMismatch, Type::may_equal)
    }

    pub fn same_element(self, first: &'static str, second: &'static str) -> Check {
        let agree = |first: Type, second: Type| first.element().may_equal(second.element());
        self.agree([first, second], "element type", Code::TypeMismatch, agree)
    }

    pub fn same_rank(self, first: &'static str, second: &'static str) -> Check {
        let agree = |first, second| !Aspect::Rank.differs(first, second);
        self.agree([first, second], "rank", Code::ShapeMismatch, agree)
    }

    /// The shapes can be equal at run time.
    pub fn same_shape(self, first: &'static str, second: &'static str) -> Check {
        self.agree([first, second], "shape", Code::ShapeMismatch, Type::has_compatible_shape)
    }

    pub fn has_type(self, name: &'static str, wanted: Type) -> Check {
        let found = self.ty(name);
        if found.may_equal(wanted) {
            return Ok(());
        }

        let code = if found.dims() == wanted.dims() { Code::TypeMismatch } else { Code::ShapeMismatch };
        let message = format!("`{name}` must be `{wanted}`, but is `{found}`");
        Err(Finding::new(self.op, code, message).at(self.anchor(name)))
    }

    pub fn has_shape(self, name: &'static str, wanted: &[i64]) -> Check {
        let found = self.ty(name);
        require!(
            found.dims().is_none_or(|dims| compatible_dims(dims, wanted)),
            self.op => self.anchor(name),
            ShapeMismatch,
            "`{name}` must have shape {}, but is `{found}`",
            shape_text(wanted)
        );
        Ok(())
    }

    pub fn has_dim(self, name: &'static str, index: usize, wanted: i64) -> Check {
        let found = self.dim(name, index);
        require!(
            compatible_dim(found, wanted),
            self.op => self.anchor(name),
            ShapeMismatch,
            "dim {index} of `{name}` must be {wanted}, but is {found}"
        );
        Ok(())
    }

    /// Each part comes with a letter per dim. Dims with one letter must agree, except for `_`.
    pub fn dims_agree(self, parts: &[(&'static str, &str)]) -> Check {
        // For each ASCII letter, the first static dim that has it.
        let mut first_dims = [None; 128];

        for &(name, letters) in parts {
            for (index, (letter, &size)) in letters.bytes().zip(self.dims(name)).enumerate() {
                if size == DYNAMIC || letter == b'_' {
                    continue;
                }

                let (other, other_index, wanted) = *first_dims[usize::from(letter)].get_or_insert((name, index, size));
                require!(
                    size == wanted,
                    self.op => self.anchor(name),
                    ShapeMismatch,
                    "dim {index} of `{name}` is {size}, but must match dim {other_index} of `{other}`, which is {wanted}"
                );
            }
        }
        Ok(())
    }

    /// The attribute is a dim of `part`. Gives it.
    pub fn axis(self, name: &'static str, part: &str) -> Result<usize, Finding> {
        self.axis_of(name, self.ty(part))
    }

    fn axis_of(self, name: &'static str, ty: Type) -> Result<usize, Finding> {
        let axis = self.int(name);
        require!(
            axis >= 0 && ty.rank().is_none_or(|rank| axis < rank as i64),
            self.op => Anchor::Attr(name),
            InvalidAttribute,
            "`{name}` is {axis}, which is no dim of `{ty}`"
        );
        Ok(axis as usize)
    }

    pub fn has_length<T>(self, name: &'static str, values: &[T], wanted: usize) -> Check {
        require!(
            values.len() == wanted,
            self.op => self.anchor(name),
            ShapeMismatch,
            "`{name}` needs {}, but has {}",
            counted(wanted, "item"),
            values.len()
        );
        Ok(())
    }

    pub fn at_least(self, name: &'static str, values: &[i64], least: i64) -> Check {
        require!(
            values.iter().all(|&value| value >= least),
            self.op => self.anchor(name),
            InvalidAttribute,
            "each item of `{name}` must be at least {least}, but it is [{}]",
            join(values, ", ")
        );
        Ok(())
    }

    /// The attribute permutes the dims of `source` into those of `result`.
    pub fn transposes(self, name: &'static str, source: &'static str, result: &'static str) -> Check {
        let order = self.ints(name);
        let rank = self.ty(source).rank().or(self.ty(result).rank());
        self.has_length(name, &order, rank.unwrap_or(order.len()))?;

        require!(
            are_distinct_dims(&order, order.len()),
            self.op => Anchor::Attr(name),
            InvalidAttribute,
            "[{}] is no permutation",
            join(&order, ", ")
        );

        let permuted: Vec<i64> = order.iter().map(|&dim| self.dim(source, dim as usize)).collect();
        self.has_shape(result, &permuted)
    }

    /// `result` is the inputs, joined along the dim that the attribute names.
    pub fn concatenates(self, name: &'static str, inputs: &[Type], result: &'static str) -> Check {
        let Some(&first) = inputs.iter().find(|input| input.rank().is_some()) else { return Ok(()) };
        let axis = self.axis_of(name, first)?;

        let mut dims = first.dims().unwrap_or_default().to_vec();
        let mut total = 0;
        for input in inputs {
            let input_dims = input.dims().unwrap_or_default();
            dims[axis] = DYNAMIC;

            let fits = input.is_unranked() || compatible_dims(input_dims, &dims);
            require!(fits, self.op, ShapeMismatch, "`{first}` and `{input}` may differ in dim {axis} only");

            // `DYNAMIC` is less than any size, so a static one wins.
            for (known, &size) in dims.iter_mut().zip(input_dims) {
                *known = size.max(*known);
            }
            let length = input_dims.get(axis).copied().unwrap_or(DYNAMIC);
            total = derived([total, length], |[total, length]| total + length);
        }

        dims[axis] = total;
        self.has_shape(result, &dims)
    }

    /// The types of the arguments of a region's entry block, and of what its last block passes on.
    pub fn region_types(self, index: usize) -> Option<(Vec<Type>, Vec<Type>)> {
        let ir = self.ir();
        let blocks = ir.blocks(*ir.regions(self.op).get(index)?);
        let terminator = ir.last_op(*blocks.last()?)?;

        Some((ir.types(ir.args(blocks[0])).into_vec(), ir.operand_types(terminator).into_vec()))
    }

    /// Two lists of types agree one by one; `what` names the first as in "the body's arguments".
    pub fn types_agree(self, what: &str, found: &[Type], wanted: &[Type], agree: fn(Type, Type) -> bool) -> Check {
        let may_agree =
            |(&found, &wanted): (&Type, &Type)| found.is_unknown() || wanted.is_unknown() || agree(found, wanted);

        let fits = found.len() == wanted.len() && found.iter().zip(wanted).all(may_agree);
        require!(fits, self.op, Signature, "{what} must be ({}), but are ({})", join(wanted, ", "), join(found, ", "));
        Ok(())
    }
}

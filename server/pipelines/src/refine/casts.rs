//! The casts between a value's old type and its new one.

use super::retype::Refiner;
use dialects::support::shaped;
use ir::{DYNAMIC, Op, Position, Type, Use, Value};
use ods::Ir;
use ops::{stablehlo, tensor};

/// Whether casts are written as `stablehlo.convert`, since the consumers of such a program know no other dialect.
pub fn is_pure_hlo(ir: &Ir, root: Op) -> bool {
    let has_op_of = |dialect: &str| ir.walk(root).any(|op| ir.kind(op).dialect() == dialect);
    has_op_of("stablehlo") && !has_op_of("tensor")
}

/// Whether the op changes only what a tensor's type says of its shape.
pub fn is_cast(ir: &Ir, op: Op) -> bool {
    let keeps_elements = || ir.operand_type(op, 0).element() == ir.result_type(op).element();
    ir.is(op, tensor::Cast::NAME) || (ir.is(op, stablehlo::Convert::NAME) && keeps_elements())
}

impl Refiner<'_, '_> {
    /// At the rewriter's position.
    pub(super) fn cast(&mut self, value: Value, ty: Type) -> Value {
        let old = self.rewriter.ty(value);
        if old == ty {
            return value;
        }

        let is_number = ty.element().is_int() || ty.element().is_float() || ty.element().complex_element().is_some();
        let cast = if self.is_pure_hlo && ty.is_tensor() && is_number && !ty.is_unranked() && !old.is_unranked() {
            self.rewriter.insert_value(stablehlo::Convert::build(value, ty))
        } else {
            shaped::cast(self.rewriter, value, ty)
        };

        self.casts.extend(self.rewriter.defining_op(cast));
        cast
    }

    /// Gives an operand a type that its value is known to fit.
    pub(super) fn cast_operand(&mut self, Use { op, index }: Use, ty: Type) {
        self.rewriter.position = Position::Before(op);

        let cast = self.cast(self.rewriter.operand(op, index as usize), ty);
        self.rewriter.detached().set_operand(op, index as usize, cast);
    }

    /// Gives the users of a value the type that they know.
    pub(super) fn cast_back(&mut self, value: Value, old_type: Type) {
        let Some(block) = self.rewriter.value_block(value).filter(|_| self.rewriter.ty(value) != old_type) else {
            return;
        };
        self.rewriter.position = self.rewriter.defining_op(value).map_or(Position::Start(block), Position::After);

        let uses = self.rewriter.uses(value).to_vec();
        let as_before = self.cast(value, old_type);
        self.erasing.extend(self.rewriter.defining_op(as_before));

        for used in uses {
            self.rewriter.detached().set_operand(used.op, used.index as usize, as_before);
        }
    }

    /// The value before a cast that only forgets dims.
    pub(super) fn sharpest(&self, value: Value) -> Value {
        let ir: &Ir = self.rewriter;
        let Some(cast) = ir.defining_op(value) else { return value };
        if !self.erasing.contains(&cast) && !is_cast(ir, cast) {
            return value;
        }

        let source = ir.operand(cast, 0);
        let is_idle_conversion = ir.ty(source) == ir.ty(value) && ir.is(cast, stablehlo::Convert::NAME);
        if !is_idle_conversion && states_as_much(ir.ty(source), ir.ty(value)) { source } else { value }
    }

    pub(super) fn remove_needless_casts(&mut self) {
        let casts = std::mem::take(&mut self.casts);

        // The operand of a cast may have been refined since the cast was made.
        for &cast in &casts {
            let source = self.rewriter.operand(cast, 0);
            if self.rewriter.defining_op(source).is_some_and(|producer| self.erasing.contains(&producer)) {
                let sharpest = self.sharpest(source);
                if self.rewriter.ty(sharpest).has_compatible_shape(self.rewriter.result_type(cast)) {
                    self.rewriter.detached().set_operand(cast, 0, sharpest);
                }
            }
        }

        // Users come first, so that a chain of casts goes whole.
        for cast in casts.into_iter().rev() {
            let source = self.rewriter.operand(cast, 0);
            let result = self.rewriter.result(cast);
            if self.rewriter.ty(source) == self.rewriter.ty(result) || self.rewriter.is_unused(result) {
                self.rewriter.replace(cast, &[source]);
            }
        }
    }
}

/// Whether `ty` is ranked, and states every dim that `other` states.
fn states_as_much(ty: Type, other: Type) -> bool {
    let Some(dims) = ty.dims() else { return false };
    let other_dims = other.dims().unwrap_or_default();

    ty.layout() == other.layout()
        && other_dims.iter().zip(dims).all(|(&stated, &dim)| stated == dim || stated == DYNAMIC)
}

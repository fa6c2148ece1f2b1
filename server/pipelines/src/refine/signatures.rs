//! Changes the signature of a function together with its calls.

use super::functions::Signature;
use super::retype::Refiner;
use analysis::flow;
use analysis::fold::uniform;
use dialects::support::rewriting::without;
use ir::{Attr, Op, Position, Type, Use, Value};
use ops::func::{Call, Func};

impl Refiner<'_, '_> {
    pub(super) fn change_signature(&mut self, signature: &Signature) -> Option<()> {
        let Signature { function, ref inputs, ref results, ref calls, .. } = *signature;
        let ty = Attr::of_type(Type::function(inputs, results));
        if self.rewriter.attr(function, Func::FUNCTION_TYPE) == Some(&ty) {
            return None;
        }

        let parameters = self.rewriter.args(self.rewriter.body(function, 0)?).to_vec();
        self.rewriter.set_attr(function, Func::FUNCTION_TYPE, ty);
        self.set_types(&parameters, inputs);

        for exit in flow::exits(self.rewriter, function).collect::<Vec<_>>() {
            self.cast_operands(exit, results);
        }
        for &call in calls {
            self.cast_operands(call, inputs);
            let values = self.rewriter.results(call).to_vec();
            self.set_types(&values, results);
        }
        Some(())
    }

    fn set_types(&mut self, values: &[Value], types: &[Type]) {
        for (&value, &ty) in values.iter().zip(types) {
            let old_type = self.rewriter.ty(value);
            self.rewriter.detached().set_type(value, ty);
            self.cast_back(value, old_type);
        }
    }

    fn cast_operands(&mut self, op: Op, types: &[Type]) {
        for (index, &ty) in (0..).zip(types) {
            self.cast_operand(Use { op, index }, ty);
        }
    }

    /// Puts constants in the place of the arguments through which JAX passes symbolic dims, once those are numbers.
    pub(super) fn drop_named_arguments(&mut self, signature: &Signature) -> Option<()> {
        let Signature { function, ref calls, ref named, .. } = *signature;
        let rewriter = &mut *self.rewriter;
        let is_plain = |&call: &Op| rewriter.is(call, Call::NAME) && rewriter.attr(call, Call::ARG_ATTRS).is_none();

        let calls: Vec<Op> = calls.iter().copied().filter(|&call| rewriter.is_live(call)).collect();
        if named.is_empty() || !calls.iter().all(is_plain) {
            return None;
        }

        let entry = rewriter.body(function, 0)?;
        let attrs = rewriter.attr(function, Func::ARG_ATTRS)?.as_array()?.to_vec();
        let mut is_dropped = vec![false; attrs.len()];

        rewriter.position = Position::Start(entry);
        for &(position, number) in named {
            let parameter = rewriter.args(entry)[position];
            let ty = rewriter.ty(parameter);

            if !rewriter.is_unused(parameter) {
                let constant = uniform(ty, number).and_then(|value| rewriter.constant("stablehlo", &value, ty));
                let Some(constant) = constant else { continue };
                rewriter.detached().replace_uses(parameter, constant);
            }
            is_dropped[position] = true;
        }

        let ty = Type::function(&without(&signature.inputs, &is_dropped), &signature.results);
        rewriter.set_attr(function, Func::FUNCTION_TYPE, Attr::of_type(ty));
        rewriter.detached().erase_args(entry, |position| is_dropped[position]);

        let kept: Vec<Attr> =
            attrs.into_iter().zip(&is_dropped).filter(|(_, is_dropped)| !**is_dropped).map(|(attr, _)| attr).collect();
        if kept.iter().filter_map(Attr::as_dictionary).all(ir::Attrs::is_empty) {
            rewriter.detached().attrs_mut(function).remove(Func::ARG_ATTRS);
        } else {
            rewriter.set_attr(function, Func::ARG_ATTRS, Attr::array(kept));
        }

        let mut passed = Vec::new();
        for call in calls {
            let operands = rewriter.operands(call).to_vec();
            rewriter.set_operands(call, &without(&operands, &is_dropped));
            passed.extend(operands);
        }
        self.erase_unused(&passed);
        Some(())
    }
}

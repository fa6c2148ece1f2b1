//! Runs an op through its folds, and passes poison on.

use super::datum::Filling;
use super::{Datum, Element, Hazard, Machine, Operands, PoisonRule, Reason, Refusal, Run, SCALABLE, Stop, Supported};
use crate::fold::{Coordinates, Fold, Folder, Outcome};
use ir::{Attr, Op, Scalar, SymbolIndex, Traits, Type, Value};
use std::cell::{Cell, OnceCell};

/// What an op's folds give with one filling.
enum Folded {
    Results { constants: Vec<Attr>, has_used_filling: bool },
    Poison,
}

impl Machine<'_> {
    /// The results of an op that only computes, for these operands.
    pub fn compute(&mut self, op: Op, operands: &[Datum]) -> Run<Vec<Datum>> {
        let ir = self.ir;
        if ir.has(op, Traits::CONSTANT)
            && let Some(constant) = self.folder.constant(ir.result(op))
        {
            return Ok(vec![self.datum_of(constant, ir.result_type(op))?]);
        }
        if !self.folder.has_folds(op) {
            let is_encoded = ir.has(op, Traits::CONSTANT) && !ir.has(op, Traits::FOREIGN);
            return if is_encoded { None.supported() } else { Err(Reason::UnknownOp.into()) };
        }

        for operand in operands {
            operand.known()?;
        }

        let semantics = &self.folder.hooks.semantics;
        let rule = semantics.poison_rules.get(ir, op).first().copied();
        let is_elementwise = ir.has(op, Traits::ELEMENTWISE) || !semantics.hazards.get(ir, op).is_empty();
        let has_poison = operands.iter().any(|operand| matches!(operand, Datum::Poison | Datum::Partial(_)));

        if rule.is_some() || !(has_poison || is_elementwise && self.has_hazard(op, operands)?) {
            return self.fold_with_both_fillings(op, operands, rule);
        }

        let is_shaped = |operand: &Datum| operand.dims().is_ok_and(|dims| !dims.is_empty());
        match operands.iter().find(|operand| is_shaped(operand)) {
            Some(shaped) if is_elementwise => self.compute_each_element(op, operands, shaped.dims()?),
            _ => Ok(self.poison_results(op)),
        }
    }

    /// What a constant of the type `ty` holds.
    pub fn datum_of(&self, constant: Attr, ty: Type) -> Run<Datum> {
        Datum::of_constant(&self.folder.hooks.semantics, constant, ty)
    }

    fn poison_results(&self, op: Op) -> Vec<Datum> {
        self.ir.result_types(op).into_iter().map(Datum::poison).collect()
    }

    /// Fails at undefined behaviour.
    fn gives_poison(&self, op: Op, elements: &[Scalar]) -> Run<bool> {
        let find_hazard = self.folder.hooks.semantics.hazards.get(self.ir, op).first();

        match find_hazard.and_then(|find_hazard| find_hazard(self.ir, op, elements)) {
            Some(Hazard::Undefined(action)) => Err(Stop::undefined(action)),
            hazard => Ok(hazard.is_some()),
        }
    }

    /// Whether an elementwise op gives poison for any element of operands that hold none.
    fn has_hazard(&mut self, op: Op, operands: &[Datum]) -> Run<bool> {
        if self.folder.hooks.semantics.hazards.get(self.ir, op).is_empty() {
            return Ok(false);
        }

        let constants: Vec<&Attr> = operands.iter().map(Datum::constant).collect::<Run<_>>()?;
        let varying =
            constants.iter().filter_map(|constant| constant.as_dense()).filter(|dense| dense.bytes().is_some());
        let count = varying.map(|dense| dense.len()).min().unwrap_or(1);
        self.element_count(&[count as i64])?;

        for offset in 0..count {
            let element = |constant: &&Attr| constant.as_uniform().or_else(|| constant.as_dense()?.get(offset));
            let elements: Vec<Scalar> = constants.iter().map(element).collect::<Option<_>>().supported()?;
            if self.gives_poison(op, &elements)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Each element is computed as a splat, so that poison in one spoils no other.
    fn compute_each_element(&mut self, op: Op, operands: &[Datum], dims: &[i64]) -> Run<Vec<Datum>> {
        let ir = self.ir;
        let sized = |ty: Type| ty.with_dims(dims);
        let operand_types: Vec<Type> = ir.operand_types(op).into_iter().map(sized).collect();
        let result_types: Vec<Type> = ir.result_types(op).into_iter().map(sized).collect();
        self.spend_on(dims)?;

        let mut results = vec![Vec::<Element>::new(); result_types.len()];
        for position in Coordinates::new(dims) {
            let element = |(operand, ty): (&Datum, &Type)| match ty.shaped() {
                Some(_) => operand.element(&position),
                None => operand.as_element(),
            };
            let elements: Option<Vec<Scalar>> = operands.iter().zip(&operand_types).map(element).collect::<Run<_>>()?;

            let folded = match elements {
                Some(elements) if !self.gives_poison(op, &elements)? => {
                    let splats = operand_types.iter().zip(elements).map(|(&ty, element)| Attr::constant(ty, element));
                    self.fold(op, &splats.collect::<Vec<_>>(), Filling::Zeros)?
                }
                _ => Folded::Poison,
            };

            for (index, result) in results.iter_mut().enumerate() {
                result.push(match &folded {
                    Folded::Results { constants, .. } => constants[index].as_uniform(),
                    Folded::Poison => None,
                });
            }
        }

        result_types.into_iter().zip(results).map(|(ty, elements)| Datum::from_elements(ty, &elements)).collect()
    }

    fn fold_with_both_fillings(&mut self, op: Op, operands: &[Datum], rule: Option<PoisonRule>) -> Run<Vec<Datum>> {
        let ir = self.ir;
        let poison = self.folder.hooks.semantics.indefinite.first();

        let fold_with = |machine: &mut Self, filling: Filling| {
            let filled = |(operand, &value): (&Datum, _)| match (operand, rule) {
                (Datum::Poison, Some(PoisonRule::Accepts)) => poison.cloned().supported(),
                (Datum::Partial(_), Some(PoisonRule::Accepts)) => None.supported(),
                _ => operand.filled(ir.ty(value), filling),
            };
            let constants: Vec<Attr> = operands.iter().zip(ir.operands(op)).map(filled).collect::<Run<_>>()?;
            machine.fold(op, &constants, filling)
        };

        let Folded::Results { constants, has_used_filling } = fold_with(self, Filling::Zeros)? else {
            return Ok(self.poison_results(op));
        };

        let is_whole = |operand: &Datum| matches!(operand, Datum::Constant(_));
        if rule != Some(PoisonRule::Moves) || !has_used_filling && operands.iter().all(is_whole) {
            let typed = constants.into_iter().zip(ir.results(op));
            return typed.map(|(constant, &result)| self.datum_of(constant, ir.ty(result))).collect();
        }

        let Folded::Results { constants: with_ones, .. } = fold_with(self, Filling::Ones)? else {
            return Ok(self.poison_results(op));
        };
        Ok(constants.into_iter().zip(&with_ones).map(|(zeros, ones)| Datum::from_fillings(zeros, ones)).collect())
    }

    fn fold(&mut self, op: Op, constants: &[Attr], filling: Filling) -> Run<Folded> {
        if !self.needs_specializing(op) {
            return self.fold_in(self.folder, op, constants, filling);
        }

        let (ir, copy) = self.specialize(op, constants)?;
        self.fold_in(Folder::new(&ir, self.folder.hooks, &SymbolIndex::default()), copy, constants, filling)
    }

    fn fold_in(&mut self, folder: Folder, op: Op, constants: &[Attr], filling: Filling) -> Run<Folded> {
        let operands = Operands {
            values: folder.ir.operands(op),
            constants,
            around: &|value| self.datum(value).constant().ok().cloned(),
            may_choose: self.may_choose(),
            limits: self.limits,
            steps: Cell::new(self.steps()),
            filling,
            has_used_filling: Cell::new(false),
            refusal: OnceCell::new(),
        };
        let fold = folder.compute(op, &operands);
        let is_scalable = |value: &Value| folder.ty(*value).is_scalable();
        if fold.is_none() && folder.operands(op).iter().chain(folder.results(op)).any(is_scalable) {
            return Err(Stop::unsupported(SCALABLE));
        }
        let folded = read_fold(fold, &operands);

        self.spend(operands.steps.get() - self.steps())?;
        folded
    }
}

fn read_fold(fold: Option<Fold>, operands: &Operands) -> Run<Folded> {
    let fold = match operands.refusal.get() {
        Some(Refusal::Poison) => return Ok(Folded::Poison),
        Some(Refusal::Stop(reason)) => return Err(reason.clone().into()),
        None => fold.ok_or_else(|| Stop::unsupported("cannot be evaluated on these operands"))?,
    };

    let constant = |outcome: Outcome| match outcome {
        Outcome::Constant(constant) => Ok(constant),
        Outcome::Value(value) => operands.constant(value).supported(),
    };
    let constants = fold.outcomes.into_iter().map(constant).collect::<Run<_>>()?;
    Ok(Folded::Results { constants, has_used_filling: operands.has_used_filling.get() })
}

//! The constraints of the StableHLO specification that the table cannot state.
//!
//! An op's own rules come first, then its results are compared with the dims that `shapes` infers. Types only have to
//! be compatible: a dynamic dim fits any size. Quantization parameters are not checked.

mod calls;
mod collectives;
mod elements;
mod indexing;
mod layout;
mod products;
mod regions;

use super::shapes::{Inference, fixed};
use crate::prelude::*;
use crate::support::rewriting::mnemonic;
use crate::support::shape_rules::Sizes;

type Rule = fn(&Hlo) -> Check;
type Checked<T> = std::result::Result<T, Finding>;

/// The mnemonics that each rule is for.
const RULES: [&[(&str, Rule)]; 7] = [
    elements::RULES,
    layout::RULES,
    indexing::RULES,
    products::RULES,
    regions::RULES,
    collectives::RULES,
    calls::RULES,
];

pub fn register(registry: &mut Registry) {
    let verifiers = &mut registry.hooks.verifiers;
    verifiers
        .traits
        .push(("HloCompatibleTypes", |v, op| Hlo { v, op }.all_fit(&[v.operands(op), v.results(op)].concat())));
    verifiers.traits.push(("HloBroadcasting", |v, op| elements::broadcasting(&Hlo { v, op })));
    let names: std::collections::BTreeSet<&str> =
        RULES.iter().copied().flatten().flat_map(|(names, _)| names.split_whitespace()).collect();
    for dialect in ["stablehlo", "mhlo", "chlo"] {
        verifiers.ops.add(&join(names.iter().map(|name| format!("{dialect}.{name}")), " "), verify);
    }
}

fn verify(v: &Verifier, op: Op) -> Check {
    static BY_MNEMONIC: std::sync::LazyLock<Vec<(&str, Rule)>> = std::sync::LazyLock::new(|| {
        let mut all: Vec<_> = RULES
            .iter()
            .copied()
            .flatten()
            .flat_map(|&(names, rule)| names.split_whitespace().map(move |name| (name, rule)))
            .collect();
        all.sort_by_key(|(name, _)| *name);
        all
    });
    let (h, name) = (Hlo { v, op }, mnemonic(v, op));
    if !h.is_judged() {
        return Ok(());
    }
    let own = BY_MNEMONIC[BY_MNEMONIC.partition_point(|(other, _)| *other < name)..]
        .iter()
        .take_while(|(other, _)| *other == name);
    own.into_iter().try_for_each(|(_, rule)| rule(&h))?;
    (0..v.results(op).len()).try_for_each(|index| {
        h.has_dims(v.ty(v.results(op)[index]), h.infer(|shapes| shapes.result(index)), "the result")
    })
}

pub fn members(ty: Type) -> Option<&'static [Type]> {
    if let TypeKind::Tuple(members) = ty.kind() { Some(members) } else { None }
}

fn is_quantized(ty: Type) -> bool {
    ty.element().as_dialect().is_some_and(|item| item.dialect() == "quant")
}

fn same_element(a: Type, b: Type) -> bool {
    a.element().may_equal(b.element()) || is_quantized(a) || is_quantized(b)
}

fn fits(a: Type, b: Type) -> bool {
    match (members(a), members(b)) {
        (Some(a), Some(b)) => all_fit(a, b),
        _ => a.may_equal(b) || a.is_tensor() && b.is_tensor() && a.has_compatible_shape(b) && same_element(a, b),
    }
}

fn all_fit(a: &[Type], b: &[Type]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| fits(a, b))
}

fn dims(ty: Type) -> &'static [i64] {
    ty.dims().unwrap_or_default()
}

/// The size of a dim that may be out of range.
fn size(ty: Type, dim: i64) -> i64 {
    dims(ty).get(dim as usize).copied().unwrap_or(DYNAMIC)
}

fn scalar(ty: Type) -> Type {
    Type::tensor(&[], ty.element())
}

/// The op being verified.
pub struct Hlo<'a> {
    v: &'a Verifier<'a>,
    op: Op,
}

impl Hlo<'_> {
    /// An unranked tensor says too little, and MHLO's rules were looser when its structs were dictionaries.
    fn is_judged(&self) -> bool {
        let (v, op) = (self.v, self.op);
        let is_dictionary =
            |(name, value): (Name, &Attr)| name.ends_with("dimension_numbers") && value.as_dictionary().is_some();
        !v.operands(op).iter().chain(v.results(op)).any(|&value| v.ty(value).is_unranked())
            && !v.attrs(op).iter().any(is_dictionary)
    }

    fn input(&self, index: usize) -> Type {
        self.v.operand_type(self.op, index)
    }

    fn output(&self) -> Type {
        self.v.result_type(self.op)
    }

    fn group(&self, name: &str) -> Vec<Type> {
        self.v.types(self.v.group(self.op, name)).into_vec()
    }

    fn outputs(&self) -> Vec<Type> {
        self.v.result_types(self.op).into_vec()
    }

    fn int(&self, name: &str) -> i64 {
        self.v.int_attr(self.op, name).unwrap_or(0)
    }

    fn flag(&self, name: &str) -> bool {
        self.v.attr(self.op, name).is_some_and(|flag| flag.as_bool() != Some(false))
    }

    /// An attribute, or the constant operand that a dynamic op has in its place.
    fn list(&self, name: &str) -> Option<Vec<i64>> {
        match self.v.named(self.op, name) {
            Some(value) => self.v.constant(value)?.to_ints(),
            None => self.v.ints_attr(self.op, name),
        }
    }

    fn infer(&self, rule: impl FnOnce(&Inference) -> Option<Sizes>) -> Option<Sizes> {
        let contents = |value| Some(fixed(&self.v.constant(value)?.to_ints()?));
        rule(&Inference {
            ir: self.v,
            op: self.op,
            dims: &|value| self.v.ty(value).dims().map(fixed),
            contents: &contents,
        })
    }

    fn has_dims(&self, ty: Type, inferred: Option<Sizes>, what: &str) -> Check {
        let Some(inferred) = inferred else { return Ok(()) };
        let wanted: Vec<i64> =
            inferred.iter().map(|size| size.as_ref().and_then(|size| size.as_constant()).unwrap_or(DYNAMIC)).collect();
        let shape =
            || join(wanted.iter().map(|&size| if size == DYNAMIC { "?".into() } else { size.to_string() }), ", ");
        let holds = ty.dims().is_some_and(|dims| compatible_dims(dims, &wanted));
        require!(holds, self.op, ShapeMismatch, "{what} must have the shape [{}], but is `{ty}`", shape());
        Ok(())
    }

    fn fit(&self, found: Type, wanted: Type, what: &str) -> Check {
        require!(fits(found, wanted), self.op, TypeMismatch, "{what} must be `{wanted}`, not `{found}`");
        Ok(())
    }

    fn fit_each(&self, found: &[Type], wanted: &[Type], what: &str) -> Check {
        require!(
            all_fit(found, wanted),
            self.op,
            Signature,
            "{what} must be ({}), not ({})",
            join(wanted, ", "),
            join(found, ", ")
        );
        Ok(())
    }

    fn all_fit(&self, values: &[Value]) -> Check {
        let types = self.v.types(values);
        let Some(&first) = types.iter().min_by_key(|ty| (ty.is_unranked(), ty.dynamic_dim_count())) else {
            return Ok(());
        };
        for (&value, &ty) in values.iter().zip(&types) {
            require!(fits(first, ty), self.op => Anchor::Use(value), TypeMismatch, "`{first}` and `{ty}` must be compatible");
        }
        Ok(())
    }

    fn same_shapes(&self, types: &[Type]) -> Check {
        let first = types.iter().min_by_key(|ty| ty.dynamic_dim_count());
        for (&first, &ty) in first.into_iter().cycle().zip(types) {
            require!(
                first.has_compatible_shape(ty),
                self.op,
                ShapeMismatch,
                "`{first}` and `{ty}` must have the same shape"
            );
        }
        Ok(())
    }

    fn same_elements(&self, types: &[Type]) -> Check {
        for pair in types.windows(2) {
            require!(
                same_element(pair[0], pair[1]),
                self.op,
                TypeMismatch,
                "`{}` and `{}` must have the same element type",
                pair[0],
                pair[1]
            );
        }
        Ok(())
    }

    /// The first operand and the result have one element type.
    fn keeps_element(&self) -> Check {
        self.same_elements(&[self.input(0), self.output()])
    }

    fn count(&self, what: &str, found: usize, wanted: usize) -> Check {
        require!(
            found == wanted,
            self.op,
            ShapeMismatch,
            "{what} must have {}, not {found}",
            counted(wanted, "element")
        );
        Ok(())
    }

    /// The list `name`, which must have `length` numbers, each at least `least`. Empty if it is not known.
    fn sized_list(&self, name: &str, length: usize, least: i64) -> Checked<Vec<i64>> {
        let list = self.list(name);
        let stated = self.v.named_type(self.op, name).or_else(|| self.v.attr(self.op, name)?.as_dense().map(Dense::ty));
        let found = stated.and_then(Type::element_count).map(|count| count as usize).or(list.as_ref().map(Vec::len));
        self.count(&format!("`{name}`"), found.unwrap_or(length), length)?;
        for number in list.iter().flatten() {
            require!(*number >= least, self.op, InvalidAttribute, "`{name}` has {number}, but needs at least {least}");
        }
        Ok(list.unwrap_or_default())
    }

    /// The numbers must be distinct dims below `rank`.
    fn dims_below(&self, what: &str, list: &[i64], rank: usize) -> Check {
        let mut seen = vec![false; rank];
        for &dim in list {
            require!(
                (0..rank as i64).contains(&dim),
                self.op,
                ShapeMismatch,
                "{what} has {dim}, which is no dim at rank {rank}"
            );
            require!(
                !std::mem::replace(&mut seen[dim as usize], true),
                self.op,
                ShapeMismatch,
                "{what} has {dim} twice"
            );
        }
        Ok(())
    }

    /// The attribute `name`, which must be a dim of `ty`.
    fn axis(&self, name: &str, ty: Type) -> Checked<i64> {
        self.dims_below(&format!("`{name}`"), &[self.int(name)], dims(ty).len()).map(|()| self.int(name))
    }

    fn same_size(&self, (a, i): (Type, i64), (b, j): (Type, i64)) -> Check {
        require!(
            compatible_dim(size(a, i), size(b, j)),
            self.op,
            ShapeMismatch,
            "dim {i} of `{a}` and dim {j} of `{b}` must be equal"
        );
        Ok(())
    }

    /// The strides, dilations and padding of a window with `rank` axes. An empty list stands for the default.
    fn window(&self, rank: usize) -> Check {
        let is_given = |name: &str| self.list(name).is_some_and(|list| !list.is_empty());
        for name in
            ["window_strides", "base_dilations", "window_dilations", "lhs_dilation", "rhs_dilation", "window_reversal"]
        {
            if is_given(name) {
                self.sized_list(name, rank, if name == "window_reversal" { -1 } else { 1 })?;
            }
        }
        let padding = self.v.named_type(self.op, "dynamic_padding").or_else(|| self.v.attr(self.op, "padding")?.ty());
        for padding in padding.into_iter().filter(|&ty| dims(ty) != [0, 2]) {
            require!(
                compatible_dims(dims(padding), &[rank as i64, 2]),
                self.op,
                ShapeMismatch,
                "the padding must have the shape [{rank}, 2], but is `{padding}`"
            );
        }
        Ok(())
    }
}

//! The op that is being verified, and the checks that many of HLO's rules are made of.

use crate::hlo::shapes::inference::{Inference, Rule, fixed};
use crate::hlo::types::{all_compatible, are_compatible, dims, have_same_element, rank, size};
use crate::support::view::shape_text;
use analysis::require;
use analysis::shapes::Size;
use analysis::verify::{Anchor, Check, Finding, Verifier};
use ir::{Attr, DYNAMIC, Name, Op, Type, Value, compatible_dim, compatible_dims, counted, join};
use ods::{Defined, Ir};
use ops::stablehlo::{Convolution, DynamicConv, ReduceWindow};

/// The lists that have a positive factor for each axis of a window.
const WINDOW_FACTORS: [&str; 5] = [
    ReduceWindow::WINDOW_STRIDES,
    ReduceWindow::BASE_DILATIONS,
    ReduceWindow::WINDOW_DILATIONS,
    Convolution::LHS_DILATION,
    Convolution::RHS_DILATION,
];

/// As the least number of a list, allows any.
pub const ANY_NUMBER: i64 = i64::MIN;

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub verifier: &'a Verifier<'a>,
    pub op: Op,
}

impl<'a> Subject<'a> {
    pub fn ir(self) -> &'a Ir {
        self.verifier.ir
    }

    /// An unranked tensor says too little, and MHLO's rules were looser when its structs were dictionaries.
    pub fn can_be_judged(self) -> bool {
        let ir = self.ir();
        let mut values = ir.operands(self.op).iter().chain(ir.results(self.op));
        let is_older_struct =
            |(name, value): (Name, &Attr)| name.ends_with("dimension_numbers") && value.as_dictionary().is_some();

        !values.any(|&value| ir.ty(value).is_unranked()) && !ir.attrs(self.op).iter().any(is_older_struct)
    }

    pub fn is_mhlo(self) -> bool {
        crate::hlo::is_mhlo(self.ir(), self.op)
    }

    /// The type of the first operand.
    pub fn input(self) -> Type {
        self.ir().operand_type(self.op, 0)
    }

    /// The type of the first result.
    pub fn output(self) -> Type {
        self.ir().result_type(self.op)
    }

    pub fn types(self, values: &[Value]) -> Vec<Type> {
        self.ir().types(values).into_vec()
    }

    pub fn operand_types(self) -> Vec<Type> {
        self.types(self.ir().operands(self.op))
    }

    pub fn result_types(self) -> Vec<Type> {
        self.types(self.ir().results(self.op))
    }

    pub fn attr(self, name: &str) -> Option<&'a Attr> {
        self.ir().attr(self.op, name)
    }

    /// Whether a unit or boolean attribute is set.
    pub fn flag(self, name: &str) -> bool {
        self.attr(name).is_some_and(|flag| flag.as_bool() != Some(false))
    }

    /// The numbers in an attribute, or in the constant operand that a dynamic op has in its place.
    pub fn list(self, name: &str) -> Option<Vec<i64>> {
        match self.ir().named(self.op, name) {
            Some(operand) => self.verifier.constant(operand)?.to_ints(),
            None => self.ir().ints_attr(self.op, name),
        }
    }

    /// The dims that a rule derives for a result from the operands' types.
    pub fn infer(self, rule: Rule, result: usize) -> Option<Vec<i64>> {
        let ir = self.ir();
        let dims = |value: Value| ir.ty(value).dims().map(fixed);
        let contents = |value: Value| Some(fixed(&self.verifier.constant(value)?.to_ints()?));

        let sizes = rule(&Inference { ir, op: self.op, result, dims: &dims, contents: &contents })?;
        Some(sizes.iter().map(|size| size.as_ref().and_then(Size::as_constant).unwrap_or(DYNAMIC)).collect())
    }

    /// Here and below, `what` names the thing that is checked, as in "the result".
    pub fn has_shape(self, ty: Type, wanted: &[i64], what: &str) -> Check {
        let fits = ty.dims().is_some_and(|dims| compatible_dims(dims, wanted));
        require!(fits, self.op, ShapeMismatch, "{what} must have the shape {}, but is `{ty}`", shape_text(wanted));
        Ok(())
    }

    pub fn has_type(self, found: Type, wanted: Type, what: &str) -> Check {
        require!(are_compatible(found, wanted), self.op, TypeMismatch, "{what} must be `{wanted}`, not `{found}`");
        Ok(())
    }

    pub fn have_types(self, found: &[Type], wanted: &[Type], what: &str) -> Check {
        let fits = all_compatible(found, wanted);
        require!(fits, self.op, Signature, "{what} must be ({}), not ({})", join(wanted, ", "), join(found, ", "));
        Ok(())
    }

    pub fn has_results(self, wanted: &[Type]) -> Check {
        self.have_types(&self.result_types(), wanted, "the results")
    }

    /// Compatibility is not transitive, so each value is compared with the most exact one.
    pub fn all_compatible(self, values: &[Value]) -> Check {
        let types = self.ir().types(values);
        let Some(&exact) = types.iter().min_by_key(|ty| (ty.is_unranked(), ty.dynamic_dim_count())) else {
            return Ok(());
        };

        for (&value, &ty) in values.iter().zip(&types) {
            let fits = are_compatible(exact, ty);
            require!(fits, self.op => Anchor::Use(value), TypeMismatch, "`{exact}` and `{ty}` must be compatible");
        }
        Ok(())
    }

    pub fn same_shapes(self, types: &[Type]) -> Check {
        let Some(&exact) = types.iter().min_by_key(|ty| ty.dynamic_dim_count()) else { return Ok(()) };

        for &ty in types {
            let fits = exact.has_compatible_shape(ty);
            require!(fits, self.op, ShapeMismatch, "`{exact}` and `{ty}` must have the same shape");
        }
        Ok(())
    }

    pub fn same_elements(self, types: &[Type]) -> Check {
        for (&first, &second) in types.iter().zip(types.iter().skip(1)) {
            let fits = have_same_element(first, second);
            require!(fits, self.op, TypeMismatch, "`{first}` and `{second}` must have the same element type");
        }
        Ok(())
    }

    /// The first operand and the first result have one element type.
    pub fn keeps_element(self) -> Check {
        self.same_elements(&[self.input(), self.output()])
    }

    pub fn same_size(self, (first, first_dim): (Type, i64), (second, second_dim): (Type, i64)) -> Check {
        require!(
            compatible_dim(size(first, first_dim), size(second, second_dim)),
            self.op,
            ShapeMismatch,
            "dim {first_dim} of `{first}` and dim {second_dim} of `{second}` must be equal"
        );
        Ok(())
    }

    /// No size exceeds its dim of `whole`.
    pub fn within(self, sizes: &[i64], whole: Type) -> Check {
        for (dim, (&part, &size)) in sizes.iter().zip(dims(whole)).enumerate() {
            require!(size == DYNAMIC || part <= size, self.op, ShapeMismatch, "{part} exceeds dim {dim} of `{whole}`");
        }
        Ok(())
    }

    pub fn has_length(self, found: usize, wanted: usize, what: &str) -> Check {
        let fits = found == wanted;
        require!(fits, self.op, ShapeMismatch, "{what} must have {}, not {found}", counted(wanted, "element"));
        Ok(())
    }

    /// The list `name` has `length` numbers, each at least `least`. Gives them, or none if they are not known.
    pub fn sized_list(self, name: &str, length: usize, least: i64) -> Result<Vec<i64>, Finding> {
        let list = self.list(name);

        // The type of an operand or of a splat has the length even where the numbers are not at hand.
        let ty = self.ir().named_type(self.op, name).or_else(|| Some(self.attr(name)?.as_dense()?.ty()));
        let stated_length = ty.and_then(Type::element_count).map(|count| count as usize);
        if let Some(found) = stated_length.or(list.as_ref().map(Vec::len)) {
            self.has_length(found, length, &format!("`{name}`"))?;
        }

        let list = list.unwrap_or_default();
        self.at_least(name, &list, least)?;
        Ok(list)
    }

    pub fn at_least(self, name: &str, list: &[i64], least: i64) -> Check {
        for &number in list {
            require!(number >= least, self.op, InvalidAttribute, "`{name}` has {number}, but needs at least {least}");
        }
        Ok(())
    }

    /// The numbers are distinct dims below `rank`.
    pub fn distinct_dims(self, list: &[i64], rank: usize, what: &str) -> Check {
        let mut is_listed = vec![false; rank];

        for &dim in list {
            let is_dim = (0..rank as i64).contains(&dim);
            require!(is_dim, self.op, ShapeMismatch, "{what} has {dim}, which is no dim at rank {rank}");

            require!(!is_listed[dim as usize], self.op, ShapeMismatch, "{what} has {dim} twice");
            is_listed[dim as usize] = true;
        }
        Ok(())
    }

    /// The attribute `name` is a dim of `ty`. Gives it.
    pub fn axis(self, name: &str, ty: Type) -> Result<i64, Finding> {
        let axis = self.ir().int_attr(self.op, name).unwrap_or(0);
        self.distinct_dims(&[axis], rank(ty), &format!("`{name}`"))?;
        Ok(axis)
    }

    /// The strides, dilations and padding are those of a window with that many axes.
    pub fn has_window(self, axis_count: usize) -> Check {
        let factors = WINDOW_FACTORS.map(|name| (name, 1));
        for (name, least) in factors.into_iter().chain([(Convolution::WINDOW_REVERSAL, ANY_NUMBER)]) {
            // An empty list stands for the default.
            if self.list(name).is_some_and(|list| !list.is_empty()) {
                self.sized_list(name, axis_count, least)?;
            }
        }

        let dynamic_padding = self.ir().named_type(self.op, DynamicConv::DYNAMIC_PADDING);
        let Some(padding) = dynamic_padding.or_else(|| self.attr(Convolution::PADDING)?.ty()) else { return Ok(()) };
        if dims(padding) == [0, 2] {
            return Ok(());
        }
        self.has_shape(padding, &[axis_count as i64, 2], "the padding")
    }

    pub fn region_arguments(self, region: usize) -> Vec<Type> {
        let ir = self.ir();
        ir.body(self.op, region).map_or(Vec::new(), |body| self.types(ir.args(body)))
    }

    pub fn region_takes(self, region: usize, wanted: &[Type]) -> Check {
        self.have_types(&self.region_arguments(region), wanted, "the region's arguments")
    }

    /// Passes if the region ends in a terminator that we do not know.
    pub fn region_returns(self, region: usize, wanted: &[Type]) -> Check {
        let Some(returned) = analysis::flow::yielded(self.ir(), self.op, region) else { return Ok(()) };
        self.have_types(&self.types(returned), wanted, "what the region returns")
    }

    pub fn region_maps(self, region: usize, takes: &[Type], returns: &[Type]) -> Check {
        self.region_takes(region, takes)?;
        self.region_returns(region, returns)
    }

    /// There is at least one input, and all have one shape. Gives their types.
    pub fn alike_inputs(self, inputs: &[Value]) -> Result<Vec<Type>, Finding> {
        require!(!inputs.is_empty(), self.op, Arity, "`{}` needs an input", self.ir().name(self.op));

        let types = self.types(inputs);
        self.same_shapes(&types)?;
        Ok(types)
    }
}

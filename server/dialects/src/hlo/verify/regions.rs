//! Ops with regions: what each region takes and returns.

use super::*;

pub const RULES: &[(&str, Rule)] = &[
    ("reduce", reduce),
    ("reduce_window", reduce_window),
    ("select_and_scatter", select_and_scatter),
    ("map", map),
    ("sort", sort),
    ("if case", branches),
    ("while", looping),
    ("scan", scan),
];

/// Whether a reduction may accumulate elements of `from` in `to`.
fn is_promotable(from: Type, to: Type) -> bool {
    let (from, to) = (from.element(), to.element());
    let are_both = |test: fn(Type) -> bool| test(from) && test(to);
    same_element(from, to)
        || are_both(Type::is_float)
        || are_both(Type::is_int) && from.width() <= to.width()
        || from.complex_element().zip(to.complex_element()).is_some_and(|(from, to)| from.width() <= to.width())
}

impl Hlo<'_> {
    pub(super) fn taken(&self, region: usize) -> Vec<Type> {
        self.v.body(self.op, region).map_or(Vec::new(), |body| self.v.types(self.v.args(body)).into_vec())
    }

    /// `None` if the region does not end in a terminator that we know.
    pub(super) fn returned(&self, region: usize) -> Option<Vec<Type>> {
        analysis::flow::yielded(self.v, self.op, region).map(|values| self.v.types(values).into_vec())
    }

    fn region_is(&self, region: usize, takes: &[Type], returns: &[Type]) -> Check {
        self.fit_each(&self.taken(region), takes, "the region's arguments")?;
        self.returned(region).map_or(Ok(()), |found| self.fit_each(&found, returns, "what the region returns"))
    }

    /// The region must combine an accumulator and an element for each input. Its arguments may keep some of the sizes in
    /// `kept`. Each of `results` has the element type of its accumulator.
    pub(super) fn reduces(
        &self,
        region: usize,
        inputs: &[Type],
        inits: &[Type],
        kept: &[i64],
        results: &[Type],
    ) -> Check {
        let (taken, count) = (self.taken(region), inputs.len());
        require!(
            taken.len() == 2 * count,
            self.op,
            Region,
            "the region must take {}, not {}",
            counted(2 * count, "argument"),
            taken.len()
        );
        require!(
            results.len() == count,
            self.op,
            Arity,
            "the op must have {}, not {}",
            counted(count, "result"),
            results.len()
        );
        let (accumulators, elements) = taken.split_at(count);
        self.returned(region).map_or(Ok(()), |found| self.fit_each(&found, accumulators, "what the region returns"))?;
        for (index, (&accumulator, &element)) in accumulators.iter().zip(elements).enumerate() {
            let is_alike = fits(accumulator, element)
                || accumulator.has_compatible_shape(element)
                    && [accumulator, element].iter().all(|ty| ty.element().is_float());
            require!(
                accumulator.is_tensor() && is_alike,
                self.op,
                Region,
                "the region's arguments `{accumulator}` and `{element}` must be one tensor type"
            );
            self.same_shapes(&[accumulator, inits[index]])?;
            for ty in [inits[index], inputs[index]] {
                require!(
                    is_promotable(ty, accumulator),
                    self.op,
                    TypeMismatch,
                    "the elements of `{ty}` cannot be accumulated in `{accumulator}`"
                );
            }
            let mut left = kept.iter();
            let is_part = dims(element).iter().all(|&size| left.any(|&other| compatible_dim(size, other)));
            require!(
                is_part,
                self.op,
                ShapeMismatch,
                "the region's argument `{element}` has dims that the result has not"
            );
            self.same_elements(&[accumulator, results[index]])?;
        }
        Ok(())
    }

    /// The operands `inputs`, of which there is at least one, all of one shape.
    fn like_inputs(&self) -> Checked<Vec<Type>> {
        let inputs = self.group("inputs");
        require!(!inputs.is_empty(), self.op, Arity, "`{}` needs an input", self.v.name(self.op));
        self.same_shapes(&inputs).map(|()| inputs)
    }
}

fn boolean() -> Type {
    scalar(Type::i1())
}

fn reduce(h: &Hlo) -> Check {
    let (inputs, reduced) = (h.like_inputs()?, h.list("dimensions").unwrap_or_default());
    h.dims_below("`dimensions`", &reduced, dims(inputs[0]).len())?;
    let kept = dims(inputs[0]).iter().zip(0..).filter(|(_, dim)| !reduced.contains(dim)).map(|(&size, _)| size);
    h.reduces(0, &inputs, &h.group("init_values"), &kept.collect::<Vec<_>>(), &h.outputs())
}

fn pooling_window(h: &Hlo) -> Checked<Vec<i64>> {
    let rank = dims(h.input(0)).len();
    h.count("`window_dimensions`", h.list("window_dimensions").map_or(0, |window| window.len()), rank)?;
    h.window(rank)?;
    h.sized_list("window_dimensions", rank, 1)
}

fn reduce_window(h: &Hlo) -> Check {
    let inputs = h.like_inputs()?;
    h.reduces(0, &inputs, &h.group("init_values"), &pooling_window(h)?, &h.outputs())
}

fn select_and_scatter(h: &Hlo) -> Check {
    let (element, source) = (scalar(h.input(0)), h.input(1));
    h.region_is(0, &[element, element], &[boolean()])?;
    h.reduces(1, &[source], &[h.input(2)], &[], &h.outputs())?;
    pooling_window(h)?;
    h.same_elements(&[element, source])?;
    h.has_dims(source, h.infer(|shapes| shapes.pooled()), "`source`")
}

fn map(h: &Hlo) -> Check {
    let inputs = h.like_inputs()?;
    let is_whole = h.list("dimensions").unwrap_or_default().into_iter().eq(0..dims(inputs[0]).len() as i64);
    require!(is_whole, h.op => Anchor::Attr("dimensions"), InvalidAttribute, "`dimensions` must list all dims of `{}` in order", inputs[0]);
    h.region_is(0, &inputs.into_iter().map(scalar).collect::<Vec<_>>(), &[scalar(h.output())])
}

fn sort(h: &Hlo) -> Check {
    let inputs = h.like_inputs()?;
    let (rank, axis) = (dims(inputs[0]).len() as i64, h.v.int_attr(h.op, "dimension").unwrap_or(-1));
    require!(
        (-rank..rank).contains(&axis),
        h.op,
        ShapeMismatch,
        "`dimension` is {axis}, which is no dim at rank {rank}"
    );
    h.region_is(0, &inputs.iter().flat_map(|&ty| [scalar(ty); 2]).collect::<Vec<_>>(), &[boolean()])?;
    h.fit_each(&h.outputs(), &inputs, "the results")
}

fn branches(h: &Hlo) -> Check {
    let (count, results) = (h.v.regions(h.op).len(), h.outputs());
    require!(count > 0, h.op, Region, "`{}` needs a branch", h.v.name(h.op));
    h.fit(h.input(0), scalar(h.input(0)), "the operand")?;
    (0..count).try_for_each(|region| h.region_is(region, &[], &results))
}

fn looping(h: &Hlo) -> Check {
    let carried = h.group("operand");
    h.region_is(0, &carried, &[boolean()])?;
    h.region_is(1, &carried, &carried)?;
    h.fit_each(&h.outputs(), &carried, "the results")
}

fn scan(h: &Hlo) -> Check {
    let (inputs, inits) = (h.group("inputs"), h.group("inits"));
    let mut takes = Vec::new();
    for &input in &inputs {
        let (axis, mut sizes) = (h.axis("dimension", input)?, dims(input).to_vec());
        let length = h.v.int_attr(h.op, "scan_dim_size").unwrap_or(size(inputs[0], axis));
        require!(
            compatible_dim(sizes.remove(axis as usize), length),
            h.op,
            ShapeMismatch,
            "dim {axis} of `{input}` must have size {length}"
        );
        takes.push(input.with_dims(&sizes));
    }
    h.fit_each(&h.taken(0), &[takes, inits].concat(), "the region's arguments")
}

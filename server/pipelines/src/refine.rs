//! Makes known dims static. An op takes its new type only if it verifies with it; its other users get a cast back.

use analysis::shapes::ShapeCache;
use dialects::prelude::*;
use dialects::support::index_list::{self, Mixed};
use dialects::support::shape_rules::{self as rules, Shapes};
use transforms::Rewriter;

pub fn register(registry: &mut Registry) {
    registry.rewrites.passes.add(
        "refine-shapes",
        "Make known dims static, with casts where a user needs the old type",
        refine,
    );
}

/// What has to change with an op's result type.
#[derive(Clone, Copy)]
enum Tie {
    /// Nothing: its types only have to be compatible.
    Loose,
    /// The operands that give its dynamic dims.
    Sizes(&'static str),
    /// A list that repeats its dims.
    List(&'static str, &'static str),
    Destination,
    /// Every shaped operand.
    Operands,
}

fn tie(ir: &Ir, op: Op) -> Option<Tie> {
    Some(match ir.name(op) {
        _ if ir.has(op, Traits::UNKNOWN | Traits::CONSTANT) => return None,
        "tensor.empty" | "tensor.splat" | "memref.alloc" | "memref.alloca" => Tie::Sizes("dynamicSizes"),
        "tensor.generate" => Tie::Sizes("dynamicExtents"),
        "bufferization.alloc_tensor" if ir.named(op, "copy").is_none() => Tie::Sizes("dynamic_sizes"),
        "tensor.extract_slice" => Tie::List("static_sizes", "sizes"),
        "tensor.expand_shape" => Tie::List("static_output_shape", "output_shape"),
        "tensor.cast"
        | "tensor.concat"
        | "tensor.pad"
        | "tensor.collapse_shape"
        | "tensor.dim"
        | "tensor.extract"
        | "tensor.reshape" => Tie::Loose,
        "memref.dim" | "memref.load" | "memref.store" | "memref.dealloc" | "memref.copy" => Tie::Loose,
        "tensor.insert" | "tensor.insert_slice" => Tie::Destination,
        _ if ir.has_trait(op, "LinalgOp") => Tie::Destination,
        _ if matches!(ir.kind(op).dialect(), "tosa" | "stablehlo" | "chlo")
            && ir.regions(op).is_empty()
            && ir.has(op, Traits::NO_EFFECTS)
            && !ir.has(op, Traits::TERMINATOR) =>
        {
            Tie::Loose
        }
        _ if ir.has(op, Traits::ELEMENTWISE) && matches!(ir.kind(op).dialect(), "arith" | "math") => Tie::Operands,
        _ => return None,
    })
}

fn refined(s: &Shapes, value: Value) -> Type {
    let ty = s.ty(value);
    let is_plain = (ty.is_tensor() || ty.is_memref()) && ty.layout().is_none();
    let size = |size: &rules::Size| s.traced(size).as_constant().unwrap_or(DYNAMIC);
    let dims = s.dims(value).filter(|_| is_plain).map(|dims| dims.iter().map(size).collect::<Vec<_>>());
    // Many ops refuse a static dim of 0.
    dims.filter(|dims| !dims.contains(&0)).map_or(ty, |dims| ty.with_dims(&dims))
}

struct Refiner<'r, 'a> {
    r: &'r mut Rewriter<'a>,
    /// The casts that were added, and those among them that give a refined value its old type.
    casts: Vec<Op>,
    erasing: rustc_hash::FxHashSet<Op>,
    dominance: Dominance,
}

impl Refiner<'_, '_> {
    fn cast(&mut self, value: Value, ty: Type) -> Value {
        if self.r.ty(value) == ty {
            return value;
        }
        let cast = self.r.create(if ty.is_memref() { "memref.cast" } else { "tensor.cast" }, &[&[value]], &[ty], &[]);
        self.casts.push(cast);
        self.r.result(cast)
    }

    /// The value before a cast that only forgets dims.
    fn sharpest(&self, value: Value) -> Value {
        let r = &self.r;
        let cast = r.defining_op(value).filter(|&cast| self.erasing.contains(&cast) || r.is(cast, "tensor.cast"));
        let knows_all = |source: Type| {
            let kept = |dims: &[i64]| {
                r.ty(value).dims().is_none_or(|stated| {
                    stated.iter().zip(dims).all(|(&stated, &dim)| stated == dim || stated == DYNAMIC)
                })
            };
            source.layout() == r.ty(value).layout() && source.dims().is_some_and(kept)
        };
        cast.map(|cast| r.operand(cast, 0)).filter(|&source| knows_all(r.ty(source))).unwrap_or(value)
    }

    fn retype(&mut self, op: Op, tie: Tie, types: &[Type]) -> Option<()> {
        let (old, mut operands) = (self.r.result_types(op), self.r.operands(op).to_vec());
        let tied: Vec<_> =
            (0..types.len()).map(|result| rules::destination(self.r, op, result).zip(types[result].dims())).collect();
        let first_init = operands.len() - if self.r.has_trait(op, "LinalgOp") { types.len() } else { operands.len() };
        self.r.position = Position::Before(op);
        for (index, operand) in operands.iter_mut().enumerate() {
            let (sharpest, ty) = (self.sharpest(*operand), self.r.ty(*operand));
            let dims = match tie {
                Tie::Operands if ty.is_tensor() => types.first()?.dims(),
                Tie::Destination if index >= first_init => tied
                    .iter()
                    .flatten()
                    .skip(index - first_init)
                    .chain(tied.iter().flatten())
                    .find(|tied| tied.0 == *operand)
                    .map(|tied| tied.1),
                _ => None,
            };
            *operand = dims.map_or(sharpest, |dims| self.cast(sharpest, ty.with_dims(dims)));
        }
        let ir = self.r.detached();
        ir.set_operands(op, &operands);
        ir.results(op).to_vec().into_iter().zip(types).for_each(|(result, &ty)| ir.set_type(result, ty));
        let (numbers, group) = match tie {
            Tie::Sizes(group) => (None, group),
            Tie::List(numbers, group) => (Some(numbers), group),
            _ => return Some(()),
        };
        let learnt: Vec<i64> = old[0]
            .dims()?
            .iter()
            .zip(types[0].dims()?)
            .filter(|(old, _)| **old == DYNAMIC)
            .map(|(_, &new)| new)
            .collect();
        let values = Some(ir.group(op, group).to_vec()).filter(|values| values.len() == learnt.len())?;
        if let Some(numbers) = numbers {
            let mut learnt = learnt.iter().copied();
            let entry = |entry| if let Mixed::Static(number) = entry { Some(number) } else { learnt.next() };
            let list: Vec<i64> =
                index_list::mixed(ir, op, numbers, group)?.into_iter().map(entry).collect::<Option<_>>()?;
            ir.set_attr(op, numbers, Attr::i64_array(&list));
        }
        ir.set_group(
            op,
            group,
            &values
                .into_iter()
                .zip(learnt)
                .filter(|&(_, dim)| dim == DYNAMIC)
                .map(|(value, _)| value)
                .collect::<Vec<_>>(),
        );
        Some(())
    }

    fn refine(&mut self, op: Op, tie: Tie, types: &[Type]) {
        let (before, results) = (self.r.state(op), self.r.results(op).to_vec());
        if *before.result_types == *types && before.operands.iter().all(|&operand| self.sharpest(operand) == operand) {
            return;
        }
        let is_valid = self.retype(op, tie, types).is_some()
            && Verifier::new(self.r, self.r.hooks, &self.r.symbols, &self.dominance).check(op).is_empty();
        if !is_valid {
            let ir = self.r.detached();
            ir.set_operands(op, &before.operands);
            *ir.attrs_mut(op) = before.attrs;
            return results.into_iter().zip(before.result_types).for_each(|(result, ty)| ir.set_type(result, ty));
        }
        self.r.changes += 1;
        self.r.position = Position::After(op);
        for (result, old) in results.into_iter().zip(before.result_types) {
            let (uses, cast) = (self.r.uses(result).to_vec(), self.cast(result, old));
            self.erasing.extend(self.r.defining_op(cast).filter(|_| cast != result));
            uses.into_iter().for_each(|used| self.r.detached().set_operand(used.op, used.index as usize, cast));
        }
    }
}

fn refine(r: &mut Rewriter, root: Op) {
    let mut cache = ShapeCache::default();
    let shapes = Shapes::new(r.folder(), &|_| true, &mut cache);
    let plan = |op: Op| {
        let tie = tie(r, op).filter(|_| r.may_rewrite(op) && shapes.check(op).is_ok())?;
        Some((op, tie, r.results(op).iter().map(|&result| refined(&shapes, result)).collect::<Vec<_>>()))
    };
    let plans: Vec<_> = r.walk(root).filter_map(plan).collect();
    let (casts, erasing, dominance) = Default::default();
    let mut refiner = Refiner { r, casts, erasing, dominance };
    for (op, tie, types) in plans {
        refiner.refine(op, tie, &types);
        if refiner.r.is(op, "tensor.cast") {
            refiner.casts.push(op);
        }
    }
    let Refiner { r, casts, .. } = refiner;
    for &cast in casts.iter().rev() {
        if r.operand_type(cast, 0) == r.result_type(cast) || r.is_unused(r.result(cast)) {
            r.replace(cast, &[r.operand(cast, 0)]);
        }
    }
}

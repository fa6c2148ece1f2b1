//! The rules of shape computations. The dialect's own types can hold an error, which a result must be able to pass on.

use crate::prelude::*;
use crate::support::view::{View, rules};

pub fn register(registry: &mut Registry) {
    rules!(registry,
        "shape.add shape.mul shape.div shape.get_extent shape.num_elements shape.rank" => |o| passes_errors(o, "shape.size"),
        "shape.broadcast shape.shape_of" => |o| passes_errors(o, "shape.shape"),
        "shape.assuming_all" => |o| has_operands(o, 1),
        "shape.cstr_broadcastable" => |o| has_operands(o, 2),
        "shape.const_shape" => |o| o.has_shape("result", &[o.ints("shape").len() as i64]),
        "shape.shape_of" => |o| o.has_shape("result", &[o.ty("arg").rank().map_or(DYNAMIC, |rank| rank as i64)]),
        "shape.to_extent_tensor" => to_extent_tensor,
        "shape.max shape.min" => extreme,
        "shape.meet" => meet,
        "shape.reduce" => reduce,
        "shape.yield shape.assuming_yield" => yields,
        "builtin.module func.func" => libraries,
    );
}

fn holds_errors(ty: Type) -> bool {
    ty.as_dialect().is_some_and(|item| item.dialect() == "shape")
}

fn passes_errors(o: View, wanted: &str) -> Check {
    let found = o.verifier.result_type(o.op);
    let fits = found.is(wanted) || !o.verifier.operand_types(o.op).into_iter().any(holds_errors);
    require!(
        fits,
        o.op,
        TypeMismatch,
        "an operand may hold an error, so the result must be `!{wanted}`, not `{found}`"
    );
    Ok(())
}

fn has_operands(o: View, least: usize) -> Check {
    let count = o.verifier.operands(o.op).len();
    require!(count >= least, o.op, Arity, "`{}` needs at least {}, not {count}", o.name(), counted(least, "operand"));
    Ok(())
}

fn to_extent_tensor(o: View) -> Check {
    let result = o.ty("result");
    require!(
        result.element().is_index(),
        o.op,
        TypeConstraint,
        "extents are of type `index`, but the result is `{result}`"
    );
    Ok(())
}

fn extreme(o: View) -> Check {
    let wanted = if o.ty("lhs") == o.ty("rhs") { o.ty("lhs") } else { Type::dialect("shape.size") };
    require!(holds_errors(wanted), o.op, TypeConstraint, "the operands must be sizes or shapes, not `{wanted}`");
    o.has_type("result", wanted)
}

fn meet(o: View) -> Check {
    let is_size = |name| o.ty(name).is_index() || o.ty(name).is("shape.size");
    require!(
        is_size("arg0") == is_size("arg1"),
        o.op,
        TypeMismatch,
        "the operands must both be sizes or both be shapes"
    );
    o.dims_agree(&[("arg0", "r"), ("arg1", "r")])
}

fn reduce(o: View) -> Check {
    let Some((arguments, _)) = o.region_types(0) else { return Ok(()) };
    let extent = if o.ty("shape").is("shape.shape") { Type::dialect("shape.size") } else { Type::index() };
    let wanted = [vec![Type::index(), extent], o.types("initVals")].concat();
    o.types_agree("the body's arguments", &arguments, &wanted, Type::may_equal)
}

fn yields(View { verifier: v, op }: View) -> Check {
    let Some(parent) = v.parent(op).filter(|&parent| !v.has(parent, Traits::UNKNOWN)) else { return Ok(()) };
    v.passes(op, 0..v.operands(op).len(), &v.result_types(parent), &format!("`{}` gives", v.name(parent)))
}

/// `shape.lib` names the libraries of a symbol table, and each op has its shape function in at most one.
fn libraries(View { verifier: v, op }: View) -> Check {
    let (Some(attr), anchor) = (v.attr(op, "shape.lib"), Anchor::Attr("shape.lib")) else { return Ok(()) };
    require!(v.has(op, Traits::SYMBOL_TABLE), op => anchor, InvalidAttribute, "only a symbol table can have `shape.lib`");
    let mut mapped = std::collections::HashSet::new();
    for item in attr.as_array().unwrap_or(std::slice::from_ref(attr)) {
        let library = item.as_symbol().zip(v.children(op).next()).and_then(|(path, inside)| v.symbol(inside, path));
        let library = library.filter(|&library| v.name(library) == "shape.function_library");
        require!(library.is_some(), op => anchor, UndefinedSymbol, "`{item}` is no `shape.function_library`");
        for (name, _) in
            library.and_then(|library| v.attr(library, "mapping")?.as_dictionary()).into_iter().flat_map(Attrs::iter)
        {
            require!(mapped.insert(name), op => anchor, InvalidAttribute, "two libraries have a function for `{name}`");
        }
    }
    Ok(())
}

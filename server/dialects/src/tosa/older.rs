//! TOSA before version 1.0, when shapes, shifts and zero points were attributes.

use crate::prelude::*;
use crate::support::rewriting::ensure;
use asm::OlderForm;
use transforms::Rewriter;

/// The ops, their number of operands today, and what has changed.
const REWORKED: &[(&str, usize, &str)] = &[
    ("tosa.reshape", 2, "`new_shape` is now an operand"),
    ("tosa.tile", 2, "`multiples` is now an operand"),
    ("tosa.slice", 3, "`start` and `size` are now operands"),
    ("tosa.mul", 3, "`shift` is now an operand"),
    ("tosa.pad", 3, "the padding is now a shape, and the value is required"),
    ("tosa.transpose", 1, "`perms` is now an attribute"),
    ("tosa.resize", 4, "`scale`, `offset` and `border` are now operands"),
    ("tosa.rescale", 5, "the multiplier, the shift and the zero points are now operands"),
    ("tosa.clamp", 1, "its bounds are now `min_val` and `max_val`"),
    ("tosa.negate tosa.avg_pool2d", 3, "its zero points are now operands"),
    ("tosa.matmul", 4, "its zero points are now operands"),
    ("tosa.conv2d tosa.conv3d tosa.depthwise_conv2d tosa.transpose_conv2d", 5, "its zero points are now operands"),
];

const WITH_AXIS: &str = "tosa.argmax tosa.concat tosa.reverse tosa.reduce_all tosa.reduce_any tosa.reduce_max
    tosa.reduce_min tosa.reduce_sum tosa.reduce_product";

pub fn register(registry: &mut Registry) {
    let older = &mut registry.syntax.older;
    let same = |name| OlderForm { name, today: name, until: 2503, ..OlderForm::default() };
    for name in ["tosa.const", "tosa.const_shape"] {
        let applies = |p: &mut Parser| p.attrs().get("value").is_some() && p.attrs().get("values").is_none();
        let change = "`value` is now `values`";
        older.add(OlderForm { applies: Some(applies), renamed_attr: Some(("value", "values")), change, ..same(name) });
    }
    for &(names, _, change) in REWORKED {
        for name in names.split_whitespace() {
            let form = OlderForm { applies: Some(is_reworked), is_kept: true, change, ..same(name) };
            older.add(form);
            older.add(OlderForm { parse: Some(parse), ..form });
        }
    }
    let retyped = OlderForm {
        applies: Some(has_older_attrs),
        is_kept: true,
        change: "its attributes have other types",
        ..same("")
    };
    for name in WITH_AXIS.split_whitespace().chain(["tosa.max_pool2d"]) {
        older.add(OlderForm { name, today: name, until: 2308, ..retyped });
    }
    for name in [
        "argmax",
        "clamp",
        "max_pool2d",
        "maximum",
        "minimum",
        "reduce_max",
        "reduce_min",
        "rescale",
        "resize",
        "apply_scale",
    ] {
        let name = Name::new(&format!("tosa.{name}")).as_str();
        let applies = |p: &mut Parser| {
            p.op_text().contains("mode = \"") && p.attrs().iter().all(|(_, value)| value.as_str().is_none())
        };
        older.add(OlderForm {
            applies: Some(applies),
            print: Some(print_with_string_modes),
            is_ruled_out_by: Some(has_mode),
            until: 2509,
            change: "its modes are now keywords",
            ..same(name)
        });
    }
    let lacks_type = |p: &mut Parser| p.operand_types().first().is_some_and(|ty| ty.is_unknown());
    older.add(OlderForm {
        applies: Some(lacks_type),
        until: 2507,
        change: "it states its condition's type",
        ..same("tosa.cond_if")
    });
    let product = OlderForm { today: "tosa.reduce_product", ..same("tosa.reduce_prod") };
    older.add(OlderForm { name: product.name, today: product.today, until: 2308, ..retyped });
    older.add(product);
}

fn parse(p: &mut Parser) -> Result<()> {
    let operands = p.operands()?;
    p.attr_dict()?;
    p.expect(":")?;
    let (inputs, results) = p.function_type()?;
    p.add_results(results);
    p.resolve_each(&operands, inputs)
}

fn has_mode(ir: &Ir, op: Op) -> bool {
    ir.attrs(op).iter().any(|(name, value)| name.ends_with("mode") && value.as_enum().is_some())
}

/// MLIR 22 accepts a string for `nan_mode`, but ignores it. So the two spellings mean different things to it, and each
/// has to stay as it is.
fn print_with_string_modes(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let respelt = |(name, value): (Name, &Attr)| match value.as_enum() {
        Some(mode) if name.ends_with("mode") => (name, Attr::string(mode)),
        _ => (name, value.clone()),
    };
    let attrs: Attrs = ir.attrs(op).iter().map(respelt).collect();

    printer.text(format!(" {}", printer.value_list(ir.operands(op))));
    if !attrs.is_empty() {
        printer.text(format_args!(" {attrs}"));
    }
    printer.text(format_args!(" : {}", Type::function(&ir.operand_types(op), &ir.result_types(op))));
    Some(())
}

fn has_older_attrs(p: &mut Parser) -> bool {
    p.attrs().get("axis").is_some_and(|axis| axis.ty() == Some(Type::i64()))
        || p.attrs().get("kernel").is_some_and(|kernel| kernel.as_array().is_some())
}

fn is_reworked(p: &mut Parser) -> bool {
    let (name, types) = (p.op_name(), p.operand_types());
    let today = REWORKED.iter().find(|(names, ..)| names.split_whitespace().any(|known| known == name));
    let fewer = today.and_then(|(_, count, _)| count.checked_sub(types.len()));
    p.result_types().len() == 1
        && match &name["tosa.".len()..] {
            "reshape" => fewer == Some(1) && p.attrs().get("new_shape").is_some(),
            "tile" => fewer == Some(1) && p.attrs().get("multiples").is_some(),
            "slice" => fewer == Some(2) && p.attrs().get("start").is_some(),
            "mul" => fewer == Some(1),
            "pad" => fewer == Some(1) || fewer == Some(0) && types[1].is_tensor(),
            "transpose" => types.len() == 2 && p.attrs().get("perms").is_none(),
            "clamp" => fewer == Some(0) && p.attrs().get("min_int").is_some(),
            "resize" | "rescale" => types.len() == 1,
            _ => fewer == Some(2),
        }
}

/// An operand that today's op has and the older one has not.
enum Added {
    Shape(Vec<i64>),
    Tensor(Attr),
}

fn numbers(element: Type, values: &[i64]) -> Option<Added> {
    let scalars = values.iter().map(|&value| Scalar::of(element, value)).collect::<Option<Vec<_>>>()?;
    Some(Added::Tensor(Attr::dense(Dense::new(Type::tensor(&[values.len() as i64], element), scalars))))
}

/// Removes a zero point from the attributes, or finds it in `quantization_info`. It is 0 if it is in neither.
fn zero_point(attrs: &mut Attrs, key: &str, ty: Type) -> Option<Added> {
    let value = match (attrs.remove(key), attrs.get("quantization_info")) {
        (Some(own), _) => own.as_i64()?,
        (None, Some(info)) => info.as_dictionary().or_else(|| Some(&info.as_dialect()?.params))?.get(key)?.as_i64()?,
        (None, None) => 0,
    };
    numbers(ty.element(), &[value])
}

fn accumulator(input: Type) -> Option<Type> {
    match input.element() {
        float if float.is_float() => Some(Type::float(FloatFormat::F32)),
        int if int.is_int() => Some(Type::int(if int.width() == Some(16) { 48 } else { 32 })),
        _ => None,
    }
}

fn bound(attrs: &mut Attrs, side: &str, element: Type) -> Option<()> {
    let (int, float) = (attrs.remove(&format!("{side}_int"))?, attrs.remove(&format!("{side}_fp"))?);
    let value = match element.float_format() {
        Some(format) => Scalar::Float(float.as_float()?.convert(format, Rounding::NearestEven)?),
        None => {
            let width = element.width().filter(|_| element.is_signless_int())?;
            let range = (Int::signed_min(width).to_i64()?, Int::signed_max(width).to_i64()?);
            Scalar::of(element, int.as_i64()?.clamp(range.0, range.1))?
        }
    };
    attrs.set(format!("{side}_val").as_str(), Attr::constant(element, value));
    Some(())
}

/// Brings the attributes and operands up to date, and gives the operands to be put after the second or the last.
fn rework(ir: &Ir, op: Op, attrs: &mut Attrs, operands: &mut Vec<Value>) -> Option<Vec<Added>> {
    let (input, output) = (ir.ty(*operands.first()?), ir.result_type(op));
    let shapes = |attrs: &mut Attrs, keys: &[&str]| -> Option<Vec<Added>> {
        keys.iter().map(|key| Some(Added::Shape(attrs.remove(key)?.to_ints()?))).collect()
    };
    let constant = |value: Value| analysis::fold::literal(ir, value);
    Some(match &ir.name(op)["tosa.".len()..] {
        "reshape" => shapes(attrs, &["new_shape"])?,
        "tile" => shapes(attrs, &["multiples"])?,
        "slice" => shapes(attrs, &["start", "size"])?,
        "resize" => {
            let mode = attrs.get("mode")?;
            attrs.set("mode", ods::built_in().enum_attr("tosa.resize_mode", mode.as_str().or(mode.as_enum())?)?);
            shapes(attrs, &["scale", "offset", "border"])?
        }
        "mul" => vec![numbers(Type::int(8), &[attrs.remove("shift").map_or(Some(0), |shift| shift.as_i64())?])?],
        "transpose" => {
            attrs.set("perms", Attr::i32_array(&constant(operands.pop()?)?.to_ints()?));
            Vec::new()
        }
        "pad" => {
            let given = operands.split_off(1);
            let value = match given.get(1) {
                Some(&value) => {
                    Added::Tensor(Attr::constant(Type::tensor(&[1], input.element()), constant(value)?.as_uniform()?))
                }
                None => zero_point(attrs, "input_zp", input)?,
            };
            vec![Added::Shape(constant(*given.first()?)?.to_ints()?), value]
        }
        "clamp" => {
            ["min", "max"].iter().try_for_each(|side| bound(attrs, side, input.element())).map(|()| Vec::new())?
        }
        "rescale" => {
            let mode = if attrs.remove("double_round")?.as_bool()? { "DOUBLE_ROUND" } else { "SINGLE_ROUND" };
            attrs.set("rounding_mode", ods::built_in().enum_attr("tosa.rounding_mode", mode)?);
            ensure(input.element().is_signless_int() && output.element().is_signless_int())?;
            for key in ["input_unsigned", "output_unsigned"] {
                attrs.set(key, attrs.get(key).cloned().unwrap_or(Attr::bool(false)));
            }
            let width = if attrs.get("scale32")?.as_bool()? { 32 } else { 16 };
            let multiplier = numbers(Type::int(width), &attrs.remove("multiplier")?.to_ints()?)?;
            let shift = numbers(Type::int(8), &attrs.remove("shift")?.to_ints()?)?;
            vec![multiplier, shift, zero_point(attrs, "input_zp", input)?, zero_point(attrs, "output_zp", output)?]
        }
        "negate" | "avg_pool2d" => vec![zero_point(attrs, "input_zp", input)?, zero_point(attrs, "output_zp", output)?],
        "matmul" => vec![zero_point(attrs, "a_zp", input)?, zero_point(attrs, "b_zp", ir.ty(*operands.get(1)?))?],
        name if name.contains("conv") => {
            attrs.remove("out_shape");
            vec![zero_point(attrs, "input_zp", input)?, zero_point(attrs, "weight_zp", ir.ty(*operands.get(1)?))?]
        }
        _ => Vec::new(),
    })
}

/// Puts today's op before one that was kept as it is written.
pub fn upgraded(r: &mut Rewriter, op: Op) -> Option<Op> {
    let kind =
        ods::built_in().lookup(if r.name(op) == "tosa.reduce_prod" { "tosa.reduce_product" } else { r.name(op) })?;
    let (def, mut attrs) = (kind.definition.as_deref()?, r.attrs(op).clone());
    let mut operands = r.operands(op).to_vec();
    let added = rework(r, op, &mut attrs, &mut operands)?;
    attrs.remove("quantization_info");
    for attr in &def.attrs {
        let today = match (attr.name.as_str(), attrs.get(&attr.name)) {
            ("acc_type", None) => Attr::of_type(accumulator(r.operand_type(op, 0))?),
            ("axis", Some(axis)) => Attr::int(Type::int(32), axis.as_i64()?),
            (_, Some(list)) if list.as_array().is_some() => Attr::i64_array(&list.to_ints()?),
            _ => continue,
        };
        attrs.set(attr.name.as_str(), today);
    }
    for operand in added {
        operands.push(match operand {
            Added::Tensor(value) => r.constant("tosa", &value, value.ty()?)?,
            Added::Shape(sizes) => {
                let rank = sizes.len() as i64;
                let params = Attrs::from_iter([("rank", Attr::int(Type::i64(), rank))]);
                let value = Attr::dense(Dense::from_ints(Type::tensor(&[rank], Type::index()), &sizes));
                r.constant("tosa", &value, DialectItem::bracketed("tosa.shape", rank, params).into_type())?
            }
        });
    }
    Some(r.insert(OpState { kind, attrs, operands: operands.into(), ..r.state(op) }))
}

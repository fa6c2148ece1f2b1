//! The folds of `complex`. Identities that rounding, infinities or signed zeros break need fast-math flags.

use crate::shared::rewriting::*;

pub fn register(registry: &mut Registry) {
    let folders = &mut registry.hooks.folders;
    let ops = &mut folders.ops;
    ops.add("complex.bitcast", same_type);
    ops.add("complex.neg complex.conj", involution);
    ops.add("complex.create", |f, op| {
        let whole = source_of(f, f.operand(op, 0), "complex.re")?;
        ensure(source_of(f, f.operand(op, 1), "complex.im")? == whole)?;
        Some(Fold::value(whole, "both parts come from one number"))
    });
    ops.add("complex.re complex.im", |f, op| {
        let (whole, index) = (f.operand(op, 0), usize::from(f.is(op, "complex.im")));
        match f.defined_by(whole, "complex.create") {
            Some(create) => Some(Fold::value(f.operand(create, index), "the number was made from this part")),
            None => Some(Fold::computed(Attr::new(AttrKind::Float(parts(f, whole)?[index])))),
        }
    });
    ops.add("complex.add complex.sub complex.mul complex.div", neutral_operand);
    ops.add("complex.add complex.sub", |f, op| {
        let is_sum = f.is(op, "complex.add");
        (0..=usize::from(is_sum)).find_map(|side| {
            let (a, b) = sides(f, f.producer(op, side, if is_sum { "complex.sub" } else { "complex.add" })?);
            let returns_exactly = || {
                let (start, term) = (parts(f, a)?, parts(f, b)?);
                ensure(sum(sum(start, term, !is_sum)?, term, is_sum)? == start)
            };
            ensure(b == f.operand(op, 1 - side))?;
            ensure(has_flags(f, op, "fastmath", &["reassoc", "nsz"])).or_else(returns_exactly)?;
            Some(Fold::value(a, "adding and subtracting cancel"))
        })
    });
    ops.add("complex.exp", |f, op| {
        let x = source_of(f, f.operand(op, 0), "complex.log")?;
        let is_allowed = has_flags(f, op, "fastmath", &["reassoc", "afn"]) || is_moderate(f, x);
        is_allowed.then(|| Fold::value(x, "exp(log(x)) = x"))
    });
    ops.add("complex.log", |f, op| {
        let x = source_of(f, f.operand(op, 0), "complex.exp")?;
        is_moderate(f, x).then(|| Fold::value(x, "log(exp(x)) = x, since the imaginary part is small"))
    });
    let exact = "complex.create complex.neg complex.conj complex.add complex.sub complex.mul complex.div complex.abs
        complex.eq complex.neq";
    folders.evaluators.add(exact, |f, op| evaluate(f, op).map(Fold::computed));
}

pub fn materialize(value: &Attr, ty: Type) -> Option<OpState> {
    let fits = matches!(value.as_array()?, [re, im] if re.ty() == im.ty() && re.ty().is_some() && re.ty() == ty.complex_element());
    fits.then(|| constant_op("complex.constant", "value", value, ty))
}

fn parts(f: &Folder, value: Value) -> Option<[Float; 2]> {
    let constant = f.constant(value)?;
    let [re, im] = constant.as_array()? else { return None };
    Some([re.as_float()?, im.as_float()?])
}

/// Whether the value is a real constant near 1, where `exp` and `log` undo each other but for their own rounding.
fn is_moderate(f: &Folder, value: Value) -> bool {
    parts(f, value).is_some_and(|[re, im]| (0.5..=2.0).contains(&re.to_f64()) && im.is(0.0))
}

/// `a + b` if `adds`, and otherwise `a - b`.
fn sum(a: [Float; 2], b: [Float; 2], adds: bool) -> Option<[Float; 2]> {
    let combine = if adds { Float::plus } else { Float::minus };
    Some([combine(a[0], b[0])?, combine(a[1], b[1])?])
}

fn neutral_operand(f: &Folder, op: Op) -> Option<Fold> {
    let [re, im] = parts(f, f.operand(op, 1))?;
    let allows = |flags: &[&str]| has_flags(f, op, "fastmath", flags);
    let keeps_constant =
        || parts(f, f.operand(op, 0)).is_some_and(|x| sum(x, [re, im], f.is(op, "complex.add")) == Some(x));
    let is_zero = |sign: f64| {
        re.is(sign) && im.is(sign) || re.is_zero() && im.is_zero() && (allows(&["nsz"]) || keeps_constant())
    };
    let rule = match mnemonic(f, op) {
        "add" => is_zero(-0.0).then_some("adding this zero changes nothing"),
        "sub" => is_zero(0.0).then_some("subtracting this zero changes nothing"),
        _ => {
            (re.is(1.0) && im.is_zero() && allows(&["nnan", "nsz"])).then_some("1.0 is neutral, with `nnan` and `nsz`")
        }
    };
    Some(Fold::value(f.operand(op, 0), rule?))
}

fn evaluate(f: &Folder, op: Op) -> Option<Attr> {
    let number = |parts: [Float; 2]| Some(Attr::array(parts.map(|part| Attr::new(AttrKind::Float(part)))));
    let name = mnemonic(f, op);
    if name == "create" {
        return number([f.float(f.operand(op, 0))?, f.float(f.operand(op, 1))?]);
    }
    let ([a, b], [c, d]) = (parts(f, f.operand(op, 0))?, parts(f, *f.operands(op).last()?)?);
    match name {
        "neg" => number([a.negated()?, b.negated()?]),
        "conj" => number([a, b.negated()?]),
        "add" | "sub" => number(sum([a, b], [c, d], name == "add")?),
        "eq" | "neq" => {
            let equal = [a.compare(c), b.compare(d)].iter().all(|order| order.is_some_and(|order| order.is_eq()));
            Some(Attr::bool(equal == (name == "eq")))
        }
        // Lowerings differ in how they treat infinities and intermediate overflow.
        _ => {
            let [a, b, c, d] = [a, b, c, d].map(|part| part.convert(FloatFormat::F128, Rounding::NearestEven));
            let (a, b, c, d, format) = (a?, b?, c?, d?, f.operand_type(op, 0).complex_element()?.float_format()?);
            let dot = |a: Float, b: Float, c: Float, d: Float| a.times(b)?.plus(c.times(d)?);
            let narrow = |part: Float| part.convert(format, Rounding::NearestEven).filter(|part| part.is_finite());
            let norm = dot(c, c, d, d)?;
            match name {
                "abs" => Some(Attr::new(AttrKind::Float(narrow(norm.sqrt()?)?))),
                "mul" => number([narrow(dot(a, c, b.negated()?, d)?)?, narrow(dot(a, d, b, c)?)?]),
                _ => number([
                    narrow(dot(a, c, b, d)?.divided_by(norm)?)?,
                    narrow(dot(b, c, a.negated()?, d)?.divided_by(norm)?)?,
                ]),
            }
        }
    }
}

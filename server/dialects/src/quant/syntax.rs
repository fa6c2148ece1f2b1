//! Quantized types. Their parameters are `storage`, `signed` and `expressed`, and for a uniform type `scales` and
//! `zero_points`, with `axis` if it is quantized per axis, or `axes`, `blocks` and `shape` if per block.

use crate::prelude::*;
use asm::{Error, TokenKind};

pub fn register(registry: &mut Registry) {
    registry.syntax.item("!quant.uniform", |p| quantized(p, "quant.uniform", uniform));
    registry.syntax.item("!quant.any", |p| quantized(p, "quant.any", any));
    registry.syntax.item("!quant.calibrated", |p| quantized(p, "quant.calibrated", calibrated));
}

/// A parameter of a quantized type.
pub fn param(ty: Type, name: &str) -> Option<&'static Attr> {
    ty.param(name).filter(|_| ty.as_dialect().is_some_and(|item| item.dialect() == "quant"))
}

/// The signless integer that holds a quantized type's values; any other type itself.
pub fn storage_type(ty: Type) -> Type {
    param(ty, "storage").and_then(Attr::as_type).unwrap_or(ty)
}

fn quantized(p: &mut Parser, name: &str, body: fn(&mut Parser, &mut Attrs) -> Result<String>) -> Result<DialectItem> {
    let mut params = Attrs::default();
    let text = p.within("<>", |p| body(p, &mut params))?;
    Ok(DialectItem::exact(name, format!("{name}<{text}>"), params))
}

fn ensure(p: &Parser, holds: bool, start: u32, message: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(p.error_from(start, Code::InvalidType, message)) }
}

/// `i8` or `u8<0:15>`.
fn storage(p: &mut Parser, params: &mut Attrs) -> Result<String> {
    let (start, word) = (p.offset(), p.token().text);
    if FloatFormat::from_name(word).is_some_and(|format| format.width() <= 8) {
        return Err(Error::Unsupported);
    }
    let prefixes = [("i", true), ("si", true), ("u", false), ("ui", false)];
    let parsed = prefixes.iter().find_map(|&(prefix, signed)| Some((word.strip_prefix(prefix)?.parse().ok()?, signed)));
    let (width, signed): (u32, bool) = parsed.ok_or_else(|| p.expected("a storage type such as `i8` or `u8`"))?;
    p.bump();
    ensure(p, (1..=32).contains(&width), start, "a storage type has from 1 to 32 bits")?;
    params.set("storage", Attr::of_type(Type::int(width)));
    params.set("signed", Attr::bool(signed));
    let whole = if signed { (-(1i64 << (width - 1)), (1 << (width - 1)) - 1) } else { (0, (1 << width) - 1) };
    let (low, high) = if p.at("<") { range(p, Parser::integer)? } else { whole };
    let message = format!("the range must be an increasing one within {}:{}", whole.0, whole.1);
    ensure(p, whole.0 <= low && low < high && high <= whole.1, start, &message)?;
    let bounds = if (low, high) == whole { String::new() } else { format!("<{low}:{high}>") };
    Ok(format!("{}{width}{bounds}", if signed { 'i' } else { 'u' }))
}

fn range<'a, T>(p: &mut Parser<'a>, bound: fn(&mut Parser<'a>) -> Result<T>) -> Result<(T, T)> {
    p.within("<>", |p| Ok((bound(p)?, p.expect(":").and_then(|()| bound(p))?)))
}

fn expressed(p: &mut Parser, params: &mut Attrs) -> Result<Type> {
    p.type_where("a float type", Type::is_float).inspect(|&ty| params.set("expressed", Attr::of_type(ty)))
}

fn real(p: &mut Parser) -> Result<Float> {
    p.scalar(Type::f64())?.as_float().ok_or(Error::Unsupported)
}

fn any(p: &mut Parser, params: &mut Attrs) -> Result<String> {
    let storage = storage(p, params)?;
    Ok(if p.eat(":") { format!("{storage}:{}", expressed(p, params)?) } else { storage })
}

fn calibrated(p: &mut Parser, params: &mut Attrs) -> Result<String> {
    let (start, ty) = (p.offset(), expressed(p, params)?);
    let (low, high) = range(p, real)?;
    ensure(p, low.to_f64() < high.to_f64(), start, "the minimum must be below the maximum")?;
    Ok(format!("{ty}<{low}:{high}>"))
}

struct Scales {
    expressed: Type,
    scales: Vec<Attr>,
    zero_points: Vec<i64>,
}

impl Scales {
    /// `scale` or `scale:zero_point`.
    fn one(&mut self, p: &mut Parser) -> Result<String> {
        let (start, scale) = (p.offset(), real(p)?);
        let rounded = self.expressed.float_format().and_then(|format| Float::from_f64(format, scale.to_f64()));
        let fits = scale.to_f64() > 0.0 && rounded.is_none_or(|near| near.to_f64() > 0.0 && near.to_f64().is_finite());
        ensure(p, fits, start, &format!("a scale must be a positive number in the range of `{}`", self.expressed))?;
        let zero_point = if p.eat(":") { p.integer()? } else { 0 };
        self.scales.push(Attr::new(AttrKind::Float(scale)));
        self.zero_points.push(zero_point);
        Ok(if zero_point == 0 { scale.to_string() } else { format!("{scale}:{zero_point}") })
    }

    /// Nested lists in braces. Gives their text and shape.
    fn nested(&mut self, p: &mut Parser, separator: &str) -> Result<(String, Vec<i64>)> {
        let start = p.offset();
        let item = |p: &mut Parser| match p.at("{") {
            true => p.nested(|p| self.nested(p, separator)),
            false => Ok((self.one(p)?, Vec::new())),
        };
        let items = p.within("{}", |p| p.separated(item))?;
        ensure(p, items.iter().all(|(_, shape)| *shape == items[0].1), start, "the lists must all have one shape")?;
        let shape = [&[items.len() as i64][..], &items[0].1].concat();
        Ok((format!("{{{}}}", join(items.iter().map(|(text, _)| text), separator)), shape))
    }
}

/// `{axis:block, …}`.
fn blocks(p: &mut Parser, params: &mut Attrs) -> Result<String> {
    let start = p.offset();
    let pairs = p.list("{}", |p| Ok((p.integer()?, p.expect(":").and_then(|()| p.integer())?)))?;
    let fits = pairs.iter().all(|&(axis, block)| axis >= 0 && block > 0);
    ensure(p, fits, start, "an axis cannot be negative, and a block size must be positive")?;
    let (axes, sizes): (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();
    params.set("axes", Attr::i64_array(&axes));
    params.set("blocks", Attr::i64_array(&sizes));
    Ok(format!("{{{}}}", join(pairs.iter().map(|(axis, block)| format!("{axis}:{block}")), ", ")))
}

fn uniform(p: &mut Parser, params: &mut Attrs) -> Result<String> {
    let storage = storage(p, params)?;
    p.expect(":")?;
    let mut all = Scales { expressed: expressed(p, params)?, scales: Vec::new(), zero_points: Vec::new() };
    let rest = if !p.eat(":") {
        p.expect(",")?;
        format!(", {}", all.one(p)?)
    } else if p.at("{") {
        let blocks = blocks(p, params)?;
        p.expect(",")?;
        let (text, shape) = all.nested(p, ", ")?;
        params.set("shape", Attr::i64_array(&shape));
        format!(":{blocks}, {text}")
    } else {
        if !p.at_kind(TokenKind::Integer) {
            return Err(p.expected("an axis"));
        }
        let axis = p.integer()?;
        params.set("axis", Attr::int(Type::i64(), axis));
        p.expect(",")?;
        format!(":{axis}, {}", all.nested(p, ",")?.0)
    };
    params.set("scales", Attr::array(all.scales));
    params.set("zero_points", Attr::i64_array(&all.zero_points));
    Ok(format!("{storage}:{}{rest}", all.expressed))
}

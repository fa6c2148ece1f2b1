//! Quantized types. Each parser fills in the type's parameters, and gives the text that the type is printed with.

use crate::Registry;
use crate::support::rewriting::ensure;
use asm::{Error, Parser, Result, TokenKind};
use ir::{Attr, AttrKind, Attrs, Code, DialectItem, Float, FloatFormat, Type, join};

/// The parameters of every quantized type that has them.
pub(super) const STORAGE: &str = "storage";
pub(super) const EXPRESSED: &str = "expressed";
pub(super) const SIGNED: &str = "signed";
pub(super) const LEAST: &str = "least";
pub(super) const GREATEST: &str = "greatest";

/// Those of a uniform type, as flat lists.
pub(super) const SCALES: &str = "scales";
pub(super) const ZERO_POINTS: &str = "zero_points";

/// That of a type that is quantized per axis.
pub(super) const AXIS: &str = "axis";

/// Those of a type that is quantized per block: the axes, the size of a block along each, and the shape of the scales.
pub(super) const AXES: &str = "axes";
pub(super) const BLOCKS: &str = "blocks";
pub(super) const SHAPE: &str = "shape";

/// MLIR's own limit.
const MAX_STORAGE_WIDTH: u32 = 32;

/// What stands before the width of a storage type, and whether that makes it signed.
const STORAGE_PREFIXES: [(&str, bool); 4] = [("i", true), ("si", true), ("u", false), ("ui", false)];

type ParseBody = fn(&mut Parser, &mut Attrs) -> Result<String>;

pub(super) fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.item("!quant.uniform", |parser| parse_type(parser, "quant.uniform", parse_uniform));
    syntax.item("!quant.any", |parser| parse_type(parser, "quant.any", parse_any));
    syntax.item("!quant.calibrated", |parser| parse_type(parser, "quant.calibrated", parse_calibrated));
}

/// A parameter of a quantized type.
pub fn param(ty: Type, name: &str) -> Option<&'static Attr> {
    ensure(ty.as_dialect()?.dialect() == "quant")?;
    ty.param(name)
}

/// The signless integer that holds a quantized type's values; any other type itself.
pub fn storage_type(ty: Type) -> Type {
    param(ty, STORAGE).and_then(Attr::as_type).unwrap_or(ty)
}

fn parse_type(parser: &mut Parser, name: &str, parse_body: ParseBody) -> Result<DialectItem> {
    let mut params = Attrs::default();
    let text = parser.within("<>", |parser| parse_body(parser, &mut params))?;
    Ok(DialectItem::exact(name, format!("{name}<{text}>"), params))
}

/// An error on the text from `start`, unless the condition holds.
fn check(parser: &Parser, holds: bool, start: u32, message: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(parser.error_from(start, Code::InvalidType, message)) }
}

/// `i8` or `i8:f32`
fn parse_any(parser: &mut Parser, params: &mut Attrs) -> Result<String> {
    let storage = parse_storage(parser, params)?;
    if !parser.eat(":") {
        return Ok(storage);
    }

    let expressed = parse_expressed(parser, params)?;
    Ok(format!("{storage}:{expressed}"))
}

/// `f32<-1.0:1.0>`
fn parse_calibrated(parser: &mut Parser, params: &mut Attrs) -> Result<String> {
    let start = parser.offset();
    let expressed = parse_expressed(parser, params)?;
    let (low, high) = parser.within("<>", |parser| parse_pair(parser, parse_real))?;

    check(parser, low.to_f64() < high.to_f64(), start, "the minimum must be below the maximum")?;
    Ok(format!("{expressed}<{low}:{high}>"))
}

/// `i8:f32, 0.5:3`, `i8:f32:1, {0.5, 0.25}` or `i8:f32:{0:2}, {{0.5}, {0.25}}`
fn parse_uniform(parser: &mut Parser, params: &mut Attrs) -> Result<String> {
    let storage = parse_storage(parser, params)?;
    parser.expect(":")?;
    let expressed = parse_expressed(parser, params)?;

    let mut scales = Scales { expressed, scales: Vec::new(), zero_points: Vec::new() };
    let rest = if !parser.eat(":") {
        parser.expect(",")?;
        format!(", {}", scales.parse_one(parser)?)
    } else if parser.at("{") {
        parse_per_block(parser, params, &mut scales)?
    } else {
        parse_per_axis(parser, params, &mut scales)?
    };

    params.set(SCALES, Attr::array(scales.scales));
    params.set(ZERO_POINTS, Attr::i64_array(&scales.zero_points));
    Ok(format!("{storage}:{expressed}{rest}"))
}

/// `1, {0.5, 0.25}`
fn parse_per_axis(parser: &mut Parser, params: &mut Attrs, scales: &mut Scales) -> Result<String> {
    if !parser.at_kind(TokenKind::Integer) {
        return Err(parser.expected("an axis"));
    }
    let axis = parser.integer()?;
    params.set(AXIS, Attr::int(Type::i64(), axis));

    parser.expect(",")?;
    let list = scales.parse_list(parser, ",")?;
    Ok(format!(":{axis}, {}", list.text))
}

/// `{axis:block, …}, {{0.5}, {0.25}}`
fn parse_per_block(parser: &mut Parser, params: &mut Attrs, scales: &mut Scales) -> Result<String> {
    let start = parser.offset();
    let pairs = parser.list("{}", |parser| parse_pair(parser, Parser::integer))?;
    let fits = pairs.iter().all(|&(axis, block)| axis >= 0 && block > 0);
    check(parser, fits, start, "an axis cannot be negative, and a block size must be positive")?;

    let (axes, blocks): (Vec<i64>, Vec<i64>) = pairs.iter().copied().unzip();
    params.set(AXES, Attr::i64_array(&axes));
    params.set(BLOCKS, Attr::i64_array(&blocks));

    parser.expect(",")?;
    let list = scales.parse_list(parser, ", ")?;
    params.set(SHAPE, Attr::i64_array(&list.shape));

    let pairs = join(pairs.iter().map(|(axis, block)| format!("{axis}:{block}")), ", ");
    Ok(format!(":{{{pairs}}}, {}", list.text))
}

/// `i8` or `u8<0:15>`
fn parse_storage(parser: &mut Parser, params: &mut Attrs) -> Result<String> {
    let start = parser.offset();
    let word = parser.token().text;

    // Later releases store values in small floats too. Such a type is kept as it is written.
    if FloatFormat::from_name(word).is_some_and(|format| format.width() <= 8) {
        return Err(Error::Unsupported);
    }

    let Some((width, is_signed)) = width_and_sign(word) else {
        return Err(parser.expected("a storage type such as `i8` or `u8`"));
    };
    parser.bump();
    check(parser, (1..=MAX_STORAGE_WIDTH).contains(&width), start, "a storage type has from 1 to 32 bits")?;
    params.set(STORAGE, Attr::of_type(Type::int(width)));
    params.set(SIGNED, Attr::bool(is_signed));

    let name = if is_signed { format!("i{width}") } else { format!("u{width}") };

    let value_count = 1i64 << width;
    let least = if is_signed { -value_count / 2 } else { 0 };
    let greatest = least + value_count - 1;

    let (low, high) = match parser.at("<") {
        true => parser.within("<>", |parser| parse_pair(parser, Parser::integer))?,
        false => (least, greatest),
    };
    params.set(LEAST, Attr::int(Type::i64(), low));
    params.set(GREATEST, Attr::int(Type::i64(), high));

    let message = format!("the range must be an increasing one within {least}:{greatest}");
    check(parser, least <= low && low < high && high <= greatest, start, &message)?;

    Ok(if low == least && high == greatest { name } else { format!("{name}<{low}:{high}>") })
}

fn width_and_sign(word: &str) -> Option<(u32, bool)> {
    STORAGE_PREFIXES.into_iter().find_map(|(prefix, is_signed)| {
        let width = word.strip_prefix(prefix)?.parse().ok()?;
        Some((width, is_signed))
    })
}

fn parse_expressed(parser: &mut Parser, params: &mut Attrs) -> Result<Type> {
    let ty = parser.type_where("a float type", Type::is_float)?;
    params.set(EXPRESSED, Attr::of_type(ty));
    Ok(ty)
}

/// `first:second`
fn parse_pair<'a, T>(parser: &mut Parser<'a>, parse: fn(&mut Parser<'a>) -> Result<T>) -> Result<(T, T)> {
    let first = parse(parser)?;
    parser.expect(":")?;
    Ok((first, parse(parser)?))
}

fn parse_real(parser: &mut Parser) -> Result<Float> {
    parser.scalar(Type::f64())?.as_float().ok_or(Error::Unsupported)
}

/// The scales and zero points that have been read so far.
struct Scales {
    expressed: Type,
    scales: Vec<Attr>,
    zero_points: Vec<i64>,
}

/// Scales in nested braces. A single scale has the empty shape.
struct ScaleList {
    text: String,
    shape: Vec<i64>,
}

impl Scales {
    /// `scale` or `scale:zero_point`
    fn parse_one(&mut self, parser: &mut Parser) -> Result<String> {
        let start = parser.offset();
        let scale = parse_real(parser)?;

        let rounded = self.expressed.float_format().and_then(|format| Float::from_f64(format, scale.to_f64()));
        let is_in_range = rounded.is_none_or(|rounded| rounded.to_f64() > 0.0 && rounded.to_f64().is_finite());
        let message = format!("a scale must be a positive number in the range of `{}`", self.expressed);
        check(parser, scale.to_f64() > 0.0 && is_in_range, start, &message)?;

        let zero_point = if parser.eat(":") { parser.integer()? } else { 0 };
        self.scales.push(Attr::new(AttrKind::Float(scale)));
        self.zero_points.push(zero_point);

        Ok(if zero_point == 0 { scale.to_string() } else { format!("{scale}:{zero_point}") })
    }

    /// `separator` is what MLIR prints between the items.
    fn parse_list(&mut self, parser: &mut Parser, separator: &str) -> Result<ScaleList> {
        let start = parser.offset();
        let items = parser.within("{}", |parser| parser.separated(|parser| self.parse_item(parser, separator)))?;

        let item_shape = &items[0].shape;
        let is_regular = items.iter().all(|item| item.shape == *item_shape);
        check(parser, is_regular, start, "the lists must all have one shape")?;

        let text = format!("{{{}}}", join(items.iter().map(|item| &item.text), separator));
        let shape = [&[items.len() as i64], item_shape.as_slice()].concat();
        Ok(ScaleList { text, shape })
    }

    fn parse_item(&mut self, parser: &mut Parser, separator: &str) -> Result<ScaleList> {
        if parser.at("{") {
            return parser.nested(|parser| self.parse_list(parser, separator));
        }
        Ok(ScaleList { text: self.parse_one(parser)?, shape: Vec::new() })
    }
}

//! What the name of a named op implies: its indexing maps and the formula in its body.

use crate::prelude::*;

/// The loops that index the two inputs and the output. `a+b` is a window: `a * stride + b * dilation`.
const LAYOUTS: &[(&str, [&str; 3])] = &[
    ("batch_matmul", ["0 1 3", "0 3 2", "0 1 2"]),
    ("batch_matvec", ["0 1 2", "0 2", "0 1"]),
    ("batch_mmt4d", ["0 1 3 4 6", "0 2 3 5 6", "0 1 2 4 5"]),
    ("batch_reduce_matmul", ["0 1 3", "0 3 2", "1 2"]),
    ("batch_vecmat", ["0 2", "0 2 1", "0 1"]),
    ("conv_1d", ["0+1", "1", "0"]),
    ("conv_1d_ncw_fcw", ["0 3 2+4", "1 3 4", "0 1 2"]),
    ("conv_1d_nwc_wcf", ["0 1+3 4", "3 4 2", "0 1 2"]),
    ("conv_2d", ["0+2 1+3", "2 3", "0 1"]),
    ("conv_2d_nchw_fchw", ["0 4 2+5 3+6", "1 4 5 6", "0 1 2 3"]),
    ("conv_2d_ngchw_fgchw", ["0 1 5 3+6 4+7", "2 1 5 6 7", "0 1 2 3 4"]),
    ("conv_2d_ngchw_gfchw", ["0 1 5 3+6 4+7", "1 2 5 6 7", "0 1 2 3 4"]),
    ("conv_2d_nhwc_fhwc", ["0 1+4 2+5 6", "3 4 5 6", "0 1 2 3"]),
    ("conv_2d_nhwc_hwcf", ["0 1+4 2+5 6", "4 5 6 3", "0 1 2 3"]),
    ("conv_2d_nhwgc_gfhwc", ["0 1+5 2+6 3 7", "3 4 5 6 7", "0 1 2 3 4"]),
    ("conv_3d", ["0+3 1+4 2+5", "3 4 5", "0 1 2"]),
    ("conv_3d_ncdhw_fcdhw", ["0 5 2+6 3+7 4+8", "1 5 6 7 8", "0 1 2 3 4"]),
    ("conv_3d_ndhwc_dhwcf", ["0 1+5 2+6 3+7 8", "5 6 7 8 4", "0 1 2 3 4"]),
    ("depthwise_conv_1d_ncw_cw", ["0 2 1+3", "2 3", "0 2 1"]),
    ("depthwise_conv_1d_nwc_wc", ["0 1+3 2", "3 2", "0 1 2"]),
    ("depthwise_conv_1d_nwc_wcm", ["0 1+4 2", "4 2 3", "0 1 2 3"]),
    ("depthwise_conv_2d_nchw_chw", ["0 3 1+4 2+5", "3 4 5", "0 3 1 2"]),
    ("depthwise_conv_2d_nhwc_hwc", ["0 1+4 2+5 3", "4 5 3", "0 1 2 3"]),
    ("depthwise_conv_2d_nhwc_hwcm", ["0 1+5 2+6 3", "5 6 3 4", "0 1 2 3 4"]),
    ("depthwise_conv_3d_ncdhw_cdhw", ["0 7 1+4 2+5 3+6", "7 4 5 6", "0 7 1 2 3"]),
    ("depthwise_conv_3d_ndhwc_dhwc", ["0 1+4 2+5 3+6 7", "4 5 6 7", "0 1 2 3 7"]),
    ("depthwise_conv_3d_ndhwc_dhwcm", ["0 1+5 2+6 3+7 8", "5 6 7 8 4", "0 1 2 3 8 4"]),
    ("dot", ["0", "0", ""]),
    ("matmul", ["0 2", "2 1", "0 1"]),
    ("matvec", ["0 1", "1", "0"]),
    ("mmt4d", ["0 2 3 5", "1 2 4 5", "0 1 3 4"]),
    ("pooling_nchw", ["0 1 2+4 3+5", "4 5", "0 1 2 3"]),
    ("pooling_ncw", ["0 1 2+3", "3", "0 1 2"]),
    ("pooling_ndhwc", ["0 1+5 2+6 3+7 4", "5 6 7", "0 1 2 3 4"]),
    ("pooling_nhwc", ["0 1+4 2+5 3", "4 5", "0 1 2 3"]),
    ("pooling_nwc", ["0 1+3 2", "3", "0 1 2"]),
    ("vecmat", ["1", "1 0", "0"]),
];

/// What follows a pooling's layout in its name, and its formula.
const POOLINGS: &[(&str, &str)] = &[
    ("_sum", "2 0 cast add"),
    ("_max", "2 0 cast max_signed"),
    ("_min", "2 0 cast min_signed"),
    ("_max_unsigned", "2 0 cast_unsigned max_unsigned"),
    ("_min_unsigned", "2 0 cast_unsigned min_unsigned"),
];

const UNARY: &[&str] =
    &["abs", "ceil", "erf", "exp", "floor", "log", "negf", "reciprocal", "round", "rsqrt", "sqrt", "square", "tanh"];
const BINARY: &[&str] =
    &["add", "sub", "mul", "div", "div_unsigned", "powf", "max_signed", "min_signed", "max_unsigned", "min_unsigned"];

const MULTIPLY_ADD: &str = "2 0 cast 1 cast mul add";
const WITH_ZERO_POINTS: &str = "4 0 cast 2 cast sub 1 cast 3 cast sub mul add";
/// Two rounds of a linear congruential generator, scaled to the range between the first two inputs.
const RANDOM: &str = "=2147483647 f64 @1 i32 @0 i32 2 add =1103515245 i32 mul =12345 i32 add add \
    =1103515245 i32 mul =12345 i32 add f64 add 1 0 sub =2.3283064e-10 mul mul 0 add cast";

fn mnemonic(name: &str) -> &str {
    name.strip_prefix("linalg.").unwrap_or(name)
}

fn pooling(name: &str) -> Option<(&str, &'static str)> {
    let split = |&(suffix, formula): &(&str, &'static str)| Some((name.strip_suffix(suffix)?, formula));
    POOLINGS.iter().find_map(split).filter(|_| name.starts_with("pooling_"))
}

/// The op without zero points that a quantized op goes with.
fn unquantized(name: &str) -> Option<&str> {
    name.strip_suffix("_q").or_else(|| name.strip_prefix("quantized_"))
}

fn layout(name: &str) -> Option<[&'static str; 3]> {
    let base = unquantized(name).or(pooling(name).map(|(base, _)| base)).unwrap_or(name);
    LAYOUTS.iter().find(|(known, _)| *known == base).map(|(_, layout)| *layout)
}

pub fn is_named(name: &str) -> bool {
    name == "linalg.elementwise" || formula(name, &Attrs::default()).is_some()
}

/// The number of inputs and the formula of the body, as `body::build` reads it.
pub fn formula(name: &str, attrs: &Attrs) -> Option<(usize, String)> {
    let name = match mnemonic(name) {
        "elementwise" => attrs.get("kind")?.as_enum()?,
        "max" => "max_signed",
        "min" => "min_signed",
        name => name,
    };
    Some(match name {
        "fill" | "transpose" | "broadcast" => (1, "0".into()),
        "copy" => (1, "0 cast".into()),
        "select" => (3, "0 1 2 select".into()),
        "fill_rng_2d" => (3, RANDOM.into()),
        "contract" => (2, MULTIPLY_ADD.into()),
        _ if UNARY.contains(&name) => (1, format!("0 {name}")),
        _ if BINARY.contains(&name) => (2, format!("0 1 {name}")),
        _ if unquantized(name).is_some() => (4, WITH_ZERO_POINTS.into()),
        _ => layout(name).map(|_| (2, pooling(name).map_or(MULTIPLY_ADD, |(_, formula)| formula).into()))?,
    })
}

/// The maps of a named op that gives none of its own. `operands` holds the types of its inputs, then of its output.
pub fn default_maps(name: &str, attrs: &Attrs, operands: &[Type]) -> Option<Vec<AffineMap>> {
    let name = mnemonic(name);
    if let Some(layout) = layout(name) {
        let loops = layout.iter().flat_map(|map| map.bytes()).max()? - b'0' + 1;
        let mut maps = layout.iter().map(|map| spelt_map(map, loops.into(), attrs)).collect::<Option<Vec<_>>>()?;
        if unquantized(name).is_some() {
            maps.splice(2..2, [(); 2].map(|()| AffineMap::new(loops.into(), 0, [])));
        }
        return Some(maps);
    }
    let rank = super::structured::dims(*operands.last()?).len();
    let (inputs, _) = formula(name, attrs).filter(|_| name != "contract")?;
    let rank = if name == "fill_rng_2d" { 2 } else { rank };
    let is_scalar = |index: usize| operands.get(index).is_some_and(|&ty| super::structured::dims(ty).is_empty());
    let is_repeated = |index| name.starts_with("fill") || name != "elementwise" && is_scalar(index);
    let input_map = |index| AffineMap::projection(rank, 0..if is_repeated(index) { 0 } else { rank });
    Some((0..inputs).map(input_map).chain([AffineMap::identity(rank)]).collect())
}

fn spelt_map(spelling: &str, loops: usize, attrs: &Attrs) -> Option<AffineMap> {
    let dim = |digit: &str| digit.parse().ok().map(AffineExpr::Dim);
    let mut windows = 0..;
    let results = spelling.split(' ').map(|result| {
        let Some((position, offset)) = result.split_once('+') else { return dim(result) };
        let window = windows.next()?;
        let factor = |name| attrs.get(name).map_or(Some(1), |all| all.to_ints()?.get(window).copied());
        let [stride, dilation] = ["strides", "dilations"].map(|name| factor(name).map(AffineExpr::Constant));
        Some(dim(position)? * stride? + dim(offset)? * dilation?)
    });
    Some(AffineMap::new(loops, 0, results.collect::<Option<Vec<_>>>()?))
}

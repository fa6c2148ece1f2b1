//! Recognizes the C++ that builds an operand's or a result's only type.

use crate::predicates::float_format;
use crate::records::{Records, normalized};
use crate::snippets::Patterns;
use ir::FloatFormat;
use regex_lite::Captures;
use std::sync::LazyLock;

type Build = fn(&Records, &Captures) -> Option<String>;

const CALLS: &[(&str, Build)] = &[
    (r"\$_builder\.get(?:IntegerType\((\d+)\)|I(\d+)Type\(\))", |_, found| {
        Some(format!("i{}", found.get(1).or(found.get(2))?.as_str()))
    }),
    (r"\$_builder\.getIntegerType\((\d+),(?:/\*.*\*/)?(true|false)\)", |_, found| {
        Some(format!("{}i{}", if &found[2] == "true" { 's' } else { 'u' }, &found[1]))
    }),
    (r"\$_builder\.get(Index|None|[BT]?F\d+)Type\(\)", |_, found| Some(found[1].to_lowercase())),
    (r"VectorType::get\(\{([\d,]+)\},(.*)\)", |records, found| {
        Some(format!("vector<{}x{}>", found[1].replace(',', "x"), built_type(records, &found[2])?))
    }),
    (r"pdl::RangeType::get\((.+)\)", |records, found| {
        Some(format!("!pdl.range<{}>", built_type(records, &found[1])?.strip_prefix("!pdl.")?))
    }),
    (r"\$_builder\.getType<([\w:]+)>\((\d*)\)|([\w:]+)::get\(\$_builder\.getContext\(\)\)", instance),
];

/// Types that ops build but that the dumps do not always define.
const OUTSIDE_TABLEGEN: &[(&str, &str)] = &[
    ("LLVM::LLVMPointerType", "llvm.ptr"),
    ("LLVM::LLVMTokenType", "llvm.token"),
    ("gpu::AsyncTokenType", "gpu.async.token"),
    ("gpu::SparseDnTensorHandleType", "gpu.sparse.dntensor_handle"),
    ("gpu::SparseSpMatHandleType", "gpu.sparse.spmat_handle"),
    ("gpu::SparseSpGEMMOpHandleType", "gpu.sparse.spgemmop_handle"),
];

/// The spelling of the type that a builder call makes.
pub fn built_type(records: &Records, call: &str) -> Option<String> {
    static PATTERNS: LazyLock<Patterns<Build>> = LazyLock::new(|| Patterns::new(CALLS));

    let call = normalized(call);
    let (build, found) = PATTERNS.find(&call)?;
    build(records, &found)
}

/// A type of a named class, with at most one number as its parameter.
fn instance(records: &Records, found: &Captures) -> Option<String> {
    let class = found.get(1).or(found.get(3))?.as_str();
    if let Some(builtin) = float_format(class).map(FloatFormat::name).or((class == "NoneType").then_some("none")) {
        return Some(builtin.to_owned());
    }

    let defined = records.by_cpp_name("AttrOrTypeDef", "", class).and_then(|record| record.item_name());
    let outside = || OUTSIDE_TABLEGEN.iter().find(|(cpp, _)| *cpp == class).map(|(_, name)| name.to_string());
    let name = defined.or_else(outside)?;

    Some(match found.get(2).map_or("", |parameter| parameter.as_str()) {
        "" | "0" => format!("!{name}"),
        parameter => format!("!{name}<{parameter}>"),
    })
}

//! Recognizes the C++ snippets in predicates on types and attributes.

use crate::records::{Record, Records, unqualified};
use crate::snippets::{Patterns, simplified};
use ir::FloatFormat;
use ods::Constraint::{
    self, All, Any, Dims, Each, EachDim, Either, Element, ElementCount, Is, Item, Length, Not, Rank, Spelt, Typed,
    Unknown, Value, Width,
};
use ods::{Class, Comparison};
use regex_lite::Captures;
use std::sync::LazyLock;

fn comparison(operator: &str, bound: &str) -> Option<(Comparison, i64)> {
    let bound: i64 = bound.parse().ok()?;
    Some(match operator {
        "==" => (Comparison::Equal, bound),
        "!=" => (Comparison::Unequal, bound),
        ">=" => (Comparison::AtLeast, bound),
        ">" => (Comparison::AtLeast, bound.checked_add(1)?),
        "<=" => (Comparison::AtMost, bound),
        _ => (Comparison::AtMost, bound.checked_sub(1)?),
    })
}

fn compared(build: fn(Comparison, i64) -> Constraint, found: &Captures) -> Option<Constraint> {
    comparison(&found[1], &found[2]).map(|(comparison, bound)| build(comparison, bound))
}

fn integer(found: &Captures) -> Option<Constraint> {
    let class = match &found[1] {
        "Signless" => Class::Signless,
        "Signed" => Class::Signed,
        "Unsigned" => Class::Unsigned,
        _ => Class::Integer,
    };
    Some(found[2].parse().map_or(Is(class), |width| All(vec![Is(class), Width(width)])))
}

fn either(classes: &[Class]) -> Option<Constraint> {
    Some(Either(classes.iter().map(|&class| Is(class)).collect()))
}

type Leaf = fn(&Captures) -> Option<Constraint>;

const LEAVES: &[(&str, Leaf)] = &[
    ("true", |_| Some(Any)),
    (r"\$\.is(Signless|Signed|Unsigned|)Integer\((\d*)\)", integer),
    (r"\$\.isIndex\(\)", |_| Some(Is(Class::Index))),
    (r"\$\.isSignlessIntOrIndex\(\)", |_| either(&[Class::Signless, Class::Index])),
    (r"\$\.isIntOrIndex\(\)", |_| either(&[Class::Integer, Class::Index])),
    (r"\$\.isIntOrFloat\(\)", |_| either(&[Class::Integer, Class::Float])),
    (r"\$\.isSignlessIntOrFloat\(\)", |_| either(&[Class::Signless, Class::Float])),
    (r"\$\.isSignlessIntOrIndexOrFloat\(\)", |_| either(&[Class::Signless, Class::Index, Class::Float])),
    (r"\$\.is([BT]?F\d+)\(\)", |found| Some(Spelt(found[1].to_lowercase()))),
    (r"\$\.hasTrait<ValueSemantics>\(\)", |_| Some(Is(Class::ValueContainer))),
    (r"\$\.hasRank\(\)", |_| Some(Is(Class::Ranked))),
    (r"\$\.hasStaticShape\(\)", |_| Some(Is(Class::Static))),
    (r"\$\.isStrided\(\)", |_| Some(Is(Class::Strided))),
    (r"\$\.isScalable\(\)", |_| Some(Is(Class::ScalableVector))),
    (r"\$\.getRank\(\)([=!<>]=?)(\d+)", |found| compared(Rank, found)),
    (r"\$\.getNumElements\(\)([=!<>]=?)(\d+)", |found| compared(ElementCount, found)),
    (r"all_of\(\$\.getShape\(\),\[\]\(autov\)\{returnv([=!<>]=?)(\d+);\}\)", |found| compared(EachDim, found)),
    (r"\$\.getShape\(\)==ArrayRef<int64_t>\(\{([\d,]*)\}\)", |found| {
        found[1].split_terminator(',').map(|dim| dim.parse().ok()).collect::<Option<_>>().map(Dims)
    }),
    (r"\$\.getInt\(\)([=!<>]=?)(-?\d+)", |found| compared(Value, found)),
    (r"\$\.size\(\)([=!<>]=?)(\d+)", |found| compared(Length, found)),
    (r"\$\.getValue\(\)\.isStrictlyPositive\(\)", |_| Some(Value(Comparison::AtLeast, 1))),
    (r"!\$\.getValue\(\)\.isNegative\(\)", |_| Some(Value(Comparison::AtLeast, 0))),
    (r"\$\.getValue\(\)\.isPowerOf2\(\)", |_| Some(Is(Class::PowerOfTwo))),
    (r"is_sorted\(\$\.asArrayRef\(\)\)", |_| Some(Is(Class::Sorted))),
    (r"\[\].*adjacent_find.*==std::end\(a\);\}\(\$\.asArrayRef\(\)\)", |_| Some(Is(Class::Distinct))),
    (r"tosa::isa_tosa_shape_type\(\$\)", |_| Some(Item("tosa.shape".into()))),
];

const CLASSES: &[(&str, Class)] = &[
    ("IntegerType", Class::Integer),
    ("IndexType", Class::Index),
    ("FloatType", Class::Float),
    ("ComplexType", Class::Complex),
    ("FunctionType", Class::Function),
    ("TupleType", Class::Tuple),
    ("ShapedType", Class::Shaped),
    ("TensorType", Class::Tensor),
    ("RankedTensorType", Class::RankedTensor),
    ("UnrankedTensorType", Class::UnrankedTensor),
    ("BaseMemRefType", Class::MemRef),
    ("MemRefType", Class::RankedMemRef),
    ("UnrankedMemRefType", Class::UnrankedMemRef),
    ("VectorType", Class::Vector),
    ("FixedVectorType", Class::FixedVector),
    ("ScalableVectorType", Class::ScalableVector),
];

pub fn float_format(class: &str) -> Option<FloatFormat> {
    let name = class.strip_suffix("Type")?.replace("BFloat", "bf").replace("FloatTF", "tf").replace("Float", "f");
    FloatFormat::from_name(&name)
}

/// The spelling of the element type, if the class is a dense array's.
pub fn dense_array_element(class: &str) -> Option<String> {
    let element = class.strip_prefix("Dense")?.strip_suffix("ArrayAttr").filter(|element| !element.is_empty())?;
    Some(element.replace("Bool", "i1").to_lowercase())
}

fn instance_of(records: &Records, class: &str) -> Constraint {
    let dense = |element| typed(Class::DenseElementsAttr, Element(Box::new(element)));
    let or_dialects = |class| Either(vec![Is(class), All(vec![Is(Class::DialectType), Unknown])]);

    match class {
        "Type" | "Attribute" => Any,
        "NoneType" => Spelt("none".into()),
        "DenseIntElementsAttr" => dense(Either(vec![Is(Class::Integer), Is(Class::Index)])),
        "DenseFPElementsAttr" => dense(Is(Class::Float)),
        "quant::QuantizedType" => Item("quant.".into()),
        "bufferization::TensorLikeType" => or_dialects(Class::Tensor),
        "bufferization::BufferLikeType" => or_dialects(Class::MemRef),
        _ => instance_of_listed(class).or_else(|| instance_of_defined(records, class)).unwrap_or(Unknown),
    }
}

fn typed(class: Class, ty: Constraint) -> Constraint {
    All(vec![Is(class), Typed(Box::new(ty))])
}

/// For a builtin class that a table names.
fn instance_of_listed(class: &str) -> Option<Constraint> {
    if let Some(&(_, class)) = CLASSES.iter().find(|(name, _)| *name == class) {
        return Some(Is(class));
    }

    // Our classes of attributes have the names of MLIR's.
    if class.ends_with("Attr")
        && let Ok(class) = serde_json::from_value(class.into())
    {
        return Some(Is(class));
    }

    let float = float_format(class).map(|format| Spelt(format.name().into()));
    float.or_else(|| Some(typed(Class::DenseArrayAttr, Spelt(dense_array_element(class)?))))
}

/// For a class that TableGen generates.
fn instance_of_defined(records: &Records, class: &str) -> Option<Constraint> {
    if let Some(name) = records.by_cpp_name("AttrOrTypeDef", "", class).and_then(Record::item_name) {
        return Some(Item(name));
    }

    let enumeration = records.by_cpp_name("EnumInfo", "", class.strip_suffix("Attr")?)?;
    enumeration.flag("genSpecializedAttr").then(|| integer_enum(enumeration))
}

fn integer_enum(record: Record) -> Constraint {
    let cases = super::items::enumeration(record);
    let values = cases.cases.iter().map(|&(_, value)| value);
    let low = values.clone().min().unwrap_or(0);
    let high = values.max().unwrap_or(0);

    let mut parts = vec![Is(Class::IntegerAttr), Typed(Box::new(Spelt(format!("i{}", cases.width))))];
    if cases.separator.is_none() && high <= i32::MAX.into() {
        parts.extend([Value(Comparison::AtLeast, low), Value(Comparison::AtMost, high)]);
    }
    All(parts)
}

/// `inner`, asked of what the accessors in `path` lead to.
fn projected(path: &str, inner: Constraint) -> Constraint {
    let step = |inner, accessor| match (accessor, inner) {
        (_, same @ (Any | Unknown)) => same,
        ("getType()" | "getValue()", inner) => Typed(Box::new(inner)),
        ("getElementType()", inner) => Element(Box::new(inner)),
        _ => Unknown,
    };
    match path.strip_prefix('$').filter(|rest| rest.is_empty() || rest.starts_with('.')) {
        Some(rest) => rest.rsplit('.').filter(|accessor| !accessor.is_empty()).fold(inner, step),
        None => Unknown,
    }
}

fn leaf(records: &Records, snippet: &str) -> Constraint {
    static PATTERNS: LazyLock<Patterns<Leaf>> = LazyLock::new(|| Patterns::new(LEAVES));
    static INSTANCE: LazyLock<Patterns<()>> =
        LazyLock::new(|| Patterns::new(&[(r"isa<([\w:,]+)>\((\$(?:\.\w+\(\))*)\)", ())]));

    if let Some(((), found)) = INSTANCE.find(snippet) {
        return projected(&found[2], flattened(found[1].split(',').map(|class| instance_of(records, class)), false));
    }
    if let Some((build, found)) = PATTERNS.find(snippet) {
        return build(&found).unwrap_or(Unknown);
    }

    // A test of the subject's type or element type is the same test, asked of that.
    let through = |path: &&str| snippet.matches('$').count() == 1 && snippet.contains(&format!("{path}."));
    let path = ["$.getType()", "$.getElementType()"].into_iter().find(through);
    path.map_or(Unknown, |path| projected(path, leaf(records, &snippet.replace(path, "$"))))
}

/// A conjunction or disjunction without nesting, repeats and parts that cannot matter.
fn flattened(parts: impl Iterator<Item = Constraint>, conjunction: bool) -> Constraint {
    let mut flat = Vec::new();
    for part in parts {
        let inner = match (part, conjunction) {
            (All(inner), true) | (Either(inner), false) => inner,
            (Any, true) => continue,
            (Any, false) => return Any,
            (part, _) => vec![part],
        };
        for part in inner {
            if !flat.contains(&part) {
                flat.push(part);
            }
        }
    }

    match (flat.len(), conjunction) {
        (0, _) => Any,
        (1, _) => flat.remove(0),
        (_, true) => All(flat),
        (_, false) => Either(flat),
    }
}

pub fn predicate(record: Record) -> Constraint {
    if record.is("CPred") {
        return leaf(record.all, &simplified(record.text("predExpr")));
    }

    let children = || record.records("children").map(predicate);
    let only_child = || children().next().unwrap_or(Unknown);
    let prefix = simplified(record.text("prefix"));
    match record.record("kind").map_or("", Record::name) {
        "PredCombinerAnd" => flattened(children(), true),
        "PredCombinerOr" => flattened(children(), false),
        "PredCombinerNot" => Not(Box::new(only_child())),
        "PredCombinerSubstLeaves" if record.text("pattern") == "$_self" => {
            match simplified(record.text("replacement")).as_str() {
                // The parameter of the lambda that the enclosing concatenation opens.
                "elementType" | "attr" => only_child(),
                path => projected(path, only_child()),
            }
        }
        "PredCombinerConcat" if prefix.starts_with("all_of($,") => Each(Box::new(only_child())),
        "PredCombinerConcat" if prefix == "[](TypeelementType){return" => {
            let suffix = simplified(record.text("suffix"));
            projected(suffix.strip_prefix(";}(").and_then(|rest| rest.strip_suffix(')')).unwrap_or(""), only_child())
        }
        _ => Unknown,
    }
}

pub fn constraint(record: Record) -> Constraint {
    record.record("predicate").map_or(Unknown, predicate)
}

/// The class that a storage type names, without its namespaces.
pub fn storage_class<'a>(record: Record<'a>) -> &'a str {
    unqualified(record.text("storageType"))
}

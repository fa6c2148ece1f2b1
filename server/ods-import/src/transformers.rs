//! Recognizes the C++ with which a `TypesMatchWith` makes one type of another.

use crate::records::Record;
use crate::snippets::{Patterns, simplified};
use ods::Transform;
use std::sync::LazyLock;

const TRANSFORMS: &[(&str, Transform)] = &[
    (r"\$", Transform::Same),
    (r"\$\.getElementType\(\)", Transform::Element),
    (r"[\w:]*(?:getI1SameShape|getMatchingBoolType|getUnaryOpResultType)\(\$\)", Transform::Mask),
    (r"\$\.getInputs\(\)", Transform::Inputs),
    (r"\$\.getResults\(\)", Transform::Results),
    (r"SmallVector<Type,2>\(\$\.getNumElements\(\),\$\.getElementType\(\)\)", Transform::EachElement),
    (r"\[&\].*getDimSize\(lastDim\)/2.*", Transform::HalveLastDim),
    (r"\[&\].*getDimSize\(lastDim\)\*2.*", Transform::DoubleLastDim),
    (r"\$\.clone(?:With\(\{\},|\()IntegerType::get\([^,]*,1\)\)", Transform::Mask),
    (
        r"VectorType\(VectorType::Builder\(\$\)\.dropDim\(0\)\)|VectorType::get\(\$\.getShape\(\)\.drop_front\(\),\$\.getElementType.*",
        Transform::Row,
    ),
    (
        r"VectorType\(VectorType::Builder\(\$\)\.dropDim\(0\)\.setElementType\(IntegerType::get\([^,]*,1\)\)\)",
        Transform::RowMask,
    ),
    (r"\[&\].*VectorType::get\(\{size,size\}.*", Transform::Square),
    (r"\$\.get(?:Value|Pointee)(?:Type)?\(\)", Transform::Parameter),
];

/// Reads the name in a snippet's only group. `op` is the op that has the relation.
type Recognize = fn(op: Record, name: &str) -> Option<Transform>;

/// What other projects say of their own types.
const FOREIGN_TRANSFORMS: &[(&str, Recognize)] = &[
    (r"(getPointeeType)\(\$\)", |_, _| Some(Transform::Pointee)),
    (r"(getI1SameShape)\(getPointeeType\(\$\)\)", |_, _| Some(Transform::PointeeMask)),
    (r"(?:\w+_cast<[\w:]+>\(\$\)|\$)\.get(\w+)\(\)", field),
    (r"([\w:]+)::get\(\$\)", wrapped),
];

/// `None` if the snippet is not understood.
pub fn transform(op: Record, cpp: &str) -> Option<Transform> {
    static PATTERNS: LazyLock<Patterns<Transform>> = LazyLock::new(|| Patterns::new(TRANSFORMS));
    static FOREIGN: LazyLock<Patterns<Recognize>> = LazyLock::new(|| Patterns::new(FOREIGN_TRANSFORMS));

    let snippet = simplified(cpp);
    if let Some((transform, _)) = PATTERNS.find(&snippet) {
        return Some(transform);
    }

    let (recognize, found) = FOREIGN.find(&snippet).filter(|_| op.all.is_foreign())?;
    recognize(op, &found[1])
}

/// TableGen names a parameter's accessor after the parameter.
fn field(_: Record, accessor: &str) -> Option<Transform> {
    let (initial, rest) = accessor.split_at_checked(1)?;
    Some(Transform::Field(initial.to_lowercase() + rest))
}

fn wrapped(op: Record, class: &str) -> Option<Transform> {
    let item = op.all.by_cpp_name("AttrOrTypeDef", op.text("cppNamespace"), class)?;
    let has_one_parameter = item.dag("parameters").count() == 1;

    has_one_parameter.then_some(Transform::Wrapped(item.item_name()?))
}

//! Says in English what a constraint asks for, to follow "must be".
//!
//! TableGen builds constraints by nesting, so they repeat themselves. A constraint is first multiplied out into
//! alternatives that each name one thing, and those that differ in little are then said together.

use super::{Class, Comparison, Constraint};
use ir::{join, phrase_list};
use std::fmt;

/// Multiplying out stops here, and what is left is not said.
const MAX_ALTERNATIVES: usize = 256;
/// Up to this many integer types are spelt out, as in `i8 or i16`.
const SPELT_INTEGERS: usize = 3;

/// Conditions that must all hold. None of them is an `All` or an `Either`.
#[derive(Clone, Default)]
struct Alternative<'a>(Vec<&'a Constraint>);

fn alternatives(constraint: &Constraint) -> Vec<Alternative<'_>> {
    match constraint {
        Constraint::Either(parts) => parts.iter().flat_map(alternatives).collect(),
        Constraint::All(parts) => all_of(parts.iter()),
        _ => vec![Alternative(vec![constraint])],
    }
}

fn all_of<'a>(parts: impl Iterator<Item = &'a Constraint>) -> Vec<Alternative<'a>> {
    let mut products = vec![Alternative::default()];

    for choices in parts.map(alternatives) {
        if products.len() * choices.len() > MAX_ALTERNATIVES {
            continue;
        }

        let extended = products.iter().flat_map(|product| {
            choices.iter().map(move |choice| Alternative([&product.0[..], &choice.0[..]].concat()))
        });
        products = extended.collect();
    }

    products
}

impl Class {
    /// Whether the class describes a thing that another class names.
    fn is_adjective(self) -> bool {
        use Class::{Distinct, PowerOfTwo, Ranked, Sorted, Static, Strided};
        matches!(self, Ranked | Static | Strided | PowerOfTwo | Sorted | Distinct)
    }

    /// The prefix of the types of an integer class, and its adjective.
    fn signedness(self) -> Option<(&'static str, &'static str)> {
        match self {
            Class::Signless => Some(("i", "signless")),
            Class::Signed => Some(("si", "signed")),
            Class::Unsigned => Some(("ui", "unsigned")),
            _ => None,
        }
    }
}

fn bounded(comparison: Comparison, bound: i64) -> String {
    match comparison {
        Comparison::Equal => bound.to_string(),
        Comparison::Unequal => format!("other than {bound}"),
        Comparison::AtLeast => format!("{bound} or more"),
        Comparison::AtMost => format!("{bound} or less"),
    }
}

impl<'a> Alternative<'a> {
    /// TableGen puts the more specific condition last.
    fn last<T>(&self, select: impl Fn(&'a Constraint) -> Option<T>) -> Option<T> {
        self.0.iter().rev().find_map(|&condition| select(condition))
    }

    fn class(&self) -> Option<Class> {
        self.last(|condition| match condition {
            Constraint::Is(class) if !class.is_adjective() => Some(*class),
            _ => None,
        })
    }

    fn width(&self) -> Option<u32> {
        self.last(|condition| if let Constraint::Width(width) = condition { Some(*width) } else { None })
    }

    fn element(&self) -> Option<&'a Constraint> {
        self.last(|condition| if let Constraint::Element(inner) = condition { Some(&**inner) } else { None })
    }

    fn has_rank(&self) -> bool {
        self.0.iter().any(|condition| matches!(condition, Constraint::Rank(..) | Constraint::Dims(_)))
    }

    /// What an attribute's type must be.
    fn types(&self) -> Vec<Alternative<'a>> {
        let mut types = self.0.iter().filter_map(|condition| match condition {
            Constraint::Typed(inner) => Some(&**inner),
            _ => None,
        });
        let first = types.next();

        first.map(|first| all_of([first].into_iter().chain(types))).unwrap_or_default()
    }

    fn noun(&self) -> Option<String> {
        let name = self.last(|condition| match condition {
            Constraint::Spelt(name) => Some(name.clone()),
            Constraint::Item(name) => Some(match name.strip_suffix('.') {
                Some(dialect) => format!("a `{dialect}` type"),
                None => format!("`{name}`"),
            }),
            _ => None,
        });

        let is_ranked = self.0.contains(&&Constraint::Is(Class::Ranked));
        name.or_else(|| {
            Some(match self.class()? {
                Class::RankedTensor if self.has_rank() => Class::Tensor.noun().into(),
                Class::RankedMemRef if self.has_rank() => Class::MemRef.noun().into(),
                Class::Tensor if is_ranked && !self.has_rank() => Class::RankedTensor.noun().into(),
                Class::Shaped if is_ranked && !self.has_rank() => "a ranked shaped type".into(),
                class => class.noun().into(),
            })
        })
    }

    /// Whether another condition of the same kind says more.
    fn is_implied(&self, condition: &Constraint) -> bool {
        let is_exact = |other: &&Constraint| {
            matches!(
                (condition, other),
                (Constraint::Rank(..), Constraint::Rank(Comparison::Equal, _))
                    | (Constraint::EachDim(..), Constraint::EachDim(Comparison::Equal, _))
            )
        };
        self.0.iter().any(|other| is_exact(other) && *other != condition)
    }

    fn value_range(&self) -> Option<String> {
        let bound = |wanted: Comparison| {
            self.last(|condition| match condition {
                Constraint::Value(comparison, bound) if *comparison == wanted => Some(*bound),
                _ => None,
            })
        };

        match (bound(Comparison::AtLeast), bound(Comparison::AtMost)) {
            (Some(low), Some(high)) => Some(format!("from {low} to {high}")),
            (Some(low), None) => Some(format!("not below {low}")),
            (None, Some(high)) => Some(format!("not above {high}")),
            (None, None) => None,
        }
    }

    fn qualifier(condition: &Constraint) -> Option<String> {
        Some(match condition {
            Constraint::Is(class) if class.is_adjective() && *class != Class::Ranked => class.noun().into(),
            Constraint::Rank(comparison, bound) => format!("of rank {}", bounded(*comparison, *bound)),
            Constraint::Dims(dims) => format!("of shape [{}]", join(dims, ", ")),
            Constraint::Width(width) => format!("of {width} bits"),
            Constraint::Length(comparison, bound) => format!("of length {}", bounded(*comparison, *bound)),
            Constraint::ElementCount(comparison, bound) => format!("with {} elements", bounded(*comparison, *bound)),
            Constraint::EachDim(Comparison::Unequal, 0) => "with no empty dim".into(),
            Constraint::EachDim(comparison, bound) => format!("with every dim {}", bounded(*comparison, *bound)),
            Constraint::Value(Comparison::Equal, value) => format!("equal to {value}"),
            Constraint::Value(Comparison::Unequal, value) => format!("other than {value}"),
            Constraint::Not(inner) if !inner.has_unknown() => format!("that is not {inner}"),
            Constraint::Each(inner) if is_informative(inner) => format!("in which each item is {inner}"),
            _ => return None,
        })
    }

    /// What follows the noun, but for the element type.
    fn qualifiers(&self) -> Vec<String> {
        let conditions = self.0.iter().filter(|condition| !self.is_implied(condition));
        let mut qualifiers: Vec<String> = self.value_range().into_iter().collect();

        for qualifier in conditions.filter_map(|condition| Alternative::qualifier(condition)) {
            if !qualifiers.contains(&qualifier) {
                qualifiers.push(qualifier);
            }
        }

        // "Of rank 4" has to stay next to its noun.
        qualifiers.sort_by_key(|qualifier| !qualifier.starts_with("of "));
        qualifiers
    }

    /// All but the element type.
    fn outside(&self) -> String {
        let types = self.types();
        let noun = match (self.class(), &types[..]) {
            (_, []) => self.noun(),
            (Some(Class::TypeAttr), _) => Some(format!("a type that is {}", describe(&types))),
            (Some(Class::DenseArrayAttr), _) => Some(format!("an array of {}", describe(&types))),
            // A tensor attribute is described as its type would be.
            (_, [.., last]) if last.element().is_some() => {
                let noun = self.noun().unwrap_or_else(|| "an attribute".into());
                Some(join([noun].into_iter().chain(last.qualifiers()), " ") + &elements_clause(last.element()))
            }
            _ => Some(format!("{} of type {}", self.noun().unwrap_or_else(|| "an attribute".into()), describe(&types))),
        };

        let qualifiers = self.qualifiers();
        let is_unknown = self.0.iter().any(|condition| condition.has_unknown());
        let noun = noun.unwrap_or_else(|| match qualifiers.is_empty() && self.element().is_none() {
            true if is_unknown => "something that its dialect defines".into(),
            true => "anything".into(),
            false => "something".into(),
        });
        join([noun].into_iter().chain(qualifiers), " ")
    }

    /// The class and any width, if that is all there is to it.
    fn as_integer(&self) -> Option<(Class, Option<u32>)> {
        let is_plain = self.0.iter().all(|condition| matches!(condition, Constraint::Is(_) | Constraint::Width(_)));
        let class = self.class().filter(|class| is_plain && class.signedness().is_some())?;

        Some((class, self.width()))
    }
}

fn is_informative(constraint: &Constraint) -> bool {
    !matches!(constraint, Constraint::Any | Constraint::Unknown | Constraint::Shared(_))
}

fn elements_clause(element: Option<&Constraint>) -> String {
    let element = element.filter(|element| is_informative(element));
    element.map_or(String::new(), |element| format!(" whose element type is {element}"))
}

/// Integer classes that allow the same widths are said together.
fn integer_phrases(integers: &[(Class, Option<u32>)]) -> Vec<String> {
    let mut groups: Vec<(Vec<Class>, Option<Vec<u32>>)> = Vec::new();

    for class in [Class::Signless, Class::Signed, Class::Unsigned] {
        let own: Vec<Option<u32>> =
            integers.iter().filter(|(other, _)| *other == class).map(|(_, width)| *width).collect();
        if own.is_empty() {
            continue;
        }

        let widths: Option<Vec<u32>> = own.into_iter().collect();
        match groups.iter_mut().find(|(_, other)| *other == widths) {
            Some((classes, _)) => classes.push(class),
            None => groups.push((vec![class], widths)),
        }
    }

    let mut phrases = Vec::new();
    for (classes, widths) in groups {
        let (prefixes, adjectives): (Vec<_>, Vec<_>) = classes.iter().filter_map(|class| class.signedness()).unzip();
        let article = if classes[0] == Class::Unsigned { "an" } else { "a" };
        let noun = format!("{article} {} integer", phrase_list(adjectives, "or"));

        match widths {
            None => phrases.push(noun),
            Some(widths) if widths.len() > SPELT_INTEGERS => {
                phrases.push(format!("{noun} of {} bits", join(widths, "/")))
            }
            Some(widths) => {
                phrases.extend(
                    prefixes.iter().flat_map(|prefix| widths.iter().map(move |width| format!("{prefix}{width}"))),
                );
            }
        }
    }
    phrases
}

/// The phrases for the alternatives that are no containers.
fn scalar_phrases(alternatives: &[Alternative]) -> Vec<String> {
    let integers: Vec<_> = alternatives.iter().filter_map(Alternative::as_integer).collect();
    let mut phrases = integer_phrases(&integers);

    for alternative in alternatives.iter().filter(|alternative| alternative.as_integer().is_none()) {
        let new = match alternative.element() {
            None => vec![alternative.outside()],
            Some(element) if alternative.class() == Some(Class::Complex) => complex_phrases(element),
            Some(_) => Vec::new(),
        };

        for phrase in new {
            if !phrases.contains(&phrase) {
                phrases.push(phrase);
            }
        }
    }
    phrases
}

fn complex_phrases(element: &Constraint) -> Vec<String> {
    let parts = scalar_phrases(&alternatives(element));
    let are_spelt = parts.iter().all(|part| !part.contains(' '));

    match are_spelt {
        true => parts.iter().map(|part| format!("complex<{part}>")).collect(),
        false => vec![format!("a complex type made of {element}")],
    }
}

fn describe(all: &[Alternative]) -> String {
    let scalars = scalar_phrases(all);

    // Containers with the same elements are said together.
    let mut containers: Vec<(&Constraint, Vec<String>)> = Vec::new();
    for alternative in all.iter().filter(|alternative| alternative.class() != Some(Class::Complex)) {
        let Some(element) = alternative.element() else { continue };
        match containers.iter_mut().find(|(other, _)| *other == element) {
            Some((_, outsides)) => outsides.push(alternative.outside()),
            None => containers.push((element, vec![alternative.outside()])),
        }
    }

    let mut clauses: Vec<String> = (!scalars.is_empty()).then(|| phrase_list(&scalars, "or")).into_iter().collect();
    for (element, outsides) in containers {
        let holds_scalars = !scalars.is_empty() && scalar_phrases(&alternatives(element)) == scalars;
        let comma = if outsides.len() > 1 { "," } else { "" };

        clauses.push(match holds_scalars {
            true => format!("{}{comma} holding those", outsides.join(", or ")),
            false => format!("{}{comma}{}", outsides.join(", or "), elements_clause(Some(element))),
        });
    }
    clauses.join(", or ").trim_end_matches(',').into()
}

impl fmt::Display for Constraint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&describe(&alternatives(self)))
    }
}

#[cfg(test)]
mod tests {
    use crate::{OpDef, built_in};

    fn definition(name: &str) -> &'static OpDef {
        built_in().definition(name).unwrap()
    }

    #[test]
    fn constraints_read_as_english() {
        let parts = [
            ("arith.addi", "lhs"),
            ("arith.cmpi", "predicate"),
            ("memref.alloc", "alignment"),
            ("memref.reshape", "shape"),
            ("memref.global", "type"),
            ("linalg.conv_2d_nhwc_hwcf", "strides"),
            ("linalg.generic", "indexing_maps"),
            ("tosa.conv2d", "input"),
            ("tosa.conv2d", "stride"),
            ("stablehlo.add", "lhs"),
            ("vector.maskedload", "mask"),
        ];

        let line = |(op, part): (&str, &str)| {
            let definition = definition(op);
            let group = definition.slot(part).and_then(|slot| definition.group(slot));
            let constraint =
                group.map_or_else(|| &definition.attr(part).unwrap().constraint, |group| &group.constraint);
            format!("{op} {part}: {constraint}\n")
        };
        expect_test::expect![[r#"
            arith.addi lhs: a signless integer or index, or a tensor or vector holding those
            arith.cmpi predicate: an integer of type i64 from 0 to 9
            memref.alloc alignment: an integer of type i64 not below 1 that is a power of two
            memref.reshape shape: a memref of rank 1 whose element type is a signless integer or index
            memref.global type: a type that is a ranked memref
            linalg.conv_2d_nhwc_hwcf strides: a `dense<…>` of shape [2] whose element type is i64
            linalg.generic indexing_maps: an array in which each item is an affine map
            tosa.conv2d input: an unranked tensor, or a tensor of rank 4 with no empty dim, whose element type is a signless or unsigned integer, a `quant` type, a float or `tosa.mxint8`
            tosa.conv2d stride: an array of i64 of length 2
            stablehlo.add lhs: a ranked tensor whose element type is a signless integer of 1/2/4/8/16/32/64 bits, an unsigned integer of 2/4/8/16/32/64 bits, a float, complex<f32>, complex<f64> or a `quant` type
            vector.maskedload mask: a vector of rank 1 or more whose element type is i1
        "#]].assert_eq(&parts.map(line).concat());
    }

    #[test]
    fn no_constraint_in_the_table_stutters() {
        for name in built_in().dialect_names().flat_map(|dialect| built_in().op_names(dialect)) {
            let definition = definition(name);
            let groups = definition.operands.iter().chain(&definition.results).map(|group| &group.constraint);

            for constraint in groups.chain(definition.attrs.iter().map(|attr| &attr.constraint)) {
                let text = constraint.to_string();
                let words: Vec<&str> = text.split(' ').collect();

                assert!(words.windows(2).all(|pair| pair[0] != pair[1] && !pair[0].is_empty()), "{name}: {text}");
                assert!(!text.contains("ranked of") && !text.is_empty(), "{name}: {text}");
            }
        }
    }
}

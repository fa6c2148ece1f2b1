//! An op's custom syntax as a tree of literals and holes, from which signature help, hover and completion work.

mod attribute;
mod format;
mod label;
mod matching;
mod outline;
mod snippet;

pub use attribute::{Spelling, attribute_values};
pub use matching::{Expected, Match};
pub use snippet::{Filling, Snippet};

use ods::{AttrDef, DialectSet, OpDef, ValueGroup};

pub struct Template {
    dialects: DialectSet,
    name: &'static str,
    definition: &'static OpDef,
    /// What follows the op's name.
    parts: Vec<Part>,
}

pub enum Part {
    Literal(String),
    Hole(Hole),
    Region {
        /// Whether a block label declares the region's arguments.
        has_label: bool,
    },
    /// The attribute dictionary.
    Attributes {
        /// Whether the word `attributes` comes first.
        has_keyword: bool,
    },
    Group(Presence, Vec<Part>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Optional,
    WithResults,
    /// Once for each result, with commas between.
    PerResult,
}

/// A part that the user fills in.
pub struct Hole {
    /// With its sigil, such as `%lhs`.
    pub name: String,
    pub role: Role,
    pub is_list: bool,
}

pub enum Role {
    Operand(Option<&'static ValueGroup>),
    /// A name that the op defines.
    Definition,
    /// Names with their types, such as a function's arguments.
    Declarations,
    Type {
        /// The operand hole whose values have the type.
        of: Option<String>,
        group: Option<&'static ValueGroup>,
    },
    /// What follows the arrow of a function type.
    ResultTypes,
    Attribute(&'static AttrDef),
    Other,
}

impl Part {
    fn literal(text: &str) -> Part {
        Part::Literal(text.into())
    }

    fn hole(name: impl Into<String>, role: Role, is_list: bool) -> Part {
        Part::Hole(Hole { name: name.into(), role, is_list })
    }

    /// Calls `visit` on the parts and those in their groups, in text order, but not on the groups themselves.
    fn for_each_leaf<'t>(parts: &'t [Part], visit: &mut impl FnMut(&'t Part)) {
        for part in parts {
            match part {
                Part::Group(_, inner) => Part::for_each_leaf(inner, visit),
                _ => visit(part),
            }
        }
    }

    fn leaves(parts: &[Part]) -> Vec<&Part> {
        let mut leaves = Vec::new();
        Part::for_each_leaf(parts, &mut |leaf| leaves.push(leaf));
        leaves
    }
}

impl Template {
    /// `None` if the op is unknown, or if we know nothing of its custom syntax.
    pub fn new(dialects: DialectSet, name: &str) -> Option<Template> {
        let kind = dialects.lookup(name)?;
        let definition = dialects.definition(name)?;

        // A user's own definition of a built-in op may have another syntax.
        let own_outline = kind.hook_name().and_then(|name| dialects::manual::outline(name));
        let shared_outline = || {
            let mut traits = definition.traits.iter();
            traits.find_map(|name| dialects::manual::outline(&format!("trait<{name}>")))
        };

        let parts = match (own_outline, pipelines::registry().syntax.format_of(kind)) {
            (Some(words), _) => outline::parts(words, definition, ""),
            (None, Some(elements)) => format::parts(elements, definition, kind.dialect()),
            (None, None) => outline::parts(shared_outline()?, definition, ""),
        };
        Some(Template { dialects, name: kind.name.as_str(), definition, parts })
    }

    /// Whether the syntax has a place of its own for the attribute, outside the dictionary.
    pub fn spells(&self, attr: &AttrDef) -> bool {
        let is_its_hole =
            |part: &&Part| matches!(part, Part::Hole(Hole { role: Role::Attribute(own), .. }) if own.name == attr.name);
        if Part::leaves(&self.parts).iter().any(is_its_hole) {
            return true;
        }

        let format = self.dialects.lookup(self.name).and_then(|kind| pipelines::registry().syntax.format_of(kind));
        match format {
            Some(elements) => {
                let variable = self.definition.slot(&attr.name).map(ods::Element::Variable);
                !ods::Element::all(elements, &|element| Some(element) != variable.as_ref())
            }
            // A parser written by hand reads what the op needs, unless its text starts with the dictionary.
            None => !attr.optional && !matches!(self.parts.first(), Some(Part::Attributes { .. })),
        }
    }

    fn has_region(&self) -> bool {
        Part::leaves(&self.parts).iter().any(|part| matches!(part, Part::Region { .. }))
    }
}

//! The interpreter of declarative formats: `parse` and `print` walk the same tree.

mod infer;
mod item;
mod parse;
mod print;

use crate::{Error, Operand, Result};
use ir::{Region, Type};
use ods::{Arity, Directive, Element, OpDef, Slot};
use smallvec::SmallVec;

/// An argument of a `custom<…>(…)` directive, with any `ref` or `qualified` around it removed.
#[derive(Clone, Debug)]
pub enum Argument {
    /// Operands, an attribute, regions or successors, with their name in the op's definition.
    Part(Slot, &'static str),
    /// The types of operands or results.
    Types(Slot, &'static str),
    AttrDict,
    Text(&'static str),
    /// `operands`, `type(results)` and the like.
    Other,
}

impl Argument {
    fn new(def: &'static OpDef, element: &'static Element) -> Argument {
        match element {
            Element::Variable(slot) => Argument::Part(*slot, def.slot_name(*slot)),
            Element::Text(text) => Argument::Text(text),
            Element::Directive(Directive::AttrDict | Directive::PropDict, _) => Argument::AttrDict,
            Element::Directive(directive, inner) => {
                match (directive, inner.first().map(|inner| Argument::new(def, inner))) {
                    (Directive::Type, Some(Argument::Part(slot, name))) => Argument::Types(slot, name),
                    (Directive::Ref | Directive::Qualified, Some(inner)) => inner,
                    _ => Argument::Other,
                }
            }
            _ => Argument::Other,
        }
    }

    /// The name of the operands, results, attribute or region; empty for the other kinds.
    pub fn name(&self) -> &'static str {
        match self {
            Argument::Part(_, name) | Argument::Types(_, name) => name,
            _ => "",
        }
    }
}

/// Where printed text is between two elements.
#[derive(Default)]
struct Spacing {
    /// After an opening bracket or an empty literal.
    glued: bool,
    after_punctuation: bool,
}

impl Spacing {
    /// Moves past a literal, and gives the white space that goes before it.
    fn before_literal(&mut self, text: &str) -> &'static str {
        let is_layout = text.trim().is_empty();
        let is_word = text.starts_with(|c: char| c.is_alphabetic() || c == '_');
        let hugs = if self.after_punctuation { ">)}]," } else { "<>(){}[]," };
        let spaced = !is_layout && !self.glued && (text.len() > 1 || !hugs.contains(text));
        *self = Spacing { glued: is_layout || matches!(text, "<" | "(" | "{" | "["), after_punctuation: !is_word };
        if spaced { " " } else { "" }
    }

    /// Moves past anything but a literal, and gives the white space that goes before it.
    fn before_content(&mut self) -> &'static str {
        if std::mem::take(self).glued { "" } else { " " }
    }
}

type Types = SmallVec<[Type; 2]>;

#[derive(Clone, Default)]
struct Group {
    operands: SmallVec<[Operand; 1]>,
    /// `None` until the text gives them or they are inferred.
    types: Option<Types>,
}

/// The operands, types and regions that a format has read so far, by their names in the op's definition.
/// Attributes and successors go straight to the `Parser`.
pub struct Parts {
    def: &'static OpDef,
    format: &'static [Element],
    /// The operand groups, then the result groups.
    groups: SmallVec<[Group; 4]>,
    /// What the `operands` and `results` directives read, which is not divided into groups.
    all_operands: Option<Vec<Operand>>,
    all_operand_types: Option<Types>,
    all_result_types: Option<Types>,
    regions: SmallVec<[(usize, Region); 2]>,
}

impl Parts {
    fn new(def: &'static OpDef, format: &'static [Element]) -> Parts {
        let groups = smallvec::smallvec![Group::default(); def.operands.len() + def.results.len()];
        Parts {
            def,
            format,
            groups,
            all_operands: None,
            all_operand_types: None,
            all_result_types: None,
            regions: SmallVec::new(),
        }
    }

    fn index(&self, slot: Slot) -> Option<usize> {
        match slot {
            Slot::Operand(index) => Some(index),
            Slot::Result(index) => Some(self.def.operands.len() + index),
            _ => None,
        }
    }

    fn group_mut(&mut self, slot: Slot) -> Result<&mut Group> {
        self.index(slot).map(|index| &mut self.groups[index]).ok_or(Error::Unsupported)
    }

    fn group(&self, name: &str) -> Option<&Group> {
        Some(&self.groups[self.index(self.def.slot(name)?)?])
    }

    fn named_mut(&mut self, name: &str) -> Result<&mut Group> {
        self.group_mut(self.def.slot(name).ok_or(Error::Unsupported)?)
    }

    pub fn operands(&self, name: &str) -> &[Operand] {
        self.group(name).map_or(&[], |group| &group.operands)
    }

    /// The types of operands or results, as far as they are known.
    pub fn types(&self, name: &str) -> &[Type] {
        self.group(name).and_then(|group| group.types.as_deref()).unwrap_or_default()
    }

    /// The first of `types`.
    pub fn ty(&self, name: &str) -> Result<Type> {
        self.types(name).first().copied().ok_or(Error::Unsupported)
    }

    pub fn add_operands(&mut self, name: &str, operands: &[Operand]) -> Result<()> {
        self.named_mut(name).map(|group| group.operands.extend_from_slice(operands))
    }

    pub fn add_types(&mut self, name: &str, types: &[Type]) -> Result<()> {
        self.named_mut(name).map(|group| group.types.get_or_insert_default().extend_from_slice(types))
    }

    /// Gives each of the named operands, or the one named result, the type.
    pub fn set_type(&mut self, name: &str, ty: Type) -> Result<()> {
        let count = match self.def.slot(name) {
            Some(Slot::Operand(index)) if self.def.operands[index].arity != Arity::One => self.operands(name).len(),
            _ => 1,
        };
        self.named_mut(name).map(|group| group.types = Some(smallvec::smallvec![ty; count]))
    }

    /// How many operands the format has read.
    pub fn operand_count(&self) -> usize {
        self.all_operands.as_ref().map_or_else(|| self.groups.iter().map(|group| group.operands.len()).sum(), Vec::len)
    }

    /// Does what `functional-type(operands, results)` does.
    pub fn set_all_types(&mut self, operands: &[Type], results: &[Type]) {
        (self.all_operand_types, self.all_result_types) = (Some(operands.into()), Some(results.into()));
    }

    /// Says which of the op's regions one that `Parser::region` has read is.
    pub fn add_region(&mut self, name: &str, region: Region) -> Result<()> {
        let Some(Slot::Region(index)) = self.def.slot(name) else { return Err(Error::Unsupported) };
        self.regions.push((index, region));
        Ok(())
    }
}

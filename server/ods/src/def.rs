//! The facts that we keep about an op, a type or an attribute.

use crate::{Constraint, DialectSet, Element, Project, Relation};
use ir::intern::permanently;
use ir::{Attr, Attrs, DialectItem, Traits, Type};
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

/// The trait of an op whose custom form may leave out a terminator that its TableGen file does not define.
pub const UNNAMED_TERMINATOR: &str = "UnnamedTerminator";

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares a struct whose default fields are left out of the table.
macro_rules! record {
    ($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident: $ty:ty,)* } $($cache:ident: $cached:ty,)*) => {
        $(#[$meta])*
        #[derive(Clone, Default, PartialEq, Debug, Serialize, Deserialize)]
        #[serde(default)]
        pub struct $name {
            $($(#[$field_meta])* #[serde(skip_serializing_if = "is_default")] pub $field: $ty,)*
            $(#[serde(skip)] pub $cache: OnceLock<$cached>,)*
        }
    };
}

record! {
    OpDef {
        operands: Vec<ValueGroup>,
        results: Vec<ValueGroup>,
        attrs: Vec<AttrDef>,
        regions: Vec<NestedDef>,
        successors: Vec<NestedDef>,
        /// Traits and interfaces, by their unqualified names.
        traits: Vec<String>,
        relations: Vec<Relation>,
        /// The ops that may hold this one; any if empty.
        parents: Vec<String>,
        /// The op that ends each block, and that the text may leave out.
        terminator: Option<String>,
        /// Effects on no particular operand.
        effects: Vec<Effect>,
        format: Option<String>,
        /// Whether C++ reads the custom form. It is only kept for ops that are not upstream's.
        custom: bool,
        /// The dialect whose prefix ops in the regions may drop.
        default_dialect: Option<String>,
    }
    elements: Option<Vec<Element>>,
    project: &'static Project,
}

record! {
    /// A named group of operands or results.
    ValueGroup {
        name: String,
        arity: Arity,
        constraint: Constraint,
        /// The constraint in its author's words. Only a user's definitions have it.
        summary: String,
        /// The spelling of the only type that the group can have.
        fixed: Option<String>,
        /// The dialect type that the group has, whose name a format may leave out.
        item: Option<String>,
        /// Whether a format may spell the type in a short way that only C++ knows.
        has_short_form: bool,
        /// For a list of lists, the attribute that holds their lengths.
        segments: Option<String>,
        effects: Vec<Effect>,
    }
    fixed_type: Option<Type>,
}

record! {
    AttrDef {
        name: String,
        /// Also true if it has a default.
        optional: bool,
        constraint: Constraint,
        /// The constraint in its author's words. Only a user's definitions have it.
        summary: String,
        form: AttrForm,
        /// The spelling of the type that a format leaves out.
        fixed: Option<String>,
        default: Option<DefaultValue>,
        /// Whether leaving the attribute out is the same as giving its default.
        implied: bool,
    }
    fixed_type: Option<Type>,
}

record! {
    /// A region or a successor.
    NestedDef {
        name: String,
        variadic: bool,
        min_blocks: usize,
        max_blocks: Option<usize>,
    }
}

record! {
    EnumDef {
        cases: Vec<(String, i64)>,
        width: u32,
        /// What stands between the cases of a set of flags.
        separator: Option<String>,
    }
}

record! {
    /// A dialect's type or attribute.
    ItemDef {
        params: Vec<ParamDef>,
        format: Option<String>,
        /// Whether C++ reads it.
        custom: bool,
        /// Whether text that does not fit the format is an error.
        strict: bool,
    }
    elements: Option<Vec<Element>>,
    case_attrs: Vec<Option<Attr>>,
    project: &'static Project,
}

record! {
    /// What a user's TableGen file says about a definition.
    Documentation {
        summary: String,
        description: String,
        /// The file, and the line from 1.
        place: Option<(std::path::PathBuf, u32)>,
    }
}

record! {
    ParamDef {
        name: String,
        /// The unqualified name of the parameter's class.
        class: String,
        optional: bool,
        cases: Option<EnumDef>,
        /// The dialect type or attribute that it holds, or holds a list of, with its `!` or `#`.
        item: Option<String>,
        /// Whether C++ reads it.
        custom: bool,
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub enum Arity {
    #[default]
    One,
    Optional,
    Many,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub enum Effect {
    Read,
    Write,
    Allocate,
    Free,
}

/// How a declarative format spells an attribute.
#[derive(Clone, Default, PartialEq, Debug, Serialize, Deserialize)]
pub enum AttrForm {
    #[default]
    Plain,
    Unit,
    /// A string, written `@name`.
    SymbolName,
    /// `[1, 2]`, with the spelling of the element type.
    DenseArray(String),
    /// An integer, written as the keywords of its cases.
    Keyword(EnumDef),
    /// As `Keyword`, inside `name<…>`.
    Named(String, EnumDef),
    /// A dialect attribute, whose name may be left out.
    Item(String),
    /// As `Plain`, for an optional property. The generic form has it in an array, which is empty if it is absent.
    InArray,
    /// A property that is stored as no attribute we know.
    Unsupported,
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub enum DefaultValue {
    Bool(bool),
    Int(i64),
    /// The keyword of an enum's case.
    Case(String),
    EmptyArray,
}

/// A part of an op: the index of its definition in the `OpDef`.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub enum Slot {
    Operand(usize),
    Result(usize),
    Attr(usize),
    Region(usize),
    Successor(usize),
}

const TRAIT_FLAGS: &[(&str, Traits)] = &[
    ("IsTerminator", Traits::TERMINATOR),
    ("IsIsolatedFromAbove", Traits::ISOLATED),
    ("NoTerminator", Traits::NO_TERMINATOR),
    ("SingleBlock", Traits::SINGLE_BLOCK),
    ("RegionKindInterface", Traits::GRAPH),
    ("SymbolOpInterface", Traits::SYMBOL),
    ("SymbolTable", Traits::SYMBOL_TABLE),
    ("FunctionOpInterface", Traits::FUNCTION),
    ("ConstantLike", Traits::CONSTANT),
    ("IsCommutative", Traits::COMMUTATIVE),
    ("Elementwise", Traits::ELEMENTWISE),
    ("NoMemoryEffect", Traits::NO_EFFECTS),
    ("HasRecursiveMemoryEffects", Traits::RECURSIVE_EFFECTS),
    ("AffineScope", Traits::AFFINE_SCOPE),
];

impl OpDef {
    pub fn has_trait(&self, name: &str) -> bool {
        self.traits.iter().any(|known| known == name)
    }

    pub(crate) fn flags(&self) -> Traits {
        TRAIT_FLAGS.iter().filter(|(name, _)| self.has_trait(name)).map(|(_, flag)| *flag).collect()
    }

    pub fn attr(&self, name: &str) -> Option<&AttrDef> {
        self.attrs.iter().find(|attr| attr.name == name)
    }

    pub fn slot(&self, name: &str) -> Option<Slot> {
        let group = |groups: &[ValueGroup]| groups.iter().position(|group| group.name == name);
        let nested = |parts: &[NestedDef]| parts.iter().position(|part| part.name == name);
        (group(&self.operands).map(Slot::Operand))
            .or_else(|| group(&self.results).map(Slot::Result))
            .or_else(|| self.attrs.iter().position(|attr| attr.name == name).map(Slot::Attr))
            .or_else(|| nested(&self.regions).map(Slot::Region))
            .or_else(|| nested(&self.successors).map(Slot::Successor))
    }

    pub fn slot_name(&self, slot: Slot) -> &str {
        match slot {
            Slot::Operand(index) => &self.operands[index].name,
            Slot::Result(index) => &self.results[index].name,
            Slot::Attr(index) => &self.attrs[index].name,
            Slot::Region(index) => &self.regions[index].name,
            Slot::Successor(index) => &self.successors[index].name,
        }
    }

    pub fn group(&self, slot: Slot) -> Option<&ValueGroup> {
        match slot {
            Slot::Operand(index) => self.operands.get(index),
            Slot::Result(index) => self.results.get(index),
            _ => None,
        }
    }

    /// Whether the generic form has the attribute between `<{` and `}>`.
    pub fn is_property(&self, name: &str) -> bool {
        self.attr(name).is_some()
            || name == crate::OPERAND_SEGMENTS && self.has_trait("AttrSizedOperandSegments")
            || name == crate::RESULT_SEGMENTS && self.has_trait("AttrSizedResultSegments")
    }

    /// A complaint about a foreign op, with the reason why it may be wrong.
    pub fn with_caveat(&self, complaint: &str) -> String {
        match self.project.get() {
            Some(project) => project.with_caveat(complaint),
            None => format!("{complaint} (unless the op's C++ allows it)"),
        }
    }

    /// Whether C++ reads any part of the custom form.
    pub fn has_hand_written_syntax(&self) -> bool {
        let is_declarative = |element: &Element| !matches!(element, Element::Custom(..));
        self.format_elements().map_or(self.custom, |format| !Element::all(format, &is_declarative))
    }

    /// The declarative format as a tree, if the op has one.
    pub fn format_elements(&self) -> Option<&[Element]> {
        self.elements.get_or_init(|| crate::parse_format(self.format.as_ref()?, &|name| self.slot(name))).as_deref()
    }
}

fn requirement(summary: &str, constraint: &Constraint) -> String {
    if summary.is_empty() { constraint.to_string() } else { summary.to_owned() }
}

impl ValueGroup {
    /// What the types must be, in English.
    pub fn requirement(&self) -> String {
        requirement(&self.summary, &self.constraint)
    }
}

impl AttrDef {
    /// What the attribute must be, in English.
    pub fn requirement(&self) -> String {
        requirement(&self.summary, &self.constraint)
    }

    pub fn default_value(&self, dialects: DialectSet) -> Option<Attr> {
        match (self.default.as_ref()?, &self.form) {
            (DefaultValue::Bool(value), _) => Some(Attr::bool(*value)),
            (DefaultValue::Int(value), _) => Some(Attr::int(self.integer_type()?, *value)),
            (DefaultValue::Case(case), AttrForm::Item(name)) => dialects.enum_attr(name, case),
            (DefaultValue::Case(case), AttrForm::Keyword(cases) | AttrForm::Named(_, cases)) => {
                Some(Attr::int(Type::int(cases.width), cases.value(case)?))
            }
            (DefaultValue::Case(_), _) => None,
            (DefaultValue::EmptyArray, _) => Some(Attr::array([])),
        }
    }

    fn integer_type(&self) -> Option<Type> {
        match self.fixed.as_deref()? {
            "index" => Some(Type::index()),
            spelling => spelling.strip_prefix('i')?.parse().ok().map(Type::int),
        }
    }
}

impl EnumDef {
    pub fn value(&self, keyword: &str) -> Option<i64> {
        self.cases.iter().find(|(case, _)| case == keyword).map(|(_, value)| *value)
    }

    /// The case with that value, or the flags that add up to it.
    pub fn keywords(&self, value: i64) -> Option<String> {
        if let Some((case, _)) = self.cases.iter().find(|(_, known)| *known == value) {
            return Some(case.clone());
        }
        let flags = self.cases.iter().filter(|(_, flag)| flag.count_ones() == 1 && value & flag != 0);
        let complete = flags.clone().fold(0, |all, (_, flag)| all | flag) == value;
        let separator = self.separator.as_deref().filter(|_| complete)?;
        Some(ir::join(flags.map(|(case, _)| case), separator))
    }
}

impl ItemDef {
    /// The declarative format as a tree, in which each parameter is the attribute of its index.
    pub fn format_elements(&self) -> Option<&[Element]> {
        self.elements.get_or_init(|| self.parse_format(self.format.as_ref()?)).as_deref()
    }

    pub(crate) fn parse_format(&self, format: &str) -> Option<Vec<Element>> {
        let slot = |name: &str| self.params.iter().position(|param| param.name == name).map(Slot::Attr);
        crate::parse_format(format, &slot)
    }

    /// The cases, if the item is nothing but an enum.
    pub fn as_enum(&self) -> Option<&EnumDef> {
        let [param] = self.params.as_slice() else { return None };
        let bare: String = self.format.as_ref()?.replace(&format!("${}", param.name), "").split_whitespace().collect();
        param.cases.as_ref().filter(|_| bare.is_empty() || bare.trim_start_matches("``") == "`<``>`")
    }

    /// The value that `keywords` spell, if the item is an enum attribute called `name`.
    pub fn enum_attr(&self, name: &str, keywords: &str) -> Option<Attr> {
        // Nearly every value is a single case, and some are on most lines of a file.
        let cases = &self.params.first()?.cases.as_ref()?.cases;
        let Some(index) = cases.iter().position(|(case, _)| case == keywords) else {
            return self.build_enum_attr(name, keywords);
        };

        let build_all = || permanently(|| cases.iter().map(|(case, _)| self.build_enum_attr(name, case)).collect());
        self.case_attrs.get_or_init(build_all)[index].clone()
    }

    fn build_enum_attr(&self, name: &str, keywords: &str) -> Option<Attr> {
        let cases = self.as_enum()?;
        let value = keywords.split([',', '|']).try_fold(0, |all, keyword| Some(all | cases.value(keyword.trim())?))?;
        let keywords = cases.keywords(value)?;

        let written = match cases.separator {
            Some(_) => keywords.clone(),
            None => ir::Identifier(&keywords).to_string(),
        };
        let (dialect, mnemonic) = name.split_once('.')?;
        let text = match self.is_bracketed() {
            true => format!("{name}<{written}>"),
            false => format!("{dialect}<{mnemonic} {written}>"),
        };

        let parameters = Attrs::from_iter([("value", Attr::string(&keywords))]);
        Some(Attr::dialect(DialectItem::exact(name, text, parameters)))
    }

    /// Whether the parameters stand in angle brackets.
    pub fn is_bracketed(&self) -> bool {
        let Some(format) = &self.format else { return self.custom };
        format.trim_start_matches("``").trim_start_matches([' ', '(']).starts_with("`<`")
    }
}

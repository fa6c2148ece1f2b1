//! Writes the Rust for one dialect.

use crate::definition::{Arity, Attribute, Content, Definition, Group};
use std::collections::HashSet;

/// The keywords that occur as names of dialects and parts.
const KEYWORDS: &[&str] = &[
    "async", "box", "const", "else", "final", "fn", "if", "in", "loop", "match", "mod", "ref", "static", "type", "use",
];

/// An op with one of these names, such as `pdl.type`, gets the suffix `Op`.
const IMPORTED_TYPES: &[&str] =
    &["AffineMap", "Attr", "Block", "IntegerSet", "Op", "Option", "Region", "Type", "Value", "Vec"];

pub fn module(dialect: &str, ops: &[Definition], twins: &[Definition], has_builders: bool) -> String {
    let mut code = format!(
        "/// The ops of `{dialect}`.
        #[allow(clippy::all, unused_imports, reason = \"generated\")]
        pub mod {} {{
        use crate::parts;
        use ir::{{AffineMap, Attr, Block, IntegerSet, Op, Region, Type, Value}};
        use ods::{{Ir, OpState}};\n",
        identifier(dialect)
    );

    for op in ops {
        let twin = twins.iter().find(|twin| twin.mnemonic() == op.mnemonic() && twin.has_parts_of(op));
        code += &typed_op(op, twin, has_builders);
    }

    code + "}\n"
}

fn typed_op(op: &Definition, twin: Option<&Definition>, has_builder: bool) -> String {
    let mut items = Items::default();
    items.constant("NAME", &op.name);

    items.values(&op.operands, "operands");
    items.values(&op.results, "results");
    for attr in &op.attrs {
        items.attribute(attr);
    }
    items.nested(&op.regions, "Region", "regions");
    items.nested(&op.successors, "Block", "successors");
    if has_builder {
        items.code += &builder(op);
    }

    let names: Vec<&str> = [Some(op), twin].into_iter().flatten().map(|op| op.name.as_str()).collect();
    let type_name = type_name(op.mnemonic());
    format!(
        "/// `{name}`
        #[derive(Clone, Copy)]
        #[non_exhaustive]
        pub struct {type_name} {{ pub op: Op }}
        impl ods::TypedOp for {type_name} {{
        const NAMES: &'static [&'static str] = &{names:?};
        #[inline] fn wrap(op: Op) -> Self {{ Self {{ op }} }}
        }}
        impl {type_name} {{\n{items}}}\n",
        name = op.name,
        items = items.code,
    )
}

/// The constants and methods of one op.
#[derive(Default)]
struct Items {
    code: String,
    names: HashSet<String>,
}

impl Items {
    /// A part that is called `name` or `source_type` would clash with another item, and gets a suffix.
    fn unique(&mut self, name: &str, suffix: &str) -> String {
        let mut name = name.to_owned();
        while !self.names.insert(name.clone()) {
            name += suffix;
        }
        name
    }

    fn constant(&mut self, name: &str, text: &str) {
        let name = self.unique(&snake_case(name).to_uppercase(), "_PART");
        self.code += &format!("pub const {name}: &'static str = {text:?};\n");
    }

    fn method(&mut self, name: &str, returns: &str, body: &str) {
        let name = identifier(&self.unique(&snake_case(name), "_part"));
        self.code += &format!("#[inline] pub fn {name}(self, ir: &Ir) -> {returns} {{ {body} }}\n");
    }

    /// `kind` is `operands` or `results`.
    fn values(&mut self, groups: &[Group], kind: &str) {
        for (index, group) in groups.iter().enumerate() {
            // Some ops leave their only result unnamed.
            let name = match group.name.as_str() {
                "" if group.arity == Arity::Many => kind,
                "" => kind.trim_end_matches('s'),
                name => name,
            };
            self.constant(name, &group.name);

            let values = format!("parts::{kind}(ir, self.op, {index})");
            match group.arity {
                Arity::Many => self.method(name, "&[Value]", &values),
                Arity::Optional => self.method(name, "Option<Value>", &format!("{values}.first().copied()")),
                Arity::One => {
                    let has_fixed_position = groups[..index].iter().all(|earlier| earlier.arity == Arity::One);
                    let value = if has_fixed_position {
                        format!("ir.{kind}(self.op)[{index}]")
                    } else {
                        format!("{values}[0]")
                    };

                    self.method(name, "Value", &value);
                    self.method(&format!("{name}_type"), "Type", &format!("ir.ty({value})"));
                }
            }
        }
    }

    fn attribute(&mut self, attr: &Attribute) {
        let name = &attr.name;
        let stored = format!("ir.attr(self.op, {name:?})");
        let with_default = |reader: &str| format!("parts::{reader}(ir, self.op, {name:?})");

        let (returns, body) = match attr.content {
            Content::Presence => ("bool", format!("{stored}.is_some()")),
            Content::Bool => ("Option<bool>", with_default("bool")),
            Content::Int => ("Option<i64>", with_default("int")),
            Content::Keywords => ("Option<String>", with_default("keywords")),
            Content::I64Array | Content::I32Array => ("Option<&[i64]>", format!("{stored}?.as_dense_array()")),
            Content::Ints => ("Option<Vec<i64>>", format!("{stored}?.to_ints()")),
            Content::String => ("Option<&str>", format!("{stored}?.as_str()")),
            Content::Type => ("Option<Type>", format!("{stored}?.as_type()")),
            Content::Map => ("Option<&AffineMap>", format!("{stored}?.as_map()")),
            Content::Set => ("Option<&IntegerSet>", format!("{stored}?.as_set()")),
            Content::Array => ("Option<&[Attr]>", format!("{stored}?.as_array()")),
            Content::Other => ("Option<&Attr>", stored),
        };

        self.constant(name, name);
        self.method(name, returns, &body);
    }

    /// `kind` is `regions` or `successors`. Only the last of them can be variadic.
    fn nested(&mut self, groups: &[Group], element: &str, kind: &str) {
        for (index, group) in groups.iter().enumerate().filter(|(_, group)| !group.name.is_empty()) {
            match group.arity {
                Arity::Many => {
                    self.method(&group.name, &format!("&[{element}]"), &format!("&ir.{kind}(self.op)[{index}..]"))
                }
                _ => self.method(&group.name, element, &format!("ir.{kind}(self.op)[{index}]")),
            }
        }
    }
}

fn builder(op: &Definition) -> String {
    let mut parameters = Vec::new();

    let mut pass_groups = |groups: &[Group], element: &str, suffix: &str| {
        let mut slices = Vec::new();
        for (index, group) in groups.iter().enumerate() {
            let stem = if group.name.is_empty() { format!("unnamed_{index}") } else { snake_case(&group.name) };
            let name = identifier(&format!("{stem}{suffix}"));

            let (ty, slice) = match group.arity {
                Arity::One => (element.to_owned(), format!("&[{name}]")),
                Arity::Optional => (format!("Option<{element}>"), format!("{name}.as_slice()")),
                Arity::Many => (format!("&[{element}]"), name.clone()),
            };
            parameters.push(format!("{name}: {ty}"));
            slices.push(slice);
        }
        slices.join(", ")
    };
    let operands = pass_groups(&op.operands, "Value", "");
    let result_types = pass_groups(&op.results, "Type", "_type");

    let mut attrs = Vec::new();
    for attr in op.attrs.iter().filter(|attr| attr.is_required) {
        let name = identifier(&snake_case(&attr.name));
        let (ty, value) = match attr.content {
            Content::I64Array => ("&[i64]", format!("Attr::i64_array({name})")),
            Content::I32Array => ("&[i64]", format!("Attr::i32_array({name})")),
            _ => ("Attr", name.clone()),
        };
        parameters.push(format!("{name}: {ty}"));
        attrs.push(format!("({:?}, {value})", attr.name));
    }

    format!(
        "#[inline] pub fn build({}) -> OpState {{ ods::build(Self::NAME, &[{operands}], &[{result_types}], &[{}]) }}\n",
        parameters.join(", "),
        attrs.join(", ")
    )
}

fn type_name(mnemonic: &str) -> String {
    let name = camel_case(mnemonic);
    if IMPORTED_TYPES.contains(&name.as_str()) {
        format!("{name}Op")
    } else if name.starts_with(|letter: char| letter.is_ascii_digit()) {
        format!("Op{name}")
    } else {
        name
    }
}

fn identifier(name: &str) -> String {
    if KEYWORDS.contains(&name) { format!("r#{name}") } else { name.to_owned() }
}

/// `initArgs` becomes `init_args`.
fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    let mut follows_lower_case = false;

    for letter in name.chars() {
        if letter.is_ascii_uppercase() && follows_lower_case {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
        follows_lower_case = letter.is_ascii_lowercase() || letter.is_ascii_digit();
    }

    snake
}

/// `forall.in_parallel` becomes `ForallInParallel`.
fn camel_case(mnemonic: &str) -> String {
    let words = mnemonic.split(['_', '.', '-']).filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_ascii_uppercase() + &word[1..]).collect()
}

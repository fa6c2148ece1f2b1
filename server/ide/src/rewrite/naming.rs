//! Names the values and blocks of a rewritten excerpt.
//!
//! What stayed where it was keeps its name. What is new or has moved gets the name it asks for if nothing else in its
//! function has it, and otherwise that name with a number.

use super::Excerpt;
use super::origins::Origins;
use asm::{Names, Unit};
use ir::{Block, Name, Op, Region, Traits, Value, ValueName};
use ods::Ir;
use rustc_hash::{FxHashMap, FxHashSet};

/// The outermost function that a value is defined in, if any. Two such share no names.
type Home = Option<Op>;

struct Namer<'a> {
    unit: &'a Unit,
    ir: &'a Ir,
    excerpt: &'a Excerpt<'a>,
    origins: &'a Origins,
    names: Names,
    taken: FxHashSet<(Home, Name)>,
    taken_anywhere: FxHashSet<Name>,
    /// The next number to try after each stem.
    numbers: FxHashMap<(Home, Name), u32>,
}

pub fn names(unit: &Unit, excerpt: &Excerpt, origins: &Origins) -> Names {
    let ir = &excerpt.ir;
    let mut namer = Namer {
        unit,
        ir,
        excerpt,
        origins,
        names: Names::default(),
        taken: FxHashSet::default(),
        taken_anywhere: FxHashSet::default(),
        numbers: FxHashMap::default(),
    };

    for &value in &excerpt.header_values {
        namer.keep(value);
    }
    namer.keep_names_in_place();

    // Those that ask for a name of their own choose before those that take any.
    let had_name =
        |op: &Op| origins.ops.contains_key(op) || origins.replaced.contains_key(op) || ir.has(*op, Traits::OPAQUE);
    let (named, others): (Vec<Op>, Vec<Op>) = ir.walk(excerpt.scope).partition(had_name);
    for op in named.into_iter().chain(others) {
        namer.name_results(op);
        for &region in ir.regions(op) {
            namer.name_blocks(region);
        }
    }

    namer.names
}

impl Namer<'_> {
    /// For the ops that have not moved, and that stand in no op which has.
    fn keep_names_in_place(&mut self) {
        let Namer { unit, ir, excerpt, origins, .. } = *self;

        let named_copies = excerpt.mapping.values.iter().filter(|&(&old, _)| unit.ir.value_name(old).is_some());
        let were_named: FxHashSet<Value> = named_copies.map(|(_, &copy)| copy).collect();
        let own_name =
            |value: &Value| if were_named.contains(value) { ir.value_name(*value).map(|name| name.name) } else { None };

        let mut worklist = vec![excerpt.scope];
        while let Some(op) = worklist.pop() {
            for group in ir.results(op).chunk_by(|one, next| own_name(one) == own_name(next)) {
                // Numbered afresh, since the group may have lost members.
                if let Some(name) = own_name(&group[0]) {
                    self.give(group, name);
                }
            }

            let old_owner = |block: &Block| origins.blocks.get(block).and_then(|&old| unit.ir.block_op(old));
            for block in ir.blocks_in(op).filter(|block| old_owner(block) == origins.ops.get(&op).copied()) {
                for &argument in ir.args(block).iter().filter(|argument| were_named.contains(argument)) {
                    self.keep(argument);
                }
                worklist
                    .extend(ir.ops(block).filter(|op| origins.in_place.contains(op) && origins.ops.contains_key(op)));
            }
        }
    }

    fn name_results(&mut self, op: Op) {
        let ir = self.ir;
        let is_new = !self.origins.ops.contains_key(&op);
        let name_of = |value: &Value| ir.value_name(*value).map(|name| name.name);

        // The text names all of an op's results or none.
        let is_mentioned = |value: &Value| name_of(value).is_some() || !ir.is_unused(*value);
        let needs_names = is_new || ir.results(op).iter().any(is_mentioned);

        // A new op's results form one group. An old op's keep the groups that they had.
        for group in ir.results(op).chunk_by(|one, next| is_new || name_of(one) == name_of(next)) {
            if needs_names && self.names.value(group[0]).is_none() {
                self.name_group(group, pipelines::registry().syntax.suggested_name(ir, op));
            }
        }
    }

    fn name_blocks(&mut self, region: Region) {
        let ir = self.ir;

        // Of blocks that have come together from several regions, the first keeps a label that they share.
        let mut labels = FxHashSet::default();
        for &block in ir.blocks(region) {
            self.names.blocks[block] = ir.block_name(block).filter(|&name| labels.insert(name));
        }

        let mut free_labels =
            (0..).map(|number| Name::new(&format!("bb{number}"))).filter(|name| !labels.contains(name));
        for &block in ir.blocks(region) {
            self.names.blocks[block] = self.names.block(block).or_else(|| free_labels.next());

            for &argument in ir.args(block) {
                if self.names.value(argument).is_none() {
                    self.name_group(&[argument], Some("arg".into()));
                }
            }
        }
    }

    fn name_group(&mut self, group: &[Value], suggestion: Option<String>) {
        let own = self.ir.value_name(group[0]).map(|name| name.name.to_string());
        let wanted = own.or(suggestion).unwrap_or_else(|| "0".into());

        let name = self.fresh(self.home(group[0]), &wanted);
        self.give(group, name);
    }

    /// `wanted` if it is free. Otherwise `wanted_0`, `wanted_1` and so on, or for a number the next free one.
    fn fresh(&mut self, home: Home, wanted: &str) -> Name {
        let is_number = wanted.starts_with(|first: char| first.is_ascii_digit());
        let prefix = if is_number { String::new() } else { format!("{wanted}_") };

        let mut name = Name::new(wanted);
        while self.is_taken(home, name) {
            let number = self.numbers.entry((home, Name::new(&prefix))).or_default();
            name = Name::new(&format!("{prefix}{number}"));
            *number += 1;
        }
        name
    }

    fn keep(&mut self, value: Value) {
        let name = self.ir.value_name(value);

        self.names.values[value] = name;
        if let Some(name) = name {
            self.take(value, name.name);
        }
    }

    fn give(&mut self, group: &[Value], name: Name) {
        self.take(group[0], name);

        for (member, &value) in (0..).zip(group) {
            self.names.values[value] = Some(ValueName { name, member: (group.len() > 1).then_some(member) });
        }
    }

    fn home(&self, value: Value) -> Home {
        let ir = self.ir;
        ir.ancestors(ir.block_op(ir.value_block(value)?)?).filter(|&op| ir.has(op, Traits::FUNCTION)).last()
    }

    fn take(&mut self, value: Value, name: Name) {
        self.taken.insert((self.home(value), name));
        self.taken_anywhere.insert(name);
    }

    fn is_taken(&self, home: Home, name: Name) -> bool {
        // A name outside all functions clashes with the same name in any of them.
        let is_taken_in_excerpt = match home {
            None => self.taken_anywhere.contains(&name),
            Some(_) => self.taken.contains(&(home, name)) || self.taken.contains(&(None, name)),
        };
        is_taken_in_excerpt || self.unit.lookup(self.excerpt.original, name).is_some()
    }
}

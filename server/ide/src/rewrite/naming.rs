//! Relates a rewritten excerpt to the text it came from, and names its values and blocks.
//!
//! What stayed where it was keeps its name. What is new or has moved gets the name it asks for if nothing else in its
//! function has it, and otherwise that name with a number.

use super::Excerpt;
use asm::{Names, Unit};
use ir::{Block, Name, Op, Traits, Value, ValueName};
use ods::Ir;
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Origins {
    /// From the excerpt to the unit.
    pub ops: FxHashMap<Op, Op>,
    pub blocks: FxHashMap<Block, Block>,
    /// The ops that are still in their block, and were not moved up past another.
    pub in_place: FxHashSet<Op>,
    /// For a new op, the erased op whose name it has taken over.
    pub replaced: FxHashMap<Op, Op>,
}

impl Origins {
    pub fn new(unit: &Unit, excerpt: &Excerpt) -> Origins {
        let ir = &excerpt.ir;
        let ops: FxHashMap<Op, Op> = excerpt.mapping.ops.iter().map(|(&old, &new)| (new, old)).collect();
        let blocks: FxHashMap<Block, Block> = excerpt.mapping.blocks.iter().map(|(&old, &new)| (new, old)).collect();
        let first_name = |ir: &Ir, op: Op| ir.value_name(*ir.results(op).first()?);
        let erased = ops.iter().filter(|(new, _)| !ir.is_live(**new));
        let mut erased: FxHashMap<_, Op> =
            erased.filter_map(|(_, &old)| Some(((unit.ir.block_of(old)?, first_name(&unit.ir, old)?), old))).collect();
        let (mut in_place, mut replaced) = (FxHashSet::default(), FxHashMap::default());
        for block in ir.walk(excerpt.scope).flat_map(|op| ir.blocks_in(op)) {
            let Some(&old_block) = blocks.get(&block) else { continue };
            let mut following: Option<Op> = None;
            for op in std::iter::successors(ir.last_op(block), |&op| ir.previous(op)) {
                let heir = || erased.remove(&(old_block, first_name(ir, op)?));
                let Some(old) = ops.get(&op).copied().or_else(heir) else { continue };
                if unit.ir.block_of(old) == Some(old_block) && following.is_none_or(|next| unit.ir.is_before(old, next))
                {
                    following = Some(old);
                    in_place.insert(op);
                    replaced.extend((!ops.contains_key(&op)).then_some((op, old)));
                }
            }
        }
        Origins { ops, blocks, in_place, replaced }
    }
}

struct Namer<'a> {
    unit: &'a Unit,
    excerpt: &'a Excerpt<'a>,
    names: Names,
    /// Each name with the function that has it, and all names.
    taken: FxHashSet<(Option<Op>, Name)>,
    anywhere: FxHashSet<Name>,
    /// The next number to try after each stem.
    numbers: FxHashMap<(Option<Op>, Name), u32>,
}

impl Namer<'_> {
    /// The outermost function that the value is defined in. Two such share no names.
    fn home(&self, value: Value) -> Option<Op> {
        let ir = &self.excerpt.ir;
        ir.ancestors(ir.block_op(ir.value_block(value)?)?).filter(|&op| ir.has(op, Traits::FUNCTION)).last()
    }

    fn take(&mut self, value: Value, name: Name) {
        self.taken.insert((self.home(value), name));
        self.anywhere.insert(name);
    }

    fn is_taken(&self, home: Option<Op>, name: Name) -> bool {
        let is_in_excerpt = self.anywhere.contains(&name)
            && (home.is_none() || [home, None].iter().any(|&owner| self.taken.contains(&(owner, name))));
        is_in_excerpt || self.unit.lookup(self.excerpt.original, name).is_some()
    }

    fn fresh(&mut self, home: Option<Op>, wanted: &str) -> Name {
        let stem = if wanted.starts_with(|c: char| c.is_ascii_digit()) || wanted.is_empty() { "" } else { wanted };
        let mut name = Name::new(if wanted.is_empty() { "0" } else { wanted });
        while self.is_taken(home, name) {
            let number = self.numbers.entry((home, stem.into())).or_default();
            name = Name::new(&format!("{stem}{}{number}", if stem.is_empty() { "" } else { "_" }));
            *number += 1;
        }
        name
    }

    fn keep(&mut self, value: Value) {
        self.names.values[value] = self.excerpt.ir.value_name(value);
        self.names.values[value].into_iter().for_each(|name| self.take(value, name.name));
    }

    fn name_group(&mut self, group: &[Value], suggestion: Option<String>) {
        let own = self.excerpt.ir.value_name(group[0]).map(|name| name.name.to_string());
        let name = self.fresh(self.home(group[0]), &own.or(suggestion).unwrap_or_default());
        self.give(group, name);
    }

    fn give(&mut self, group: &[Value], name: Name) {
        self.take(group[0], name);
        for (member, &value) in (0..).zip(group) {
            self.names.values[value] = Some(ValueName { name, member: (group.len() > 1).then_some(member) });
        }
    }

    fn name_the_rest(&mut self, op: Op, origins: &Origins) {
        let ir = &self.excerpt.ir;
        let name_of = |value: &Value| ir.value_name(*value).map(|name| name.name);
        for group in ir.results(op).chunk_by(|a, b| !origins.ops.contains_key(&op) || name_of(a) == name_of(b)) {
            let is_needed = !origins.ops.contains_key(&op)
                || name_of(&group[0]).is_some()
                || group.iter().any(|&value| !ir.is_unused(value));
            if self.names.value(group[0]).is_none() && is_needed {
                self.name_group(group, pipelines::registry().syntax.suggested_name(ir, op));
            }
        }
        for &region in ir.regions(op) {
            let mut labels = FxHashSet::default();
            for &block in ir.blocks(region) {
                self.names.blocks[block] = ir.block_name(block).filter(|&name| labels.insert(name));
            }
            let mut unused =
                (0..).map(|number| Name::new(&format!("bb{number}"))).filter(|name| !labels.contains(name));
            for &block in ir.blocks(region) {
                self.names.blocks[block] = self.names.block(block).or_else(|| unused.next());
                for &arg in ir.args(block) {
                    if self.names.value(arg).is_none() {
                        self.name_group(&[arg], Some("arg".into()));
                    }
                }
            }
        }
    }
}

pub fn names(unit: &Unit, excerpt: &Excerpt, origins: &Origins) -> Names {
    let ir = &excerpt.ir;
    let (names, taken, anywhere, numbers) = Default::default();
    let mut namer = Namer { unit, excerpt, names, taken, anywhere, numbers };
    let originals: FxHashMap<Value, Value> = excerpt.mapping.values.iter().map(|(&old, &new)| (new, old)).collect();
    let has_own_name = |value: &&Value| originals.get(value).is_some_and(|&old| unit.ir.value_name(old).is_some());
    excerpt.header_values.iter().for_each(|&value| namer.keep(value));
    let mut settled = vec![excerpt.scope];
    while let Some(op) = settled.pop() {
        let name_of = |value: &Value| ir.value_name(*value).filter(|_| has_own_name(&value)).map(|name| name.name);
        for group in ir.results(op).chunk_by(|a, b| name_of(a) == name_of(b)) {
            // Numbered afresh, since the group may have lost members.
            name_of(&group[0]).into_iter().for_each(|name| namer.give(group, name));
        }
        let is_own = |block: &Block| {
            origins.blocks.get(block).and_then(|&old| unit.ir.block_op(old)) == origins.ops.get(&op).copied()
        };
        for block in ir.blocks_in(op).filter(is_own) {
            ir.args(block).iter().filter(has_own_name).for_each(|&arg| namer.keep(arg));
            settled.extend(
                ir.ops(block).filter(|inner| origins.in_place.contains(inner) && origins.ops.contains_key(inner)),
            );
        }
    }
    // Those that ask for a name of their own choose before those that take any.
    let is_named =
        |op: &Op| origins.ops.contains_key(op) || origins.replaced.contains_key(op) || ir.has(*op, Traits::OPAQUE);
    let (named, others): (Vec<Op>, Vec<Op>) = ir.walk(excerpt.scope).partition(is_named);
    named.into_iter().chain(others).for_each(|op| namer.name_the_rest(op, origins));
    namer.names
}

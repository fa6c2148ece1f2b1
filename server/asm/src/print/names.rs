//! The names that values and blocks are printed with.

use crate::Syntax;
use ir::{Block, Name, Op, Region, SideTable, Value, ValueName};
use ods::Ir;
use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct Names {
    pub values: SideTable<Value, Option<ValueName>>,
    pub blocks: SideTable<Block, Option<Name>>,
}

/// The next free numbers. A region starts from where the region around it ended, so siblings reuse numbers.
#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    clash: u32,
}

struct Numbering<'a> {
    ir: &'a Ir,
    syntax: Option<&'a Syntax>,
    names: Names,
    taken: FxHashSet<Name>,
}

impl Names {
    /// Numbers everything in `root` as `mlir-opt` does. With `syntax`, constants and the like get telling names.
    pub fn numbered(ir: &Ir, root: Op, syntax: Option<&Syntax>) -> Names {
        let mut numbering = Numbering { ir, syntax, names: Names::default(), taken: FxHashSet::default() };
        ir.regions(root).iter().for_each(|&region| numbering.region(region, Counters::default()));
        numbering.names
    }

    pub fn value(&self, value: Value) -> Option<ValueName> {
        self.values[value]
    }

    pub fn block(&self, block: Block) -> Option<Name> {
        self.blocks[block]
    }
}

fn next(prefix: &str, counter: &mut u32) -> Name {
    *counter += 1;
    Name::new(&format!("{prefix}{}", *counter - 1))
}

impl Numbering<'_> {
    fn region(&mut self, region: Region, mut counters: Counters) {
        let ir = self.ir;
        let mut own = Vec::new();
        for (index, &block) in ir.blocks(region).iter().enumerate() {
            self.names.blocks[block] = Some(Name::new(&format!("bb{index}")));
            for &arg in ir.args(block) {
                let name = if index == 0 { next("arg", &mut counters.argument) } else { next("", &mut counters.value) };
                self.names.values[arg] = Some(ValueName { name, member: None });
            }
            for op in ir.ops(block).filter(|&op| !ir.results(op).is_empty()) {
                let name = match self.syntax.and_then(|syntax| syntax.suggested_name(ir, op)) {
                    Some(wanted) => {
                        let mut name = Name::new(&wanted);
                        while !self.taken.insert(name) {
                            name = next(&format!("{wanted}_"), &mut counters.clash);
                        }
                        own.push(name);
                        name
                    }
                    None => next("", &mut counters.value),
                };
                for (member, &result) in (0..).zip(ir.results(op)) {
                    self.names.values[result] =
                        Some(ValueName { name, member: (ir.results(op).len() > 1).then_some(member) });
                }
            }
        }
        for op in ir.blocks(region).iter().flat_map(|&block| ir.ops(block)) {
            ir.regions(op).iter().for_each(|&inner| self.region(inner, counters));
        }
        for name in own {
            self.taken.remove(&name);
        }
    }
}

//! Runs the ops that the programs and the passes use, on a heap that refuses every misuse.

use ir::{Block, Op, Region, Value};
use ods::Ir;
use std::collections::HashMap;

/// A buffer is the number of its cell, since programs use only the first element.
type Word = i64;

#[derive(Clone, Copy, PartialEq, Debug)]
enum Cell {
    Heap,
    Lent,
    Freed,
}

struct Machine<'a> {
    ir: &'a Ir,
    root: Op,
    values: HashMap<Value, Word>,
    cells: Vec<(Cell, Word)>,
    printed: Vec<Word>,
}

const GLOBAL: Word = 0;
const GIVEN: Word = 1;

/// What `@main` prints and returns, and the number of buffers that are left once a caller has freed its results.
pub fn run(text: &str, flags: [Word; 3], frees_results: bool) -> Result<(Vec<Word>, usize), String> {
    let syntax = &pipelines::registry().syntax;
    let (unit, _) = asm::Unit::read(
        &asm::Input { text, base: 0, syntax, marks: &|| &[], balanced: true, retain: None },
        ods::built_in(),
    );
    let (values, printed) = Default::default();
    let mut machine = Machine { ir: &unit.ir, root: unit.root, values, cells: vec![(Cell::Lent, 7); 2], printed };
    for result in machine.call("main", vec![flags[0], flags[1], flags[2], GIVEN])? {
        let word = *machine.cell(result)?;
        machine.printed.push(word);
        if frees_results {
            machine.free(result)?;
        }
    }
    Ok((machine.printed, machine.cells.iter().filter(|(cell, _)| *cell == Cell::Heap).count()))
}

impl Machine<'_> {
    fn cell(&mut self, buffer: Word) -> Result<&mut Word, String> {
        match &mut self.cells[buffer as usize] {
            (Cell::Freed, _) => Err("use after free".into()),
            (_, word) => Ok(word),
        }
    }

    fn allocate(&mut self, cell: Cell, word: Word) -> Vec<Word> {
        self.cells.push((cell, word));
        vec![self.cells.len() as Word - 1]
    }

    fn free(&mut self, buffer: Word) -> Result<Vec<Word>, String> {
        match std::mem::replace(&mut self.cells[buffer as usize].0, Cell::Freed) {
            Cell::Heap => Ok(Vec::new()),
            other => Err(format!("free of a buffer that is {other:?}")),
        }
    }

    fn call(&mut self, name: &str, arguments: Vec<Word>) -> Result<Vec<Word>, String> {
        let function = self.ir.walk(self.root).find(|&op| self.ir.symbol_name(op).is_some_and(|own| own == name));
        self.region(self.ir.regions(function.unwrap())[0], arguments)
    }

    fn operands(&self, op: Op) -> Vec<Word> {
        self.ir.operands(op).iter().map(|operand| self.values[operand]).collect()
    }

    fn region(&mut self, region: Region, mut words: Vec<Word>) -> Result<Vec<Word>, String> {
        let ir = self.ir;
        let mut next: Option<Block> = ir.entry(region);
        while let Some(block) = next {
            self.values.extend(ir.args(block).iter().copied().zip(words));
            let last = ir.last_op(block).unwrap();
            for op in ir.ops(block).take_while(|&op| op != last) {
                let results = self.op(op)?;
                self.values.extend(ir.results(op).iter().copied().zip(results));
            }
            (words, next) = (self.operands(last), ir.successors(last).first().copied());
            if let &[first, second] = ir.successors(last) {
                let (to_first, to_second) = words[1..].split_at(ir.args(first).len());
                (words, next) = if words[0] != 0 { (to_first.into(), next) } else { (to_second.into(), Some(second)) };
            }
        }
        Ok(words)
    }

    fn count(&mut self, op: Op, end: Word, carried: &[Word]) -> Result<Vec<Word>, String> {
        (0..end)
            .try_fold(carried.to_vec(), |carried, i| self.region(self.ir.regions(op)[0], [vec![i], carried].concat()))
    }

    fn op(&mut self, op: Op) -> Result<Vec<Word>, String> {
        let (ir, mut x) = (self.ir, self.operands(op));
        Ok(match ir.name(op) {
            "arith.constant" => {
                let value = ir.attr(op, "value").unwrap();
                vec![value.as_bool().map_or_else(|| value.as_i64().unwrap(), Word::from)]
            }
            "arith.addi" => vec![x[0] + x[1]],
            "arith.andi" => vec![x[0] & x[1]],
            "arith.ori" => vec![x[0] | x[1]],
            "arith.xori" => vec![x[0] ^ x[1]],
            "arith.cmpi" => vec![Word::from(x[0] < x[1])],
            "arith.index_cast" => vec![x[0] & 1],
            "arith.select" => vec![if x[0] != 0 { x[1] } else { x[2] }],
            "memref.cast" | "memref.subview" | "memref.extract_strided_metadata" => vec![x[0]],
            "memref.get_global" => vec![GLOBAL],
            "memref.alloc" => self.allocate(Cell::Heap, 0),
            "memref.alloca" => self.allocate(Cell::Lent, 0),
            "memref.load" => vec![*self.cell(x[0])?],
            "memref.store" | "memref.copy" => {
                *self.cell(x[1])? = if ir.is(op, "memref.copy") { *self.cell(x[0])? } else { x[0] };
                Vec::new()
            }
            "bufferization.clone" => {
                let word = *self.cell(x[0])?;
                self.allocate(Cell::Heap, word)
            }
            "memref.dealloc" => self.free(x[0])?,
            "bufferization.dealloc" => {
                if x[1] != 0 && !x[2..].contains(&x[0]) {
                    self.free(x[0])?;
                }
                x[2..].iter().map(|&retained| x[1] & Word::from(retained == x[0])).collect()
            }
            "vector.print" => {
                self.printed.push(x[0]);
                Vec::new()
            }
            "func.call" => self.call(&ir.attr(op, "callee").unwrap().as_symbol().unwrap()[0], x)?,
            "scf.if" => self.region(ir.regions(op)[usize::from(x[0] == 0)], Vec::new())?,
            "scf.execute_region" => self.region(ir.regions(op)[0], Vec::new())?,
            "scf.for" => self.count(op, x[1], &x[3..])?,
            "affine.for" => self.count(op, 3, &x)?,
            "scf.while" => loop {
                x = self.region(ir.regions(op)[0], x)?;
                if x.remove(0) == 0 {
                    break x;
                }
                x = self.region(ir.regions(op)[1], x)?;
            },
            other => panic!("the machine lacks `{other}`"),
        })
    }
}

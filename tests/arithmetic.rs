//! Random programs over narrow integers give the same result for every input after they are canonicalized. The
//! evaluator, which runs them, computes each op without the identities that the passes apply, and knows poison.

use ide::{Document, Entry, RunOptions};
use proptest::prelude::{ProptestConfig, prop, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;

const WIDTHS: [u32; 3] = [1, 3, 5];
const FLAGS: [&str; 4] = ["", " overflow<nsw>", " overflow<nuw>", " overflow<nsw, nuw>"];
const PREDICATES: [&str; 10] = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
const BITWISE: [&str; 7] = ["andi", "ori", "xori", "maxsi", "minsi", "maxui", "minui"];

/// Writes a program from a list of random choices. Value `i` is named `%vi`, and the first two are the arguments.
struct Writer {
    choices: std::vec::IntoIter<usize>,
    widths: Vec<u32>,
    body: String,
}

impl Writer {
    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.choices.next().unwrap_or(0) % options.len()]
    }

    fn define(&mut self, width: u32, text: String) -> String {
        let name = format!("%v{}", self.widths.len());
        self.body += &format!("{name} = arith.{text}\n");
        self.widths.push(width);
        name
    }

    /// Mostly a recent value, so that ops form chains.
    fn operand(&mut self, width: u32) -> String {
        let age = self.pick(&[0, 0, 0, 1, 2, usize::MAX, usize::MAX]);
        if let Some(index) = (0..self.widths.len()).rev().filter(|&index| self.widths[index] == width).nth(age) {
            return format!("%v{index}");
        }
        let bits = self.pick(&[0, 1, -1, 2, 3, -4, 11, 15, -16]) & ((1i64 << width) - 1);
        let name = self.define(width, format!("constant {bits} : i{width}"));
        // A constant is used once, and is nobody's recent value.
        *self.widths.last_mut().unwrap() = 0;
        name
    }

    fn op(&mut self) {
        let (width, other) = (self.pick(&[1, 3, 3, 3, 5]), self.pick(&WIDTHS));
        let (a, b) = (self.operand(width), self.operand(width));
        let (result, text) = match self.pick(&[0, 0, 0, 1, 2, 3, 4]) {
            1 => (width, format!("{} {a}, {b} : i{width}", self.pick(&BITWISE))),
            2 => (1, format!("cmpi {}, {a}, {b} : i{width}", self.pick(&PREDICATES))),
            3 => (width, format!("select {}, {a}, {b} : i{width}", self.operand(1))),
            4 if other < width => (other, format!("trunci {a} : i{width} to i{other}")),
            4 if other > width => (other, format!("{} {a} : i{width} to i{other}", self.pick(&["extsi", "extui"]))),
            _ => (width, format!("{} {a}, {b}{} : i{width}", self.pick(&["addi", "subi", "muli"]), self.pick(&FLAGS))),
        };
        self.define(result, text);
    }
}

fn program(choices: Vec<usize>) -> String {
    let mut writer = Writer { choices: choices.into_iter(), widths: vec![3, 3], body: String::new() };
    while writer.choices.len() > 0 {
        writer.op();
    }
    let (last, width) = (writer.widths.len() - 1, writer.widths.last().unwrap());
    format!("func.func @f(%v0: i3, %v1: i3) -> i{width} {{\n{}return %v{last} : i{width}\n}}\n", writer.body)
}

/// `None` is poison.
fn run(document: &Document, arguments: [i64; 2]) -> Option<String> {
    let outcome = document.run(Entry::Named("f"), &arguments.map(|number| number.to_string()), &RunOptions::default());
    outcome.unwrap().results.unwrap().pop().filter(|result| result != "#ub.poison")
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(22), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn passes_keep_every_defined_result(choices in prop::collection::vec(0..2520usize, 1..60)) {
        let before = program(choices);
        let passes = ["canonicalize", "cse"].map(|name| ide::find_pass(name).unwrap());
        let after: String = Document::new(&before).opt(&passes, false).map(Result::unwrap).collect();
        let documents = [&before, &after].map(|text| Document::new(text));

        for arguments in (0..64).map(|both| [both / 8, both % 8]) {
            if let Some(wanted) = run(&documents[0], arguments) {
                prop_assert_eq!(run(&documents[1], arguments), Some(wanted), "for {:?} in\n{}\n{}", arguments, before, after);
            }
        }
    }
}

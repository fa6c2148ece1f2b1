//! Random programs over narrow integers give the same result for every input after they are canonicalized. They are
//! run by the interpreter here, which shares no code with the folder and knows poison.

use proptest::prelude::{ProptestConfig, prop, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;
use std::collections::HashMap;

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

#[derive(Clone, Copy, PartialEq, Debug)]
struct Number {
    unsigned: i64,
    signed: i64,
}

fn number(width: u32, value: i64) -> Number {
    Number { unsigned: value & ((1 << width) - 1), signed: value << (64 - width) >> (64 - width) }
}

/// `None` is poison. `words` are those of the op's text, and end in its type.
fn compute(words: &[&str], operands: &[Option<Number>]) -> Option<Number> {
    let (name, last) = (words[0].trim_start_matches("arith."), *words.last().unwrap());
    let width = last.strip_prefix('i').map_or(1, |width| width.parse().unwrap());
    match name {
        "constant" => return Some(number(width, words[1].parse().unwrap_or((words[1] == "true").into()))),
        "select" => return operands[if operands[0]?.unsigned == 1 { 1 } else { 2 }],
        _ => {}
    }
    let (a, b) = (operands[0]?, (*operands.last().unwrap())?);
    let is_unsigned = name.ends_with("ui") || name == "cmpi" && words[1].starts_with('u');
    let (x, y) = if is_unsigned { (a.unsigned, b.unsigned) } else { (a.signed, b.signed) };
    let apply = |x: i64, y: i64| match name {
        "addi" => x + y,
        "subi" => x - y,
        "muli" => x * y,
        "andi" => x & y,
        "ori" => x | y,
        "xori" => x ^ y,
        "maxsi" | "maxui" => x.max(y),
        "minsi" | "minui" => x.min(y),
        "extsi" | "extui" | "trunci" => x,
        "cmpi" => match words[1].trim_start_matches(['s', 'u']) {
            "eq" => x == y,
            "ne" => x != y,
            "lt" => x < y,
            "le" => x <= y,
            "gt" => x > y,
            _ => x >= y,
        }
        .into(),
        _ => panic!("no rule for {name}"),
    };
    let result = number(if name == "cmpi" { 1 } else { width }, apply(x, y));
    let wraps = words.contains(&"nsw") && result.signed != apply(a.signed, b.signed)
        || words.contains(&"nuw") && result.unsigned != apply(a.unsigned, b.unsigned);
    (!wraps).then_some(result)
}

fn run(text: &str, arguments: [i64; 2]) -> Option<Number> {
    let mut values: HashMap<&str, Option<Number>> = HashMap::new();
    for line in text.lines() {
        let words: Vec<&str> = line.split([' ', ',', ':', '(', '<', '>']).filter(|word| !word.is_empty()).collect();
        let names = words.iter().copied().filter(|word| word.starts_with('%'));
        match words[..] {
            ["func.func", ..] => values.extend(names.zip(arguments.map(|argument| Some(number(3, argument))))),
            ["return", name, ..] => return values[name],
            [result, "=", ..] => {
                let operands: Vec<_> = names.skip(1).map(|name| values[name]).collect();
                values.insert(result, compute(&words[2..], &operands));
            }
            _ => {}
        }
    }
    panic!("no return in\n{text}")
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(22), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn passes_keep_every_defined_result(choices in prop::collection::vec(0..2520usize, 1..60)) {
        let before = program(choices);
        let passes = ["canonicalize", "cse"].map(|name| ide::find_pass(name).unwrap());
        let after: String = ide::Document::new(&before).opt(&passes, false).map(Result::unwrap).collect();
        for arguments in (0..64).map(|both| [both / 8, both % 8]) {
            if let Some(wanted) = run(&before, arguments) {
                prop_assert_eq!(run(&after, arguments), Some(wanted), "for {:?} in\n{}\n{}", arguments, before, after);
            }
        }
    }
}

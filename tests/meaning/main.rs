//! Runs the example of every fold, pattern and pass in `tests/passes` before and after, on the same random inputs.
//!
//! Where the original runs to its end, the rewritten function must too, and must give the same results, leave the same
//! in its buffers and print the same. Poison may become any value. `not-run.txt` lists the functions that no input gets
//! through, so that a new one is noticed. Of those, the results that do not depend on the stop are still compared.
//! `MEANING_SEEDS` asks for more inputs.

mod externals;
mod inputs;
#[path = "../support/program.rs"]
mod program;

use analysis::execution::{Datum, Element, Machine, Reason, Run, Stop, Surroundings};
use analysis::fold::Coordinates;
use ide::Document;
use inputs::Inputs;
use ir::{Name, Op, Scalar, Value};
use program::Program;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// So many inputs are tried for each function, until so many have run.
const SEEDS: u64 = 400;
const RUNS: usize = 8;

/// What can be seen of a value or a buffer.
#[derive(Debug)]
struct Seen {
    text: String,
    dims: Vec<i64>,
    elements: Vec<Element>,
}

fn seen(datum: &Datum) -> Run<Seen> {
    // What is freed cannot be seen.
    if matches!(datum, Datum::Buffer(buffer) if buffer.check_is_live().is_err()) || matches!(datum, Datum::Poison) {
        return Ok(Seen { text: String::new(), dims: Vec::new(), elements: vec![None] });
    }

    let dims = datum.dims()?.to_vec();
    let elements = Coordinates::new(&dims).take(1 << 14).map(|at| datum.element(&at)).collect::<Run<_>>();
    Ok(Seen { text: datum.spelt()?, elements: elements.unwrap_or_default(), dims })
}

/// `tolerance` is for examples that allow other rounding, and the other sign of zero.
fn is_same_number(before: &Scalar, after: &Scalar, tolerance: Option<f64>) -> bool {
    match (before, after) {
        (Scalar::Complex(before), Scalar::Complex(after)) => {
            (0..2).all(|part| is_same_number(&before[part], &after[part], tolerance))
        }
        (Scalar::Float(before), Scalar::Float(after)) => {
            let is_close =
                |tolerance: f64| (before.to_f64() - after.to_f64()).abs() <= tolerance * before.to_f64().abs().max(1.0);
            before == after || before.is_nan() && after.is_nan() || tolerance.is_some_and(is_close)
        }
        _ => before == after,
    }
}

fn refines(before: &Seen, after: &Seen, tolerance: Option<f64>) -> bool {
    let is_kept = |(before, after): (&Element, &Element)| match (before, after) {
        (Some(before), Some(after)) => is_same_number(before, after, tolerance),
        _ => before.is_none(),
    };

    match before.elements.as_slice() {
        [] => before.text == after.text,
        [None] if before.dims.is_empty() => true,
        elements => {
            before.dims == after.dims
                && elements.len() == after.elements.len()
                && elements.iter().zip(&after.elements).all(is_kept)
        }
    }
}

fn arguments(machine: &mut Machine, function: Op, mut inputs: Inputs) -> Vec<Datum> {
    let ir = machine.ir;
    let parameters = ir.args(ir.body(function, 0).unwrap());
    parameters.iter().map(|&parameter| inputs.datum(machine, ir.ty(parameter)).unwrap_or(Datum::Poison)).collect()
}

/// The results, the arguments as they are afterwards, and what was printed.
fn run(program: &Program, function: Op, inputs: Inputs) -> Run<Vec<Seen>> {
    let mut machine = program.machine(&externals::HOOKS);
    machine.output = format!("{}\n", inputs.seed);

    let arguments = arguments(&mut machine, function, inputs);
    let results = machine.run_function(function, arguments.clone())?;

    let mut all: Vec<Seen> = results.iter().chain(&arguments).map(seen).collect::<Run<_>>()?;
    all.push(Seen { text: machine.output, dims: Vec::new(), elements: Vec::new() });
    Ok(all)
}

struct Nothing;

impl Surroundings for Nothing {
    fn datum(&self, _: Value) -> Option<Datum> {
        None
    }

    fn note_symbol(&self, _: Name) {}
}

/// As for a hover, an op that stops spoils only the results that depend on it.
fn run_partly(program: &Program, function: Op, inputs: Inputs) -> Vec<Run<Seen>> {
    let mut machine = program.machine(&externals::HOOKS);
    machine.surroundings = Some(&Nothing);

    let arguments = arguments(&mut machine, function, inputs);
    machine.run_function(function, arguments).unwrap_or_default().iter().map(seen).collect()
}

fn describe(program: &Program, stop: &Stop) -> String {
    stop.op.map_or(stop.reason.phrase(), |op| format!("`{}` {}", program.ir().name(op), stop.reason.phrase()))
}

enum Verdict {
    Same,
    NotRun(String),
    Differs(String),
}

/// A fold that `assumes` something is tried on ordinary numbers only.
fn compare(before: &Program, after: &Program, name: &str, function: Op, assumes: bool) -> Verdict {
    let Some((_, rewritten)) = after.functions().find(|(own, _)| own == name) else {
        return Verdict::NotRun("it is gone afterwards".into());
    };
    let parameters =
        |program: &Program, function| program.ir().types(program.ir().args(program.ir().body(function, 0).unwrap()));
    if parameters(before, function) != parameters(after, rewritten) {
        return Verdict::NotRun("its signature changes".into());
    }

    let is_fast = |op: Op| before.ir().attr(op, "fastmath").is_some_and(|flags| flags.as_enum() != Some("none"));
    let is_approximate = |op: Op| before.ir().is(op, "complex.log") || before.ir().is(op, "complex.exp");
    let is_loose = assumes || before.ir().walk(function).any(|op| is_fast(op) || is_approximate(op));
    let tolerance = is_loose.then_some(1e-3);
    let inputs = |seed| Inputs::new(seed, !assumes);

    let wanted_seeds = std::env::var("MEANING_SEEDS").ok().map(|seeds| seeds.parse().unwrap());
    let mut runs = 0;
    let mut setbacks = 0;
    let mut first_stop = None;

    for seed in 0..wanted_seeds.unwrap_or(SEEDS) {
        let wanted = match run(before, function, inputs(seed)) {
            Ok(wanted) => wanted,
            Err(stop) => {
                // Other inputs often avoid undefined behaviour, but seldom any other stop.
                setbacks += usize::from(!matches!(stop.reason, Reason::Undefined(_)));
                first_stop.get_or_insert(stop);
                if setbacks > RUNS { break } else { continue }
            }
        };

        let texts = |all: &[Seen]| ir::join(all.iter().map(|seen| &seen.text), "\n    ");
        match run(after, rewritten, inputs(seed)) {
            Err(stop) if stop.reason == Reason::UnknownOp => return Verdict::NotRun(describe(after, &stop)),
            Err(stop) => return Verdict::Differs(format!("{} after\n    {}", describe(after, &stop), texts(&wanted))),
            Ok(found) if wanted.iter().zip(&found).all(|(wanted, found)| refines(wanted, found, tolerance)) => {
                runs += 1
            }
            Ok(found) => {
                return Verdict::Differs(format!("before:\n    {}\n  after:\n    {}", texts(&wanted), texts(&found)));
            }
        }
        if runs == RUNS && wanted_seeds.is_none() {
            break;
        }
    }

    let Some(stop) = first_stop.filter(|_| runs == 0) else { return Verdict::Same };

    let mut compared = BTreeSet::new();
    for seed in 0..RUNS as u64 {
        let pairs =
            run_partly(before, function, inputs(seed)).into_iter().zip(run_partly(after, rewritten, inputs(seed)));
        for (index, pair) in pairs.enumerate() {
            let (Ok(wanted), Ok(found)) = pair else { continue };
            if !refines(&wanted, &found, tolerance) {
                return Verdict::Differs(format!("result {index} was {} and is {}", wanted.text, found.text));
            }
            compared.insert(index);
        }
    }

    let partly = if compared.is_empty() { String::new() } else { format!("; results {compared:?} agree") };
    Verdict::NotRun(describe(before, &stop) + &partly)
}

fn fixtures(folder: &Path) -> Vec<PathBuf> {
    let entries = ignore::WalkBuilder::new(folder).sort_by_file_path(Ord::cmp).build();
    entries
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension().is_some_and(|found| found == "mlir"))
        .collect()
}

#[test]
fn every_example_computes_the_same_after_its_passes() {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests");
    let folder = tests.join("passes");
    let mut not_run = String::new();
    let mut faults = String::new();

    for path in fixtures(&folder) {
        let text = std::fs::read_to_string(&path).unwrap();
        let names = text.lines().next().unwrap().trim_start_matches("// passes:").split_whitespace();
        let passes: Vec<_> = names.map(|name| ide::find_pass(name).unwrap()).collect();
        let file = path.strip_prefix(&folder).unwrap().to_string_lossy().replace('\\', "/");

        for chunk in text.split("// -----\n") {
            let rewritten: String = Document::new(chunk).opt(&passes, false).map(Result::unwrap).collect();
            let assumes = format!("{:?}", Document::new(chunk).rewritten(&passes).remarks).contains("assuming that");
            let [before, after] = [chunk, &rewritten].map(Program::new);

            for (name, function) in before.functions() {
                match compare(&before, &after, &name, function, assumes) {
                    Verdict::Same => {}
                    Verdict::NotRun(reason) => not_run += &format!("{file} @{name}: {reason}\n"),
                    Verdict::Differs(how) => faults += &format!("{file} @{name}\n  {how}\n"),
                }
            }
        }
    }

    if std::env::var_os("MEANING_SEEDS").is_none() {
        expect_test::expect_file![tests.join("meaning/not-run.txt")].assert_eq(&not_run);
    }
    assert!(faults.is_empty(), "{faults}");
}

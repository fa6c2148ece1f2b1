//! Runs random programs before and after the buffer passes. The seed is fixed; `PROPTEST_CASES` asks for more.

#[path = "../support/program.rs"]
mod program;
mod programs;

use analysis::execution::{Datum, Run, Storage};
use ide::{Document, apply_edits};
use ir::{Attr, Code, Scalar, Severity, Type};
use program::Program;
use proptest::prelude::{Just, ProptestConfig, Strategy, prop, proptest};
use proptest::test_runner::RngSeed;

fn program() -> impl Strategy<Value = String> {
    Just(()).prop_perturb(|(), random| programs::program(random))
}

fn after(pass: &str, text: &str) -> String {
    let rewritten = Document::new(text).rewritten(&[ide::find_pass(pass).unwrap()]);
    assert!(rewritten.failures.is_empty(), "{:?} in\n{text}", rewritten.failures);
    assert_eq!(rewritten.remarks, [], "in\n{text}");
    apply_edits(text, &rewritten.edits)
}

/// What `@main` prints and returns, and the number of buffers that are left once a caller has freed its results.
fn run(program: &Program, flags: [bool; 3], frees_results: bool) -> Run<(String, usize)> {
    let (_, main) = program.functions().find(|(name, _)| name == "main").unwrap();
    let mut machine = program.machine(&pipelines::registry().hooks);

    let sevens = Attr::constant(Type::tensor(&[4], Type::i32()), Scalar::of(Type::i32(), 7).unwrap());
    let given = machine.allocate_copy(Type::memref(&[4], Type::i32()), &sevens.into(), Storage::Borrowed)?;
    let arguments = flags.map(|flag| Attr::bool(flag).into()).into_iter().chain([given.into()]).collect();

    // The stack outlives the body, since a program may return a buffer on it until the pass copies that.
    for result in machine.run_region(program.ir().regions(main)[0], arguments)? {
        // The programs use only the first element.
        machine.output += &Datum::from_element(Type::i32(), result.element(&[0])?).spelt()?;
        if frees_results {
            machine.free(&*result.buffer()?, main)?;
        }
    }
    Ok((machine.output.clone(), machine.heap_allocations()))
}

fn assert_same_and_clean(original: &str, placed: &str) {
    let programs = [original, placed].map(Program::new);
    for bits in 0..8 {
        let flags = [1, 2, 4].map(|bit| bits & bit != 0);
        let (printed, _) = run(&programs[0], flags, false).unwrap();
        assert_eq!(run(&programs[1], flags, true), Ok((printed, 0)), "with {flags:?} in\n{placed}");
    }
    let mut diagnostics = Document::new(placed).diagnostics();
    diagnostics.retain(|found| found.severity != Severity::Hint || found.code == Code::NeverFreed);
    assert_eq!(diagnostics, [], "in\n{placed}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(24, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn placement_frees_each_buffer_once_and_settles(text in program()) {
        let placed = after("buffer-deallocation", &text);
        assert_same_and_clean(&text, &placed);
        assert!(after("buffer-deallocation", &placed) == placed, "a second run changed\n{placed}");
    }

    #[test]
    fn hoisting_and_copy_removal_keep_the_meaning(text in program()) {
        let moved = after("buffer-hoisting", &after("lhlo-copy-removal", &text));
        assert_same_and_clean(&text, &after("buffer-deallocation", &moved));
    }

    #[test]
    fn placing_one_buffer_leaves_the_others_to_the_pass(text in program(), choice: prop::sample::Index) {
        let places: Vec<usize> = text.match_indices("memref.alloc()").map(|(at, _)| at).collect();
        let at = *choice.get(&places);
        let document = Document::new(&text);
        let placing = document.actions(at..at).into_iter().find(|action| action.title == pipelines::PLACE_DEALLOCATION);
        // It is not offered for a buffer that needs no free, or whose frees are there already.
        let edits = placing.map_or(Vec::new(), |action| document.resolve_action(at..at, &action.id).unwrap().edits);
        assert_same_and_clean(&text, &after("buffer-deallocation", &apply_edits(&text, &edits)));
    }

    #[test]
    fn moved_lines_give_the_warnings_of_a_fresh_read(text in program(), moves: [[prop::sample::Index; 2]; 4]) {
        let mut document = Document::new(&after("buffer-deallocation", &text));
        for [from, to] in moves {
            let text = document.text();
            let starts: Vec<usize> = text.match_indices('\n').map(|(at, _)| at + 1).collect();
            let line = |start: usize| &text[start..start + text[start..].find('\n').map_or(0, |end| end + 1)];
            let movable: Vec<usize> = starts.iter().copied().filter(|&start| line(start).contains("memref.")).collect();
            let (from, to) = (*from.get(&movable), *to.get(&starts));
            let removed = from + if to <= from { line(from).len() } else { 0 };
            for (range, inserted) in [(to..to, line(from)), (removed..removed + line(from).len(), "")] {
                document.edit(range, inserted);
                assert_eq!(document.diagnostics(), Document::new(&document.text()).diagnostics(), "in\n{}", document.text());
            }
        }
    }
}

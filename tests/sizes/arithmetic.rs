//! Holds the arithmetic of ranges against that of the folds, on every value of narrow integers.

use analysis::ranges::Arithmetic::{
    Add, And, Divide, Max, Min, Multiply, Or, Remainder, ShiftLeft, ShiftRight, Subtract, Xor,
};
use analysis::ranges::Reading::{Signed, Unsigned};
use analysis::ranges::Rounding::{Down, TowardZero, Up};
use analysis::ranges::{Arithmetic, Interval, Predicate, READINGS, Range};
use dialects::support::scalar::{holds_for_ints, integers};
use ir::Int;

const OPERATIONS: [(&str, Arithmetic); 20] = [
    ("addi", Add),
    ("subi", Subtract),
    ("muli", Multiply),
    ("divsi", Divide(Signed, TowardZero)),
    ("divui", Divide(Unsigned, TowardZero)),
    ("floordivsi", Divide(Signed, Down)),
    ("ceildivsi", Divide(Signed, Up)),
    ("ceildivui", Divide(Unsigned, Up)),
    ("remsi", Remainder(Signed)),
    ("remui", Remainder(Unsigned)),
    ("minsi", Min(Signed)),
    ("minui", Min(Unsigned)),
    ("maxsi", Max(Signed)),
    ("maxui", Max(Unsigned)),
    ("andi", And),
    ("ori", Or),
    ("xori", Xor),
    ("shli", ShiftLeft),
    ("shrsi", ShiftRight(Signed)),
    ("shrui", ShiftRight(Unsigned)),
];

fn holds(range: Range, int: &Int) -> bool {
    let numbers = [i128::from(int.to_i64().unwrap()), i128::from(int.to_u64().unwrap())];
    READINGS
        .into_iter()
        .zip(numbers)
        .all(|(reading, number)| (range.read(reading).min..=range.read(reading).max).contains(&number))
}

/// Each range between two of the numbers, in either reading, with those of the numbers that it holds.
fn ranges(width: u32, numbers: &[i64]) -> Vec<(Range, Vec<Int>)> {
    let ints: Vec<Int> = numbers.iter().map(|&number| Int::new(width, number)).collect();
    let constants: Vec<Range> = numbers.iter().map(|&number| Range::constant(width, number.into())).collect();

    let mut ranges = Vec::new();
    for (one, other) in constants.iter().flat_map(|one| constants.iter().map(move |other| (one, other))) {
        for reading in READINGS {
            let range =
                Interval::new(one.read(reading).min, other.read(reading).max).map(|ends| Range::wrapping(width, ends));
            ranges.extend(range.filter(|range| !ranges.contains(range)));
        }
    }
    ranges.into_iter().map(|range| (range, ints.iter().filter(|int| holds(range, int)).cloned().collect())).collect()
}

fn for_each_pair(check: impl Fn(Range, Range, &[(&Int, &Int)])) {
    let all =
        [ranges(1, &[0, -1]), ranges(3, &[-4, -3, -2, -1, 0, 1, 2, 3]), ranges(64, &[i64::MIN, -1, 0, 5, i64::MAX])];

    for ranges in &all {
        for (left, lefts) in ranges {
            for (right, rights) in ranges {
                let pairs: Vec<_> =
                    lefts.iter().flat_map(|left| rights.iter().map(move |right| (left, right))).collect();
                check(*left, *right, &pairs);
            }
        }
    }
}

#[test]
fn a_range_holds_every_result_and_is_exact_for_constants() {
    for_each_pair(|left, right, pairs| {
        for (name, arithmetic) in OPERATIONS {
            let range = arithmetic.apply(left, right, &[]);

            for result in pairs.iter().filter_map(|(left, right)| integers(name, left, right)) {
                assert!(
                    range.is_some_and(|range| holds(range, &result)),
                    "{name} of {left:?} and {right:?}: {range:?}"
                );
                let are_constants = left.as_constant().and(right.as_constant()).is_some();
                assert!(!are_constants || range.unwrap().as_constant().is_some(), "{name} of {left:?} and {right:?}");
            }
        }
    });
}

#[test]
fn a_comparison_keeps_the_values_for_which_it_holds() {
    for_each_pair(|left, right, pairs| {
        for keyword in ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"] {
            let predicate = Predicate::parse(keyword).unwrap();
            let kept = predicate.restrict(left, right);
            let outcome = predicate.decide(left, right);

            for (one, other) in pairs {
                let is_true = holds_for_ints(keyword, one, other);
                assert!(!is_true || kept.is_some_and(|kept| holds(kept, one)), "{left:?} {keyword} {right:?}");
                assert_ne!(outcome, Some(!is_true), "{left:?} {keyword} {right:?}");
            }
        }
    });
}

#[test]
fn a_cast_holds_every_value() {
    for (range, ints) in ranges(4, &Vec::from_iter(-8..8)) {
        for (width, int) in [1, 2, 4, 9, 64].into_iter().flat_map(|width| ints.iter().map(move |int| (width, int))) {
            assert!(holds(range.resized(width, Signed), &int.resize_signed(width)), "{range:?} to {width}");
            assert!(holds(range.resized(width, Unsigned), &int.resize_unsigned(width)), "{range:?} to {width}");
        }
    }
}

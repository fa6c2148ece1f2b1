//! Turns an error into a warning where it rests on a definition of a foreign op that may not be the whole truth.

use super::{Finding, Verifier};
use ir::{Code, Op, Severity, Traits};
use ods::Defined;

/// A name is undefined or defined twice in any version of a dialect.
fn is_about_names(finding: &Finding) -> bool {
    matches!(finding.code, Code::UndefinedSymbol | Code::RedefinedSymbol)
}

fn as_misfit(verifier: &Verifier, doubted: Op, finding: Finding) -> Finding {
    match verifier.def(doubted) {
        Some(definition) if finding.code.severity() == Severity::Error && !is_about_names(&finding) => {
            Finding { code: Code::Misfit, message: definition.with_caveat(&finding.message), ..finding }
        }
        _ => finding,
    }
}

/// Our rules for a foreign op are not its author's, whoever has defined it.
pub fn of_hand_written_rule(verifier: &Verifier, op: Op, finding: Finding) -> Finding {
    if verifier.has(op, Traits::FOREIGN) { as_misfit(verifier, op, finding) } else { finding }
}

pub fn weighed(verifier: &Verifier, finding: Finding) -> Finding {
    let is_uncertain = |&op: &Op| verifier.has(op, Traits::UNCERTAIN);
    let mut around = verifier.ancestors(finding.op);

    let doubted = match finding.code {
        // These depend on what kind of region the op stands in, and not on the op. A function's is never in doubt.
        Code::Dominance => {
            verifier.parent(finding.op).filter(|op| is_uncertain(op) && !verifier.has(*op, Traits::FUNCTION))
        }
        Code::Isolation => around.skip(1).find(|&op| verifier.has(op, Traits::ISOLATED)).filter(is_uncertain),
        Code::Placement | Code::Terminator => around.take(2).find(is_uncertain),
        _ => around.next().filter(is_uncertain),
    };

    match doubted {
        Some(doubted) => as_misfit(verifier, doubted, finding),
        None => finding,
    }
}

//! The options of upstream's passes. Each is honoured, accepted with a warning, or refused.

use super::pipeline::PassCall;
use anyhow::{Result, bail};
use ide::Step;

enum Treatment {
    /// It asks for what we do anyway.
    Implied,
    TestsConvergence,
    /// The result is still one that the option allows, but may not be upstream's. Holds what we do instead.
    Warned(&'static str),
    /// Our result would be one that the option forbids. Holds the reason.
    Refused(&'static str),
}

fn boolean(value: &str) -> Option<bool> {
    match value {
        "" | "true" | "True" | "TRUE" | "1" => Some(true),
        "false" | "False" | "FALSE" | "0" => Some(false),
        _ => None,
    }
}

/// `None` if the pass has no such option, or the option no such value.
fn treatment(pass: &str, option: &str, value: &str) -> Option<Treatment> {
    use Treatment::{Implied, Refused, TestsConvergence, Warned};

    let by_flag = |when_true, when_false| Some(if boolean(value)? { when_true } else { when_false });
    match (pass, option, value) {
        ("canonicalize", "test-convergence", _) => by_flag(TestsConvergence, Implied),
        ("canonicalize", "top-down", _) => by_flag(Implied, Warned("ops are always visited from the top down")),
        ("canonicalize", "region-simplify", "normal") => Some(Implied),
        ("canonicalize", "region-simplify", "aggressive") => Some(Warned("equal blocks are not merged")),
        ("canonicalize", "region-simplify", "disabled") => Some(Refused("dead block arguments are always removed")),
        ("canonicalize", "max-iterations", "10" | "-1") | ("canonicalize", "max-num-rewrites", "-1") => Some(Implied),
        ("canonicalize", "max-iterations" | "max-num-rewrites", _) => Some(Refused("the pass always runs to its end")),
        ("canonicalize", "enable-patterns" | "disable-patterns", "") => Some(Implied),
        ("canonicalize", "enable-patterns" | "disable-patterns", _) => {
            Some(Refused("our patterns do not have the labels of upstream's"))
        }
        ("tosa-layerwise-constant-fold", "aggressive-reduce-constant", _) => {
            by_flag(Warned("a constant with several users is not reduced"), Implied)
        }
        ("resolve-shaped-type-result-dims", "error-on-pattern-iteration-limit", _) => by_flag(Implied, Implied),
        _ => None,
    }
}

/// Adds a sentence to `warnings` for each option that has no effect here and would have one upstream.
pub fn step(call: &PassCall, warnings: &mut Vec<String>) -> Result<Step> {
    let pass = call.pass.name;
    let mut step = Step { anchors: call.anchors.clone(), ..Step::new(call.pass) };

    for setting in call.options.split_whitespace() {
        let (option, value) = setting.split_once('=').unwrap_or((setting, ""));
        match treatment(pass, option, value.trim_matches(['"', '\''])) {
            Some(Treatment::Implied) => {}
            Some(Treatment::TestsConvergence) => step.tests_convergence = true,
            Some(Treatment::Warned(why)) => warnings.push(format!("`{setting}` has no effect on `{pass}`: {why}")),
            Some(Treatment::Refused(why)) => bail!("`{pass}` cannot honour `{setting}`: {why}"),
            None => bail!("`{pass}` has no option `{setting}`"),
        }
    }
    Ok(step)
}

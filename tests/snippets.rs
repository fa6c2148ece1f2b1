//! Every core and StableHLO op's snippet is free of syntax errors once its placeholders are filled in.

use ide::Document;
use regex_lite::{Captures, Regex};

const DIALECTS: &str = "func arith math index complex cf scf affine tensor memref bufferization linalg tosa shape vector ub quant stablehlo";

/// What a user might type for a placeholder. `before` is the text in front of it.
fn sample(placeholder: &str, before: &str) -> &'static str {
    let in_list = before.ends_with(['[', '<']) || before.ends_with("i64: ");

    match placeholder {
        _ if before.ends_with('"') => "text",
        _ if before.ends_with('{') => "key = 1",
        _ if before.ends_with("affine_map<") => "(i) -> (i)",
        _ if placeholder.starts_with('%') => "%x",
        _ if placeholder.starts_with('^') => "^next",
        _ if placeholder.starts_with('@') => "@name",
        "arguments" | "elements" => "%a: f32",
        "callee" => "@name",
        "set" => "affine_set<(i) : (i >= 0)>",
        "kind" => "#linalg.elementwise_kind<exp>",
        "op" => "stablehlo.add",
        "ranges" => "0:1",
        "format" => "e5m10",
        "input_layout" | "output_layout" => "b, 0, f",
        "kernel_layout" => "0, i, o",
        "window" => "",
        "indexing_maps" => "affine_map<(i) -> (i)>",
        _ if in_list => "1",
        _ if placeholder.contains("type") || placeholder.starts_with("result") => "tensor<1xf32>",
        _ => "1",
    }
}

fn filled(snippet: &str) -> String {
    let stop = Regex::new(r"\$\d+|\$\{\d+:([^}]*)\}|\$\{\d+\|([^,|]*)[^}]*\}").unwrap();
    let fill = |found: &Captures| match (found.get(1), found.get(2)) {
        (Some(placeholder), _) => sample(placeholder.as_str(), &snippet[..found.get(0).unwrap().start()]).to_owned(),
        (_, Some(first_choice)) => first_choice.as_str().to_owned(),
        _ => String::new(),
    };

    stop.replace_all(snippet, fill).replace("\\}", "}")
}

#[test]
fn filled_snippets_parse() {
    let mut checked = 0;
    let mut failures = String::new();

    for dialect in DIALECTS.split(' ') {
        for results in ["", "%r = "] {
            let start = format!("func.func @f() {{\n  {results}{dialect}.");
            let offers = Document::new(&format!("{start}\n}}\n")).completions(start.len()).unwrap();

            for snippet in offers.items.into_iter().filter_map(|item| item.snippet) {
                let op = filled(&snippet);
                let diagnostics = Document::new(&format!("func.func @f() {{\n  {op}\n}}\n")).diagnostics();
                let lacks_attribute = |message: &str| message.contains("needs the attribute");
                let faults = diagnostics
                    .iter()
                    .filter(|found| found.code == ir::Code::Syntax || lacks_attribute(&found.message));

                failures.extend(faults.map(|found| format!("{op}\n    {}\n", found.message)));
                checked += 1;
            }
        }
    }

    assert!(checked > 1000, "only {checked} snippets were offered");
    assert!(failures.is_empty(), "{failures}");
}

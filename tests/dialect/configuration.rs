//! The keys of `mlir-analyzer.toml`.

use crate::project::{CONFIG, IS_F32, Project, USE, dialect, including, paint};
use serde_json::Value;

const MISUSE: &str = "use.mlir:2 error type-constraint";

/// The first release had these two keys, with plain paths that count from the file.
#[test]
fn a_file_of_the_first_format_opens_whole() {
    let project = Project::empty();
    let elsewhere = project.path("elsewhere");
    project.write("ir/paint[1].td", &including("beside.td", &including("base.td", &including("far.td", &paint()))));
    project.write("ir/beside.td", "");
    project.write("shared/base.td", "");
    project.write("elsewhere/far.td", "");
    project.write("tests/deep/use.mlir", USE);

    let config =
        format!("# Ours\ndialects = [\"../ir/paint[1].td\"]\ninclude = [\"../shared\", \"missing\", {elsewhere:?}]\n");
    for saved in [config.clone(), format!("\u{feff}{}", config.replace('\n', "\r\n"))] {
        project.write("tests/mlir-analyzer.toml", &saved);
        project.assert_check("tests", 1, &["tests/deep/use.mlir:2 error type-constraint"]);
    }
}

#[test]
fn globs_name_dialects_and_include_folders() {
    let project = Project::new();
    project.write(CONFIG, "dialects = ['lib/**/*.td']\ninclude = ['parts/*/include']");
    project.write("lib/a/b/paint.td", &including("base.td", &including("fragment.td", &paint())));
    project.write("parts/one/include/base.td", "");

    // A glob also matches what loads only inside another file, and what defines nothing.
    project.write("lib/a/b/fragment.td", "broken");
    project.write("lib/passes.td", "// records {}");
    project.assert_check("use.mlir", 1, &[MISUSE]);

    project.write("lib/alone.td", "broken");
    project.assert_check("use.mlir", 1, &["lib/alone.td:1 error dialect-load", MISUSE]);
}

#[test]
fn excluded_files_are_passed_over_unless_they_are_named() {
    let project = Project::new();
    project.write(CONFIG, "dialects = ['**/*.td']\nexclude = ['./vendor', '*.old.mlir']");
    project.write("vendor/use.mlir", USE);
    project.write("vendor/theirs.td", "broken");
    project.write("tests/use.old.mlir", USE);

    project.assert_check(".", 1, &["./use.mlir:2 error type-constraint"]);
    project.assert_check("vendor", 1, &["vendor/use.mlir:2 error type-constraint"]);

    project.write(CONFIG, "exclude = ['[z-a]']");
    project.assert_check("use.mlir", 1, &["mlir-analyzer.toml:1 error configuration"]);
}

#[test]
fn a_mistake_elsewhere_in_the_file_lifts_no_exclusion() {
    let project = Project::empty();
    project.write("vendor/use.mlir", &USE.replace("  ", "     "));

    for mistake in ["dialect = []", "dialects = paint.td"] {
        project.write(CONFIG, &format!("{mistake}\nexclude = ['vendor']"));
        let ran = project.run("fmt --check .");
        assert!(ran.output.is_empty() && ran.complaints.contains("cannot read"), "{ran:?}");
    }
}

#[test]
fn levels_lower_raise_and_hide_codes() {
    let project = Project::new();
    let with_levels = |levels: &str| project.write(CONFIG, &format!("dialects = ['paint.td']\n[levels]\n{levels}"));

    with_levels("type-constraint = 'warning'");
    project.assert_check("use.mlir", 0, &["use.mlir:2 warning type-constraint"]);
    with_levels("type-constraint = 'off'\nno-such-code = 'off'");
    project.assert_check("use.mlir", 0, &["mlir-analyzer.toml:4 warning configuration"]);

    with_levels("unknown-op = 'error'\ntype-constraint = 'error'");
    project.write("use.mlir", &USE.replace("dab", "daub"));
    project.assert_check("use.mlir", 1, &["use.mlir:2 error unknown-op"]);
    project.write("use.mlir", &USE.replace("i32\n", "i32 // expected-error {{must be}}\n"));
    project.assert_check("use.mlir", 0, &["use.mlir:2 hint type-constraint"]);
}

#[test]
fn a_format_lets_an_op_or_a_directive_be_read() {
    let project = Project::new();
    project.write(
        "paint.td",
        &dialect("paint", "dab", IS_F32).replace("$shade attr-dict", "custom<Blot>($shade) attr-dict"),
    );
    project.write("use.mlir", &USE.replace("dab %n", "dab with %n"));
    project.assert_check("use.mlir", 0, &[]);

    for table in
        ["[formats]\n'paint.dab' = '`with` $shade attr-dict `:` type($shade)'", "[directives]\nBlot = '`with` $0'"]
    {
        project.write(CONFIG, &format!("dialects = ['paint.td']\n{table}"));
        project.assert_check("use.mlir", 1, &[MISUSE]);
    }
}

#[test]
fn a_faulty_format_is_an_error_on_its_line() {
    let faults = [
        ("[formats]\n'paint.dab' = '$colour'", "names a part that it does not have"),
        ("[formats]\n'paint.daub' = 'attr-dict'", "defines `paint.daub`"),
        ("[formats]\npaint.dab = 'attr-dict'", "a name with a dot needs quotes"),
        ("[directives]\nBlot = '($shade'", "is malformed"),
    ];

    for (table, cause) in faults {
        let project = Project::new();
        project.write(CONFIG, &format!("dialects = ['paint.td']\n{table}"));

        project.assert_check("-", 1, &["mlir-analyzer.toml:3 error configuration"]);
        assert!(project.run("check -").output.contains(cause), "{table}");
    }
}

#[test]
fn the_schema_has_the_keys_and_levels_that_are_read() {
    let project = Project::new();
    let schema: Value = serde_json::from_str(&project.run("init --schema").output).unwrap();

    // The message about a wrong name lists the right ones.
    let expected_for = |config: &str| {
        project.write(CONFIG, config);
        let message = project.run("fmt use.mlir").complaints;
        let (_, list) = message.split_once("expected one of").unwrap();
        Vec::from_iter(list.split('`').skip(1).step_by(2).map(str::to_owned))
    };

    let mut keys = expected_for("wrong = 1");
    keys.sort();
    assert_eq!(Vec::from_iter(schema["properties"].as_object().unwrap().keys().cloned()), keys);

    let levels = expected_for("levels.unused = 'wrong'");
    assert_eq!(schema["properties"]["levels"]["additionalProperties"]["enum"], Value::from(levels));
}

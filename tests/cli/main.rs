//! The commands, run as a user runs them.

mod ci;
#[cfg(unix)]
mod files;
mod logs;
mod models;
mod opt_flags;
mod running;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

const FOLDABLE: &str = "func.func @f() -> i32 {\n  %two = arith.constant 2 : i32\n  // kept\n  %four = arith.addi %two, %two : i32\n  return %four : i32\n}\n";
const FOLDED: &str = "func.func @f() -> i32 {\n  // kept\n  %four = arith.constant 4 : i32\n  return %four : i32\n}\n";
const INVALID: &str = "func.func @f() -> i32 {\n  return %é : i32\n}\n";

struct Ran {
    status: i32,
    output: String,
    errors: String,
}

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mlir-analyzer"));
    command
        .current_dir(folder)
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn run_in(folder: &Path, arguments: &str, input: &[u8]) -> Ran {
    let mut child = command(folder, arguments).spawn().unwrap();
    // A command that refuses its arguments reads nothing.
    child.stdin.take().unwrap().write_all(input).ok();
    let ran = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: ran.status.code().expect("no signal"), output: text(ran.stdout), errors: text(ran.stderr) }
}

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    run_in(Path::new("."), arguments, input.as_ref())
}

#[test]
fn check_shows_the_source_and_fails_on_an_error() {
    assert_eq!(run("check -", FOLDABLE).status, 0);
    let ran = run("check -", FOLDABLE.replace("%two, %two", "%two, %too"));
    assert_eq!(ran.status, 1);
    assert!(ran.output.contains("error[undefined-value]") && ran.output.contains("%two, %too"), "{}", ran.output);
}

#[test]
fn check_gives_the_same_json_however_a_file_was_saved() {
    let text = FOLDABLE.replace("%two, %two", "%two, %too");
    let clean = run("check --format json -", &text).output;
    let row: serde_json::Value = serde_json::from_str(&clean).unwrap();
    assert_eq!((&row["line"], &row["column"], &row["severity"]), (&4.into(), &28.into(), &"error".into()));
    for saved in
        [text.replace('\n', "\r\n"), format!("\u{feff}{text}"), text.replace("  ", "\t\t"), text.trim_end().into()]
    {
        assert_eq!(run("check --format json -", saved).output, clean);
    }
}

#[test]
fn what_cannot_be_read_is_named() {
    for (ran, cause) in [
        (run("check -", b"ML\xefR\x0d"), "bytecode"),
        (run("check -", b"// caf\xe9"), "not UTF-8"),
        (run("check missing.mlir", ""), "missing.mlir"),
        (run("fix missing.mlir", ""), "name a pass"),
        (run("opt --no-such-pass", ""), "--no-such-pass"),
    ] {
        assert!(ran.status == 2 && ran.errors.contains(cause), "{}", ran.errors);
    }
}

#[test]
fn a_character_that_does_not_show_is_named() {
    assert!(run("check -", FOLDABLE.replace("%two =", "%two\u{a0}=")).output.contains(r"invisible character \u{a0}"));
    assert!(run("check -", format!("\u{1b}[1m{FOLDABLE}")).output.contains("colour code"));
    for word in ["addi", "four", "i32", ">"] {
        let coloured = FOLDABLE.replace(word, &format!("\u{1b}[31m{word}\u{1b}[0m"));
        assert!(run("check -", coloured).output.contains("colour code"), "{word}");
    }
}

#[test]
fn opt_prints_as_upstream_does() {
    let ran = run("opt -fold -split-input-file -", format!("{FOLDABLE}// -----\n{INVALID}"));
    assert_eq!(ran.status, 1);
    assert!(
        ran.output.starts_with("module {\n  func.func @f() -> i32 {\n    %c4_i32 = arith.constant 4 : i32\n"),
        "{}",
        ran.output
    );
}

#[test]
fn a_pass_says_what_it_left_alone() {
    let text = "func.func @f() {\n  %kept = memref.alloc() : memref<f32>\n  \"other.keep\"(%kept) : (memref<f32>) -> ()\n  return\n}\n";
    for call in ["opt --buffer-deallocation -", "fix --buffer-deallocation -"] {
        let ran = run(call, text);
        assert!(ran.status == 0 && ran.errors.contains("%kept") && ran.errors.contains("other.keep"), "{}", ran.errors);
    }
}

#[test]
fn fix_keeps_line_ends_marks_and_other_files() {
    let folder = tempfile::tempdir().unwrap();
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let files = [
        ("a.mlir", saved(FOLDABLE), saved(FOLDED)),
        ("b.mlir", INVALID.into(), INVALID.into()),
        ("c.txt", FOLDABLE.into(), FOLDABLE.into()),
    ];
    files.iter().for_each(|(name, text, _)| std::fs::write(folder.path().join(name), text).unwrap());
    assert!(run_in(folder.path(), "fix --fold --diff a.mlir", b"").output.contains("+  %four = arith.constant 4"));
    assert_eq!(run_in(folder.path(), "fix --fold .", b"").status, 1);
    for (name, _, fixed) in files {
        assert_eq!(std::fs::read_to_string(folder.path().join(name)).unwrap(), fixed);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[cfg(unix)]
#[test]
fn fmt_keeps_permissions_and_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("real.mlir"), folder.path().join("link.mlir"));
    std::fs::write(&file, FOLDABLE.replace("  ", " ")).unwrap();
    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o750)).unwrap();
    symlink(&file, &link).unwrap();
    let statuses = ["fmt --check link.mlir", "fmt link.mlir", "fmt --check link.mlir"]
        .map(|call| run_in(folder.path(), call, b"").status);
    assert_eq!(statuses, [1, 0, 0]);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), FOLDABLE);
    assert!(link.is_symlink() && file.metadata().unwrap().permissions().mode() & 0o777 == 0o750);
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for call in ["check -", "opt -", "fmt -"] {
        let mut child = command(Path::new("."), call).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(b"%unused = arith.constant 1 : i32\n").unwrap();
        let ran = child.wait_with_output().unwrap();
        assert!(ran.status.success() && ran.stderr.is_empty(), "{ran:?}");
    }
}

#[test]
fn input_past_a_limit_gets_a_diagnostic() {
    let nested =
        |open: &str, middle: &str, close: &str| format!("{}{middle}{}", open.repeat(100_000), close.repeat(100_000));
    let doubling: String = (0..60).map(|n| format!("!t{} = tuple<!t{n}, !t{n}>\n", n + 1)).collect();
    for text in [
        nested("module {\n", "", "}\n"),
        nested("other.op {\n", "", "}\n"),
        format!("!t = {}", nested("tuple<", "i32", ">")),
        format!("#a = {}", nested("[", "1", "]")),
        format!("#m = affine_map<(i) -> ({})>", nested("(", "i", ")")),
        format!("!t0 = i32\n{doubling}"),
        format!("%c = arith.constant {} : i64", "9".repeat(1_000_000)),
    ] {
        let ran = run("check --format json -", &text);
        assert!(ran.status == 1 && ran.output.contains(r#""code":"limit""#), "{}: {}", &text[..40], ran.output);
    }
}

#[test]
fn long_and_cyclic_input_is_checked_to_its_end() {
    let blocks: String = (0..20_000).map(|n| format!("^b{n}:\ncf.cond_br %f, ^b{}, ^b{}\n", n + 1, n / 2)).collect();
    let wide = format!("tensor<{}f32>", "?x".repeat(100_000));
    for text in [
        format!("func.func @f(%a: {wide}) {{\n%b = arith.addf %a, %a : {wide}\nreturn\n}}"),
        format!("func.func @f(%f: i1) {{\ncf.br ^b0\n{blocks}^b20000:\nreturn\n}}"),
        format!("!t = tensor<{}f32>", "1x".repeat(100_000)),
        "%a = arith.addi %b, %b : index\n%b = arith.addi %a, %a : index\n%t = tensor.empty(%a) : tensor<?xf32>".into(),
    ] {
        let ran = run("check --format json -", format!("{text}\ncf.assert %missing, \"last\""));
        let errors: Vec<_> = ran.output.lines().filter(|line| line.contains(r#""error""#)).collect();
        assert!(errors.len() == 1 && errors[0].contains("%missing"), "{}", ran.output);
    }
}

#[test]
fn a_huge_splat_folds_without_being_expanded() {
    let ty = "tensor<1000000x1000000xi32>";
    let ran = run("fix --fold -", FOLDABLE.replace("i32", ty).replace("constant 2", "constant dense<2>"));
    assert!(ran.output.contains(&format!("%four = arith.constant dense<4> : {ty}")), "{}", ran.output);
}

//! Folders, pipes, failed writes and signals, as a Unix shell brings them about.

use crate::{FOLDABLE, FOLDED, INVALID, command, run_in};
use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

/// The user `nobody`.
const OTHER_USER: u32 = 65534;

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn is_owned_by_root(path: &Path) -> bool {
    path.metadata().unwrap().uid() == 0
}

#[test]
fn a_closed_pipe_stops_no_work_and_hides_no_error() {
    let folder = folder_with(&[("a.mlir", INVALID)]);
    (0..200).for_each(|number| fs::write(folder.path().join(format!("b{number}.mlir")), FOLDABLE).unwrap());

    for call in ["check .", "fix --fold ."] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = command(folder.path(), call).stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(status.code(), Some(1), "{call}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("b99.mlir")).unwrap(), FOLDED);
}

#[test]
fn a_failed_write_leaves_the_file_as_it_was() {
    let text: String = (0..12).map(|number| FOLDABLE.replace("@f", &format!("@f{number}"))).collect();
    let folder = folder_with(&[("alone.mlir", &text), ("linked.mlir", &text)]);
    fs::hard_link(folder.path().join("linked.mlir"), folder.path().join("link")).unwrap();

    for call in ["opt alone.mlir -o alone.mlir", "opt link -o link", "opt link -o new.mlir", "fix --fold ."] {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("ulimit -f 1; exec \"$0\" {call}"), env!("CARGO_BIN_EXE_mlir-analyzer")]);
        let ran = shell.current_dir(folder.path()).output().unwrap();

        assert!(
            ran.status.code() == Some(2) && String::from_utf8_lossy(&ran.stderr).contains("cannot write"),
            "{ran:?}"
        );
        assert_eq!(names_in(folder.path()), ["alone.mlir", "link", "linked.mlir"]);
        for name in names_in(folder.path()) {
            assert_eq!(fs::read_to_string(folder.path().join(&name)).unwrap(), text, "{call}: {name}");
        }
    }
}

#[test]
fn opt_writes_to_new_files_and_to_devices() {
    let folder = folder_with(&[("a.mlir", FOLDABLE)]);
    let printed = run_in(folder.path(), "opt a.mlir -o /dev/stdout", b"").output;
    assert!(printed.starts_with("module"));

    assert_eq!(run_in(folder.path(), "opt a.mlir -o b.mlir", b"").status, 0);
    assert_eq!(fs::read_to_string(folder.path().join("b.mlir")).unwrap(), printed);
}

#[test]
fn a_fixed_file_keeps_its_owner_and_its_hard_links() {
    let folder = folder_with(&[("a.mlir", FOLDABLE), ("owned.mlir", FOLDABLE)]);
    let owned = folder.path().join("owned.mlir");
    fs::hard_link(folder.path().join("a.mlir"), folder.path().join("link")).unwrap();
    if is_owned_by_root(&owned) {
        chown(&owned, Some(OTHER_USER), Some(OTHER_USER)).unwrap();
    }
    let before = owned.metadata().unwrap();

    assert_eq!(run_in(folder.path(), "fix --fold .", b"").status, 0);

    let after = owned.metadata().unwrap();
    assert_eq!((after.uid(), after.gid()), (before.uid(), before.gid()));
    for name in names_in(folder.path()) {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), FOLDED);
    }
}

#[test]
fn an_interrupt_leaves_no_temporary_file() {
    let folder = folder_with(&[]);
    (0..1000).for_each(|number| fs::write(folder.path().join(format!("{number}.mlir")), FOLDABLE).unwrap());
    let mut child = command(folder.path(), "fix --fold .").spawn().unwrap();

    // Once the first file is fixed, others are being written.
    while fs::read_to_string(folder.path().join("0.mlir")).unwrap() == FOLDABLE && child.try_wait().unwrap().is_none() {
    }
    if child.try_wait().unwrap().is_none() {
        // SAFETY: the process is our child, and has not been waited for.
        unsafe { libc::kill(child.id() as i32, libc::SIGTERM) };
    }
    let status = child.wait().unwrap();

    assert!(status.success() || status.signal() == Some(libc::SIGTERM));
    for name in names_in(folder.path()) {
        let text = fs::read_to_string(folder.path().join(&name)).unwrap();
        assert!(name.ends_with(".mlir") && [FOLDABLE, FOLDED].contains(&text.as_str()), "{name}");
    }
}

#[test]
fn an_unreadable_subfolder_is_named_and_the_rest_is_checked() {
    let folder = folder_with(&[("closed/a.mlir", FOLDABLE), ("open/b.mlir", INVALID)]);
    let closed = folder.path().join("closed");
    fs::set_permissions(folder.path(), PermissionsExt::from_mode(0o755)).unwrap();
    fs::set_permissions(&closed, PermissionsExt::from_mode(0o000)).unwrap();

    // Root reads everything, so another user runs a copy that it can reach.
    let mut check = command(folder.path(), "check .");
    if is_owned_by_root(folder.path()) {
        let copy = folder.path().join("program");
        assert!(Command::new("cp").arg(check.get_program()).arg(&copy).status().unwrap().success());
        check = Command::new(copy);
        check.args(["check", "."]).current_dir(folder.path()).uid(OTHER_USER);
    }
    let ran = check.output().unwrap();
    fs::set_permissions(&closed, PermissionsExt::from_mode(0o755)).unwrap();

    assert_eq!(ran.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&ran.stderr).contains("closed"), "{ran:?}");
    assert!(String::from_utf8_lossy(&ran.stdout).contains("b.mlir"), "{ran:?}");
}

#[test]
fn a_folder_stands_for_the_files_that_are_not_ignored() {
    let folder = folder_with(&[
        (".gitignore", "build\n"),
        ("build/hidden.mlir", INVALID),
        ("kernel.ttir", INVALID),
        ("kernel.ttgir", INVALID),
        ("repository/.git/HEAD", ""),
        ("repository/build/tracked.mlir", INVALID),
    ]);

    let output = run_in(folder.path(), "check .", b"").output;
    assert!(
        output.contains("kernel.ttir") && output.contains("kernel.ttgir") && !output.contains("hidden"),
        "{output}"
    );
    assert!(run_in(folder.path(), "check repository", b"").output.contains("tracked.mlir"));
}

//! A folder with files and made-up programs, in which our binary runs.

use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// A child writes it. A file that we had open might still be open in another test's child, and then could not run.
    pub fn program(&self, name: &str, script: &str) -> PathBuf {
        let source = self.write(&format!("{name}.source"), format!("#!/bin/sh\n{script}\n"));
        assert!(Command::new("cp").arg(source).arg(self.path(name)).status().unwrap().success());

        std::fs::set_permissions(self.path(name), PermissionsExt::from_mode(0o755)).unwrap();
        self.path(name)
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mlir-analyzer"));
        command.current_dir(self.0.path()).env("XDG_CONFIG_HOME", self.path("home")).env("HOME", self.path("home"));
        command
    }

    /// The exit status, and all that is printed.
    pub fn run(&self, arguments: &[&str]) -> (i32, String) {
        let ran = self.command().args(arguments).output().unwrap();
        (ran.status.code().unwrap(), String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap())
    }
}

//! The one way in which outside programs are run: without a shell, for a limited time and with limited output.
//!
//! On Unix a program gets a process group of its own, and nothing in that group outlives the run. Elsewhere only the
//! program itself is ended.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};
use std::{fmt, io, thread};

/// How often a run looks whether it is over.
const TICK: Duration = Duration::from_millis(2);

/// One run of a program. The program must be the user's choice, and never the workspace's.
pub struct Invocation {
    /// Without a folder it is looked for on `PATH`, so pass what [`find_program`] gives.
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    pub directory: PathBuf,
    /// Added to our own environment.
    pub environment: Vec<(OsString, OsString)>,
    pub input: Vec<u8>,
    pub time_limit: Duration,
    /// In bytes, for standard output and for standard error.
    pub output_limit: usize,
    pub cancellation: Cancellation,
}

/// Ends, from any thread, the runs that have a clone of it.
#[derive(Clone, Default)]
pub struct Cancellation(Arc<AtomicBool>);

/// Cancels when it is dropped, as it is with the future of a request that the client cancels.
pub struct CancelOnDrop(pub Cancellation);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Cancellation {
    pub fn cancel(&self) {
        self.0.store(true, SeqCst);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(SeqCst)
    }
}

/// What a program left that ended by itself, whether or not it succeeded.
#[derive(Debug)]
pub struct Finished {
    pub status: ExitStatus,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// It reads as a sentence after the program's name.
#[derive(Debug)]
pub enum RunError {
    System(io::Error),
    TimedOut(Duration),
    TooMuchOutput(usize),
    Cancelled,
}

impl fmt::Display for RunError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            RunError::System(error) => write!(formatter, "cannot be run: {error}"),
            RunError::TimedOut(limit) => write!(formatter, "took more than {} s", limit.as_secs_f32()),
            RunError::TooMuchOutput(limit) => write!(formatter, "printed more than {limit} bytes"),
            RunError::Cancelled => write!(formatter, "was cancelled"),
        }
    }
}

impl std::error::Error for RunError {}

impl From<io::Error> for RunError {
    fn from(error: io::Error) -> RunError {
        RunError::System(error)
    }
}

enum Stream {
    Stdout,
    Stderr,
}

impl Invocation {
    /// With no arguments and no input, a minute of time and 16 MiB of output.
    pub fn new(program: &Path, directory: &Path) -> Invocation {
        Invocation {
            program: program.to_owned(),
            arguments: Vec::new(),
            directory: directory.to_owned(),
            environment: Vec::new(),
            input: Vec::new(),
            time_limit: Duration::from_secs(60),
            output_limit: 16 << 20,
            cancellation: Cancellation::default(),
        }
    }

    /// Blocks until the program has ended, or has been ended.
    pub fn run(mut self) -> Result<Finished, RunError> {
        if self.cancellation.is_cancelled() {
            return Err(RunError::Cancelled);
        }

        let began = Instant::now();
        let mut group = Group::start(self.command())?;

        // Each pipe has a thread, since the program may block on any of them. None is joined: a process that has left
        // the group could keep its pipe open for ever.
        let (sender, closed_streams) = mpsc::channel();
        feed(group.leader.stdin.take(), std::mem::take(&mut self.input))?;
        drain(group.leader.stdout.take(), Stream::Stdout, self.output_limit, sender.clone())?;
        drain(group.leader.stderr.take(), Stream::Stderr, self.output_limit, sender.clone())?;

        let mut status = None;
        let mut stdout = None;
        let mut stderr = None;
        loop {
            if let Ok((stream, bytes)) = closed_streams.recv_timeout(TICK) {
                let bytes = bytes?;
                if bytes.len() > self.output_limit {
                    return Err(RunError::TooMuchOutput(self.output_limit));
                }
                match stream {
                    Stream::Stdout => stdout = Some(bytes),
                    Stream::Stderr => stderr = Some(bytes),
                }
            }

            if status.is_none() {
                status = group.status()?;
            }
            if let (Some(status), Some(stdout), Some(stderr)) = (status, &mut stdout, &mut stderr) {
                return Ok(Finished { status, stdout: std::mem::take(stdout), stderr: std::mem::take(stderr) });
            }

            if self.cancellation.is_cancelled() {
                return Err(RunError::Cancelled);
            }
            if began.elapsed() > self.time_limit {
                return Err(RunError::TimedOut(self.time_limit));
            }
        }
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).current_dir(&self.directory).envs(self.environment.iter().cloned());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }
}

fn feed(pipe: Option<impl Write + Send + 'static>, input: Vec<u8>) -> io::Result<()> {
    let Some(mut pipe) = pipe else { return Ok(()) };

    // A program need not read all of its input.
    thread::Builder::new().spawn(move || drop(pipe.write_all(&input))).map(drop)
}

/// Sends what the pipe has given once it closes, or once that is more than `limit`.
fn drain(
    pipe: Option<impl Read + Send + 'static>,
    stream: Stream,
    limit: usize,
    sender: Sender<(Stream, io::Result<Vec<u8>>)>,
) -> io::Result<()> {
    let pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?;
    let read = move || {
        let mut bytes = Vec::new();
        let outcome = pipe.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes);

        // Nobody listens once the run has failed.
        sender.send((stream, outcome.map(|_| bytes))).ok();
    };
    thread::Builder::new().spawn(read).map(drop)
}

/// The ids of the groups that are running, with 0 in a free slot. A signal handler reads them, so there is no lock.
static RUNNING: [AtomicU32; 1024] = [const { AtomicU32::new(0) }; 1024];

/// A program and all that it starts. Dropping it ends them.
struct Group {
    leader: Child,
    /// `None` once the group is ended, since its id may then go to another process.
    slot: Option<&'static AtomicU32>,
}

impl Group {
    fn start(mut command: Command) -> io::Result<Group> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        let leader = command.spawn()?;
        let slot = RUNNING.iter().find(|slot| slot.compare_exchange(0, leader.id(), SeqCst, SeqCst).is_ok());
        let group = Group { leader, slot };
        if slot.is_none() {
            kill_group(group.leader.id());
            return Err(io::Error::other("too many programs are running"));
        }
        Ok(group)
    }

    /// Once the program has exited, this also ends what it has left behind, which would hold its pipes open.
    fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        let status = self.leader.try_wait()?;
        if status.is_some() {
            self.end();
        }
        Ok(status)
    }

    fn end(&mut self) {
        if let Some(slot) = self.slot.take() {
            // Windows finds descendants only through a leader that still runs.
            if cfg!(unix) || matches!(self.leader.try_wait(), Ok(None)) {
                kill_group(self.leader.id());
            }
            slot.store(0, SeqCst);
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.end();
        self.leader.kill().and_then(|()| self.leader.wait()).ok();
    }
}

#[cfg(unix)]
fn kill_group(id: u32) {
    // SAFETY: the call takes no pointers, and may be made from a signal handler.
    unsafe { libc::killpg(id as libc::pid_t, libc::SIGKILL) };
}

/// Windows has no groups to signal, but its `taskkill` ends a process with its descendants.
#[cfg(not(unix))]
fn kill_group(id: u32) {
    if let Some(taskkill) = find_program("taskkill".as_ref()) {
        Command::new(taskkill).args(["/F", "/T", "/PID", &id.to_string()]).output().ok();
    }
}

/// For when we exit: the groups do not get the terminal's Ctrl+C. A signal handler may call this.
pub fn end_all() {
    for id in RUNNING.iter().map(|slot| slot.load(SeqCst)).filter(|&id| id != 0) {
        kill_group(id);
    }
}

/// The folders on `PATH`. Relative ones are left out, since they would let the workspace supply a program.
pub fn program_folders() -> Vec<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).filter(|folder| folder.is_absolute()).collect()
}

/// The absolute path of a program that the user has given by its path, or by its name on `PATH`.
pub fn find_program(name: &Path) -> Option<PathBuf> {
    if name.components().count() > 1 {
        return program_at(std::path::absolute(name).ok()?, EXE_SUFFIX);
    }

    program_folders().iter().find_map(|folder| program_at(folder.join(name), EXE_SUFFIX))
}

/// Users leave out the `suffix` that programs have on their system.
fn program_at(path: PathBuf, suffix: &str) -> Option<PathBuf> {
    let mut with_suffix = path.clone();
    with_suffix.as_mut_os_string().push(suffix);

    [with_suffix, path].into_iter().find(|program| program.is_file())
}

#[test]
fn a_program_is_found_with_or_without_its_suffix() {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("llvm-tblgen-22.1.exe");
    std::fs::write(&program, "").unwrap();

    assert_eq!(program_at(folder.path().join("llvm-tblgen-22.1"), ".exe"), Some(program.clone()));
    assert_eq!(program_at(program.clone(), ".exe"), Some(program));
    assert_eq!(program_at(folder.path().join("llvm-tblgen-22"), ".exe"), None);
}

#[cfg(all(test, unix))]
mod tests {
    use super::{Invocation, RunError};
    use std::io::Read;
    use std::path::Path;
    use std::time::Duration;

    fn script(text: &str, directory: &Path) -> Invocation {
        Invocation { arguments: vec!["-c".into(), text.into()], ..Invocation::new("/bin/sh".as_ref(), directory) }
    }

    #[test]
    fn a_program_gets_its_arguments_input_directory_and_environment_as_they_are() {
        let mut invocation = script(r#"cat; printf '%s' "$0 $SHADE $PWD" >&2; exit 3"#, "/".as_ref());
        invocation.arguments.push("$(two words); *".into());
        invocation.environment.push(("SHADE".into(), "grey".into()));
        // More than a pipe holds.
        invocation.input = vec![b'x'; 1 << 20];

        let finished = invocation.run().unwrap();
        assert_eq!(finished.status.code(), Some(3));
        assert_eq!(finished.stdout.len(), 1 << 20);
        assert_eq!(finished.stderr, b"$(two words); * grey /");
    }

    #[test]
    fn endless_output_and_endless_silence_are_ended() {
        for flood in ["yes", "yes >&2"] {
            let outcome = Invocation { output_limit: 1000, ..script(flood, "/".as_ref()) }.run();
            assert!(matches!(outcome, Err(RunError::TooMuchOutput(1000))), "{outcome:?}");
        }

        let outcome = Invocation { time_limit: Duration::ZERO, ..script("sleep 1000", "/".as_ref()) }.run();
        assert!(matches!(outcome, Err(RunError::TimedOut(_))), "{outcome:?}");
    }

    #[test]
    fn what_a_program_leaves_behind_does_not_hold_up_its_run() {
        let finished = script("sleep 1000 & echo done", "/".as_ref()).run().unwrap();
        assert_eq!(finished.stdout, b"done\n");
    }

    #[test]
    fn cancelling_ends_the_whole_group() {
        let folder = tempfile::tempdir().unwrap();
        assert!(script("mkfifo pipe", folder.path()).run().unwrap().status.success());

        let invocation = script("sleep 1000 > pipe & wait", folder.path());
        let cancellation = invocation.cancellation.clone();
        let run = std::thread::spawn(|| invocation.run());

        // The pipe opens once the grandchild runs, and closes once it is gone.
        let mut pipe = std::fs::File::open(folder.path().join("pipe")).unwrap();
        cancellation.cancel();
        assert_eq!(pipe.read(&mut [0]).unwrap(), 0);
        assert!(matches!(run.join().unwrap(), Err(RunError::Cancelled)));
    }
}

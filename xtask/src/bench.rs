//! Drives our server and `mlir-lsp-server` over LSP on the same files, and prints a Markdown table for each file.

mod edits;
mod files;
mod logs;
mod models;
mod session;

use anyhow::Result;
use session::Session;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(clap::Args)]
pub struct Bench {
    /// Measure these files, and not the generated ones.
    files: Vec<PathBuf>,
    #[arg(long, default_value = "mlir-lsp-server-22")]
    peer: PathBuf,
    /// Measure this server, and build none.
    #[arg(long)]
    server: Option<PathBuf>,
    /// The size of the generated pass log.
    #[arg(long, default_value_t = 500)]
    log_megabytes: usize,
    /// Make the generated files this many times as large.
    #[arg(long, default_value_t = 1)]
    scale: usize,
    /// Measure only the generated files whose name holds this.
    #[arg(long, default_value = "")]
    only: String,
    /// Each figure is the median of this many runs.
    #[arg(long, default_value_t = 3)]
    rounds: usize,
}

/// What was measured, and its milliseconds or megabytes.
type Figures = Vec<(&'static str, f64)>;

const ENDURANCE_EDITS: usize = 10_000;
/// The pause before a person starts to type, for each 100,000 lines.
const READING_TIME: Duration = Duration::from_secs(1);

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// What nearly every use of the server starts with.
pub fn open_and_edit_a_test_file(server: std::process::Command) -> Result<()> {
    let (_, test_file) = files::GENERATED[0];
    let text = test_file(1).replace("arith.subi", "arith.addi");
    let (mut session, _) = Session::open_with(server, &text)?;

    let retyped = text
        .find("%seed0 : i64\n")
        .map(|at| at + "%seed0 : i6".len())
        .map(|at| edits::Edit { range: at..at + 1, text: "3".into() });
    for edit in retyped.into_iter().chain(edits::slip(&text)) {
        session.edit(&edit)?;
        session.edit_and_hover(&edit.undone(&text))?;
    }

    for value in ["%mixed", "%seed1", "%width", "%x1"].into_iter().filter_map(|name| text.find(name)) {
        session.edit_and_hover(&edits::Edit { range: value + 1..value + 1, text: String::new() })?;
    }
    session.exit()
}

fn measure(program: &Path, text: &str, is_ours: bool) -> Result<Figures> {
    let (mut session, opening) = Session::open(program, text)?;
    let mut figures = vec![("Open", opening)];
    if let Some(slip) = edits::slip(text) {
        let mut keystrokes = Vec::new();
        for _ in 0..3 {
            keystrokes.push([session.edit(&slip)?, session.edit_and_hover(&slip.undone(text))?]);
        }
        let column = |index: usize| median(keystrokes.iter().map(|times| times[index]).collect());
        figures.extend([("Keystroke", column(0)), ("Hover after a keystroke", column(1))]);
    }
    std::thread::sleep(READING_TIME * text.lines().count().div_ceil(100_000) as u32);
    figures.push(("Peak memory (MB)", session.megabytes("VmHWM")?));

    for (name, (start, typed)) in edits::TYPED.iter().filter_map(|(name, find)| Some((*name, find(text)?))) {
        // The peer reads the whole file for any key, so it gets each edit at once.
        let whole = edits::Edit::insertion(start, &typed);
        let undo = whole.undone(text);
        let keys = if is_ours { edits::keys(start, &typed) } else { vec![whole] };

        let times = keys.iter().map(|key| session.edit(key)).collect::<Result<Vec<_>>>()?;
        figures.push((name, times.into_iter().fold(0.0, f64::max)));
        session.edit(&undo)?;
    }

    // The peer's time for many ranges grows with their number times the file's size.
    let ranges = edits::replace_all(text);
    if is_ours && !ranges.is_empty() {
        figures.push(("Replace All, up to 2,000 ranges", session.edit_all(&ranges)?));

        let undo = ranges.iter().rev().map(|edit| edit.undone(text));
        session.edit_all(&Vec::from_iter(undo))?;
    }

    if let Some(slip) = edits::slip(text).filter(|_| is_ours) {
        figures.extend(session.visible_range_requests(slip.range.start)?);
        figures.push(("Memory before 10,000 edits (MB)", session.megabytes("VmRSS")?));
        let undo = slip.undone(text);
        [&slip, &undo].into_iter().cycle().take(ENDURANCE_EDITS).try_for_each(|edit| session.edit(edit).map(drop))?;
        figures.push(("Memory after them (MB)", session.megabytes("VmRSS")?));
        session.close()?;
        figures.push(("Memory after closing (MB)", session.megabytes("VmRSS")?));
    }
    Ok(figures)
}

impl Bench {
    pub fn run(&self) -> Result<()> {
        if self.server.is_none() {
            crate::run(".", &["cargo", "build", "--release"])?;
        }
        for path in &self.files {
            self.compare(&path.file_name().unwrap_or_default().to_string_lossy(), &std::fs::read_to_string(path)?)?;
        }
        let mut generated =
            files::GENERATED.iter().filter(|(name, _)| self.files.is_empty() && name.contains(&self.only));
        generated.try_for_each(|(name, generate)| self.compare(name, &generate(self.scale)))?;

        if self.files.is_empty() && logs::NAME.contains(&self.only) {
            logs::run(&self.server(), self.log_megabytes, self.rounds.max(1))?;
        }
        Ok(())
    }

    fn server(&self) -> PathBuf {
        self.server.clone().unwrap_or_else(|| crate::project_root().join("target/release/mlir-analyzer"))
    }

    fn compare(&self, name: &str, text: &str) -> Result<()> {
        let ours = self.server();
        let round = |_| Ok([measure(&ours, text, true)?, measure(&self.peer, text, false)?]);
        let rounds = (0..self.rounds.max(1)).map(round).collect::<Result<Vec<_>>>()?;
        println!("\n{name}: {} lines, {:.1} MB\n", text.lines().count(), text.len() as f64 / 1e6);
        println!("| Milliseconds | Ours | Peer | Ratio |\n|---|--:|--:|--:|");
        for (index, (measured, _)) in rounds[0][0].iter().enumerate() {
            let of = |side: usize| {
                rounds.iter().map(|round| Some(round[side].get(index)?.1)).collect::<Option<_>>().map(median)
            };
            let ours = of(0).unwrap_or_default();
            let peer = of(1).map_or("|".into(), |peer| format!("{peer:.2} | {:.1}×", peer / ours));
            println!("| {measured} | {ours:.2} | {peer} |");
        }
        Ok(())
    }
}

//! How long a large pass log takes to list, beside how long it takes to read.

use super::session::{megabytes, timed};
use super::{Figures, files, median};
use anyhow::{Result, ensure};
use serde_json::json;
use std::io::Write;
use std::path::Path;
use std::process::Command;
use xtask::Client;

pub const NAME: &str = "Pass log";

/// A dump has this many layers, give or take one, and so about a megabyte.
const LAYERS: usize = 2_000;

/// Every third pass changes the function. Gives the number of dumps.
fn write_log(file: &mut impl Write, bytes: usize) -> Result<usize> {
    let versions = [LAYERS, LAYERS + 1].map(|layers| files::functions(1, layers, ""));
    let count = bytes.div_ceil(versions[0].len());

    for dump in 0..count {
        writeln!(file, "// -----// IR Dump After Pass{dump} (pass-{dump}) //----- //\n{}", versions[dump / 3 % 2])?;
    }
    Ok(count)
}

fn measure(server: &Path, log: &Path, dumps: usize) -> Result<Figures> {
    let reading = timed(|| Ok(std::fs::read(log)?))?;
    let listing = timed(|| {
        let listed = Command::new(server).arg("log").arg(log).output()?;
        ensure!(String::from_utf8(listed.stdout)?.lines().count() == dumps, "`log` does not list every dump");
        Ok(())
    })?;

    let mut client = Client::start(server, json!({}))?;
    let place = json!({"uri": format!("file://{}", log.display()), "dump": 3.min(dumps - 1)});
    Ok(vec![
        ("Reading the file into memory", reading),
        ("`mlir-analyzer log`", listing),
        ("The editor's list of passes", timed(|| client.request("mlir/log", place.clone()))?),
        ("The diff of one pass", timed(|| client.request("mlir/changes", place))?),
        ("Peak memory (MB)", megabytes(&client, "VmHWM")?),
    ])
}

pub fn run(server: &Path, size_in_megabytes: usize, rounds: usize) -> Result<()> {
    let mut log = tempfile::NamedTempFile::new()?;
    let dumps = write_log(log.as_file_mut(), size_in_megabytes.max(1) * 1_000_000)?;
    let rounds = (0..rounds).map(|_| measure(server, log.path(), dumps)).collect::<Result<Vec<_>>>()?;

    println!("\n{NAME}: {dumps} dumps, {:.1} MB\n", log.path().metadata()?.len() as f64 / 1e6);
    println!("| Milliseconds | Ours |\n|---|--:|");
    for (index, (measured, _)) in rounds[0].iter().enumerate() {
        println!("| {measured} | {:.2} |", median(rounds.iter().map(|round| round[index].1).collect()));
    }
    Ok(())
}

//! Lists the compiler's passes, and shows what they do.

use super::input::{Input, SPLIT_MARKER};
use super::{Compiler, has_crashed};
use crate::messages::{self, STANDARD_INPUT};
use anyhow::Result;
use ide::{Note, TextRange};

/// The headings in `--help` under which passes stand.
const HEADINGS: [&str; 2] = ["Passes:", "Pass Pipelines:"];

#[derive(PartialEq, Eq, Debug)]
pub struct CompilerPass {
    pub name: String,
    pub summary: String,
}

/// Both texts are the compiler's own print, so they differ only in what the passes do.
pub struct CompilerPreview {
    pub before: String,
    pub after: String,
    /// What the compiler has said.
    pub notes: Vec<Note>,
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

fn passes_in_help(help: &str) -> Vec<CompilerPass> {
    let mut passes = Vec::new();
    let mut pass_indentation = None;

    for line in help.lines() {
        if HEADINGS.contains(&line.trim()) {
            pass_indentation = Some(indentation(line) + 2);
        }
        let (Some(expected), Some(flag)) = (pass_indentation, line.trim_start().strip_prefix("--")) else { continue };

        // A pass's options stand deeper than it, and the flags after the list less deep.
        if indentation(line) < expected {
            pass_indentation = None;
        } else if indentation(line) == expected {
            let (name, summary) = flag.split_once(' ').unwrap_or((flag, ""));
            passes.push(CompilerPass {
                name: name.into(),
                summary: summary.trim_start_matches([' ', '-']).trim_end().into(),
            });
        }
    }
    passes
}

/// The flags for a pass's name, for flags as a command line has them, or for a pipeline such as `builtin.module(cse)`.
fn flags_of(pipeline: &str) -> Vec<String> {
    let pipeline = pipeline.trim();
    let outside_options = pipeline.split(['{', '=']).next().unwrap_or(pipeline);

    if outside_options.contains(['(', ',']) || !pipeline.starts_with('-') && pipeline.contains('{') {
        let is_anchored = pipeline.starts_with("builtin.module(") || pipeline.starts_with("any(");
        let anchored = if is_anchored { pipeline.to_owned() } else { format!("builtin.module({pipeline})") };
        return vec![format!("--pass-pipeline={anchored}")];
    }

    let words = filecheck::shell::stages(pipeline).into_iter().flat_map(|stage| stage.words);
    words.map(|word| format!("--{}", word.text.trim_start_matches('-'))).collect()
}

impl Compiler {
    pub fn passes(&self) -> Result<Vec<CompilerPass>> {
        Ok(passes_in_help(&String::from_utf8_lossy(&self.output(&["--help"], Vec::new())?)))
    }

    /// `chunks` are the ranges of the text's chunks. With an `offset`, only the chunk there is taken.
    pub fn preview(
        &self,
        text: &str,
        chunks: Vec<TextRange>,
        offset: Option<usize>,
        pipeline: &[String],
    ) -> Result<CompilerPreview> {
        let input = Input::new(text, chunks);
        let chosen: Vec<usize> =
            offset.map_or_else(|| (0..input.chunks.len()).collect(), |offset| vec![input.chunk_at(offset)]);

        let (before, _) = self.printed(&input, &chosen, &[])?;
        let flags: Vec<String> = pipeline.iter().flat_map(|part| flags_of(part)).collect();
        let (after, notes) = self.printed(&input, &chosen, &flags)?;

        // A chunk on which a pass fails has its note, and must not look as if the pass had deleted it.
        let shown = before.iter().zip(&after).map(|(before, after)| if after.is_empty() { before } else { after });
        let separator = format!("\n\n{SPLIT_MARKER}\n\n");
        Ok(CompilerPreview { before: before.join(&separator) + "\n", after: ir::join(shown, &separator) + "\n", notes })
    }

    /// The print of each chunk after the passes, which is empty if they fail.
    fn printed(&self, input: &Input, chunks: &[usize], flags: &[String]) -> Result<(Vec<String>, Vec<Note>)> {
        let common = ["--allow-unregistered-dialect", "--split-input-file", "--mlir-print-op-on-diagnostic=false"];
        let arguments: Vec<&str> = common.into_iter().chain(flags.iter().map(String::as_str)).collect();

        let finished = self.run(&arguments, input.of(chunks).into_bytes())?;
        let output = String::from_utf8_lossy(&finished.stdout);
        let prints: Vec<String> = output.split(SPLIT_MARKER).map(|print| print.trim().to_owned()).collect();
        if has_crashed(&finished) || prints.len() != chunks.len() || prints.iter().all(String::is_empty) {
            return Err(self.failure(&finished));
        }

        let note = |message: messages::Message| {
            let place = message.place.filter(|place| place.file == STANDARD_INPUT);
            let offset =
                place.and_then(|place| input.offset(place.line, place.column)).unwrap_or(input.chunks[chunks[0]].start);
            Note { range: offset..offset, message: format!("{}: {}", message.kind, message.text) }
        };
        Ok((prints, super::messages_of(&finished).into_iter().map(note).collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::{flags_of, passes_in_help};

    #[test]
    fn the_help_gives_passes_and_pipelines_but_no_options() {
        let help = "  --before - no\n    Passes:\n      --tile   -   Tiles\n        --size=<int> - no\n    =a - no\n    \
                    Pass Pipelines:\n      --lower - Lowers\n  --after - no\n      --deep - no\n";

        let passes = passes_in_help(help).into_iter().map(|pass| format!("{} {}", pass.name, pass.summary));
        assert_eq!(Vec::from_iter(passes), ["tile Tiles", "lower Lowers"]);
    }

    #[test]
    fn each_way_to_write_a_pipeline_becomes_flags() {
        assert_eq!(flags_of("cse"), ["--cse"]);
        assert_eq!(flags_of("-cse --tile='sizes=2,3 x=(1)'"), ["--cse", "--tile=sizes=2,3 x=(1)"]);
        assert_eq!(flags_of("cse,tile{a=1}"), ["--pass-pipeline=builtin.module(cse,tile{a=1})"]);
        assert_eq!(flags_of("builtin.module(func.func(cse))"), ["--pass-pipeline=builtin.module(func.func(cse))"]);
    }
}

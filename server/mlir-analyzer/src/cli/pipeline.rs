//! A flag for each registered pass. The passes run in the order of their flags.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use ide::Pass;

pub struct Pipeline(pub Vec<Pass>);

impl Args for Pipeline {
    fn augment_args(command: Command) -> Command {
        // Only an argument with a value has an index for each time that it occurs.
        let flag = |pass: &Pass| {
            Arg::new(pass.name).long(pass.name).action(ArgAction::Append).num_args(0).default_missing_value("")
        };
        command.args(ide::passes().iter().map(|pass| flag(pass).help(pass.summary).help_heading("Passes")))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Pipeline::augment_args(command)
    }
}

impl FromArgMatches for Pipeline {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Pipeline, clap::Error> {
        let occurrences =
            |&pass: &Pass| matches.indices_of(pass.name).into_iter().flatten().map(move |index| (index, pass));
        let mut passes: Vec<_> = ide::passes().iter().flat_map(occurrences).collect();
        passes.sort_by_key(|&(index, _)| index);
        Ok(Pipeline(passes.into_iter().map(|(_, pass)| pass).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Pipeline::from_arg_matches(matches).map(|pipeline| *self = pipeline)
    }
}

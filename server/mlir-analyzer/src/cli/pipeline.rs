//! A flag for each registered pass. The passes run in the order of their flags.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use ide::Pass;

/// A pass as the command line names it.
pub struct PassCall {
    pub pass: Pass,
    /// Such as `top-down=0 test-convergence`.
    pub options: String,
    /// The names of the ops that it is nested in, as for `ide::Step`.
    pub anchors: Vec<String>,
}

pub struct Pipeline(pub Vec<PassCall>);

impl Args for Pipeline {
    fn augment_args(command: Command) -> Command {
        let flag = |pass: &Pass| {
            Arg::new(pass.name)
                .long(pass.name)
                .help(pass.summary)
                .help_heading("Passes")
                .action(ArgAction::Append)
                .value_name("OPTIONS")
                .num_args(0..=1)
                .require_equals(true)
                .default_missing_value("")
        };
        command.args(ide::passes().iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Pipeline::augment_args(command)
    }
}

impl FromArgMatches for Pipeline {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Pipeline, clap::Error> {
        let mut calls = Vec::new();
        for &pass in ide::passes() {
            let indices = matches.indices_of(pass.name).into_iter().flatten();
            let options = matches.get_many::<String>(pass.name).into_iter().flatten().cloned();
            calls.extend(indices.zip(options.map(|options| PassCall { pass, options, anchors: Vec::new() })));
        }

        calls.sort_by_key(|&(index, _)| index);
        Ok(Pipeline(calls.into_iter().map(|(_, call)| call).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Pipeline::from_arg_matches(matches).map(|pipeline| *self = pipeline)
    }
}

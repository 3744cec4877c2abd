//! The `pyrotick` command: a window, and the subcommands that need none.

mod arguments;
mod commands;
mod failure;
mod files;
mod interrupt;
mod numbered;
mod output;
mod recorder;
mod view;

use std::process::ExitCode;

use clap::Parser;

use crate::arguments::{Arguments, Subcommand};
use crate::failure::Outcome;

fn main() -> ExitCode {
    run(Arguments::parse()).map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}

fn run(arguments: Arguments) -> Outcome {
    match arguments.subcommand {
        None => commands::gallery(),
        Some(Subcommand::View(view)) => view::run(&view),
        Some(Subcommand::List) => commands::list(),
        Some(Subcommand::Render(render)) => commands::render(&render),
        Some(Subcommand::Trace(trace)) => commands::trace(&trace),
        Some(Subcommand::Check(check)) => commands::check(&check),
        Some(Subcommand::Convert(convert)) => commands::convert(&convert),
        Some(Subcommand::Schema { rules }) => commands::schema(rules),
    }
}

//! The command line. Each command has a file, and its help is its doc comment.

mod act;
mod check;
mod creatures;
mod dice;
mod export;
mod import;
mod new;
mod options;
mod output;
mod play;
mod prompt;
mod report;
mod restore;
mod serve;
mod shell;
mod show;
mod stock;
mod table;
mod terminal;
mod themes;
mod traffic;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::terminal::refuse;
use crate::dungeon::Direction;

/// Makes, draws and runs dungeons for referees of tabletop role-playing games
#[derive(Parser)]
#[command(
    name = "undercroft",
    version,
    after_help = "With no command, it opens the app in your browser. Or, to begin here:\n  \
        undercroft new underworld my.undercroft --open\n  undercroft new depthcrawl \
        cellar.undercroft, and then: undercroft play cellar.undercroft"
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Serve(serve::Serve),
    /// Make a dungeon
    #[command(subcommand)]
    New(new::New),
    Themes(themes::Themes),
    Show(show::Show),
    Do(act::Do),
    Play(play::PlayCommand),
    /// Take back the last action
    Undo(act::InFile),
    /// Do again the action that was last taken back
    Redo(act::InFile),
    /// List the actions that are in force
    Log(act::InFile),
    Export(export::ExportCommand),
    Import(import::Import),
    Restore(restore::Restore),
    Check(check::Check),
    Traffic(traffic::Traffic),
    Stock(stock::Stock),
    /// List, roll, check or export tables, from any file or built-in pack
    #[command(subcommand)]
    Table(table::TableCommand),
    Roll(dice::RollCommand),
    Odds(dice::OddsCommand),
    /// Print the script that lets a shell complete these commands
    Completions {
        shell: clap_complete::Shell,
    },
    /// Print the manual page, for `man`
    Manual,
}

/// Runs the program on its arguments.
pub fn run() -> ExitCode {
    let done = match Arguments::parse().command.unwrap_or(Command::Serve(serve::Serve::default())) {
        Command::Serve(command) => command.run(),
        Command::New(command) => command.run(),
        Command::Themes(command) => command.run(),
        Command::Show(command) => command.run(),
        Command::Do(command) => command.run(),
        Command::Play(command) => command.run(),
        Command::Undo(command) => command.step(Direction::Backward),
        Command::Redo(command) => command.step(Direction::Forward),
        Command::Log(command) => command.log(),
        Command::Export(command) => command.run(),
        Command::Import(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Traffic(command) => command.run(),
        Command::Stock(command) => command.run(),
        Command::Table(command) => command.run(),
        Command::Roll(command) => command.run(),
        Command::Odds(command) => command.run(),
        Command::Restore(command) => command.run(),
        Command::Completions { shell } => shell::completions(shell, Arguments::command()),
        Command::Manual => shell::manual(Arguments::command()),
    };
    done.map_or_else(
        |error| {
            refuse(&error);
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

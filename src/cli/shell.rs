//! `undercroft completions` and `undercroft manual`

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::cli::terminal::say;
use crate::error::Result;

pub fn completions(shell: Shell, mut program: Command) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "undercroft", &mut script);
    say(&String::from_utf8_lossy(&script))
}

/// One page, with a section for each command.
pub fn manual(program: Command) -> Result<()> {
    let mut program = program.disable_help_subcommand(true);
    let mut page = Vec::new();
    program.build();
    // It is written to memory, which cannot fail.
    let front = Man::new(program.clone());
    let _ = [Man::render_title, Man::render_name_section, Man::render_synopsis_section]
        .map(|render| render(&front, &mut page));
    let commands = program.get_subcommands().flat_map(|command| {
        command.get_subcommands().chain((!command.has_subcommands()).then_some(command))
    });
    for command in commands {
        let man = Man::new(command.clone());
        let mut section = Vec::new();
        let _ = [
            Man::render_synopsis_section,
            Man::render_description_section,
            Man::render_options_section,
        ]
        .map(|render| render(&man, &mut section));
        if command.get_after_help().is_some() {
            let _ = man.render_extra_section(&mut section);
        }
        page.extend(
            format!(".SH \"{}\"\n", command.get_bin_name().unwrap_or_default().to_uppercase())
                .bytes(),
        );
        let lines = String::from_utf8_lossy(&section)
            .lines()
            .map(|line| if line.starts_with(".SH") { ".PP" } else { line }.to_owned() + "\n")
            .collect::<String>();
        page.extend(lines.bytes());
    }
    say(&String::from_utf8_lossy(&page))
}

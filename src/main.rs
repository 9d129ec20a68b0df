//! The `undercroft` program.

/// Laying out a level makes many small lists, and this allocator is quicker at them than the system's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    undercroft::run_command_line()
}

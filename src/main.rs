//! This is the program's entry point. All of the work is done in the library.

fn main() -> std::process::ExitCode {
    noir_bot::main()
}

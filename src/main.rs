fn main() -> std::process::ExitCode {
    noir_bot::main()
}

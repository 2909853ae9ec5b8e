//! The `wbw` command, with the built-in bots.

fn main() -> std::process::ExitCode {
    wbw::main(wbw::roster())
}

//! The engine behind the Gomocup protocol. See `docs/gomocup.md`.

fn main() -> std::process::ExitCode {
    wuzi::unstable::gomocup::main()
}

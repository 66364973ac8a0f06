//! The workshop that makes the engine stronger. See `docs/lab.md`.

fn main() -> std::process::ExitCode {
    wuzi::unstable::lab::main()
}

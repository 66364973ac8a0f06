//! The HTTP service.

fn main() -> std::process::ExitCode {
    wuzi::unstable::http::main()
}

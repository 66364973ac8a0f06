//! The engine behind the Gomocup protocol. See `docs/gomocup.md`.

// It needs threads, so for WebAssembly there is nothing to build.
#![cfg_attr(target_family = "wasm", no_main)]
#![cfg(not(target_family = "wasm"))]

fn main() -> std::process::ExitCode {
    wuzi::unstable::gomocup::main()
}

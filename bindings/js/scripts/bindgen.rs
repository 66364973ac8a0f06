//! Writes the JavaScript round the compiled WebAssembly, as the program `wasm-bindgen` would. That
//! must have exactly the version of its crate, which this way the lock file sees to.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use wasm_bindgen_cli_support::Bindgen;
use wasm_encoder::{CustomSection, Section};
use wasmparser::{Operator, Parser, Payload};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, compiled, folder] = &Vec::from_iter(std::env::args_os().map(PathBuf::from))[..] else {
        return Err("give the compiled file, and the folder to write".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(compiled).out_name("wuzi").web(true)?.typescript(true);
    // The caller's thread loads the file, so a bundler need not put it into the worker too.
    bindgen.omit_default_module_path(true).generate(folder)?;

    let path = folder.join("wuzi_bg.wasm");
    let mut module = fs::read(&path)?;
    CustomSection { name: "q15mulr".into(), data: multiplications(&module)?.into() }
        .append_to(&mut module);
    Ok(fs::write(path, module)?)
}

/// The offsets of the instructions that `lib/compile.js` replaces.
fn multiplications(module: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut offsets = Vec::new();
    for payload in Parser::new(0).parse_all(module) {
        let Payload::CodeSectionEntry(function) = payload? else { continue };
        for instruction in function.get_operators_reader()?.into_iter_with_offsets() {
            if let (Operator::I16x8Q15MulrSatS, offset) = instruction? {
                offsets.extend(u32::try_from(offset)?.to_le_bytes());
            }
        }
    }
    Ok(offsets)
}

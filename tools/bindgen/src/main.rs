//! `meniscus-bindgen INPUT.wasm OUT_DIR`: the part of the `wasm-bindgen` command that the build needs.
//!
//! Being in the workspace keeps the generator at the version of the `wasm-bindgen` crate.

use std::{env, error::Error};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [input, output] = arguments.as_slice() else {
        return Err("usage: meniscus-bindgen INPUT.wasm OUT_DIR".into());
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(input)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate(output)?;
    Ok(())
}

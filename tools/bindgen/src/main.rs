//! `meniscus-bindgen INPUT.wasm OUT_DIR`: the part of the `wasm-bindgen` command that the build needs, and two
//! changes to the module that stable Rust has no setting for.
//!
//! Being in the workspace keeps the generator at the version of the `wasm-bindgen` crate.

mod faults;

use std::{env, error::Error};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [input, output] = arguments.as_slice() else {
        return Err("usage: meniscus-bindgen INPUT.wasm OUT_DIR".into());
    };
    let mut bindings = wasm_bindgen_cli_support::Bindgen::new()
        .input_path(input)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate_output()?;
    let module = bindings.wasm_mut();
    faults::merge(module)?;
    // A trap leaves the stack pointer where it was, so JavaScript has to put it back.
    let stack = module.globals.iter().find(|global| global.name.as_deref() == Some("__stack_pointer"));
    module.exports.add("stack_pointer", stack.ok_or("the module has no stack pointer")?.id());
    bindings.emit(output)?;
    Ok(())
}

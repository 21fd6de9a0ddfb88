//! `meniscus-bindgen INPUT.wasm OUT_DIR NAMED.wasm`: the part of the `wasm-bindgen` command that the build needs.
//! `NAMED.wasm` is the same module with the names of its functions, for a profiler.
//!
//! Being in the workspace keeps the generator at the version of the `wasm-bindgen` crate.

mod any_true;

use std::{env, error::Error};

use wasm_bindgen_cli_support::{Bindgen, Output};

fn generate(input: &str, keeps_names: bool) -> Result<Output, Box<dyn Error>> {
    let mut bindings = Bindgen::new()
        .input_path(input)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(!keeps_names)
        .generate_output()?;
    let module = bindings.wasm_mut();
    any_true::replace(module);
    // A trap leaves the stack pointer where it was, so JavaScript has to put it back. Stable Rust cannot export it.
    let stack = module.globals.iter().find(|global| global.name.as_deref() == Some("__stack_pointer"));
    module.exports.add("stack_pointer", stack.ok_or("the module has no stack pointer")?.id());
    Ok(bindings)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [input, output, named] = arguments.as_slice() else {
        return Err("usage: meniscus-bindgen INPUT.wasm OUT_DIR NAMED.wasm".into());
    };
    generate(input, false)?.emit(output)?;
    generate(input, true)?.wasm_mut().emit_wasm_file(named)?;
    Ok(())
}

//! Sends every failed bounds check and assertion to one panic.
//!
//! Each of some 1,400 checks carries its own arguments, file, line and call, which together are a tenth of the
//! download. The checks themselves stay. The engine is deterministic, so a native build names the line.

use walrus::{
    ConstExpr, DataKind, FunctionId, Module,
    ir::{self, Instr, InstrLocId, InstrSeq, Value, VisitorMut},
};

/// The export that they are sent to, from `src/wasm/mod.rs`.
const FAULT: &str = "meniscus_fault";

/// Parts of the names of the standard library's functions that panic.
const PANICS: [&str; 11] = [
    "core::panicking::panic_bounds_check",
    "core::panicking::panic_const",
    "core::panicking::panic::",
    "panic_on_ord_violation",
    "slice_index_fail",
    "slice_error_fail",
    "len_mismatch_fail",
    "unwrap_failed",
    "::assert_failed",
    "expect_failed",
    "do_panic::runtime",
];

/// A location is a pointer to the file's name, its length, a line and a column.
const LOCATION_BYTES: usize = 16;

struct Redirect {
    panics: Vec<FunctionId>,
    fault: FunctionId,
}

impl VisitorMut for Redirect {
    fn start_instr_seq_mut(&mut self, block: &mut InstrSeq) {
        let is_panic = |instr: &Instr| matches!(instr, Instr::Call(call) if self.panics.contains(&call.func));
        if let Some(at) = block.iter().position(|(instr, _)| is_panic(instr)) {
            // The arguments are left on the stack, for wasm-opt to remove.
            block.truncate(at);
            let ending = [ir::Call { func: self.fault }.into(), ir::Unreachable {}.into()];
            block.extend(ending.map(|instr| (instr, InstrLocId::default())));
        }
    }
}

pub fn merge(module: &mut Module) -> walrus::Result<()> {
    let fault = module.exports.get_func(FAULT)?;
    module.exports.remove(FAULT)?;
    let is_panic = |name: &String| {
        let name = without_hashes(name) + "::";
        PANICS.iter().any(|part| name.contains(part))
    };
    let panics = module.funcs.iter().filter(|func| func.name.as_ref().is_some_and(is_panic)).map(|func| func.id());
    let mut redirect = Redirect { panics: panics.collect(), fault };
    for (_, function) in module.funcs.iter_local_mut().filter(|(id, _)| *id != fault) {
        ir::dfs_pre_order_mut(&mut redirect, function, function.entry_block());
    }
    // Only their messages were formatted with `Debug`, but tables in the data would keep that code alive.
    let is_debug = |name: &String| without_hashes(name).contains("as core::fmt::Debug>::fmt");
    for function in module.funcs.iter_mut().filter(|function| function.name.as_ref().is_some_and(is_debug)) {
        let mut body = function.kind.unwrap_local_mut().builder_mut().func_body();
        body.instrs_mut().clear();
        body.unreachable();
    }
    forget_locations(module);
    Ok(())
}

/// `core[1f2e]::panicking` becomes `core::panicking`.
fn without_hashes(name: &str) -> String {
    name.split('[').map(|part| part.split_once(']').map_or(part, |(_, rest)| rest)).collect()
}

/// Empties every location and the name of its file. Zeros compress to almost nothing.
fn forget_locations(module: &mut Module) {
    let ids: Vec<_> = module.data.iter().map(|data| data.id()).collect();
    for id in ids {
        let data = module.data.get_mut(id);
        let DataKind::Active { offset: ConstExpr::Value(Value::I32(start)), .. } = data.kind else { continue };
        let bytes = data.value.clone();
        let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| bytes[at + byte])) as usize;
        let is_file =
            |name: &[u8]| name.strip_suffix(b".rs\0").is_some_and(|stem| stem.iter().all(u8::is_ascii_graphic));
        for at in (0..=bytes.len().saturating_sub(LOCATION_BYTES)).step_by(4).filter(|_| bytes.len() >= LOCATION_BYTES)
        {
            let name = word(at).checked_sub(start as usize).map(|first| first..first + word(at + 4) + 1);
            if let Some(name) = name.filter(|name| bytes.get(name.clone()).is_some_and(is_file)) {
                data.value[name].fill(0);
                data.value[at..at + LOCATION_BYTES].fill(0);
            }
        }
    }
}

//! Replaces the instruction `v128.any_true`, which Safari 16.4 to 17.1 miscompiles on ARM (WebKit bug 258302).
//!
//! LLVM chooses it by itself in many places, so it cannot be avoided in the source.

use walrus::{
    Module,
    ir::{self, BinaryOp, Instr, InstrSeq, UnaryOp, Value, VisitorMut},
};

struct Replace;

impl VisitorMut for Replace {
    fn start_instr_seq_mut(&mut self, block: &mut InstrSeq) {
        for (instr, location) in std::mem::take(&mut block.instrs) {
            if matches!(instr, Instr::Unop(ir::Unop { op: UnaryOp::V128AnyTrue })) {
                // Some bit is set unless every byte is zero.
                let same: [Instr; 4] = [
                    ir::Const { value: Value::V128(0) }.into(),
                    ir::Binop { op: BinaryOp::I8x16Eq }.into(),
                    ir::Unop { op: UnaryOp::I8x16AllTrue }.into(),
                    ir::Unop { op: UnaryOp::I32Eqz }.into(),
                ];
                block.extend(same.map(|instr| (instr, location)));
            } else {
                block.push((instr, location));
            }
        }
    }
}

pub fn replace(module: &mut Module) {
    for (_, function) in module.funcs.iter_local_mut() {
        ir::dfs_pre_order_mut(&mut Replace, function, function.entry_block());
    }
}

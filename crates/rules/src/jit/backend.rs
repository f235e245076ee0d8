//! Cranelift, and the executable memory of one machine.

use std::mem::ManuallyDrop;
use std::sync::LazyLock;

use cranelift_codegen::Context;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{AbiParam, InstBuilder, MemFlagsData, Signature};
use cranelift_codegen::isa::{CallConv, OwnedTargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use super::{function, helpers};
use crate::form::FunctionId;
use crate::machine::{Machine, NativeFn, Version};

/// `None` where Cranelift has no back end.
static ISA: LazyLock<Option<OwnedTargetIsa>> = LazyLock::new(|| {
    let mut flags = settings::builder();
    // The optimiser hoists the constants of rare paths into registers, which costs what it gains.
    flags.set("opt_level", "none").ok()?;
    flags.set("enable_verifier", "false").ok()?;
    flags.set("enable_probestack", "true").ok()?;
    flags.set("probestack_strategy", "inline").ok()?;
    let isa = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
    (isa.pointer_type() == I64).then_some(isa)
});

/// A signature of words.
pub(super) fn signature(convention: CallConv, parameters: usize) -> Signature {
    let mut signature = Signature::new(convention);
    signature.params.resize(parameters, AbiParam::new(I64));
    if convention != CallConv::PreserveAll {
        signature.returns.push(AbiParam::new(I64));
    }
    signature
}

pub(super) struct Backend {
    module: ManuallyDrop<JITModule>,
    context: Context,
    /// Calls [`helpers::execute`], keeps every register, and leaves the result in the first operand.
    /// A rare case that goes through it costs the common case nothing.
    trampoline: usize,
    /// What compiled code calls for each function. It never moves.
    entries: Box<[NativeFn]>,
}

impl Backend {
    pub fn new(functions: usize) -> Result<Backend, String> {
        let isa = ISA.clone().ok_or("there is no code generator for this processor")?;
        let module = ManuallyDrop::new(JITModule::new(JITBuilder::with_isa(isa, default_libcall_names())));
        let entries = vec![helpers::run as NativeFn; functions].into();
        let mut backend = Backend { context: module.make_context(), module, trampoline: 0, entries };
        let convention = backend.module.isa().default_call_conv();
        backend.trampoline = backend.define(signature(CallConv::PreserveAll, 4), |builder| {
            let start = builder.create_block();
            builder.append_block_params_for_function_params(start);
            builder.switch_to_block(start);
            let arguments = builder.block_params(start).to_vec();
            let callee = builder.ins().iconst(I64, helpers::execute as *const () as i64);
            let callee_signature = builder.import_signature(signature(convention, 4));
            let call = builder.ins().call_indirect(callee_signature, callee, &arguments);
            let result = builder.inst_results(call)[0];
            builder.ins().store(MemFlagsData::trusted(), result, arguments[2], 0);
            builder.ins().return_(&[]);
        })? as usize;
        Ok(backend)
    }

    fn define(&mut self, signature: Signature, build: impl FnOnce(&mut FunctionBuilder)) -> Result<*const u8, String> {
        let failed = |cause| format!("machine code could not be made ({cause})");
        self.context.clear();
        let id = self.module.declare_anonymous_function(&signature).map_err(failed)?;
        self.context.func.signature = signature;
        let mut scratch = FunctionBuilderContext::new();
        let mut builder = FunctionBuilder::new(&mut self.context.func, &mut scratch);
        build(&mut builder);
        builder.seal_all_blocks();
        builder.finalize(self.module.target_config());
        debug_assert_eq!(cranelift_codegen::verify_function(&self.context.func, self.module.isa()), Ok(()));
        self.module.define_function(id, &mut self.context).map_err(failed)?;
        self.module.finalize_definitions().map_err(|cause| format!("the system forbids machine code ({cause})"))?;
        Ok(self.module.get_finalized_function(id))
    }

    pub fn compile(&mut self, machine: &Machine, id: FunctionId, version: Version) -> Result<Option<NativeFn>, String> {
        let Some(draft) = function::draft(machine, id, version) else { return Ok(None) };
        let at_loop = if let Version::FromLoop(at) = version { Some(at) } else { None };
        let (signature, trampoline) = (signature(self.module.isa().default_call_conv(), 3), self.trampoline);
        let entries = self.entries.as_ptr();
        let code = self.define(signature, |builder| {
            function::translate(builder, machine, (id, at_loop), draft, trampoline, entries)
        })?;
        // SAFETY: the code has this signature, and stays until the back end is dropped.
        let entry = unsafe { std::mem::transmute::<*const u8, NativeFn>(code) };
        if at_loop.is_none() {
            self.entries[id as usize] = entry;
        }
        Ok(Some(entry))
    }
}

impl Drop for Backend {
    fn drop(&mut self) {
        // SAFETY: the module is taken once, and a back end is dropped only when none of its code runs.
        unsafe { ManuallyDrop::take(&mut self.module).free_memory() }
    }
}

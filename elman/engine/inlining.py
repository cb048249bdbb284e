"""Let the kernel be many small functions, and yet be compiled only once, and briskly.

Numba would optimise each function and turn it into machine code, and then do so
again inside each of its callers. These are only linked, until the outermost one.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from llvmlite import binding as llvm
from numba import njit, types
from numba.core import compiler, ir, typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_machinery import FunctionPass, PassManager, register_pass
from numba.core.ir_utils import build_definitions
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from elman.engine import loops, records


@register_pass(mutates_CFG=False, analysis_only=False)
class _Simplify(FunctionPass):
    """Use our ``range``, and write out constant fields so that dead branches go."""

    _name = "simplify_elmans_kernel"

    def __init__(self) -> None:  # Numba's is abstract
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        code = state.func_ir
        known = dict(
            zip(code.arg_names, map(records.constants, state.args), strict=True)
        )
        for block in code.blocks.values():
            for line in block.find_insts(ir.Assign):
                old = line.value
                if isinstance(old, ir.Global) and old.value is range:
                    line.value = ir.Global("count", loops.count, line.loc)
                elif isinstance(old, ir.Expr) and old.op == "getattr":
                    fields = known.get(old.value.name, {})
                    if old.attr in fields:
                        line.value = ir.Const(fields[old.attr], line.loc)
        code._definitions = build_definitions(code.blocks)
        return True


class _Pipeline(compiler.CompilerBase):
    """Only those of Numba's passes that the kernel needs."""

    def define_pipelines(self) -> list[PassManager]:
        if self.state.library is None:  # the outermost function
            codegen = self.state.targetctx.codegen()
            self.state.library = _Library(codegen, self.state.func_id.func_name)
            self.state.library.enable_object_caching()
        passes = PassManager("kernel")
        for one in (
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            untyped_passes.IRProcessing,
            _Simplify,
            untyped_passes.DeadBranchPrune,
            untyped_passes.ReconstructSSA,
            typed_passes.NopythonTypeInference,
            typed_passes.PreLowerStripPhis,
            typed_passes.IRLegalization,
            typed_passes.AnnotateTypes,
            typed_passes.NativeLowering,
            typed_passes.NoPythonBackend,
        ):
            passes.add_pass(one)
        passes.finalize()
        return [passes]


class _Library(JITCodeLibrary):
    """Code that is optimised once, as a whole."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        # The loops are vectorised already: unrolling them only slows the compiler.
        tuning = llvm.create_pipeline_tuning_options(speed_level=1)
        tuning.loop_unrolling = tuning.loop_vectorization = False
        builder = llvm.create_pass_builder(self._codegen._tm, tuning)
        builder.getModulePassManager().run(self._final_module, builder)


class _Unfinished(_Library):
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def _callable_from_kernel(function: Callable, forceinline: bool) -> Any:
    @cache
    def compiled(*kinds: Any) -> Any:
        typing, target = cpu_target.typing_context, cpu_target.target_context
        flags: Any = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.error_model, flags.forceinline = "numpy", forceinline
        library = _Unfinished(target.codegen(), function.__name__)
        return compiler.compile_extra(
            typing, target, function, kinds, None, flags, {}, library, _Pipeline
        )

    class Signature(AbstractTemplate):
        key = function

        def generic(self, kinds: Any, keywords: Any) -> Any:
            return compiled(*map(types.unliteral, kinds)).signature

    @lower_builtin(function, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        result = compiled(*signature.args)
        context.add_linking_libs([result.library])
        return context.call_internal(builder, result.fndesc, signature, values)

    infer_global(function, types.Function(Signature))
    return function


inline = partial(_callable_from_kernel, forceinline=True)
outline = partial(_callable_from_kernel, forceinline=False)
outermost = njit(  # type: ignore[call-overload]
    nogil=True,
    _nrt=False,
    no_cfunc_wrapper=True,
    error_model="numpy",
    pipeline_class=_Pipeline,
)

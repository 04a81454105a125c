"""How numba turns our functions into machine code. Compile time is the newcomer's first impression.

Left to itself, numba optimises each function and makes machine code of it, and then does both again for every
function that calls it. A subroutine is never run alone, so here both wait until a kernel has taken it in.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import binding as llvm
from numba._dynfunc import make_function
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Compiling makes millions of objects, and the garbage collector would walk through them again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class _KernelLibrary(JITCodeLibrary):
    """The code of a kernel, with that of all its subroutines."""

    def _optimize_final_module(self) -> None:
        """One round of optimisation. Our loops are short, so unrolling or vectorising them would gain nothing."""
        options = llvm.create_pipeline_tuning_options(speed_level=2)
        options.loop_unrolling = False
        options.loop_vectorization = False
        options.slp_vectorization = False
        passes = llvm.create_pass_builder(self._codegen._tm, options)
        passes.getModulePassManager().run(self._final_module, passes)

    def _optimize_functions(self, module: Any) -> None:
        """Only set the layout. The optimisation of the whole kernel covers the rest."""
        module.data_layout = self._codegen._data_layout


class _SubroutineLibrary(_KernelLibrary):
    """The code of a subroutine. It is neither optimised nor turned into machine code."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class KernelPipeline(Compiler):
    """numba's usual steps, with our library to hold the code."""

    library_class = _KernelLibrary

    def compile_extra(self, function: Any) -> Any:
        self.state.library = self.library_class(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        with _collector_paused():
            return super().compile_extra(function)


class SubroutinePipeline(KernelPipeline):
    """The same, for a function that cannot be called from Python."""

    library_class = _SubroutineLibrary

    def compile_extra(self, function: Any) -> Any:
        own_context = self.state.targetctx  # numba makes a copy for each function
        own_context.get_executable = _no_executable
        return super().compile_extra(function)


def _no_executable(library: Any, description: Any, environment: Any) -> Any:
    """numba knows a compiled function by a built-in function object. This one has no code behind it."""
    return make_function(description.lookup_module(), description.qualname, "", 0, environment, (library,))

"""The dot products of a few queries with a panel of dense rows, summed in registers.

This is the inner loop of a BLAS matrix product. BLAS itself sums in an order that depends on the
size of the batch, and numba keeps no block of sums in registers, so the loop is given to the
compiler as vector instructions. It stands for:

    for column in range(n_columns):
        scores += queries[:, column, None] * panel[column]
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic

GROUP = 6
"""Queries to a product."""
PANEL = 64 if "+avx512f" in cpu_target.target_context.codegen().magic_tuple()[2] else 16
"""Rows to a product: as many as let `GROUP` × `PANEL` sums fit in the registers."""


@intrinsic  # type: ignore[untyped-decorator]
def multiply(context: Any, queries: Any, panel: Any, scores: Any) -> Any:
    """scores = queries @ panel, for C-ordered float32 of (GROUP, n), (n, PANEL), (GROUP, PANEL)."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        queries, panel, scores = (
            context.make_array(kind)(context, builder, argument)
            for kind, argument in zip(signature.args, arguments, strict=True)
        )
        n_columns = builder.extract_value(queries.shape, 1)
        vector = ir.VectorType(ir.FloatType(), PANEL)
        multiply_add = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(vector, [vector] * 3), f"llvm.fmuladd.v{PANEL}f32"
        )

        def row_of(array: Any, row: Any) -> Any:
            return builder.gep(builder.bitcast(array.data, vector.as_pointer()), [row])

        def repeated(number: Any) -> Any:
            first = builder.insert_element(vector(None), number, ir.IntType(32)(0))
            return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), PANEL)(None))

        sums = [cgutils.alloca_once_value(builder, vector(None)) for _query in range(GROUP)]
        with cgutils.for_range(builder, n_columns) as column:
            values = builder.load(row_of(panel, column.index), align=4)
            for query, total in enumerate(sums):
                place = builder.add(builder.mul(n_columns, n_columns.type(query)), column.index)
                weight = repeated(builder.load(builder.gep(queries.data, [place])))
                builder.store(
                    builder.call(multiply_add, [weight, values, builder.load(total)]), total
                )
        for query, total in enumerate(sums):
            builder.store(builder.load(total), row_of(scores, n_columns.type(query)), align=4)

    return types.void(queries, panel, scores), generate

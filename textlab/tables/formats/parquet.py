"""Parquet files."""

from collections.abc import Iterator
from typing import IO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.tables.columns.names import unique_names
from textlab.tables.formats.records import as_text
from textlab.tables.layout.building import strings
from textlab.tables.limits import Limits
from textlab.tables.table import Table


def read_parquet(stream: IO[bytes], limits: Limits) -> Table:
    """Every column, whatever its type, as text. The fields of a record become columns."""
    import pyarrow.parquet as pq

    try:
        metadata = pq.read_metadata(stream)
        groups = map(metadata.row_group, range(metadata.num_row_groups))
        limits.check_shape(metadata.num_rows, metadata.num_columns)
        limits.check(unpacked_megabytes=sum(group.total_byte_size for group in groups) / 1e6)
        # A text that is stored once may fill every row, so it is measured before it is copied.
        table = pq.ParquetFile(
            stream, read_dictionary=range(metadata.num_columns), page_checksum_verification=True
        ).read()
        while any(map(pa.types.is_struct, table.schema.types)):
            table = table.flatten()
        chunks = [chunk for column in table.columns for chunk in column.chunks]
        limits.check(unpacked_megabytes=sum(map(_unpacked_bytes, chunks)) / 1e6)
        columns = [strings(_as_strings(column)) for column in table.columns]
    except TextlabError:
        raise
    except (pa.ArrowException, OSError, ValueError, OverflowError):
        raise TextlabError(_("This Parquet file is damaged.")) from None
    frame = pd.DataFrame(
        dict(zip(unique_names(table.column_names), columns, strict=True)), copy=False
    )
    return Table(frame, np.arange(1, len(frame) + 1), format="parquet")


def _unpacked_bytes(chunk: pa.Array) -> int:
    if pa.types.is_struct(chunk.type):
        return sum(map(_unpacked_bytes, chunk.flatten()))
    if pa.types.is_nested(chunk.type):
        return _unpacked_bytes(chunk.values)
    if not pa.types.is_dictionary(chunk.type):
        return int(chunk.nbytes)
    return int(pc.sum(pc.binary_length(chunk.dictionary).take(chunk.indices)).as_py() or 0)


def _as_strings(column: pa.ChunkedArray) -> Iterator[pa.Array]:
    for chunk in column.chunks:
        if pa.types.is_dictionary(chunk.type):
            yield _written(chunk.dictionary).take(chunk.indices).fill_null("")
        else:
            yield _written(chunk).fill_null("")


def _written(values: pa.Array) -> pa.Array:
    """`values` as a person would write them."""
    # Arrow would write a duration as a count of ticks, and a UUID as its bytes.
    if not (pa.types.is_duration(values.type) or isinstance(values.type, pa.BaseExtensionType)):
        try:
            written = values.cast(pa.large_string())
        except pa.ArrowException:  # Lists, and bytes that are not text.
            pass
        else:
            if pa.types.is_temporal(values.type):
                return pc.replace_substring_regex(written, r"\.0+($|[Z+-])", r"\1")
            return written
    return pa.array(map(as_text, values.to_pylist()), pa.large_string())

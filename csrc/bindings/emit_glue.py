"""Writes the C source of the extension module. Usage: emit_glue.py OUTPUT HEADER..."""

import sys
from pathlib import Path

from cffi import FFI

output, *headers = sys.argv[1:]
ffi = FFI()
for header in headers:
    lines = Path(header).read_text(encoding="utf-8").splitlines()
    ffi.cdef("\n".join(line for line in lines if not line.startswith("#")))
root = Path(headers[0]).parent
includes = [f'#include "{Path(header).relative_to(root).as_posix()}"' for header in headers]
ffi.set_source("hecc.native._kernels", "\n".join(includes))
ffi.emit_c_code(output)

"""Writes the C source of the extension module from hecc.h. Usage: emit_glue.py HEADER OUTPUT"""

import sys
from pathlib import Path

from cffi import FFI

header, output = sys.argv[1:]
lines = Path(header).read_text(encoding="utf-8").splitlines()
ffi = FFI()
ffi.cdef("\n".join(line for line in lines if not line.startswith("#")))
ffi.set_source("hecc.native._kernels", '#include "hecc.h"')
ffi.emit_c_code(output)

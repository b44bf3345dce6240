"""The extension module, whose names cffi reads from the headers in csrc/."""

from typing import Any

ffi: Any
lib: Any

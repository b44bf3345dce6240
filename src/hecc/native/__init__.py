"""The C kernels. Only this package imports the extension, and no cffi object leaves an engine."""

"""The engine on the C kernels."""

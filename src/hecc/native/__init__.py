"""The way to the C kernels. No cffi object reaches a user."""

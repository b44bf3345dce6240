# The hot loops of point counts and group orders: their libraries, and the headers that cffi reads.

orders_libraries = [
  static_library(
    'orders',
    'steps.c',
    c_args: flags,
    include_directories: includes,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ),
]
orders_headers = ['../orders/orders.h'] # as seen from the bindings

# The hot loops of point counts and group orders: their libraries, and the headers that cffi reads.

orders_libraries = [
  static_library(
    'orders',
    '../jacobian/ladders/conjugates.c',
    'count.c',
    'cartier/extrapolate.c',
    'cartier/recurrence.c',
    '../groups/steps.c',
    c_args: flags,
    include_directories: includes,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ),
]
if x86
  orders_libraries += static_library(
    'orders_avx2',
    'cartier/convolve_avx2.c',
    c_args: flags + ['-mavx2', '-mfma', '-ffp-contract=off'],
    include_directories: includes,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  )
endif
orders_headers = ['../zeta/zeta.h'] # as seen from the bindings

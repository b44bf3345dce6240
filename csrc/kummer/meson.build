# The Kummer surface: its libraries, the header that cffi reads, and its test program.

kummer_libraries = [
  static_library(
    'kummer',
    ['jacobian.c', 'ladder.c', 'qdsa.c', 'surface.c'],
    c_args: flags,
    include_directories: includes,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ),
]
if x86
  kummer_libraries += static_library(
    'kummer_avx2',
    'ladder_avx2.c',
    c_args: flags + ['-mavx2'] + exact_doubles,
    include_directories: includes,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  )
endif
kummer_headers = ['../kummer/kummer.h'] # as seen from the bindings

executable(
  'constant_time',
  ['constant_time.c', '../cpu.c'],
  c_args: flags,
  include_directories: includes,
  link_with: kummer_libraries,
  build_by_default: false,
)

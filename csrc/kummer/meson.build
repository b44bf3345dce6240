# The Kummer surface, and the program that checks it for constant time.

sources = ['jacobian.c', 'ladder.c', 'qdsa.c', 'surface.c']
kummer_libraries = [static_library('kummer', sources, c_args: flags, kwargs: private)]
if 'avx2' in paths
  args = paths['avx2'] + exact_doubles
  kummer_libraries += static_library('kummer_avx2', 'ladder_avx2.c', c_args: args, kwargs: private)
endif
libraries += kummer_libraries
headers += files('kummer.h')

executable(
  'constant_time',
  ['constant_time.c', '../cpu.c'],
  c_args: flags,
  include_directories: includes,
  link_with: kummer_libraries,
  build_by_default: false,
)

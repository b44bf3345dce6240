# The walks of rho and the kangaroos: their libraries, and the header that cffi reads.

walks_libraries = []
foreach unit : [['herd', 'portable'], ['herd_avx2', 'avx2']]
  if available[unit[1]]
    walks_libraries += static_library(
      unit[0],
      unit[0] + '.c',
      c_args: flags + needs[unit[1]],
      include_directories: includes,
      gnu_symbol_visibility: 'hidden',
      pic: true,
    )
  endif
endforeach
walks_headers = ['../logarithms/generic/walks.h'] # as seen from the bindings

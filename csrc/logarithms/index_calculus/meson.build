# Index calculus: its libraries, and the header that cffi reads.

splitters = []
foreach unit : [
  # name, field header, CPU
  ['prime', 'logarithms/index_calculus/small_prime.h', 'portable'],
  ['zech', 'logarithms/index_calculus/zech.h', 'portable'],
  ['binary', 'field/scalar/binary64.h', 'portable'],
  ['binary_clmul', 'field/scalar/binary64.h', 'clmul'],
]
  if available[unit[2]]
    splitters += static_library(
      'split_' + unit[0],
      'split.c',
      c_args: flags + needs[unit[2]] + ['-DUNIT=' + unit[0], '-DFIELD="@0@"'.format(unit[1])],
      include_directories: includes,
      gnu_symbol_visibility: 'hidden',
      pic: true,
    )
  endif
endforeach

relations_libraries = [
  static_library(
    'relations',
    'lanczos.c',
    'relations.c',
    c_args: flags,
    include_directories: includes,
    link_whole: splitters,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ),
]
relations_headers = ['../logarithms/index_calculus/relations.h'] # as seen from the bindings

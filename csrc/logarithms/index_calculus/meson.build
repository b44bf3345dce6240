# Index calculus.

sources = ['lanczos.c', 'relations.c']
libraries += static_library('relations', sources, c_args: flags, kwargs: private)
foreach unit : [
  # name, field header, CPU path
  ['prime', 'logarithms/index_calculus/small_prime.h', 'portable'],
  ['zech', 'logarithms/index_calculus/zech.h', 'portable'],
  ['binary', 'field/scalar/binary64.h', 'portable'],
  ['binary_clmul', 'field/scalar/binary64.h', 'clmul'],
]
  if unit[2] in paths
    args = paths[unit[2]] + ['-DUNIT=' + unit[0], '-DFIELD="@0@"'.format(unit[1])]
    libraries += static_library('split_' + unit[0], 'split.c', c_args: args, kwargs: private)
  endif
endforeach
headers += files('relations.h')

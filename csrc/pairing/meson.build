# Pairings of embedding degree 4.

sources = ['automorphism.c', 'lines.c', 'miller.c', 'power.c', 'setup.c', 'steps.c', 'tower.c']
libraries += static_library('pairing', sources, c_args: flags, kwargs: private)
foreach cpu, source : {'portable': 'prime.c', 'adx': 'prime.c', 'avx2': 'lanes.c'}
  if cpu in paths
    args = paths[cpu] + [f'-DUNIT=@cpu@']
    libraries += static_library(f'pairing_@cpu@', source, c_args: args, kwargs: private)
  endif
endforeach
headers += files('pairing.h')

# Pairings of embedding degree 4: their libraries, and the header that cffi reads.

pairing_libraries = [
  static_library(
    'pairing',
    'automorphism.c',
    'lines.c',
    'miller.c',
    'power.c',
    'setup.c',
    'steps.c',
    'tower.c',
    c_args: flags,
    include_directories: includes,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ),
]
foreach cpu : x86 ? ['portable', 'adx'] : ['portable']
  pairing_libraries += static_library(
    'pairing_' + cpu,
    'prime.c',
    c_args: flags + needs[cpu] + ['-DUNIT=' + cpu],
    include_directories: includes,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  )
endforeach
if x86
  pairing_libraries += static_library(
    'pairing_avx2',
    'lanes.c',
    c_args: flags + needs['avx2'],
    include_directories: includes,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  )
endif
pairing_headers = ['../pairing/pairing.h'] # as seen from the bindings

# The C library. Each unit is one source file compiled with its own definitions and CPU flags.

x86 = host_machine.cpu_family() == 'x86_64'
arm = host_machine.cpu_family() == 'aarch64'
clmul_flags = x86 ? ['-mpclmul'] : ['-march=armv8-a+crypto']
has_clmul = (x86 or arm) and cc.has_multi_arguments(clmul_flags)
has_wide_clmul = x86 and has_clmul and cc.has_argument('-mvpclmulqdq')

flags = ['-fno-strict-aliasing'] + cc.get_supported_arguments('-fno-tree-slp-vectorize')
flags += x86 ? ['-DHAVE_X86'] : []
flags += has_clmul ? ['-DHAVE_CLMUL'] : []
flags += has_wide_clmul ? ['-DHAVE_WIDE_CLMUL'] : []
flags += get_option('checking') ? ['-DHECC_CHECKING'] : []
exact_doubles = ['-mfma', '-fno-fast-math', '-ffp-contract=off']
scheduled = cc.get_supported_arguments('-fschedule-insns', '-fsched-pressure') # loads come early

needs = {
  'portable': ['-DUNIT_CPU=0'],
  'adx': ['-DUNIT_CPU=HECC_CPU_ADX', '-DUSE_ADX'],
  'avx2': ['-DUNIT_CPU=HECC_CPU_AVX2', '-mavx2'],
  'clmul': ['-DUNIT_CPU=HECC_CPU_CLMUL', '-DUSE_CLMUL'] + clmul_flags,
  'wide_clmul': [
    '-DUNIT_CPU=(HECC_CPU_AVX2|HECC_CPU_CLMUL|HECC_CPU_WIDE_CLMUL)',
    '-DUSE_CLMUL',
    '-mavx2',
    '-mpclmul',
    '-mvpclmulqdq',
  ],
}
available = {'portable': true, 'adx': x86, 'avx2': x86, 'clmul': has_clmul, 'wide_clmul': has_wide_clmul}

units = [
  # name, source, field header, CPU, definitions
  ['p61', 'jacobian/kernel.c', 'field/scalar/p61.h', 'portable', []],
  ['word61', 'jacobian/kernel.c', 'field/scalar/word61.h', 'portable', []],
  ['word64', 'jacobian/kernel.c', 'field/scalar/word64.h', 'portable', []],
  ['p127', 'jacobian/kernel.c', 'field/scalar/p127.h', 'portable', []],
  ['p127_adx', 'jacobian/kernel.c', 'field/scalar/p127.h', 'adx', []],
  ['montgomery2', 'jacobian/kernel.c', 'field/scalar/montgomery2.h', 'portable', []],
  ['montgomery2_adx', 'jacobian/kernel.c', 'field/scalar/montgomery2.h', 'adx', []],
  ['montgomery4_adx', 'jacobian/kernel.c', 'field/scalar/montgomery4.h', 'adx', scheduled],
  ['binary64', 'jacobian/kernel.c', 'field/scalar/binary64.h', 'clmul', []],
  ['binary128', 'jacobian/kernel.c', 'field/scalar/binary128.h', 'clmul', []],
  ['called4', 'jacobian/kernel.c', 'field/scalar/called.h', 'portable', ['-DFE_WORDS=4']],
  ['called10', 'jacobian/kernel.c', 'field/scalar/called.h', 'portable', ['-DFE_WORDS=10']],
  ['called32', 'jacobian/kernel.c', 'field/scalar/called.h', 'portable', ['-DFE_WORDS=32', '-DGENERAL_LAW_ONLY']],
  ['called128', 'jacobian/kernel.c', 'field/scalar/called.h', 'portable', ['-DFE_WORDS=128']],
  ['word32_avx2', 'jacobian/kernel.c', 'field/sweeps/word32_avx2.h', 'avx2', ['-DGENERAL_LAW_ONLY']],
  ['binary8_avx2', 'jacobian/kernel.c', 'field/sweeps/binary8_avx2.h', 'avx2', ['-DGENERAL_LAW_ONLY']],
  ['binary64_avx2', 'jacobian/kernel.c', 'field/sweeps/binary64_avx2.h', 'wide_clmul', ['-DGENERAL_LAW_ONLY']],
  ['p61_avx2', 'jacobian/lanes.c', 'field/lanes/p61.h', 'avx2', []],
  ['double_avx2', 'jacobian/lanes.c', 'field/lanes/double.h', 'avx2', exact_doubles],
  ['genus2_avx2', 'jacobian/explicit/genus2_lanes.c', '', 'avx2', exact_doubles],
  ['montgomery_portable', 'field/scalar/montgomery.c', '', 'portable', []],
  ['montgomery_adx', 'field/scalar/montgomery.c', '', 'adx', []],
  ['binary_portable', 'field/scalar/binary.c', '', 'portable', []],
  ['binary_clmul', 'field/scalar/binary.c', '', 'clmul', []],
]

includes = include_directories('.')
parts = []
foreach unit : units
  if available[unit[3]]
    parts += static_library(
      unit[0],
      unit[1],
      c_args: flags + needs[unit[3]] + unit[4] + ['-DUNIT=' + unit[0], '-DFIELD="@0@"'.format(unit[2])],
      gnu_symbol_visibility: 'hidden',
      pic: true,
    )
  endif
endforeach

core = static_library(
  'hecc',
  'cpu.c',
  'field/scalar/extension.c',
  'field/scalar/inverse.c',
  'field/setup.c',
  'jacobian/ladders/double_base.c',
  'jacobian/group.c',
  'jacobian/ladders/ladder.c',
  'jacobian/ladders/many.c',
  c_args: flags,
  link_whole: parts,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)

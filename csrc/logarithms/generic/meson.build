# The walks of rho and the kangaroos.

libraries += static_library('walks', 'herd.c', c_args: flags, kwargs: private)
if 'avx2' in paths
  libraries += static_library('walks_avx2', 'herd_lanes.c', c_args: paths['avx2'], kwargs: private)
endif
headers += files('walks.h')

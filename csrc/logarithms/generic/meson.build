# The walks of rho and the kangaroos.

libraries += static_library('walks', ['herd.c', 'herd_lanes.c'], c_args: flags, kwargs: private)
headers += files('walks.h')

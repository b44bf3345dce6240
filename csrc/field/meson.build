# The description of a field, and the arithmetic behind its calls. The field headers are compiled
# into the kernels of jacobian/.

sources = ['setup.c', 'scalar/extension.c', 'scalar/inverse.c']
libraries += static_library('field', sources, c_args: flags, kwargs: private)
foreach name, cpus : {'montgomery': ['portable', 'adx'], 'binary': ['portable', 'clmul']}
  foreach cpu : cpus
    if cpu in paths
      unit = f'@name@_@cpu@'
      args = paths[cpu] + [f'-DUNIT=@unit@']
      libraries += static_library(unit, f'scalar/@name@.c', c_args: args, kwargs: private)
    endif
  endforeach
endforeach

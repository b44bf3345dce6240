# The Python module.

glue = custom_target(
  'glue',
  input: headers,
  output: '_kernels.c',
  command: [python, files('emit_glue.py'), '@OUTPUT@', '@INPUT@'],
)
python.extension_module(
  '_kernels',
  glue,
  include_directories: includes,
  link_with: libraries,
  limited_api: '3.10',
  override_options: ['werror=false'],
  install: true,
  subdir: 'hecc/native',
)

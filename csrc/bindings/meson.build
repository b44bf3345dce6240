# The Python module.

glue = custom_target(
  'glue',
  input: [files('../hecc.h'), orders_headers, kummer_headers, pairing_headers, walks_headers, relations_headers],
  output: '_kernels.c',
  command: [python, files('emit_glue.py'), '@OUTPUT@', '@INPUT@'],
)
python.extension_module(
  '_kernels',
  glue,
  include_directories: includes,
  link_with: [orders_libraries, kummer_libraries, pairing_libraries, walks_libraries, relations_libraries, core],
  limited_api: '3.10',
  override_options: ['werror=false'],
  install: true,
  subdir: 'hecc/native',
)

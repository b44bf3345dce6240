project(
  'hecc',
  version: '0.1.0',
  meson_version: '>=1.3.0',
  default_options: ['warning_level=2', 'buildtype=release', 'optimization=2'],
)

python = import('python').find_installation(pure: false)

install_subdir('src/hecc', install_dir: python.get_install_dir())

# Without a suitable compiler the package still installs, and runs on its Python reference.
if add_languages('c', native: false, required: get_option('native'))
  cc = meson.get_compiler('c')
  suitable = (
    cc.get_argument_syntax() == 'gcc'
    and cc.has_type('unsigned __int128')
    and host_machine.endian() == 'little'
  )
  if suitable and get_option('extension')
    python_headers = python.dependency(required: false)
    suitable = python_headers.found() and cc.has_header('Python.h', dependencies: python_headers)
  endif
  get_option('native').require(
    suitable,
    error_message: 'it needs GCC or Clang, a little-endian 64-bit CPU and the Python headers',
  )
  if suitable
    subdir('csrc')
  endif
endif

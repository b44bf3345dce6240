# What works in any group: baby steps and giant steps.

libraries += static_library('groups', 'steps.c', c_args: flags, kwargs: private)
headers += files('steps.h')

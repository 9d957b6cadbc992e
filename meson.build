# The thin edition and the headers, for use as a subproject. CMake builds the full library.
project('dynrtc', 'c', version: '0.5.0', license: 'MIT', meson_version: '>=0.58', default_options: ['c_std=c11'])

cc = meson.get_compiler('c')
system = host_machine.system() == 'windows' ? [] : [dependency('threads'), cc.find_library('dl', required: false)]
flags = ['-ffunction-sections', '-fdata-sections', '-fno-lto']
if cc.get_argument_syntax() == 'msvc'
  flags = ['/Gy', '/Gw', '/volatile:ms']
endif
if get_option('majors').length() > 0
  flags += '-DDYNRTC_MAJORS=' + ','.join(get_option('majors'))
endif
thin = static_library('dynrtc_thin', 'thin/dynrtc_thin.c', 'thin/dynrtc_cuda.c', c_args: flags, pic: true,
                      dependencies: system, override_options: ['unity=off', 'c_std=c11'])
meson.override_dependency('dynrtc-thin', declare_dependency(link_with: thin, dependencies: system,
                                                            include_directories: ['include', 'include/dynrtc/compat']))

foreach major : range(100)
  folder = f'include/dynrtc/cuda@major@'
  if import('fs').is_dir(folder)
    meson.override_dependency(f'dynrtc-cuda@major@_headers', declare_dependency(include_directories: [folder, 'include']))
  endif
endforeach

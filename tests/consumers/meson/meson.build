project('app', 'c')
executable('app', 'job.c', dependencies: dependency('dynrtc'))

project('app', 'c')
executable('app', 'app.c', dependencies: dependency('dynrtc-cuda12'))

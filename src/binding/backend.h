/* What the binding asks of the code that loads the libraries, besides dynrtc_symbol and dynrtc_vendor_status_string. */
#ifndef DRTC_BACKEND_H
#define DRTC_BACKEND_H

#include "../base/host.h"

/* dlopen, called from the module that links the binding: the loader searches the RUNPATH of whoever calls it. */
typedef void *drtc_opener(const char *name, int flags);

#ifdef __linux__
DRTC_HIDDEN void *drtc_open_from_module(const char *name, int flags);
#define DRTC_OPENER drtc_open_from_module
#else
#define DRTC_OPENER NULL
#endif

/* dynrtc_load for the NULL toolkit. It takes no lock once the library is loaded, or has failed to load for good. */
DYNRTC_API dynrtc_status dynrtc_backend_load(dynrtc_library library, drtc_opener *open);

#endif

/* How the functions with NVIDIA's names are made. They are always linked into the module that calls them. */
#ifndef DRTC_WRAPPERS_H
#define DRTC_WRAPPERS_H

#include "../base/compiler.h"

#include <dynrtc/dynrtc.h>

#include "../generated/thin/wrappers.h"

#include "../generated/thin/special_wrappers.h"

#endif

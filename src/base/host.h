/* dynrtc's API, the system's headers, and the state of the calling thread. */
#ifndef DRTC_HOST_H
#define DRTC_HOST_H

#include "compiler.h"

#include <dynrtc/dynrtc.h>

#include "../generated/thin/systems.h"

#endif

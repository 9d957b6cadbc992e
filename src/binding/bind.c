/* The first call of a library's function: the thin edition's code, on top of the finder. */
#include "wrappers.h"

#include "load_once.h"

#include "../generated/thin/libraries.h"

#include "../generated/thin/first_call.h"

/* Defines the slots and wrappers of one library, which these macros name. */

static volatile TABLE_TYPE SLOTS;

#define NEWER(type) void
FUNCTIONS(FIRST_USE, NO_SLOT)
#undef NEWER

static volatile TABLE_TYPE SLOTS = {FUNCTIONS(FIRST_SLOT, NO_SLOT)};

#define NEWER(type) type
FUNCTIONS(WRAPPER, STRING_WRAPPER)
#undef NEWER

#undef LIBRARY
#undef TABLE
#undef TABLE_TYPE
#undef SLOTS
#undef FUNCTIONS

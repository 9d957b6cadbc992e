/* What dynrtc knows of each library's functions: their names, and what stands in for those that are missing. */
#ifndef DRTC_CATALOG_H
#define DRTC_CATALOG_H

#include "../base/kind.h"

#include <dynrtc/nvfatbin_table.h>
#include <dynrtc/nvjitlink_table.h>
#include <dynrtc/nvrtc_table.h>

/* A public table, which is nothing but function pointers, and the same as an array. */
union table {
    dynrtc_nvrtc_table nvrtc;
    dynrtc_nvjitlink_table nvjitlink;
    dynrtc_nvfatbin_table nvfatbin;
    dynrtc_function slots[sizeof(dynrtc_nvrtc_table) / sizeof(dynrtc_function)];
};

_Static_assert(sizeof(union table) == sizeof(dynrtc_nvrtc_table), "NVRTC's table must be the largest");

/* A table whose functions zero their outputs, and return DYNRTC_ERROR_LIBRARY_NOT_FOUND. */
INTERNAL const union table *drtc_library_not_found(enum kind kind);

/* Fills a table with functions that do the same, but return DYNRTC_ERROR_FUNCTION_NOT_FOUND. */
INTERNAL void drtc_fill_not_found(enum kind kind, union table *table);

/* Makes a loaded library's GetErrorString answer for dynrtc_vendor_status_string, unless a newer one does. */
INTERNAL void drtc_offer_status_strings(enum kind kind, int version, dynrtc_function get_error_string);

#endif

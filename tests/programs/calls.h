/* Each way into a search, by name. A call returns whether it found what it looks for. */
#ifndef CALLS_H
#define CALLS_H

#include "support.h"

#include <dynrtc/compile.h>
#include <dynrtc/nvrtc_table.h>
#include <nvrtc.h>

static inline bool succeeded(const dynrtc_result *result)
{
    const bool success = result->status == DYNRTC_SUCCESS;
    dynrtc_result_free(result);
    return success;
}

static inline void note_candidate(const dynrtc_candidate *candidate, void *found)
{
    *(bool *)found |= !candidate->rejected;
}

static inline bool call(const char *name, dynrtc_toolkit *toolkit)
{
    const dynrtc_code ptx = {.format = DYNRTC_PTX, .data = ".target sm_80", .size = 13};
    const char *const options[] = {"-arch=sm_80", NULL};
    int major = 0, minor = 0;
    bool found = false;
    if (same(name, "wrapper"))
        return nvrtcVersion(&major, &minor) == NVRTC_SUCCESS;
    if (same(name, "table"))
        return dynrtc_nvrtc(toolkit)->nvrtcVersion(&major, &minor) == NVRTC_SUCCESS;
    if (same(name, "load"))
        return dynrtc_load(toolkit, DYNRTC_NVRTC) == DYNRTC_SUCCESS;
    if (same(name, "symbol"))
        return dynrtc_symbol(toolkit, "nvrtcVersion") != NULL;
    if (same(name, "include_dirs"))
        return *dynrtc_include_dirs(toolkit) != NULL;
    if (same(name, "driver_version"))
        return dynrtc_driver_version() != 0;
    if (same(name, "compile"))
        return succeeded(dynrtc_compile(toolkit, &(dynrtc_source){.text = ""}, options, DYNRTC_PTX));
    if (same(name, "link"))
        return succeeded(dynrtc_link(toolkit, &ptx, 1, options, DYNRTC_CUBIN));
    if (same(name, "pack"))
        return succeeded(dynrtc_pack(toolkit, &ptx, 1, NULL));
    CHECK(same(name, "each_candidate"));
    return dynrtc_each_candidate(toolkit, note_candidate, &found) == DYNRTC_SUCCESS && found;
}

#endif

/* The names of C++ types, for use in name expressions. */
#if defined(NVRTC_GET_TYPE_NAME) && NVRTC_GET_TYPE_NAME
#include <string>
#include <typeinfo>
#ifndef _MSC_VER
#include <cxxabi.h>
#endif

inline nvrtcResult nvrtcGetTypeName(const std::type_info &type, std::string *result)
{
#ifdef _MSC_VER
    result->assign(type.name());
#else
    struct owner {
        char *text;
        ~owner() { free(text); }
    } readable = {abi::__cxa_demangle(type.name(), NULL, NULL, NULL)};
    if (!readable.text)
        return NVRTC_ERROR_INTERNAL_ERROR;
    result->assign(readable.text);
#endif
    return NVRTC_SUCCESS;
}

/* typeid drops const and references, except from a template's argument. */
template <typename T> struct dynrtc_exact_type {};

template <typename T> nvrtcResult nvrtcGetTypeName(std::string *result)
{
    std::string wrapped;
    const nvrtcResult status = nvrtcGetTypeName(typeid(dynrtc_exact_type<T>), &wrapped);
    if (status == NVRTC_SUCCESS)
        result->assign(wrapped.erase(wrapped.rfind('>')), wrapped.find('<') + 1, std::string::npos);
    return status;
}
#endif

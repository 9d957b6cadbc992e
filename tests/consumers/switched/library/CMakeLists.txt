project(library C)

find_package(CUDAToolkit REQUIRED)
add_library(library STATIC "${OBJECT}")
set_target_properties(library PROPERTIES LINKER_LANGUAGE C)
target_link_libraries(library PRIVATE CUDA::nvrtc "${LINKER}" "${PACKER}")
install(TARGETS library EXPORT library)
install(EXPORT library DESTINATION lib/cmake)

# Windows x86-64 with the MSVC ABI, from Debian's clang, clang-tools, lld, llvm and libwine-dev. Programs run under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

# Debian keeps the unversioned clang-cl beside the real clang.
find_program(DYNRTC_CLANG clang REQUIRED)
file(REAL_PATH "${DYNRTC_CLANG}" llvm)
cmake_path(GET llvm PARENT_PATH llvm)
set(CMAKE_C_COMPILER "${llvm}/clang-cl")
set(CMAKE_LINKER "${llvm}/lld-link")
set(CMAKE_AR "${llvm}/llvm-lib")
set(CMAKE_RC_COMPILER "${llvm}/llvm-rc")
set(CMAKE_MT "${llvm}/llvm-mt")

# Wine's headers and import libraries take the place of Microsoft's. They have no run-time checks, and no atexit.
set(wine_headers /usr/include/wine/wine)
set(CMAKE_C_COMPILER_ARG1 "/X /GS- -D_UCRT -D__WINE_PE_BUILD -imsvc${wine_headers}/msvcrt -imsvc${wine_headers}/windows")
set(CMAKE_TRY_COMPILE_CONFIGURATION Release)
set(CMAKE_C_STANDARD_LIBRARIES "" CACHE STRING "")
set(CMAKE_SHARED_LINKER_FLAGS_INIT "/nodefaultlib /manifest:no /libpath:/usr/lib/x86_64-linux-gnu/wine/x86_64-windows")
string(APPEND CMAKE_SHARED_LINKER_FLAGS_INIT " libucrtbase.a libkernel32.a libntdll.a libwinecrt0.a")
string(APPEND CMAKE_SHARED_LINKER_FLAGS_INIT " /alternatename:__imp_atexit=__imp__crt_atexit")
set(CMAKE_EXE_LINKER_FLAGS_INIT "${CMAKE_SHARED_LINKER_FLAGS_INIT} /entry:mainCRTStartup")
string(APPEND CMAKE_SHARED_LINKER_FLAGS_INIT " /entry:DllMainCRTStartup")

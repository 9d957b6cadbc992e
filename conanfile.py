"""The Conan 2 recipe: conan create ."""

import re
from pathlib import Path
from typing import Any, ClassVar

from conan import ConanFile
from conan.tools.apple import is_apple_os
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout
from conan.tools.files import copy


class Dynrtc(ConanFile):
    name = "dynrtc"
    description = "Loads NVRTC, nvJitLink, nvFatbin and the CUDA driver at first use"
    license = "MIT"
    topics = ("cuda", "nvrtc", "jit")
    package_type = "library"
    settings: Any = ("os", "arch", "compiler", "build_type")
    options: ClassVar[Any] = {"shared": [True, False]}
    default_options: ClassVar[dict[str, bool]] = {"shared": False}
    exports_sources = (
        "CMakeLists.txt",
        "CHANGELOG.md",
        "LICENSE",
        "README.md",
        "bench/*",
        "cmake/*",
        "docs/*",
        "examples/*",
        "include/*",
        "src/*",
        "thin/*",
        "tools/doctor/*",
    )

    def set_version(self) -> None:
        header = Path(self.recipe_folder, "include", "dynrtc", "dynrtc.h").read_text(encoding="utf-8")
        self.version = ".".join(re.findall(r"(?m)^#define DYNRTC_VERSION_\w+ (\d+)", header))

    def configure(self) -> None:
        self.settings.rm_safe("compiler.cppstd")
        self.settings.rm_safe("compiler.libcxx")

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        CMakeToolchain(self).generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure({"BUILD_TESTING": "OFF"})
        cmake.build()

    def package(self) -> None:
        CMake(self).install()
        copy(self, "LICENSE", self.source_folder, Path(self.package_folder, "licenses"))

    def majors(self, folder: str, pattern: str) -> list[str]:
        return sorted(path.stem[-2:] for path in Path(self.package_folder, folder).glob(pattern))

    def package_info(self) -> None:
        # CMake uses the package's own config file. The components are for the other build systems.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.set_property("pkg_config_name", "dynrtc-all")
        nocompat, dynrtc, cuda = (self.cpp_info.components[name] for name in ("nocompat", "dynrtc", "cuda"))
        nocompat.builddirs = ["lib/cmake/dynrtc"]
        nocompat.libs = ["dynrtc"]
        if self.options.shared and self.settings.os == "Windows":
            nocompat.libs = ["dynrtc_wrappers", "dynrtc_core"]
        elif self.options.shared:
            nocompat.libs = ["dynrtc_wrappers", "dynrtc"]
        elif self.settings.os == "Linux":
            nocompat.system_libs = ["dl", "pthread"]
        dynrtc.includedirs = ["include/dynrtc/compat"]
        dynrtc.set_property("pkg_config_name", "dynrtc")
        cuda.libs = ["dynrtc_cuda"]
        dynrtc.requires = ["nocompat"]
        cuda.requires = ["nocompat"]
        for major in self.majors("lib/pkgconfig", "dynrtc-cuda[0-9][0-9].pc"):
            marked = self.cpp_info.components[f"cuda{major}"]
            marked.set_property("pkg_config_name", f"dynrtc-cuda{major}")
            marked.requires = ["cuda"]
            if not is_apple_os(self):
                marked.libs = [f"dynrtc_cuda{major}", *(["dynrtc_static"] if self.options.shared else [])]
            if self.settings.os == "Windows" and not self.settings.get_safe("compiler.runtime"):  # MinGW
                marked.exelinkflags = ["-Wl,-u,drtc_mark"]
                marked.sharedlinkflags = ["-Wl,-u,drtc_mark"]
        for major in self.majors("include/dynrtc", "cuda[0-9][0-9]"):
            headers = self.cpp_info.components[f"cuda{major}_headers"]
            headers.set_property("pkg_config_name", f"dynrtc-cuda{major}_headers")
            headers.includedirs = [f"include/dynrtc/cuda{major}", "include"]

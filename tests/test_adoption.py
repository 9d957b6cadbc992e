"""Each way to use dynrtc: a small project outside the checkout, run through a real compile, link and pack."""

import json
import os
import re
import shutil

from harness import (
    ALL,
    BUILD,
    CONFIG,
    CUDA_HEADERS,
    INCLUDE,
    LINUX,
    PROGRAMS,
    SOURCE,
    STRICT,
    both_editions,
    cases,
    locked,
    needed,
    plain_build,
    real_files,
    real_header,
    sh,
    tool,
    wheel,
)

SYSTEMS = LINUX
CMAKE, CC = CONFIG["cmake"], CONFIG["cc"]
KINDS = ["static", "shared"]
WHEELS = ":".join(str(wheel("13.5", key)) for key in ALL)
NVIDIAS_HEADERS = [f"-isystem{real_header('12.9', key).parent}" for key in ALL]


def installed(w, kind):
    """A prefix that was moved after the install."""
    sh(CMAKE, "--install", plain_build(kind), "--prefix", w.host("/first"))
    return w.host("/first").rename(w.host("/moved"))


def project(w, name):
    folder = shutil.copytree(SOURCE / "tests" / "consumers" / name, w.host("/project"))
    shutil.copy(PROGRAMS / "job.c", folder)
    return folder


def copy_source(folder):
    return shutil.copytree(SOURCE, folder, ignore=shutil.ignore_patterns(".*", "build", "__pycache__", BUILD.name))


def build_with_cmake(folder, *flags):
    sh(CMAKE, "-S", folder, "-B", folder / "out", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *flags)
    sh(CMAKE, "--build", folder / "out")
    return folder / "out" / "app"


def check(w, program, core=None):
    """It works, needs nothing of NVIDIA's to start, and tells packagers what it opens."""
    env = {"DYNRTC_PATH": WHEELS}
    if core:
        env["LD_LIBRARY_PATH"] = core.parent
    assert sh(program, "link", "pack", env=env) == sh(BUILD / "bin" / "job", "link", "pack", env=env)
    assert not [name for name in needed(program) if name.startswith(("libnv", "libcuda"))]
    assert ("libdynrtc.so.0" in needed(program)) == bool(core)
    sh("objcopy", "-O", "binary", "--only-section=.note.dlopen", core or program, w.host("/note"))
    note = w.host("/note").read_bytes()
    assert note[8:16] == b"\x0a\x0c\x7c\x40FDO\0"
    assert [entry["soname"][-1] for entry in json.loads(note[16:].rstrip(b"\0"))] == [
        "libnvrtc.so.11.2",
        "libnvJitLink.so.12",
        "libnvfatbin.so.12",
    ]


def core_in(prefix):
    return next(prefix.glob("lib/libdynrtc.so.0"), None)


@cases(KINDS)
def test_find_package(w, kind):
    prefix = installed(w, kind)
    check(w, build_with_cmake(project(w, "find_package"), f"-DCMAKE_PREFIX_PATH={prefix}"), core_in(prefix))
    assert sh(prefix / "bin" / "dynrtc-doctor", "--version").startswith("dynrtc-doctor ")


@cases([*KINDS, "subdirectory"])
def test_without_the_compat_headers(w, how):
    """The toolkit's nvrtc.h declares something that dynrtc's does not."""
    folder = project(w, "nocompat")
    w.write("/project/toolkit/nvrtc.h", real_header("12.9", "nvrtc").read_text() + "#define NEWER\n")
    flag = f"-DDYNRTC_SOURCE={SOURCE}" if how == "subdirectory" else f"-DCMAKE_PREFIX_PATH={installed(w, how)}"
    program = build_with_cmake(folder, flag)
    for name, header in (("app", "newer\n"), ("with_driver", "newer\n"), ("with_compat", "")):
        assert sh(program.with_name(name), env={"DYNRTC_PATH": WHEELS}) == f"13.5\n{header}"


def check_launch(program, core=None):
    assert "made the sum 5559936" in sh(program, env={"LD_LIBRARY_PATH": core.parent} if core else {})
    assert not [name for name in needed(program) if name.startswith(("libnv", "libcuda"))]


@cases(KINDS)
def test_the_driver_by_cmake_pkg_config_and_link_lines(w, kind):
    prefix, source = installed(w, kind), SOURCE / "examples" / "launch.c"
    folder = project(w, "driver")
    shutil.copy(source, folder)
    flags = [f"-DCMAKE_PREFIX_PATH={prefix}", f"-DCMAKE_C_FLAGS={CUDA_HEADERS}"]
    check_launch(build_with_cmake(folder, *flags), core_in(prefix))
    env = {**os.environ, "PKG_CONFIG_PATH": str(prefix / "lib" / "pkgconfig")}
    lines = [sh(tool("pkg-config"), "--libs", "dynrtc-cuda", env=env).split()]
    lines += [[f"-L{prefix}/lib", "-ldynrtc_cuda", "-ldynrtc"]]
    for linker in ("bfd", "gold", "lld"):
        lines += [[f"-fuse-ld={linker}", f"-L{prefix}/lib/dynrtc/cuda12", "-lnvrtc", "-lcuda"]]
    for line in lines:
        sh(CC, CUDA_HEADERS, *NVIDIAS_HEADERS, source, *line, "-o", w.host("/app"))
        check_launch(w.host("/app"), core_in(prefix))


def check_adds_nothing(w, program):
    out = program.parent
    commands = json.loads((out / "compile_commands.json").read_text())
    own = next(entry["command"].split() for entry in commands if entry["file"].endswith("job.c"))
    assert [word for word in own if word.startswith("-") and not word.startswith("-I")] == ["-o", "-c"]
    assert all(re.search(r"/src/|/thin/|job\.c$", entry["file"]) for entry in commands)
    assert "Total Tests: 0" in sh(tool("ctest"), "-N", cwd=out)
    cache = (out / "CMakeCache.txt").read_text()
    assert "PYTHON" not in cache
    assert not list(out.rglob("libdynrtc_thin.a"))
    assert "CMAKE_BUILD_TYPE:STRING=\n" in cache
    sh(CMAKE, "--install", out, "--prefix", w.host("/prefix"))
    needed_to_start = [file.name for file in out.rglob("libdynrtc.so.0")]
    assert [file.name for file in w.host("/prefix").rglob("*") if file.is_file()] == needed_to_start


@cases(["folder", "git"])
def test_fetch_content(w, source):
    """The example of docs/installing.md: as written, and with the alternative that its comment names."""
    example = re.search(
        r"(?ms)^```cmake\n[^`]*?(include\(FetchContent.*?)^```", (SOURCE / "docs" / "installing.md").read_text()
    )[1]
    folder = project(w, "fetch_content")
    copy = copy_source(folder / "dynrtc" if source == "folder" else w.host("/repository"))
    if source == "git":
        for command in ("init -b main", "add .", "-c user.name=test -c user.email=test@localhost commit -m test"):
            sh(tool("git"), *command.split(), cwd=copy)
        example = re.sub(r'SOURCE_DIR ".*?"', f'GIT_REPOSITORY "{copy.as_uri()}" GIT_TAG main', example)
    (folder / "example.cmake").write_text(example.replace("app.c", "job.c"))
    program = build_with_cmake(folder)
    check(w, program)
    check_adds_nothing(w, program)


@cases(KINDS)
def test_add_subdirectory(w, kind):
    folder = project(w, "subdirectory")
    copy_source(folder / "dynrtc")
    program = build_with_cmake(folder, f"-DBUILD_SHARED_LIBS={kind == 'shared'}")
    check(w, program, next(folder.rglob("libdynrtc.so.0"), None))
    check_adds_nothing(w, program)


@cases(KINDS)
def test_pkg_config_and_meson(w, kind):
    prefix = installed(w, kind)
    env = {**os.environ, "PKG_CONFIG_PATH": str(prefix / "lib" / "pkgconfig")}
    flags = sh(tool("pkg-config"), "--cflags", "--libs", "dynrtc", env=env).split()
    sh(CC, PROGRAMS / "job.c", *flags, "-o", w.host("/app"))
    check(w, w.host("/app"), core_in(prefix))
    sh(tool("meson"), "setup", "out", cwd=project(w, "meson"), env=env)
    sh(tool("meson"), "compile", cwd=w.host("/project/out"), env=env)
    check(w, w.host("/project/out/app"), core_in(prefix))


@cases({f"{kind}.{linker}": (kind, linker) for kind in KINDS for linker in ("bfd", "gold", "lld")})
def test_link_lines(w, kind, linker):
    """NVIDIA's own libraries are there to be found, in the second folder."""
    tool(f"ld.{linker}")
    prefix = installed(w, kind)
    w.real("/cuda", "12.9")
    for file in list(w.host("/cuda").glob("*.so.12")):
        w.link(f"/cuda/{file.stem}", file.name)
    unchanged = [f"-L{w.host('/cuda')}", "-lnvrtc", "-lnvJitLink", "-lnvfatbin"]
    stand_ins, plain = (
        [f"-L{prefix}/lib/dynrtc/cuda13", *unchanged],
        [f"-L{prefix}/lib", "-ldynrtc", "-Wl,--gc-sections"],
    )
    for line, core in ((stand_ins, None), (plain, core_in(prefix))):
        sh(CC, f"-fuse-ld={linker}", *NVIDIAS_HEADERS, PROGRAMS / "job.c", *line, "-o", w.host("/app"))
        check(w, w.host("/app"), core)


def single_file(w):
    with locked(BUILD / "single-file"):
        sh(CMAKE, "--build", BUILD, "--target", "single-file")
        return shutil.copytree(BUILD / "single-file", w.host("/vendored"))


@cases(["cc", "clang", "x86_64-w64-mingw32-gcc"])
def test_single_file(w, compiler):
    folder = single_file(w)
    for flags in ([], ["-std=c11", "-O2", *STRICT]):
        warnings = sh(tool(compiler), "-c", *flags, "dynrtc.c", cwd=folder)
        assert warnings == ""
    sh(compiler, PROGRAMS / "job.c", "-Idynrtc/compat", "dynrtc.o", "-o", "app", cwd=folder)
    if "mingw" not in compiler:
        check(w, folder / "app")


def check_thin(program, release):
    """Both 12.9 and 13.5 are on the loader's path."""
    folders = {each: ":".join(str(real_files(each, key)[0].parent) for key in ALL) for each in ("13.5", "12.9")}
    expected = sh(BUILD / "bin" / "job", "link", "pack", env={"DYNRTC_PATH": folders[release]})
    assert sh(program, "link", "pack", env={"LD_LIBRARY_PATH": ":".join(folders.values())}) == expected
    assert not [name for name in needed(program) if name.startswith(("libnv", "libcuda", "libdynrtc"))]


@cases(["cc", "clang", "x86_64-w64-mingw32-gcc"])
def test_the_thin_single_file(w, compiler):
    folder = single_file(w)
    assert sh(tool(compiler), "-c", "-std=c11", "-O2", *STRICT, "dynrtc_thin.c", cwd=folder) == ""
    sources = [PROGRAMS / "job.c", "dynrtc_thin.c", "-DDYNRTC_MAJORS=12"]
    assert sh(compiler, "-Idynrtc/compat", *sources, "-o", "app", cwd=folder) == ""
    if "mingw" not in compiler:
        check_thin(folder / "app", "12.9")


@cases({"installed": ("12;13", "12.9"), "subdirectory": ("14,12", "12.9"), "default": ("", "13.5")})
def test_the_thin_target(w, majors, release):
    how = f"-DDYNRTC_SOURCE={SOURCE}" if "," in majors else f"-DCMAKE_PREFIX_PATH={installed(w, 'static')}"
    folder = project(w, "thin")
    check_thin(build_with_cmake(folder, how, f"-DDYNRTC_MAJORS={majors}"), release)
    assert 'DYNRTC_MAJORS is "12.4"' in sh(CMAKE, "-DDYNRTC_MAJORS=12.4", folder / "out", check=False)


def test_the_finder_alone_beside_a_loader_with_nvidias_names(w):
    """As in cuew, the program's pointers have the names of the functions."""
    folder = single_file(w)
    sh(CC, "-c", "-std=c11", *STRICT, "-DDYNRTC_NO_WRAPPERS", "dynrtc.c", cwd=folder)
    assert not re.findall(r"(?m) (?:_*nv|cu)\w+$", sh(tool("nm"), "-g", folder / "dynrtc.o"))
    source = """#include "dynrtc/dynrtc.h"
        #include <stdio.h>
        int (*nvrtcVersion)(int *, int *);
        int main(void) { int major = 0, minor = 0;
            nvrtcVersion = (int (*)(int *, int *))dynrtc_symbol(NULL, "nvrtcVersion");
            nvrtcVersion(&major, &minor); printf("%d.%d", major, minor); }"""
    w.write("/vendored/app.c", source)
    sh(CC, "app.c", "dynrtc.o", "-o", "app", cwd=folder)
    assert sh(folder / "app", env={"DYNRTC_PATH": WHEELS}) == "13.5"


def test_single_file_under_control_flow_integrity(w):
    """Clang traps an indirect call to any function that it has not compiled, as all of NVIDIA's are."""
    tool("ld.lld")
    folder = single_file(w)
    clang = [tool("clang"), "-flto", "-fvisibility=hidden", "-fsanitize=cfi", "-I.", "-Idynrtc/compat"]
    sh(*clang, "-c", "dynrtc.c", cwd=folder)
    for name in ("job", "probe", "error_strings"):
        sh(*clang, "-fuse-ld=lld", PROGRAMS / f"{name}.c", "dynrtc.o", "-o", name, cwd=folder)
    check(w, folder / "job")
    assert sh(folder / "error_strings", env={"DYNRTC_PATH": WHEELS}).count("NVRTC_ERROR_COMPILATION") == 2
    script = ["wrapper", "pack", "target", "1", "candidates"]
    for path, packs in ((WHEELS, True), ("/nowhere", False)):
        output = sh(folder / "probe", *script, env={"DYNRTC_PATH": path})
        assert output == sh(BUILD / "bin" / "probe", *script, env={"DYNRTC_PATH": path})
        assert ("pack 0" in output) == packs


@cases({"full": "dynrtc.c", "thin": "dynrtc_thin.c"})
def test_single_file_prefixes_its_macros(w, file):
    """In every branch of an #if. A system's feature macro is allowed where the build has not set it."""
    text = (single_file(w) / file).read_text()
    for name in ("_GNU_SOURCE", "WIN32_LEAN_AND_MEAN", "PSAPI_VERSION"):
        text = re.sub(rf"(?m)^#(ifndef {name}|(el)?if .*!defined\({name}\).*)\n#define {name}\b", "", text)
    macros = set(re.findall(r"(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)", text))
    macros -= {"__NVRTC_H__", "nvJitLink_INCLUDED", "nvFatbin_INCLUDED"}  # the thin file holds NVIDIA's names
    macros = {name for name in macros if not name.startswith(("NVRTC_", "NVFATBIN_"))}
    unprefixed = sorted(name for name in macros if not name.startswith(("DRTC_", "DYNRTC_")))
    assert macros
    assert not unprefixed


def test_single_file_builds_with_a_projects_own_macros(w):
    warnings = sh(CC, "-DRELEASE", "-Werror", "-c", "dynrtc.c", cwd=single_file(w))
    assert warnings == ""


def test_single_file_and_headers_carry_the_licence(w):
    folder = single_file(w)
    licence = (SOURCE / "LICENSE").read_text()
    assert licence in (folder / "dynrtc.c").read_text()
    notices = ["SPDX-License-Identifier: MIT", re.search(r"(?m)^Copyright .*", licence)[0]]
    headers = [header.relative_to(INCLUDE) for header in INCLUDE.rglob("*.h")]
    bare = [str(header) for header in headers if not all(line in (folder / header).read_text() for line in notices)]
    assert headers
    assert not bare


@cases(["cc", "x86_64-w64-mingw32-gcc"])
@both_editions
def test_the_drivers_single_file(w, compiler):
    edition = "dynrtc_thin" if w.thin else "dynrtc"
    folder = single_file(w)
    assert sh(tool(compiler), "-c", "-std=c11", *STRICT, f"{edition}.c", "dynrtc_cuda.c", cwd=folder) == ""
    sources = [SOURCE / "examples" / "launch.c", "dynrtc_cuda.o", f"{edition}.o"]
    sh(compiler, CUDA_HEADERS, "-Idynrtc/compat", *sources, "-o", "app", cwd=folder)
    if "mingw" not in compiler:
        check_launch(folder / "app")


def test_on_a_system_that_nvidia_does_not_serve(w):
    """With Linux's own macro taken away, the code is that of any other POSIX system."""
    folder = single_file(w)
    sources = [SOURCE / "examples" / "fallback.c", "dynrtc.c", "dynrtc_cuda.c"]
    warnings = sh(CC, "-U__linux__", "-std=c11", *STRICT, "-I.", "-Idynrtc/cuda13", *sources, "-o", "app", cwd=folder)
    assert warnings == ""
    assert "Using the CPU." in sh(folder / "app")
    w.write("/why.c", "#include <dynrtc/dynrtc.h>\n#include <stdio.h>\n"
                      "int main(void) { puts(dynrtc_library_error(NULL, DYNRTC_NVRTC)); }")  # fmt: skip
    sh(CC, "-U__linux__", "-I.", w.host("/why.c"), "dynrtc.c", "-o", "why", cwd=folder)
    for env in ({}, {"DYNRTC_PATH": wheel("13.5", "nvrtc")}):
        output = sh(folder / "why", env=env)
        assert ("not a shared library of this system" if env else "no libraries for this operating system") in output


def test_with_a_compiler_that_has_no_gnu_extensions(w):
    """This takes the branches that MSVC takes."""
    folder = single_file(w)
    sh(
        tool("tcc"),
        "-std=c11",
        "-Werror",
        "-D__int128_t=long",
        "-D__sync_bool_compare_and_swap(p,o,n)=(*(p)=(n),1)",
        "-c",
        "dynrtc.c",
        cwd=folder,
    )
    sh(CC, PROGRAMS / "job.c", *NVIDIAS_HEADERS, "dynrtc.o", "-Wl,-z,noexecstack", "-o", "app", cwd=folder)
    assert "fatbin " in sh(folder / "app", "link", "pack", env={"DYNRTC_PATH": WHEELS})

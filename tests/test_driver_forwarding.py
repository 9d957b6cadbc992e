"""Every function of each release's real driver headers links, and reaches the export of exactly its name.

The caller and the fake driver both take their types from those headers, and print the bytes of each argument.
"""

from generator.driver import joined_headers, read_driver
from harness import CONFIG, CUDA_ARCHIVE, EVERYWHERE, EXE, FACTS, LINUX, RELEASES, SOURCE, cases, compile_c, on
from harness.fakes import DRIVER_NAME, shared_library

SYSTEMS = EVERYWHERE
PRELUDE = """#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
"""
SHOW = """
static void show(const void *bytes, size_t size) {
    putchar(' ');
    for (size_t i = 0; i < size; i++) printf("%02x", ((const unsigned char *)bytes)[i]);
}
static void fill(void *bytes, size_t size) {
    static unsigned char next;
    for (size_t i = 0; i < size; i++) ((unsigned char *)bytes)[i] = next += 7;
}
static void end(void) { puts(""); fflush(stdout); }
"""


def shown(name, prototype):
    return f'printf("{name}");' + "".join(f"show(&{each}, sizeof {each});" for each in prototype.parameters) + "end();"


def check(w, release, per_thread, *flags):
    pin = FACTS["releases"][release]["driver"]
    prototypes, _ = read_driver(pin, per_thread)
    head = PRELUDE + SHOW + joined_headers(pin, per_thread) + "\n"
    head += "".join(f"#undef {name}\n" for name in prototypes)  # an inline function may stand in front of one
    del prototypes["cuDriverGetVersion"]
    fakes = ["CUresult cuDriverGetVersion(int *version) { *version = 13050; return 0; }"]
    calls = []
    for index, (name, prototype) in enumerate(prototypes.items()):
        signature = f"({', '.join(prototype.declared) or 'void'})"
        fakes.append(f"CUresult {name}{signature} {{ {shown(name, prototype)} return {2000 + index}; }}")
        filled = "".join(f"fill((void *)&{each}, sizeof {each});" for each in prototype.parameters)
        call = f'printf("%d", {name}({", ".join(prototype.parameters)})); end();'
        # The arguments are parameters, so that an array decays as it does in the real function.
        calls.append(f"static void call_{name}{signature} {{ {filled} {shown(name, prototype)} {call} }}")
        zeroes = ("(" + erased_as(d, p, e) + "){0}" for d, p, e in zip(prototype.declared, prototype.parameters, prototype.erased))
        calls.append(f"static void start_{name}(void) {{ call_{name}({', '.join(zeroes)}); }}")
    # Twice: the first call binds the slot, and the second goes straight through it.
    starts = "".join(f"start_{name}();" for name in prototypes)
    w.write("/caller.c", head + "\n".join(calls) + f"\nvoid call_all(void) {{ for (int i = 0; i < 2; i++) {{ {starts} }} }}\n")
    w.write(
        "/main.c",
        f"""#include "{SOURCE}/tests/programs/support.h"
        void call_all(void);
        int main(int count, char **arguments) {{ CHECK(count > 1 && open_plugin(arguments[1])); call_all(); return 0; }}\n""",
    )
    driver = w.put("/driver", [shared_library(DRIVER_NAME, head + "\n".join(fakes))])
    quiet = ["-Wno-deprecated-declarations", "-Wno-pedantic", "-Wno-missing-braces", "-O0"]
    program = compile_c(w.host(f"/main{EXE}"), w.host("/main.c"), w.host("/caller.c"), *quiet, *flags)
    lines = w.run(program, driver).out.splitlines()
    assert len(prototypes) > 380
    assert [line.split()[0] for line in lines[0::3]] == [*prototypes] * 2
    assert lines[1::3] == lines[0::3]
    assert lines[2::3] == [str(2000 + index) for index in range(len(prototypes))] * 2
    # The structs by value: two handles of 64 bytes, and a frame of 64.
    sizes = {line.split()[0]: [len(word) // 2 for word in line.split()[1:]] for line in lines[1::3]}
    assert (sizes["cuIpcOpenEventHandle"], sizes["cuIpcOpenMemHandle_v2"]) == ([8, 64], [8, 64, 4])
    assert any(name.endswith("_ptsz") for name in prototypes) == per_thread


def erased_as(declared, parameter, erased):
    """A type from which the parameter can be made."""
    return declared.removesuffix(parameter) if erased.startswith("struct") else erased


@cases({f"{release}.{mode}": (release, mode == "per_thread") for release in RELEASES for mode in ("legacy", "per_thread")})
def test_every_function(w, release, per_thread):
    check(w, release, per_thread, CUDA_ARCHIVE)


@on(LINUX)
@cases(["archive", "source"])
def test_every_function_under_lto(w, form):
    """With the source, GCC warns of two structs whose unions the wrappers do not spell out."""
    is_clang = "clang" in CONFIG["cc"]
    source = ["-DDRTC_API_ELSEWHERE", SOURCE / "src" / "cuda" / "cuda.c", *["-Wno-lto-type-mismatch"] * (not is_clang)]
    flags = ["-O1", "-flto", *["-fuse-ld=lld"] * is_clang]
    check(w, "13.5", False, *flags, *(source if form == "source" else [CUDA_ARCHIVE]))

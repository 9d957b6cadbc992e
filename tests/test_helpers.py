"""One call gives the code that was asked for, or says why not. All of it runs on NVIDIA's libraries."""

import collections
import random
import re
from pathlib import Path

from generator.wheels import fetch, wheel_folder
from harness import (
    CUDA_ARCHIVE,
    CUDA_HEADERS,
    FACTS,
    INVALID,
    LINUX,
    NOT_FOUND,
    POSIX,
    RELEASES,
    SOURCE,
    WINDOWS,
    cases,
    compile_c,
    header_wheels,
    libraries_of,
    note,
    on,
    sh,
)
from harness.chains import (
    ARCHIVE,
    CUBIN,
    FATBIN,
    LTOIR,
    OK,
    PTX,
    VENDOR,
    chain,
    compile_for,
    compile_to,
    kernel,
    link_for,
    link_to,
    pack,
)
from harness.fakes import gpu_driver
from test_differential import seeds
from test_recipes import NVCC_PINS

SYSTEMS = ("linux", "windows")
LINKERS = [release for release in RELEASES if "nvjitlink" in libraries_of(release)]
PACKERS = [release for release in RELEASES if "nvfatbin" in libraries_of(release)]
ARCH = "-arch=sm_80"
FORMS = {
    "ptx": (PTX, "-arch=compute_80", "-rdc=true"),
    "cubin": (CUBIN, ARCH, "-rdc=true"),
    "executable": (CUBIN, ARCH),
    "lto": (LTOIR, ARCH, "-dlto"),
}


def made(form, text, *options):
    format, *own = FORMS[form]
    return compile_to(format, text, *own, *options)


def output_of(w, *steps):
    """The last step's code."""
    output = chain(w, *steps, ["save", w.path("/code")])
    assert set(output.all("status")) == {OK}
    return w.host("/code").read_bytes()


def refusal(w, *steps, status=INVALID):
    """The log of the first step that fails."""
    output = chain(w, *steps)
    first, log = next(pair for pair in zip(output.all("status"), output.all("log")) if pair[0] != OK)
    assert first == status
    return log


def kernels_in(code):
    return {name.decode() for name in re.findall(rb"(?:\.text\.|\.entry )(k\w*)", code)}


# ---- Floating-point options ----

MATH = kernel("k", "x[0] = x[1] * x[2] + x[3] / x[4] + sqrtf(x[5]);")
TO_PTX = link_for(80, "-ptx")


def instructions(ptx):
    return sorted(re.findall(rb"\b(?:fma|mul|add|div|sqrt)\.\S*f32", ptx))


@cases(
    {
        "fmad": ("--fmad=false",),
        "fmad_in_two_words": ("-fmad", "false"),
        "ftz": ("--ftz=true",),
        "prec_div": ("--prec-div=false",),
        "prec_sqrt": (" -prec-sqrt=false ",),
        "fast_math": ("--use_fast_math",),
        "fast_math_but_for_one": ("--prec-div=true", "-use_fast_math"),
    }
)
def test_a_math_option_holds_under_lto(w, *options):
    w.real("/cuda", "13.5")
    expected = instructions(output_of(w, compile_to(PTX, MATH, *options)))
    assert expected != instructions(output_of(w, compile_to(PTX, MATH)))
    for between in ([], pack(1), link_to(LTOIR, ARCH, "-lto")):
        assert instructions(output_of(w, compile_for(80, MATH, "-dlto", *options), between, TO_PTX)) == expected


@cases(LINKERS)
def test_the_machine_code_follows_the_math_option(w, release):
    w.real("/cuda", release)
    plain, strict = made("lto", MATH), made("lto", MATH, "--fmad=false")
    steps = plain, link_to(PTX, ARCH, "-lto", "-ptx"), ["save", w.path("/plain"), "drop", 1]
    assert b"fma." not in output_of(w, *steps, strict, link_to(PTX, ARCH, "-lto", "-ptx"))
    assert b"fma." in w.host("/plain").read_bytes()
    assert output_of(w, strict, link_for(80)) != output_of(w, plain, link_for(80))


def test_the_links_own_option_wins_and_inputs_that_disagree_are_refused(w):
    w.real("/cuda", "12.9")
    strict, other = made("lto", MATH, "--fmad=false"), made("lto", kernel("k2"))
    assert b"fma." in output_of(w, strict, link_for(80, "-ptx", "-fma=1"))
    assert "disagree on --fmad" in refusal(w, strict, other, link_for(80))
    assert "disagree on --fmad" in refusal(w, strict, pack(1), other, link_for(80))
    assert b"fma." not in output_of(w, strict, other, link_for(80, "-ptx", "-fma=0"))
    assert kernels_in(output_of(w, strict, made("ptx", kernel("k2")), link_for(80))) == {"k", "k2"}


def test_only_lto_ir_with_such_an_option_has_it_in_its_name(w):
    w.real("/cuda", "12.9")
    steps = made("lto", MATH, "--fmad=true"), made("ptx", MATH, "--fmad=false"), made("lto", MATH, "--fmad=false")
    assert chain(w, ["name", "k.cu"], *steps).all("name") == ["k.cu", "k.cu", "k.cu -fmad=0"]


# ---- What nvJitLink would drop ----


@cases(
    {
        f"{release}.{key}": (release, option)
        for release in PACKERS
        for key, option in (("plain", "-compress=false"), ("compressed", "-compress-all"))
    }
)
def test_a_packed_cubin_must_be_relocatable(w, release, option):
    w.real("/cuda", release)
    rest = pack(1, option), made("ptx", kernel("k2")), link_for(80)
    output = chain(w, made("executable", kernel("k")), *rest)
    assert "-rdc=true" in output["log"] or (release < "12.8" and output["status"] == VENDOR)
    assert output["status"] != OK
    assert kernels_in(output_of(w, made("cubin", kernel("k")), *rest)) == {"k", "k2"}
    for no_kernel in ("", "template <class T> __device__ T f(T x) { return x; } template __device__ int f(int);"):
        assert kernels_in(output_of(w, made("cubin", no_kernel), *rest)) == {"k2"}


@cases({f"{a}_and_{b}": (a, b) for a in ("ptx", "cubin", "lto") for b in ("ptx", "cubin", "lto") if a <= b})
def test_a_fatbin_holds_one_module(w, first, second):
    w.real("/cuda", "13.5")
    calls = f"__device__ float f(); {kernel('k2', '*x = f();')}"
    for one, other in ((kernel("k"), kernel("k2")), ("__device__ float f() { return 1; }", calls)):
        for options in ([], ["-compress-all"]):
            steps = made(first, one), made(second, other), pack(2, *options), made("lto", kernel("k3")), link_for(80)
            output = chain(w, *steps)
            assert "different modules" in "".join(output.all("log")) or re.search("Undefined|Unresolved", output["log"])
            assert output["status"] != OK


def test_modules_for_different_gpus_pack_but_do_not_link(w):
    w.real("/cuda", "13.5")
    steps = compile_to(PTX, kernel("k"), "-arch=compute_75"), made("ptx", kernel("k2")), pack(2)
    assert "different modules" in refusal(w, *steps, link_for(80))
    assert "different modules" in refusal(w, *steps, link_for(75))
    assert output_of(w, *steps)


def test_a_kernel_that_is_only_declared_is_not_shared(w):
    w.real("/cuda", "13.5")
    takes_address = f'extern "C" __global__ void k2(float *); {kernel("k", "*(void **)x = (void *)k2;")}'
    steps = made("ptx", takes_address), compile_to(PTX, kernel("k2"), "-arch=compute_90", "-rdc=true"), pack(2)
    assert "different modules" in refusal(w, *steps, link_for(90))


@cases(["ptx", "lto"])
def test_other_inputs_do_not_hide_that_modules_differ(w, form):
    w.real("/cuda", "13.5")
    format, arch, option = FORMS[form]
    others = made("cubin", f"__device__ float f() {{ return 1; }} {kernel('k3')}"), link_for(80, "-lto")
    for body in ("*x = 1;", "*x = f();"):
        first, second = (f"__device__ float f(); {kernel(name, body)}" for name in ("k", "k2"))
        older = compile_to(format, first, arch.replace("80", "75"), option, "--fmad=false")
        rest = pack(2), made("lto", kernel("k4"), "--fmad=false"), *others
        assert "different modules" in refusal(w, older, made(form, second, "--fmad=false"), *rest)
        assert kernels_in(output_of(w, older, made(form, first, "--fmad=false"), *rest)) == {"k", "k3", "k4"}


def calls_f(name):
    return f"__device__ float f(); __device__ float g() {{ return 2; }} {kernel(name, '*x = f();')}"


CALLS_G = f"__device__ float g(); __device__ float f() {{ return 1; }} {kernel('k3', '*x = g();')}"


@cases(PACKERS)
def test_modules_that_call_each_other(w, release):
    """Up to 12.8, nvJitLink prints an undefined symbol, so no trial may leave one."""
    w.real("/cuda", release)
    for first, second in (("cubin", "lto"), ("ptx", "lto"), ("cubin", "ptx")):
        steps = made(first, calls_f("k")), made(second, calls_f("k")), pack(2), made("cubin", CALLS_G), link_for(80)
        output = chain(w, *steps, ["save", w.path("/code")])
        assert (output["status"], output.err, kernels_in(w.host("/code").read_bytes())) == (OK, "", {"k", "k3"})
    for format, arch in ((PTX, "compute"), (CUBIN, "sm")):
        for option in ("-compress=false", "-compress-all"):
            for gpu in (80, 86):
                two = [compile_to(format, calls_f(f"k{n}"), f"-arch={arch}_{n}", "-rdc=true") for n in (80, 86)]
                rest = pack(2, option), made("ptx", CALLS_G), link_for(gpu)
                assert "different modules" in refusal(w, *two, *rest)
                output = chain(w, ["name", "k.cu"], *two, *rest)
                assert (output["status"], output.err) == (OK, "")


@cases(PACKERS)
def test_a_compressed_cubin_that_calls_another_input(w, release):
    w.real("/cuda", release)
    two = [compile_to(CUBIN, calls_f("k"), f"-arch=sm_{n}", "-rdc=true") for n in (80, 90)]
    for options in (["-compress-all"], ["-g"], ["-compress-all", *["-compress-mode=size"] * (release >= "12.6")]):
        steps = *two, pack(2, *options), made("cubin", CALLS_G), link_for(80)
        assert kernels_in(output_of(w, *steps)) == {"k", "k3"}
    different = ["name", "k.cu"], made("cubin", calls_f("k1")), made("lto", calls_f("k2"))
    rest = pack(2, "-compress-all"), made("cubin", CALLS_G), link_for(80, "-lto")
    assert "different modules" in refusal(w, *different, *rest)
    if release >= "12.6":
        rest = pack(2, "-compress-all", "-compress-mode=size"), *rest[1:]
        assert ("different modules" if release >= "12.9" else "cannot list") in refusal(w, *different, *rest)


@cases(PACKERS)
def test_a_cubin_that_the_link_leaves_does_not_block_other_threads(w, release):
    """nvJitLink 12.4 and 12.5 would, if a trial gave them this one."""
    w.real("/cuda", release)
    two = made("executable", kernel("k")), compile_to(PTX, kernel("k"), "-arch=compute_86")
    steps = ["name", "k.cu"], *two, pack(2, "-compress-all")
    assert kernels_in(
        output_of(w, *steps, link_for(86), ["drop", 1], made("cubin", kernel("k2")), ["link_in_thread", 80])
    ) == {"k2"}


@cases(PACKERS)
def test_a_compressed_executable_for_another_gpu_may_be_another_module(w, release):
    w.real("/cuda", release)
    steps = compile_to(CUBIN, kernel("k"), "-arch=sm_75"), made("ptx", kernel("k2")), pack(2, "-compress-all")
    assert re.search("different modules|not relocatable", refusal(w, *steps, link_for(80)))
    steps = compile_to(CUBIN, kernel("k"), "-arch=sm_90"), made("ptx", kernel("k")), pack(2, "-compress-all")
    assert kernels_in(output_of(w, *steps, link_for(80))) == {"k"}


@cases(PACKERS)
def test_a_link_may_ask_for_variables_alone(w, release):
    w.real("/cuda", release)
    two = [compile_to(PTX, kernel("k"), f"-arch=compute_{n}", "-rdc=true") for n in (80, 90)]
    rest = made("cubin", "__device__ float the_variable;"), link_for(80, "-variables-used=the_variable")
    assert b"the_variable" in output_of(w, *two, pack(2), *rest)


@cases(LINKERS)
def test_a_kernel_beside_lto_ir_is_kept_or_refused(w, release):
    w.real("/cuda", release)
    for form in ("ptx", "cubin"):
        steps = made("lto", kernel("k")), made(form, kernel("k2")), link_for(80)
        if release == "12.0":
            assert "12.0 drops its kernels" in refusal(w, *steps)
        else:
            assert kernels_in(output_of(w, *steps)) == {"k", "k2"}
        assert kernels_in(output_of(w, made("lto", calls_f("k")), made(form, CALLS_G), link_for(80))) == {"k", "k3"}


@cases({"12.0"} & set(LINKERS))
def test_lto_ir_may_call_a_fatbin_with_a_specific_target(w, release):
    w.real("/cuda", release), w.real("/cuda", "12.4", ["nvfatbin"])
    text = f"{CALLS_G}#ifdef __CUDA_ARCH_FEAT_SM90_ALL\n{kernel('k_90a')}#endif\n"
    two = [compile_to(CUBIN, text, f"-arch=sm_{arch}", "-rdc=true") for arch in ("90a", "90")]
    assert kernels_in(output_of(w, *two, pack(2), made("lto", calls_f("k")), link_for(90))) == {"k", "k3"}
    assert "12.0 drops its kernels" in refusal(w, *two, pack(2), made("lto", kernel("k")), link_for(90))
    text = f"__device__ float f() {{ return 1; }}\n#ifdef __CUDA_ARCH_FEAT_SM90_ALL\n{kernel('k_90a')}#endif\n"
    specific = compile_to(CUBIN, text, "-arch=sm_90a", "-rdc=true")
    plain = compile_to(CUBIN, text, "-arch=sm_90", "-rdc=true")
    for two in ((specific, plain), (plain, specific), (specific, made("ptx", text))):
        steps = ["name", "k.cu"], *two, pack(2)
        for target, expected in (("90", {"k"}), ("90a", {"k", "k_90a"})):
            link = link_to(CUBIN, f"-arch=sm_{target}", "-lto")
            assert kernels_in(output_of(w, *steps, made("lto", calls_f("k")), link)) == expected
        assert "12.0 drops its kernels" in refusal(w, *steps, made("lto", kernel("k")), link)


def test_a_math_option_does_not_make_another_name(w):
    w.real("/cuda", "13.5")
    older = compile_to(PTX, kernel("k_old"), "-arch=compute_75", "--fmad=false")
    steps = ["name", "k.cu"], older, made("lto", kernel("k_new"), "--fmad=false"), pack(2), link_for(80, "-lto")
    assert kernels_in(output_of(w, *steps)) == {"k_new"}


def test_one_module_with_a_specific_target_links(w):
    w.real("/cuda", "13.5")
    by_target = f"#ifdef __CUDA_ARCH_FEAT_SM90_ALL\n{kernel('k_90a')}#else\n{kernel('k_plain')}#endif\n"
    for name, text in ((["name", "k.cu"], by_target), ([], by_target + kernel("k"))):
        specific = compile_to(CUBIN, text, "-arch=sm_90a", "-rdc=true")
        for other in (compile_to(CUBIN, text, "-arch=sm_90", "-rdc=true"), made("ptx", text)):
            for target, expected in (("90", "k_plain"), ("90a", "k_90a")):
                code = output_of(w, name, specific, other, pack(2), link_to(CUBIN, f"-arch=sm_{target}"))
                assert kernels_in(code) - {"k"} == {expected}
    steps = compile_to(CUBIN, kernel("k"), "-arch=sm_90a", "-rdc=true"), made("ptx", kernel("k2")), pack(2)
    assert "different modules" in refusal(w, *steps, link_for(90))


def test_one_module_whose_kernels_differ_by_gpu_links(w):
    w.real("/cuda", "13.5")
    by_gpu = f"#if __CUDA_ARCH__ > 800\n{kernel('k_new')}#else\n{kernel('k_old')}#endif\n"
    for name, text in ((["name", "k.cu"], by_gpu), ([], by_gpu + kernel("k"))):
        steps = [compile_to(CUBIN, text, f"-arch=sm_{arch}", "-rdc=true") for arch in (80, 86, 90)]
        assert kernels_in(output_of(w, name, *steps, pack(3), link_for(86))) - {"k"} == {"k_new"}


@cases(PACKERS)
def test_a_cubin_that_is_passed_over_need_not_be_relocatable(w, release):
    w.real("/cuda", release)
    steps = ["name", "k.cu"], made("executable", kernel("k")), compile_to(PTX, kernel("k"), "-arch=compute_86"), pack(2)
    for gpu in (86, 89):
        output = chain(w, *steps, made("ptx", kernel("k2")), link_for(gpu), ["save", w.path("/code")])
        assert kernels_in(w.host("/code").read_bytes()) == {"k", "k2"} or (gpu == 89 and output["status"] != OK)


@on(LINUX)
def test_what_nvcc_makes(w):
    """Archives and fatbins, with the options of their LTO-IR."""
    for pin in (*NVCC_PINS, "nvidia-nvvm==13.0.88"):
        w.tree("/toolkit", wheel_folder(fetch(pin, "x86_64", note), "x86_64") / "nvidia" / "cu13")
    w.real("/cuda", "13.5")
    w.write("/k.cu", MATH)

    def by_nvcc(format, *options):
        sh(w.host("/toolkit/bin/nvcc"), *options, "k.cu", "-o", "k.out", cwd=w.root)
        w.host("/k.a").unlink(missing_ok=True)
        if format == ARCHIVE:
            sh("ar", "rc", "k.a", "k.out", cwd=w.root)
        return ["input", format, "/k.a" if format == ARCHIVE else "/k.out"]

    other, strict = made("lto", kernel("k2")), ["-gencode=arch=compute_80,code=lto_80", "--fmad=false", "-rdc=true"]
    for format, flag in ((ARCHIVE, "-c"), (FATBIN, "-fatbin")):
        assert "-rdc=true" in refusal(w, other, by_nvcc(format, flag, ARCH), link_for(80))
        assert "disagree on --fmad" in refusal(w, other, by_nvcc(format, flag, *strict), link_for(80))
        relocatable = by_nvcc(format, flag, ARCH, "-rdc=true")
        assert kernels_in(output_of(w, other, relocatable, link_for(80))) == {"k", "k2"}
        assert "is no LTO-IR" in refusal(w, other, relocatable, link_to(LTOIR, ARCH, "-lto"))
        plain = by_nvcc(format, flag, strict[0], "-rdc=true")
        assert "disagree on --ftz" in refusal(w, made("lto", kernel("k2"), "--use_fast_math"), plain, link_for(80))
        assert kernels_in(output_of(w, other, plain, link_to(LTOIR, ARCH, "-lto"), link_for(80))) == {"k", "k2"}
        assert kernels_in(output_of(w, made("cubin", kernel("k2")), plain, link_for(80))) == {"k", "k2"}


@cases(PACKERS)
def test_one_module_in_every_form_links(w, release):
    w.real("/cuda", release)
    text = kernel("k") + "namespace { __global__ void unnamed(int *x) { *x = 1; } }"
    newer = compile_to(CUBIN, text + kernel("k_of_90"), "-arch=sm_90", "-rdc=true")
    steps = made("ptx", text), made("cubin", text), made("lto", text), newer, pack(4)
    for link in (link_for(80), link_for(86, "-lto"), link_for(80, "-ptx")):
        assert kernels_in(output_of(w, *steps, link)) == {"k"}
    steps = made("executable", text), made("lto", text), pack(2)
    assert kernels_in(output_of(w, *steps, link_for(80, "-lto"))) == {"k"}


def test_fatbins_that_are_joined_or_cut(w):
    w.real("/cuda", "12.9")
    first, second = (output_of(w, made("cubin", kernel(name)), pack(1)) for name in ("k", "k2"))
    size = (len(first) + len(second) - 32).to_bytes(8, "little")
    for content, words in (
        (first + second, "several fatbins"),
        (first[:-8], "cut short"),
        (first[:20] + bytes(len(first) - 20), "damaged"),
        (first[:8] + size + first[16:] + second[16:], "different modules"),
    ):
        w.write("/input", content)
        assert words in refusal(w, ["input", FATBIN, w.path("/input")], link_for(80))


def test_an_output_of_lto_ir_takes_only_lto_ir(w):
    w.real("/cuda", "13.5")
    for other in (made("ptx", kernel("k2")), made("cubin", kernel("k2")), made("ptx", kernel("k2")) + pack(1)):
        assert "inputs[1] is no LTO-IR" in refusal(w, made("lto", kernel("k")), other, link_to(LTOIR, ARCH, "-lto"))


@cases(LINKERS)
def test_lto_ir_output_needs_13_4(w, release):
    w.real("/cuda", release)
    assert (chain(w, made("lto", kernel("k")), link_to(LTOIR, ARCH, "-lto"))["status"] == OK) == (release >= "13.4")


@cases(LINKERS)
def test_a_link_that_ends_empty_fails(w, release):
    w.real("/cuda", release)
    function = "__device__ float f() { return 1; }"
    for steps in (
        [made("cubin", function), link_for(80)],
        [made("ptx", function), link_for(90)],
        [made("lto", function), link_for(80)],
        [made("lto", function), TO_PTX],
    ):
        assert "no kernel and no variable" in refusal(w, *steps)
    assert b"table" in output_of(w, made("cubin", "__device__ int table[4];"), link_for(80))
    assert b"alone" in output_of(w, made("cubin", "static __global__ void alone(int *x) { *x = 1; }"), link_for(80))


@cases(PACKERS)
def test_link_for_takes_a_fatbin_of_lto_ir(w, release):
    w.real("/cuda", release)
    assert kernels_in(output_of(w, made("lto", kernel("k")), pack(1), link_for(80))) == {"k"}


# ---- Text ----


def check_header_file(w, cause):
    """NVRTC reads /k.h itself, and decodes it only on Windows."""
    step = compile_for(80, "#include <k.h>", f"-I{w.path('/')}")
    assert kernels_in(output_of(w, step)) == {"k"} if WINDOWS else cause in refusal(w, step, status=VENDOR)


@cases(["utf-16-le", "utf-16-be"])
def test_utf_16_is_refused(w, encoding):
    w.real("/cuda", "12.9")
    w.write("/k.h", f"\ufeff{kernel('k')}".encode(encoding))
    text = f"@{w.path('/k.h')}"
    assert "the source is in UTF-16" in refusal(w, compile_for(80, text))
    assert "k.h is in UTF-16" in refusal(w, ["header", "k.h", text], compile_for(80, '#include "k.h"'))
    check_header_file(w, "in UTF-16")
    for step in (link_for(80), pack(1)):
        assert "inputs[0] is in UTF-16" in refusal(w, ["input", PTX, w.path("/k.h")], step)


def test_a_byte_order_mark_changes_nothing(w):
    w.real("/cuda", "12.9")
    results = []
    for encoding in ("utf-8", "utf-8-sig"):
        w.write("/k.cu", f'#include "k.h"\n{kernel("k", "*x = ONE;")}'.encode(encoding))
        w.write("/k.h", "#define ONE 1\n".encode(encoding))
        ptx = output_of(w, ["header", "k.h", f"@{w.path('/k.h')}"], compile_to(PTX, f"@{w.path('/k.cu')}"))
        w.write("/k.ptx", ptx.decode().encode(encoding))
        results.append((ptx, output_of(w, ["input", PTX, w.path("/k.ptx")], link_for(80))))
    assert results[0] == results[1]
    w.write("/k.h", kernel("k").encode("utf-8-sig"))
    check_header_file(w, "byte-order mark")


@on(LINUX)
@cases({"automatic": ("-pch", "-pch"), "named": ("-create-pch=/k.pch", "-use-pch=/k.pch")})
def test_a_precompiled_header_follows_its_text(w, first, later):
    w.real("/cuda", "13.5", ["nvrtc"])
    for put in (["header", "k.h"], ["write", "/k.h"]):
        for include in ('#include "k.h"\n', '#define NAME "k.h"\n#include NAME\n'):
            w.host("/k.h").unlink(missing_ok=True)
            steps = [
                [
                    *put,
                    kernel(name),
                    *compile_to(PTX, f"{include}__device__ int n{index};", option),
                    "save",
                    f"/{index}",
                ]
                for index, (name, option) in enumerate((("k1", first), ("k1", later), ("k2", later)))
            ]
            logs = chain(w, *steps).all("log")
            assert [kernels_in(w.host(f"/{index}").read_bytes()) for index in range(3)] == [{"k1"}, {"k1"}, {"k2"}]
            assert ("using precompiled header" in logs[1]) == ("NAME" not in include)
            assert ("Warning" in "".join(logs)) == (first != later and "NAME" not in include)


@on(LINUX)
@cases(
    {
        "pragma": ("# pragma  nv_hdrstop", True),
        "declaration": ("__device__ int first;", True),
        "in_a_comment": ("#define A /*\n#pragma nv_hdrstop\n*/", False),
        "after_a_quote": ("#define A '\"' /*\nconst */", False),
        "after_an_escaped_quote": ("#define A '\\\"' /*\nconst */", False),
        "under_an_if": ("#if 0\n#pragma nv_hdrstop\n__device__ int first;\n#endif", False),
        "in_a_macro": ("#define A \\\n__device__ int first;", False),
        "operator": ('_Pragma("nv_diag_suppress 177")', False),
    }
)
def test_only_a_header_before_the_stop_costs_the_precompiled_one(w, line, is_stop):
    w.real("/cuda", "13.5", ["nvrtc"])
    text = f'#include "big.h" // as of __DATE__\n{line}\n#include "k.h"\n__device__ int n;'
    for big, is_reused in (("", is_stop), ('#include "k.h"', False)):
        steps = [
            ["header", "big.h", big, "header", "k.h", f"#pragma once\n{kernel(name)}", *compile_to(PTX, text, "-pch")]
            for name in ("k1", "k2")
        ]
        log = chain(w, *steps, ["save", "/code"])["log"]
        assert (kernels_in(w.host("/code").read_bytes()), "using precompiled" in log) == ({"k2"}, is_reused)


@on(LINUX)
def test_a_header_that_only_the_later_part_leads_to_does_not_cost_it_either(w):
    w.real("/cuda", "13.5", ["nvrtc"])
    text = '#include "big.h"\n#pragma nv_hdrstop\n#include "outer.h"\n'
    same = ["header", "big.h", "", "header", "outer.h", '#include "k.h"']
    steps = [[*same, "header", "k.h", kernel(name), *compile_to(PTX, text, "-pch")] for name in ("k1", "k2")]
    assert "using precompiled" in chain(w, *steps, ["save", "/code"])["log"]
    assert kernels_in(w.host("/code").read_bytes()) == {"k2"}


# ---- The GPU ----


def test_a_gpu_as_cuda_arch_spells_it(w):
    w.real("/cuda", "13.5")
    assert "write 90" in refusal(w, compile_for(900, kernel("k")))
    assert "write 120" in refusal(w, made("ptx", kernel("k")), link_for(1200))
    assert w.probe("target_for 900 target_for 90", DYNRTC_PATH=w.path("/cuda")).all("target") == ["", "sm_90"]


@on(POSIX)
def test_a_gpu_of_0_needs_no_context_where_all_are_alike(w):
    w.real("/cuda", "12.9")
    w.put("/usr/lib", gpu_driver(12090, 86, 86))
    assert chain(w, compile_for(0, kernel("k"), "-dlto"), link_for(0)).all("arch") == ["86", "86"]
    assert w.probe("target_for 0", DYNRTC_PATH="/cuda")["target"] == "sm_86"
    w.put("/usr/lib", gpu_driver(12090, 86, 61))
    assert "the GPUs differ: sm_61, 86" in refusal(w, compile_for(0, kernel("k")))


ALL_GPUS = sorted({gpu for release in FACTS["releases"].values() for gpu in release["targets"]} | {130})
TEGRAS = (53, 62, 72, 87, 88, 101, 110)


@on(LINUX)
@cases(LINKERS)
def test_the_two_helpers_agree_on_every_gpu(w, release):
    """From PTX or a cubin, nvJitLink makes only cubins. So it must succeed wherever a cubin of its would run."""
    w.real("/cuda", release)
    targets = FACTS["releases"][release]["targets"]
    for option in ("-rdc=true", "-dlto"):
        output = chain(w, *(compile_for(gpu, kernel("k"), option) + link_for(gpu) + ["drop", 1] for gpu in ALL_GPUS))
        statuses, archs = output.all("status"), output.all("arch")
        for gpu, compiled, linked, arch in zip(ALL_GPUS, statuses[::2], statuses[1::2], archs[1::2]):
            cubins = [
                each
                for each in targets
                if each == gpu or (gpu // 10 * 10 <= each < gpu and not {each, gpu} & {*TEGRAS})
            ]
            if gpu < min(targets):
                assert compiled == NOT_FOUND
            else:
                assert (compiled, linked) == (OK, OK if cubins or option == "-dlto" else NOT_FOUND)
                assert linked != OK or int(arch) <= gpu


# ---- Advice ----


def test_an_nvjitlink_that_is_older_than_its_input(w):
    w.real("/cuda", "13.5", ["nvrtc"])
    w.real("/cuda", "12.9", ["nvjitlink"])
    w.write("/k.ptx", output_of(w, made("ptx", kernel("k"))))
    for step in (made("lto", kernel("k")), ["input", PTX, w.path("/k.ptx")]):
        log = refusal(w, step, link_for(80), status=VENDOR)
        assert re.search(r'nvJitLink 12\.9 .* NVRTC 13\.5 .*\n  pip install "nvidia-nvjitlink==13\.5\.\*"', log)


def test_a_dropped_arch_is_first_of_all_to_be_changed(w):
    w.real("/cuda", "13.5", ["nvrtc"])
    log = refusal(w, compile_to(PTX, "", "-arch=compute_30"), status=VENDOR)
    assert log.index("Change the -arch option") < log.index("10.2")
    assert "Change" not in refusal(w, compile_for(30, ""), status=NOT_FOUND)


# What fails, the words of its advice, and what a reader of those writes.
MISSING = [
    ("#include <stdio.h>\n", "<stdio.h>. Leave it out", kernel("k", 'printf("");')),
    ("#include <memory.h>\n", "<memory.h>. Leave it out", kernel("k", "memcpy(x, x + 1, 4); memset(x, 0, 4);")),
    ("#include <cuda.h>\n", "<cuda.h>", ""),
    ("#include <stdint.h>\n", "<cuda/std/cstdint>", ""),
    ("uint32_t n;", "<cuda/std/cstdint>", "#include <cuda/std/cstdint>\n__device__ cuda::std::uint32_t n;"),
    (
        kernel("k", "*x = INFINITY;"),
        "infinity()",
        "#include <cuda/std/limits>\n" + kernel("k", "*x = cuda::std::numeric_limits<float>::infinity();"),
    ),
    (kernel("k", "*x = FLT_MAX;"), "::max()", ""),
    ("#include <curand_kernel.h>\n", "nvidia-curand", ""),
]


@on(LINUX)
@cases({"wheels": False, "debian": True})
def test_advice_on_what_kernels_lack(w, is_debian):
    w.pip("/cuda", "12.9", ["nvrtc"])
    for folder in header_wheels(12):
        w.tree("/cuda", folder)
    options = ["-I/usr/include"] * is_debian
    for name in ("stdio.h", "stdint.h", "stdlib.h", "memory.h", "features.h", "features-time64.h"):
        w.add(f"/usr/include/{name}", Path("/usr/include", name))
    for text, advice, cure in MISSING:
        output = chain(w, compile_for(80, text, *options), compile_for(80, cure, *options))
        assert output.all("status") == [VENDOR, OK]
        assert advice in output.all("log")[0].partition("dynrtc:")[2]


@on(LINUX)
def test_the_manuals_lto_recipe_finds_a_templated_kernel(w):
    recipe = next(
        each
        for each in re.findall(r"(?ms)^```c\n(.*?)^```", (SOURCE / "docs" / "api.md").read_text())
        if "-dlto" in each
    )
    driver = """int cuModuleLoadData(const char **module, const char *code) { *module = code; return 0; }
        int cuModuleGetFunction(void **function, const char *code, const char *name) {
            for (int i = 0; i < 2048; i++) if (!__builtin_strcmp(code + i, name)) return *function = (void *)name, 0;
            return 500; }"""
    w.real("/cuda", "12.9")
    w.put("/usr/lib", gpu_driver(12090, 80, extra=driver))
    w.write("/app.c", f"{recipe}\nint main(void) {{ return !load_scale(); }}")
    app = compile_c(w.host("/app"), CUDA_HEADERS, w.host("/app.c"), CUDA_ARCHIVE)
    assert w.run(app, DYNRTC_PATH="/cuda", status=None).status == 0


# ---- Random chains ----


def random_chain(rng, can_pack):
    """The steps, and the kernels that go in."""
    steps, names, count = [], set(), 0
    math = rng.choice([[], [], ["--fmad=false"], ["--use_fast_math"]])
    for module in range(rng.randint(1, 3)):
        own = {f"k{module}_{index}" for index in range(rng.choice([0, 1, 1, 2]))}
        text = "".join(map(kernel, own)) + f"__device__ int f{module}() {{ return 1; }}"
        names |= own
        forms = rng.choices(list(FORMS), [4, 4, 1, 5], k=rng.choice([1, 1, 2]) if can_pack else 1)
        for form in forms:
            format, arch, *rest = FORMS[form]
            rest += (math if rng.random() < 0.9 else []) + rng.choice([[], [], ["-lineinfo"]])
            steps += compile_to(format, text, arch.replace("80", rng.choice(["80", "80", "80", "75"])), *rest)
        count += 1
        if len(forms) > 1 or (can_pack and rng.random() < 0.3):
            too_many = count > 1 and rng.random() < 0.5
            steps += pack(len(forms) + too_many, *rng.choice([[], ["-compress-all"], ["-compress=false"]]))
            count -= too_many
    if rng.random() < 0.15:
        steps += link_to(LTOIR, ARCH, "-lto")
    lto = rng.choice([[], ["-lto"]])
    ends = [link_for(80), link_for(86), link_for(80, *lto), link_for(80, "-ptx"), link_to(CUBIN, ARCH, *lto)]
    return steps + rng.choice(ends), names


@on(LINUX)
@cases(LINKERS)
def test_random_chains_keep_every_kernel(w, release):
    w.real("/cuda", release)
    counts = collections.Counter()
    for seed in seeds(40):
        steps, names = random_chain(random.Random(f"{release} {seed}"), release in PACKERS)
        output = chain(w, steps, ["save", "/code"])
        counts[output["status"]] += 1
        assert all(log for status, log in zip(output.all("status"), output.all("log")) if status != OK)
        assert output["status"] != OK or kernels_in(w.host("/code").read_bytes()) == names
    print(counts)
    assert counts[OK] >= len(seeds(40)) // 8

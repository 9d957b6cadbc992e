"""The README and docs/."""

import re
import sys

from harness import CONFIG, CUDA_ARCHIVE, CUDA_HEADERS, INCLUDE, LINUX, SOURCE, STRICT, compile_c, plain_build, sh
from harness.fakes import shared_library

SYSTEMS = LINUX
PAGES = [SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md"))]


def test_every_c_snippet_compiles_and_links(w):
    snippets = [text for page in PAGES for text in re.findall(r"(?ms)^```c\n(.*?)^```", page.read_text())]
    assert len(snippets) >= 4
    for text in snippets:
        w.write("/snippet.c", text)
        inputs = [CUDA_HEADERS, w.host("/snippet.c"), CUDA_ARCHIVE]
        compile_c(w.host("/snippet.so"), "-std=c11", *STRICT, "-shared", "-Wl,--no-undefined", *inputs)


def recipes(language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (SOURCE / "docs" / "replacing.md").read_text())


def test_the_recipe_for_the_swap(w):
    def driver(folder, *names):
        source = "int cuDriverGetVersion(int *version) { *version = 12090; return 0; }"
        source += "".join(f"int {name}(void) {{ return 0; }}" for name in ("cuInit", *names))
        return w.put(folder, [shared_library("libcuda.so.1", source, soname="libcuda.so.1")])

    w.write("/app.c", recipes("c")[0])
    app = compile_c(w.host("/app"), f"-I{INCLUDE}/dynrtc/cuda12", w.host("/app.c"), CUDA_ARCHIVE)
    assert w.run(app).out == "using the CPU\n"
    driver("/usual")
    assert w.run(app, LD_LIBRARY_PATH="/usual").out == "using cuMemAlloc\n"
    assert w.run(app, driver("/chosen", "cuMemAllocAsync"), LD_LIBRARY_PATH="/usual").out == "using memory pools\n"


def test_the_recipe_for_the_finder_alone(w):
    w.write("/app.c", recipes("c")[1])
    sh(CONFIG["cmake"], f"-DOUTPUT={w.host('/vendored')}", "-P", SOURCE / "cmake" / "SingleFile.cmake")
    sources = [w.host("/app.c"), w.host("/vendored/dynrtc.c")]
    app = compile_c(w.host("/app"), "-DDYNRTC_NO_WRAPPERS", *sources, dynrtc=False)
    assert w.run(app).out == ""
    w.fake("/cuda", "12.9")
    assert w.run(app, DYNRTC_PATH="/cuda").out == "NVRTC 12.9\n"


def test_the_recipe_for_python(w):
    w.fake("/cuda", "12.9")
    for folder, expected in (("/cuda", "NVRTC 12.9\n"), ("/nowhere", "")):
        env = {"LD_LIBRARY_PATH": plain_build("shared") / "src", "DYNRTC_PATH": w.host(folder)}
        assert sh(sys.executable, "-c", recipes("python")[0], env=env) == expected


def test_every_link_leads_somewhere(w):
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists()
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text()) if anchor else []
            assert not anchor or anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_the_api_page_names_every_function(w):
    names = re.findall(r"(?m)^(?:module )?function .*?(dynrtc_\w+)\(", (SOURCE / "tests" / "abi.txt").read_text())
    names.remove("dynrtc_backend_load")  # exported for the binding alone
    assert not [name for name in names if name not in (SOURCE / "docs" / "api.md").read_text()]

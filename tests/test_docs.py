"""The README and docs/."""

import re

from harness import CUDA_ARCHIVE, CUDA_HEADERS, LINUX, SOURCE, STRICT, compile_c

SYSTEMS = LINUX
PAGES = [SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md"))]


def test_every_c_snippet_compiles_and_links(w):
    snippets = [text for page in PAGES for text in re.findall(r"(?ms)^```c\n(.*?)^```", page.read_text())]
    assert len(snippets) >= 4
    for text in snippets:
        w.write("/snippet.c", text)
        inputs = [CUDA_HEADERS, w.host("/snippet.c"), CUDA_ARCHIVE]
        compile_c(w.host("/snippet.so"), "-std=c11", *STRICT, "-shared", "-Wl,--no-undefined", *inputs)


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

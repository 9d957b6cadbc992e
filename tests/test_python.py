"""The places python, bundle and pip. The interpreter here is `host` under Python's name, laid out as Python is."""

import os
import shutil

from harness import (
    ALL,
    BUILD,
    EVERYWHERE,
    EXE,
    LIB,
    LINUX,
    NOT_FOUND,
    POSIX,
    SHARED,
    WINDOWS,
    Skip,
    cases,
    encoded,
    on,
    unsanitized,
)
from harness.fakes import shared_library
from harness.world import NOBODY

SYSTEMS = EVERYWHERE
SITE = "Lib/site-packages" if WINDOWS else "lib/python3.11/site-packages"
USER = "/home/Python/Python311/site-packages" if WINDOWS else f"/home/.local/{SITE}"
BASE = "/base/python.exe" if WINDOWS else "/base/bin/python3.11"
VENV = "/venv/Scripts/python.exe" if WINDOWS else "/venv/bin/python"


def program_at(w, path, name="probe"):
    shutil.copy(BUILD / "bin" / f"{name}{EXE}", w.new_file(path))  # never a hard link, as a test may change its owner
    return w.host(path)


def make_venv(w, settings="include-system-site-packages = false\n"):
    program_at(w, BASE, "host")
    program_at(w, VENV, "host") if WINDOWS else w.link(VENV, f"../..{BASE}")
    w.write("/venv/pyvenv.cfg", f"home = {w.path(os.path.dirname(BASE))}\n{settings}")


def wheels(w, site, release):
    return w.fake(f"{site}/nvidia/cuda_nvrtc/{LIB}", release)


def home(w):
    return {"APPDATA" if WINDOWS else "HOME": w.path("/home")}


def in_python(w, script, python=VENV, **env):
    """The extension lies outside every site-packages, as an editable one does."""
    plugin = w.path("/src/ext.dll" if WINDOWS else "/src/ext.so")
    if not w.host("/src").exists():
        w.plugin("/src")
    # Wine takes some variables from its registry, so the program sets them.
    settings = [f"{name}={value}" for name, value in env.items() if name == "APPDATA"]
    return w.probe("{} " + "setenv {} " * len(settings) + script, plugin, *settings, program=w.host(python), **env)


def check_works(output, folder, place, release="12.9"):
    assert (output["compile"], output["link"], output["nvrtc.version"]) == ("0", "0", encoded(release))
    for key in ALL[:2]:
        chosen = [
            (each["path"].startswith(folder), each["place"]) for each in output.candidates(key) if each["chosen"] == "1"
        ]
        assert chosen == [(True, place)]


WORK = "link nvrtc candidates"


def test_a_venv_that_was_not_activated_beats_an_old_toolkit(w):
    make_venv(w)
    w.pip(f"/venv/{SITE}", "12.9", ALL[:2])
    w.fake(f"/cuda/{LIB}", "12.1", ALL[:2])
    check_works(in_python(w, WORK, CUDA_HOME=w.path("/cuda")), w.path("/venv"), "python")


@cases(
    {
        "venv": ("/venv/pyvenv.cfg", "/venv/bin", f"/venv/{SITE}"),
        "deep_in_a_venv": ("/venv/pyvenv.cfg", "/venv/libexec/tool", f"/venv/{SITE}"),
        "conda": ("/env/conda-meta/history", "/env/Library/bin" if WINDOWS else "/env/bin", f"/env/{SITE}"),
    }
)
def test_a_plain_program_in_an_environment(w, sign, folder, site):
    w.write(sign, "")
    w.pip(site, "12.9", ALL[:2])
    check_works(w.probe(WORK, program=program_at(w, f"{folder}/tool{EXE}")), w.path(site), "python")


def test_condas_python_without_activation(w):
    program_at(w, BASE, "host")
    w.write("/base/conda-meta/history", "")
    w.real("/base/Library/bin" if WINDOWS else "/base/lib", "12.9", ALL[:2])
    check_works(in_python(w, WORK, BASE), w.path("/base"), "python")


def test_the_order_is_that_of_sys_path(w):
    make_venv(w, "include-system-site-packages = true\r\nversion = 3.11.7\r\n")
    sites = ["/first", "/second", f"/venv/{SITE}", USER, f"/base/{SITE}"]
    files = [wheels(w, site, f"12.{minor}") for minor, site in enumerate(sites)]
    files.append(w.fake(f"/cuda/{LIB}", "12.8"))
    wheels(w, USER.replace("11", "12"), "12.9")  # another Python's
    for file in files:
        env = {"PYTHONPATH": w.paths("/first", "/second"), "CUDA_HOME": w.path("/cuda"), **home(w)}
        assert in_python(w, "nvrtc", **env)["nvrtc.path"] == file
        os.remove(w.host(file.removeprefix(w.path("/")).replace("\\", "/")))


def test_a_venv_without_system_sites_sees_them_only_after_a_toolkit(w):
    make_venv(w)
    user, _ = wheels(w, USER, "12.4"), wheels(w, f"/base/{SITE}", "12.6")
    toolkit = w.fake(f"/cuda/{LIB}", "12.1")
    assert in_python(w, "nvrtc", CUDA_HOME=w.path("/cuda"), **home(w))["nvrtc.path"] == toolkit
    assert in_python(w, "nvrtc", **home(w))["nvrtc.path"] == user


def test_the_variables_of_the_users_site(w):
    program_at(w, BASE, "host")
    user, base = wheels(w, USER, "12.4"), wheels(w, f"/base/{SITE}", "12.6")
    other = wheels(w, USER.replace("/home/.local", "/other").replace("/home/Python", "/other"), "12.8")
    assert in_python(w, "nvrtc", BASE, **home(w))["nvrtc.path"] == user
    assert in_python(w, "nvrtc", BASE, PYTHONNOUSERSITE="1", **home(w))["nvrtc.path"] == base
    assert in_python(w, "nvrtc", BASE, PYTHONUSERBASE=w.path("/other"), **home(w))["nvrtc.path"] == other


def test_one_folder_for_each_wheel(w):
    program_at(w, BASE, "host")
    for key in ALL[:2]:
        w.pip(f"/runfiles/{key}", "12.9", [key])
    path = w.paths(*(f"/runfiles/{name}" for name in (*range(300), *ALL[:2])))
    check_works(in_python(w, WORK, BASE, PYTHONPATH=path), w.path("/runfiles"), "python")
    assert w.probe("nvrtc", PYTHONPATH=path)["nvrtc.status"] == NOT_FOUND  # no Python runs here
    error = in_python(w, "nvfatbin", BASE, PYTHONPATH=path)["nvfatbin.error"]
    assert "and 297 more" in error
    assert WINDOWS or len(error.splitlines()) <= 24  # Wine's own PATH takes some more


@on(POSIX)
@cases({"user": (USER,), "debian": ("/usr/local/lib/python3.11/dist-packages",), "image": (f"/usr/local/{SITE}",)})
def test_what_pip_installed_outside_a_venv(w, site):
    w.pip(site, "12.9", ALL[:2])
    program_at(w, "/usr/bin/python3.11", "host")
    check_works(in_python(w, WORK, "/usr/bin/python3.11", **home(w)), site, "python")
    check_works(w.probe(WORK, **home(w)), site, "pip")
    assert f"{site}/nvidia" in w.run("dynrtc-doctor", **home(w)).out


@on(LINUX)
@cases(["relative", "link_to_a_tool"])
def test_how_the_program_was_started(w, how):
    make_venv(w)
    expected = wheels(w, f"/venv/{SITE}", "12.4")
    plugin = w.plugin("/src")
    if how == "relative":
        output = w.probe("{} chdir /tmp nvrtc", plugin, program="venv/bin/python", PWD="/")
    else:
        program_at(w, "/venv/bin/tool")
        w.link("/home/bin/tool", "/venv/bin/tool")
        output = w.probe("nvrtc", program=w.host("/home/bin/tool"))
    assert output["nvrtc.path"] == expected


@cases({"binary": (b"home = \0\xff" * 9, "not text"), "huge": (b"a = b\n" * (1 << 20), "larger than 64 KiB")})
def test_a_bad_pyvenv_cfg_is_passed_over(w, content, reason):
    make_venv(w)
    w.write("/venv/pyvenv.cfg", content)
    assert f"pyvenv.cfg is passed over: {reason}" in in_python(w, "nvrtc")["nvrtc.error"]
    toolkit = w.fake(f"/cuda/{LIB}", "12.1")
    assert in_python(w, "nvrtc", CUDA_HOME=w.path("/cuda"))["nvrtc.path"] == toolkit


@cases(
    {
        "frozen": ("/app/_internal/package", "/app/_internal", True),
        "package_libs": (f"/{SITE}/package", f"/{SITE}/package.libs", False),
        "torch": (f"/{SITE}/package", f"/{SITE}/torch/lib", False),
        **({} if WINDOWS else {"beside_the_module": ("/plugins", "/plugins", False)}),
    }
)
def test_bundles(w, module, folder, are_wheels):
    (w.pip if are_wheels else w.real)(folder, "12.9", ALL[:2])
    plugin = w.plugin(module, origin=SHARED and folder != module)
    host = program_at(w, f"/app/main{EXE}", "host")
    env = {"LD_PRELOAD": f"{module}/libdynrtc.so.0"} if SHARED and folder == module else {}
    if env:
        unsanitized("its runtime must come first")
    check_works(w.probe(f"{{}} {WORK}", plugin, program=host, **env), w.path(folder), "bundle")


def test_a_world_writable_folder(w):
    site = "/tmp/app/_internal"
    file = wheels(w, site, "12.4")
    program = program_at(w, f"/tmp/app/probe{EXE}")
    w.host("/tmp").chmod(0o1777)
    assert w.probe("nvrtc", program=program)["nvrtc.path"] == file
    library_folder = w.host(f"{site}/nvidia/cuda_nvrtc/{LIB}")
    faults = [lambda: library_folder.chmod(0o777)]
    if not WINDOWS:
        faults += [lambda: w.host(site).chmod(0o777)]
        faults += [lambda: os.chown(w.host("/tmp/app"), NOBODY, NOBODY)] * (not os.getuid())
    for fault in faults:
        library_folder.chmod(0o755)
        w.host(site).chmod(0o755)
        fault()
        assert "skipped, since it is world-writable" in w.probe("nvrtc", program=program)["nvrtc.error"]
    assert w.probe("nvrtc", program=program, DYNRTC_PATH=w.path(site))["nvrtc.path"] == file


@on(POSIX)
def test_a_program_in_tmp_and_a_companion_in_an_open_folder(w):
    w.fake("/tmp", "12.4")
    w.host("/tmp").chmod(0o1777)
    assert (
        "/tmp: skipped, since it is world-writable"
        in w.probe("nvrtc", program=program_at(w, "/tmp/probe"))["nvrtc.error"]
    )
    wheels(w, USER, "12.4")
    w.fake(f"{USER}/nvidia/nvjitlink/lib", "12.4", ["nvjitlink"])
    w.host(f"{USER}/nvidia/nvjitlink/lib").chmod(0o777)
    output = w.probe("nvrtc nvjitlink", **home(w))
    assert (output["nvrtc.status"], output["nvjitlink.status"]) == ("0", NOT_FOUND)


@on(LINUX)
def test_a_setuid_program_has_none_of_these_places(w):
    unsanitized("its runtime cannot start in a setuid program")
    if os.getuid():
        raise Skip("only root can make a program setuid to another user")
    wheels(w, f"/usr/local/{SITE}", "12.4")
    program = program_at(w, "/app/probe")
    assert w.probe("nvrtc", program=program)["nvrtc.status"] == "0"
    os.chown(program, NOBODY, NOBODY)
    program.chmod(0o4755)
    assert w.probe("nvrtc", program=program)["nvrtc.status"] == NOT_FOUND


@cases(["|{}", "{}|", "/nowhere|{}"])
def test_cuda_home_as_a_list(w, form):
    expected = w.fake(f"/cuda/{LIB}", "12.4")
    assert w.probe("nvrtc", CUDA_HOME=form.replace("|", w.separator).format(w.path("/cuda")))["nvrtc.path"] == expected


@on(POSIX)
def test_a_folder_whose_name_has_a_colon_is_no_list(w):
    expected = w.fake("/a:b/lib", "12.4")
    assert w.probe("nvrtc", CUDA_HOME="/a:b")["nvrtc.path"] == expected


@on(("windows",))
@cases({"wheels": (True, "python"), "torch": (False, "bundle")})
def test_an_embedded_python(w, are_wheels, place):
    """The host is no python.exe, and its Python ignores the environment."""
    library = w.put("/embedded", [shared_library("python311.dll", "void Py_Main(void) {}")])
    w.write("/embedded/python311._pth", "")
    w.pip(f"/embedded/{SITE}", "12.9", ALL[:2]) if are_wheels else w.real(
        f"/embedded/{SITE}/torch/lib", "12.9", ALL[:2]
    )
    wheels(w, "/ignored", "12.4")
    program_at(w, "/app/host.exe", "host")
    output = in_python(w, f"dlopen {library} {WORK}", "/app/host.exe", PYTHONPATH=w.path("/ignored"))
    check_works(output, w.path("/embedded"), place)


@on(("windows",))
@cases({"add": ("add_dll_folder", "AddDllDirectory"), "set": ("set_dll_folder", "SetDllDirectory")})
def test_a_folder_that_only_the_loader_was_given(w, command, place):
    w.real("/given", "12.9", ALL[:2])
    check_works(w.probe(f"{command} {{}} {WORK}", w.path("/given")), w.path("/given"), place)


@on(POSIX)
def test_a_pyvenv_cfg_or_headers_in_a_shared_folder(w):
    wheels(w, f"/planted/{SITE}", "12.4")
    w.write("/tmp/pyvenv.cfg", "home = /planted/bin\n")
    toolkit = w.fake("/cuda/lib", "12.1")
    w.write("/tmp/include/cuda.h", "#define CUDA_VERSION 12010\n")
    w.write("/tmp/include/cuda_fp16.h", "")
    for folder in ("/tmp", "/tmp/include"):
        w.host(folder).chmod(0o1777)
    output = w.probe("nvrtc includes", program=program_at(w, "/tmp/libapp/probe"), CUDA_HOME="/cuda")
    assert (output["nvrtc.path"], output.all("include")) == (toolkit, [])
    w.fake("/tmp/libapp", "12.1")
    output = w.probe("nvrtc includes", program=w.host("/tmp/libapp/probe"))
    assert (output["nvrtc.path"], output.all("include")) == ("/tmp/libapp/libnvrtc.so.12", [])


def test_pythonhome(w):
    program_at(w, BASE, "host")
    expected = wheels(w, f"/other/{SITE}", "12.4")
    assert in_python(w, "nvrtc", BASE, PYTHONHOME=w.paths("/other", "/exec"))["nvrtc.path"] == expected


def test_a_venv_on_a_drive_where_everything_is_world_writable(w):
    """As under WSL's /mnt/c. Whoever could plant a library there could replace the program too."""
    w.write("/mnt/c/venv/pyvenv.cfg", "version = 3.11.2\n")
    program = program_at(w, f"/mnt/c/venv/bin/tool{EXE}")
    expected = wheels(w, f"/mnt/c/venv/{SITE}", "12.4")
    for path in (w.host("/mnt/c"), *w.host("/mnt/c").rglob("*")):
        path.chmod(0o777)
    assert w.probe("nvrtc", program=program)["nvrtc.path"] == expected
    program.parent.chmod(0o755)
    assert w.probe("nvrtc", program=program)["nvrtc.status"] == NOT_FOUND


@on(POSIX)
@cases({"usual": ("python3.13", "13"), "free_threaded": ("python3.13t", "13t"), "hard_link": ("python3.13", "13t")})
def test_a_free_threaded_python_has_sites_of_its_own(w, name, minor):
    python = program_at(w, f"/base/bin/{name}", "host")
    if minor == "13t" and name != "python3.13t":
        os.link(python, f"{python}t")
    files = {each: wheels(w, f"/base/lib/python3.{each}/site-packages", "12.4") for each in ("13", "13t")}
    output = in_python(w, "candidates", f"/base/bin/{name}")
    assert [each["path"] for each in output.candidates("nvrtc")] == [files[minor]]


@cases(
    {
        "quoted_true_is_false": ('include-system-site-packages = "true"\n', False),
        "a_byte_order_mark_hides_the_first_key": ("\ufeffinclude-system-site-packages = false\n", True),
    }
)
def test_pyvenv_cfg_is_read_as_python_reads_it(w, first_line, sees_base):
    make_venv(w)
    w.write("/venv/pyvenv.cfg", f"{first_line}home = {w.path(os.path.dirname(BASE))}\n")
    expected = wheels(w, f"/base/{SITE}", "12.4")
    assert in_python(w, "nvrtc")["nvrtc.path"] == (expected if sees_base else "")


STORE = "Packages/PythonSoftwareFoundation.Python.3.11_qbz5n2kfra8p0/LocalCache/local-packages/Python311/site-packages"


@on(("windows",))
@cases({"install_manager": f"Python/pythoncore-3.14-64/{SITE}", "store": STORE})
def test_the_pythons_below_localappdata(w, site):
    expected = wheels(w, f"/local/{site}", "12.4")
    assert w.probe("setenv {} nvrtc", f"LOCALAPPDATA={w.path('/local')}")["nvrtc.path"] == expected


@on(("windows",))
def test_the_stores_python_imports_from_its_own_user_site(w):
    python = "/WindowsApps/PythonSoftwareFoundation.Python.3.11_3.11.9_x64/python3.11.exe"
    program_at(w, python, "host")
    wheels(w, f"/local/{STORE}", "12.4")
    output = in_python(w, f"setenv LOCALAPPDATA={w.path('/local')} candidates", python)
    assert [each["place"] for each in output.candidates("nvrtc")] == ["python"]

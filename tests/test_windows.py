"""Windows' layouts, on NVIDIA's real DLLs."""

from harness import BUILD, CONFIG, cases, encoded, fake_driver, libraries_of, sh

SYSTEMS = ("windows",)
PROGRAM_FILES = "/Programme/NVIDIA GPU Computing Toolkit/CUDA"


def check(w, folder, place, release, script="", *arguments, **options):
    keys = libraries_of(release)
    last = "pack" if len(keys) > 1 else "compile"
    output = w.probe(f"{script} {last} {' '.join(keys)} candidates", *arguments, **options)
    assert (output["compile"], output[last], output.err) == ("0", "0", "")
    for key in keys:
        assert output[f"{key}.version"] == encoded(release)
        assert output[f"{key}.path"].startswith(w.path(folder))
        assert [each["place"] for each in output.candidates(key) if each["chosen"] == "1"] == [place]


@cases(["11.8", "12.9", "13.5"])
def test_wheels_in_a_venv_whose_name_is_not_ascii(w, release):
    w.pip("/Zoë 日本 %s/Lib/site-packages", release)
    check(w, "/Zoë 日本 %s", "VIRTUAL_ENV", release, VIRTUAL_ENV=w.path("/Zoë 日本 %s"))


@cases(
    {
        "toolkit_12_on_path": ("12.9", "/cuda/bin", "PATH", "/cuda/bin"),
        "toolkit_13_below_a_path_entry": ("13.5", "/cuda/bin/x64", "PATH", "/cuda/bin"),
        "cuda_path_12": ("12.9", "/cuda/bin", "CUDA_PATH", "/cuda"),
        "cuda_path_13": ("13.5", "/cuda/bin/x64", "CUDA_PATH", "/cuda"),
        "conda_12": ("12.9", "/env/Library/bin", "CONDA_PREFIX", "/env"),
        "conda_13": ("13.5", "/env/Library/bin/x64", "CONDA_PREFIX", "/env"),
        "versioned_variable": ("13.5", "/cuda/bin/x64", "CUDA_PATH_V13_5", "/cuda"),
        "long_path": ("12.9", "/long" + "/é123456789" * 40, "DYNRTC_PATH", "/long" + "/é123456789" * 40),
    }
)
def test_named_by_a_variable(w, release, folder, variable, value):
    w.real(folder, release)
    check(w, folder, "system" if "_V" in variable else variable, release, **{variable: w.path(value)})


def test_the_standard_folder(w):
    w.real(f"{PROGRAM_FILES}/v12.9/bin", "12.9")
    w.real(f"{PROGRAM_FILES}/v13.5/bin/x64", "13.5")
    check(w, f"{PROGRAM_FILES}/v13.5", "system", "13.5", "setenv {}", f"ProgramFiles={w.path('/Programme')}")


def test_beside_the_program(w):
    w.real("/app", "12.9")
    w.add("/app/probe.exe", BUILD / "bin" / "probe.exe")
    check(w, "/app", "caller", "12.9", program=w.host("/app/probe.exe"))


@cases({"beside_the_dll": "/plugin", "beside_its_host": "/app", "in_its_site_packages": None})
def test_from_a_users_dll(w, folder):
    plugin = w.plugin("/plugin" if folder else "/Lib/site-packages/package")
    w.real(folder, "12.9") if folder else w.pip("/Lib/site-packages", "12.9")
    w.add("/app/host.exe", BUILD / "bin" / "host.exe")
    place = "program" if folder == "/app" else "caller"
    check(w, folder or "/Lib", place, "12.9", "{}", plugin, program=w.host("/app/host.exe"))


def test_names_in_any_case_and_slashes_either_way(w):
    w.real("/cuda/BIN", "12.9")
    for file in list(w.host("/cuda/BIN").iterdir()):
        file.rename(file.with_name(file.name.upper()))
    check(w, "/cuda", "CUDA_PATH", "12.9", CUDA_PATH=f'"{w.path("/cuda")}/"'.replace("\\", "/"))


def test_a_file_of_any_name(w):
    w.real("/x", "12.9")
    w.host("/x/nvrtc64_120_0.dll").rename(w.host("/x/compiler"))
    check(w, "/x", "DYNRTC_PATH", "12.9", DYNRTC_PATH=w.path("/x/compiler"))


def test_the_driver_comes_from_the_system_folder_alone(w):
    w.put("/planted", fake_driver(99000))
    assert w.probe("driver", PATH=w.path("/planted"), cwd="/planted")["driver"] == "0"
    w.use_prefix(w.host("/wine"))  # the one that the tests share must stay without a driver
    w.put("/wine/drive_c/windows/system32", fake_driver(12080))
    assert w.probe("driver", PATH=w.path("/planted"))["driver"] == "12080"


def test_only_system_dlls_are_imported(w):
    listing = sh(CONFIG["cc"].replace("gcc", "objdump"), "-p", CONFIG["core"] or BUILD / "bin" / "job.exe")
    imported = {line.split()[-1].lower() for line in listing.splitlines() if "DLL Name:" in line}
    assert imported == {"kernel32.dll", "msvcrt.dll"}

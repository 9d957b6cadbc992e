"""Writes the macro lists of NVIDIA's functions and statuses, from which the C code makes its wrappers and tables."""

from __future__ import annotations

from collections.abc import Iterable

from .layout import macro, packed
from .model import LIBRARIES, GeneratorError, Library, Record, release_order
from .signatures import outputs, parameter_list

LEGEND = [
    "/* A row is X(result, name, parameters, arguments, set_outputs), or TEXT with the same for a status's string. A",
    " * missing function still sets its outputs, since programs read them without a look at the status. */",
    "#define DRTC_SET(output, value) if (output) { *(output) = value; }",
]


def row(kind: str, result: str, function: Record, settings: Iterable[tuple[str, str]]) -> str:
    names = function["parameters"]
    effects = " ".join(f"DRTC_SET({output}, {value})" for output, value in settings)
    parameters = parameter_list(function["types"], names)
    return f"{kind}({result}, {function['name']}, {parameters}, ({', '.join(names)}), {effects})"


def function_rows(library: Library, facts: Record) -> Iterable[str]:
    for function in facts["functions"]:
        name = function["name"]
        if name == f"{library.prefix}GetErrorString":
            if function is not facts["functions"][0]:
                raise GeneratorError(f"{name} cannot join a table: in an older dynrtc, its slot returns a status")
            yield row("TEXT", library.result, function, [])
        elif function["result"] != library.result:
            raise GeneratorError(f"{name} returns {function['result']}, so it has no way to say that it is missing")
        else:
            yield row("X", library.result, function, outputs(function, facts))


def statuses(library: Library, facts: Record) -> str:
    items = sorted((item for item in facts["enumerators"] if item["type"] == library.result), key=lambda i: i["value"])
    if [item["value"] for item in items] != list(range(len(items))):
        raise GeneratorError(f"the values of {library.result} no longer count up from 0, as status_name needs")
    return macro(f"DRTC_{library.key.upper()}_STATUSES(X)", packed(f"X({item['name']})" for item in items))


def functions(library: Library, facts: Record) -> str:
    return macro(f"DRTC_{library.key.upper()}_FUNCTIONS(X, TEXT)", function_rows(library, facts))


def suffixes(facts: Record, releases: list[str]) -> list[str]:
    """For nvJitLink, whose header calls each function by a name such as __nvJitLinkCreate_12_4."""
    suffixed = [function for function in facts["functions"] if "suffixed" in function]
    for function in suffixed:
        forms = {" ".join(types).replace("const", "").replace(" ", "") for types in function["suffixed"].values()}
        if forms != {" ".join(function["types"]).replace("const", "").replace(" ", "")}:
            raise GeneratorError(f"the suffixed forms of {function['name']} differ from it by more than a const")
    if not suffixed:
        return []
    majors = sorted({release_order(release)[0] for release in releases})
    minors = range(max(9, *(release_order(release)[1] for release in releases)) + 1)
    rest = "name, params, args"
    return [
        macro(f"DRTC_MINORS(result, stem, {rest})", packed(f"DRTC_ALIAS(result, stem##_{n}, {rest})" for n in minors)),
        macro(
            f"DRTC_SUFFIXES(result, {rest}, set_outputs)",
            packed(f"DRTC_MINORS(result, __##name##_{major}, {rest})" for major in majors),
        ),
    ]


def status_name_function() -> list[str]:
    """The names of a library lie one after the other, which needs that their values count up from 0."""
    keys = [library.key.upper() for library in LIBRARIES]
    return [
        '#define DRTC_STRING(name) #name "\\0"',
        "static DRTC_COLD const char *status_name(dynrtc_library library, int status) {",
        '    const char *name = "";',
        *(f"    if (library == DYNRTC_{key}) name = DRTC_{key}_STATUSES(DRTC_STRING);" for key in keys),
        "    for (int value = 0; *name && value != status; value++) name += strlen(name) + 1;",
        '    return *name ? name : "unknown status";',
        "}",
    ]


def driver_lists(driver: Record) -> list[str]:
    texts = ("cuGetErrorName", "cuGetErrorString")
    counts = ("cuDriverGetVersion", "cuDeviceGetCount")  # programs often read these without a look at the status
    body = ["/* CUresult. The other types are reduced to plain C of the same ABI too. */"]
    body += ["typedef unsigned int cuda_result;", "", "/* The structs that are passed by value. */"]
    for record in driver["structs"]:
        body += [f"struct {record['name']} {{", *(f"    {member};" for member in record["members"]), "};", ""]
    rows = [
        row(
            "TEXT" if function["name"] in texts else "X",
            "cuda_result",
            function,
            [(f"(int *){function['parameters'][0]}", "0")] if function["name"] in counts else [],
        )
        for function in driver["functions"]
    ]
    oldest_first = sorted(driver["statuses"], key=lambda s: (release_order(s["last"]), release_order(s["first"])))
    newest_names = {status["value"]: status["name"] for status in oldest_first}
    body += [*LEGEND, macro("DRTC_CUDA_FUNCTIONS(X, TEXT)", rows), ""]
    names = (f"X({name}, {value})" for value, name in sorted(newest_names.items()))
    return [*body, macro("DRTC_CUDA_STATUSES(X)", packed(names))]

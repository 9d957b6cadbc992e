"""Three warnings of Microsoft's compiler that Clang does not give, found by its syntax tree instead."""

import re

from harness import COMPAT, CONFIG, INCLUDE, SOURCE, sh, tool

SYSTEMS = ("windows",)
NEGATED = "unaryOperator(hasUnaryOperand(ignoringParens(integerLiteral())))"
LITERAL = f"ignoringParenImpCasts(anyOf(integerLiteral(), {NEGATED}))"
JOINED = f'ignoringParens(binaryOperator(hasAnyOperatorName("&&", "||"), hasEitherOperand({LITERAL})))'
OURS = "unless(isExpansionInSystemHeader())"
MATCHERS = {
    "C4127": f"mapAnyOf(ifStmt, forStmt, whileStmt).with(hasCondition(expr(anyOf({LITERAL}, {JOINED}))), {OURS})",
    "C4200": f"fieldDecl(hasType(incompleteArrayType()), {OURS})",
    "C4090": f'implicitCastExpr(hasImplicitDestinationType(asString("void *")), {OURS}, '
    "hasSourceExpression(hasType(hasCanonicalType(pointsTo(qualType(pointsTo(isConstQualified())))))))",
}


def findings(*files):
    commands = [word for name, matcher in MATCHERS.items() for word in ("-c", f'match {matcher}.bind("{name}")')]
    flags = [f"--target={CONFIG['cc'].rpartition('/')[2].removesuffix('-gcc')}", f"-I{INCLUDE}", f"-I{COMPAT}"]
    output = sh(tool("clang-query"), *commands, *files, "--", *flags, f"-I{INCLUDE}/dynrtc/cuda13")
    assert ": error:" not in output
    return set(re.findall(r'(?m)^(\S+): note: "(C\d+)" binds here', output))


def test_no_constant_condition_flexible_array_or_lost_const(w):
    w.write("/bad.c", "void take(void *); void f(const char **p) { if (!1) take(p); } struct s { int n, a[]; };\n")
    assert {name for _, name in findings(w.host("/bad.c"))} == set(MATCHERS)
    folders = ("src", "thin", "tools/doctor", "examples")
    found = findings(*(file for folder in folders for file in (SOURCE / folder).rglob("*.c")))
    assert not found

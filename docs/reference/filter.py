"""Gives Doxygen a header with its plain comments marked as documentation.

A comment describes each declaration in its paragraph. One at the end of a line describes that line,
and the first one describes the file.
"""

import pathlib
import re
import sys

COMMENT = re.compile(r"\s*//(?! *(NOLINT|clang-format|----))(.*)")
TRAILING = re.compile(r"(\S.*[,;] +)//(?! *(NOLINT|IWYU))")
DIRECTIVE = re.compile(r"#(?!define)")
CATEGORY = re.compile(r"X\((\w+), (\d+)\) +/\* (.*) \*/")

# What a macro declares, in a form that Doxygen reads. The first three are for each category.
SPELLED_OUT = {
    "CATEGORIES(ENFORCE_INTERNAL_ENUMERATOR)": "k{name} = {number},  // {meaning}",
    "CATEGORIES(ENFORCE_INTERNAL_CLASS)": "// {meaning}\nclass {name}Error : public Error {{}};\n",
    "CATEGORIES(ENFORCE_INTERNAL_FACTORY)": "// {meaning}\nMessage {name}(Format f, Args... a);\n",
    "FACTORY(Unknown, 0)": "// No category.\nMessage Unknown(Format f, Args... a);\n",
    "DEFINE(Of, ": "// Any class.\ntemplate <class Class> Message Of(Format f, Args... a);\n",
}


def spell_out_macros(source: str) -> str:
    categories = CATEGORY.findall(pathlib.Path("include/enforce/code.h").read_text("utf-8"))

    def spell(use: re.Match[str]) -> str:
        text = next((text for start, text in SPELLED_OUT.items() if use[1].startswith(start)), "")
        if "{name}" not in text:
            return text
        return "\n".join(text.format(name=c, number=n, meaning=m) for c, n, m in categories)

    uses = r"(?<!\\\n)^ *ENFORCE_INTERNAL_([A-Z_]+\((?:.*,\n)?.*\))$"
    return re.sub(uses, spell, source, flags=re.MULTILINE)


def escape(prose: str) -> str:
    """Doxygen has commands that start with these, except between backticks."""
    parts = prose.split("`")
    parts[::2] = [re.sub(r"([<>#%@\\&])", r"\\\1", part) for part in parts[::2]]
    return "`".join(parts)


def as_documentation(comment: list[str]) -> list[str]:
    lines = []
    in_code = False
    for line in [*comment, "."]:
        is_code = line.startswith("   ") or (in_code and not line)
        if is_code != in_code:
            lines.append("@code" if is_code else "@endcode")
        in_code = is_code
        lines.append(line if is_code else escape(line))
    return [f"/// {line}" for line in lines[:-1]]


def with_line_comments(source: str) -> str:
    """The C header has block comments."""

    def rewrite(block: re.Match[str]) -> str:
        return "\n".join("//" + re.sub(r"^ \*", "", line) for line in block[1].split("\n"))

    return re.sub(r"^/\*(.*?)\*/", rewrite, source, flags=re.DOTALL | re.MULTILINE)


def convert(source: str) -> list[str]:
    out = ["/// @file"]
    comment: list[str] = []
    indent = 0
    previous = ""
    for line in spell_out_macros(with_line_comments(source)).split("\n"):
        if found := COMMENT.fullmatch(line):
            comment = [*comment, found[2]] if COMMENT.fullmatch(previous) else [found[2]]
            indent = len(line) - len(line.lstrip())
        elif not line:
            if len(out) == 1:
                out += as_documentation(comment)
            comment = []
            out.append("")
        else:
            code = previous.split("  //")[0]
            follows_one = COMMENT.fullmatch(previous) or code.endswith((";", "}"))
            is_macro = line.startswith("#define") and not previous.endswith("\\")
            is_beside = len(line) - len(line.lstrip()) == indent and line.strip()[0] != "}"
            if is_macro or (follows_one and is_beside and not DIRECTIVE.match(line)):
                out += as_documentation(comment)
            out.append(TRAILING.sub(r"\1///<", line))
        previous = line
    return out


if __name__ == "__main__":
    print("\n".join(convert(pathlib.Path(sys.argv[1]).read_text(encoding="utf-8"))))

"""Tables for LaTeX's booktabs package, in which any text stays text."""

import re

_LATEX = {character: f"\\{character}" for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",  # At the start of a row, these two would belong to the \\ before.
    "*": "{*}",
    "±": r"$\pm$",
    "α": r"$\alpha$",
    "λ": r"$\lambda$",
    "–": "--",
    "“": "``",
    "”": "''",
}
_BEYOND_LATIN = re.compile("[^ -~\u00c0-\u00ff]")


def latex_table(header: list[str], rows: list[list[str]], *, caption: str, alignment: str) -> str:
    lines = [
        r"\begin{table}",
        r"\centering",
        rf"\caption{{{_escaped(caption)}}}",
        rf"\begin{{tabular}}{{{alignment}}}",
        r"\toprule",
        _row(header),
        r"\midrule",
        *map(_row, rows),
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "".join(f"{line}\n" for line in lines)


def is_latex_table(content: str, *, title: str) -> bool:
    """Return whether `content` is one `latex_table` whose caption starts with `title`."""
    start = f"\\begin{{table}}\n\\centering\n\\caption{{{_escaped(title)}"
    return content.startswith(start) and content.partition("\\end{table}")[2] == "\n"


def _row(cells: list[str]) -> str:
    return " & ".join(map(_escaped, cells)) + r" \\"


def _escaped(text: str) -> str:
    """pdfLaTeX stops at an emoji, so what it cannot set is given by its code point."""
    escaped = "".join(_LATEX.get(character, character) for character in text)
    return _BEYOND_LATIN.sub(lambda found: f"{{[}}U+{ord(found[0]):04X}]", escaped)

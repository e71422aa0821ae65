"""Generates large sites, and mdBook books with the same prose."""

import random
from pathlib import Path

WORDS = (
    "the of and a to in is that it for on with as move player game position value left right board heap edge wins loses "
    "rule every sum option first second play number star canonical form search shows because small larger than which"
).split()
SECTIONS = 5
PARAGRAPHS = 3


def paragraph(chance: random.Random) -> str:
    sentences = (" ".join(chance.choices(WORDS, k=chance.randint(10, 22))).capitalize() + "." for _ in range(5))
    return " ".join(sentences)


def essay(number: int, sections: int, claims_each: int) -> tuple[str, str]:
    """About 240 words to a section, with a block and its claims: for Rungs, and then the same as plain markdown."""
    chance = random.Random(number)
    checked, plain = (
        [f"---\nanchor: ladder-{number // 10}\nrung: {number % 10}\n---\n\n# Essay {number}"],
        [f"# Essay {number}"],
    )
    for section in range(sections):
        heap = 3 + number + section
        code = f"worth{section} = grundy(nim({heap}, 1))"
        prose = [f"## Part {section}", *(paragraph(chance) for _ in range(PARAGRAPHS))]
        claims = [((heap ^ 1) + extra, f"worth{section} + {extra}") for extra in range(claims_each)]
        checked += [
            *prose,
            f"```starlark\n{code}\n```",
            *(f"It is worth [{said}]`= {expression}`." for said, expression in claims),
        ]
        plain += [*prose, f"```python\n{code}\n```", *(f"It is worth {said}." for said, _ in claims)]
    return "\n\n".join(checked) + "\n", "\n\n".join(plain) + "\n"


def write(folder: Path, essays: int, sections: int = SECTIONS, claims_each: int = 2) -> tuple[Path, Path]:
    """Returns the site and the book."""
    site, book = folder / "site", folder / "book"
    (site / "essays").mkdir(parents=True)
    (book / "src").mkdir(parents=True)
    for number in range(essays):
        checked, plain = essay(number, sections, claims_each)
        (site / "essays" / f"e{number}.md").write_text(checked)
        (book / "src" / f"e{number}.md").write_text(plain)
    (book / "src" / "SUMMARY.md").write_text("".join(f"- [Essay {number}](e{number}.md)\n" for number in range(essays)))
    (book / "book.toml").write_text('[book]\ntitle = "Essays"\n\n[output.html.search]\nenable = true\n')
    return site, book

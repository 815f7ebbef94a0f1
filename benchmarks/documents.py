"""Word, PowerPoint and PDF files: recall beside plain text, time and memory, and whether real files survive.

apt install libreoffice-writer libreoffice-impress poppler-utils; pip install ".[pdf]" python-docx
python benchmarks/documents.py recall JUDGMENTS.jsonl    # lines of {"text", "spans": [[start, end, label]]}
python benchmarks/documents.py speed JUDGMENTS.jsonl [--scale 10]
python benchmarks/documents.py real FOLDER               # docx, pptx and PDF files of your own

Outputs are read by python-docx, LibreOffice and poppler, never by veilkit.
"""

import argparse
import json
import random
import re
import subprocess
import tempfile
from collections import Counter
from difflib import SequenceMatcher
from itertools import cycle, pairwise
from pathlib import Path

import docx
import pikepdf
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from timing import VEILKIT, on_one_core_with_a_new_key, run

import veilkit

PAGES = 300
CHARS_PER_PAGE = 2770
WORD = re.compile(r"[^\W_]+")
TAG = re.compile(r"<[A-Z_]+>")


def write_docx(text, path):
    """With a header and page numbers, and cut into runs at random, as editing in Word leaves a text."""
    document, chance = docx.Document(), random.Random(0)
    section = document.sections[0]
    section.header.paragraphs[0].text = "Judgment"
    section.footer.paragraphs[0]._p.append(parse_xml(f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"/>'))
    for line in filter(str.strip, text.split("\n")):
        paragraph = document.add_paragraph()
        cuts = {0, len(line), *chance.sample(range(len(line)), len(line) // 60)}
        for start, end in pairwise(sorted(cuts)):
            paragraph.add_run(line[start:end]).font.name = "Liberation Serif"
    document.save(path)


def to_pdf(paths, folder):
    profile = f"-env:UserInstallation={(folder.parent / 'profile').as_uri()}"
    run("soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", folder, *paths)


def page_count(path):
    info = subprocess.run(["pdfinfo", path], capture_output=True, check=False).stdout
    return int(found[1]) if (found := re.search(rb"Pages: +(\d+)", info)) else None


def text_of(path):
    if path.suffix == ".docx":
        return "\n".join(paragraph.text for paragraph in docx.Document(path).paragraphs)
    if path.suffix == ".pdf":
        between_header_and_footer = "-x", 0, "-W", 612, "-y", 66, "-H", 660
        return run("pdftotext", "-raw", *between_header_and_footer, path, "-").output
    return path.read_text("utf-8")


def score(judgment, masked):
    """A direct identifier counts as hidden when none of its words can be matched in the output."""
    words = list(WORD.finditer(judgment["text"]))
    matcher = SequenceMatcher(None, [word[0] for word in words], WORD.findall(TAG.sub(" ", masked)), False)
    left = {at for first, _, size in matcher.get_matching_blocks() for at in range(first, first + size)}
    counts, labelled = Counter(), set()
    for start, end, label in judgment["spans"]:
        inside = {at for at, word in enumerate(words) if word.start() < end and word.end() > start}
        labelled |= inside
        if inside and label.endswith("*"):
            counts.update(direct=1, hidden=not inside & left)
    counts.update(plain=len(words) - len(labelled), lost=len(words) - len(labelled | left))
    return counts


def recall(judgments, folder):
    for number, judgment in enumerate(judgments):
        (folder / f"{number}.txt").write_text(judgment["text"], "utf-8")
        write_docx(judgment["text"], folder / f"{number}.docx")
    to_pdf(folder.glob("*.docx"), folder)
    veil = veilkit.Veil()
    for suffix in (".txt", ".docx", ".pdf"):
        total = Counter()
        for number, judgment in enumerate(judgments):
            veil.mask_file(folder / f"{number}{suffix}", folder / f"out{suffix}")
            total.update(score(judgment, text_of(folder / f"out{suffix}")))
        print(
            f"{suffix:6} recall {total['hidden'] / total['direct']:.1%} of {total['direct']}, "
            f"other words masked {total['lost'] / total['plain']:.2%}"
        )


def speed(judgments, folder, scale):
    texts, text = cycle(judgment["text"] for judgment in judgments), ""
    while len(text) < PAGES * CHARS_PER_PAGE:
        text += next(texts) + "\n"
    write_docx(text, folder / "one.docx")
    to_pdf([folder / "one.docx"], folder)
    (folder / "a.txt").write_text(text * scale, "utf-8")
    document = docx.Document(folder / "one.docx")
    paragraphs = [paragraph._p for paragraph in document.paragraphs]
    for paragraph in paragraphs * (scale - 1):
        paragraphs[0].addprevious(paragraph.__deepcopy__(None))
    document.save(folder / "a.docx")
    with pikepdf.new() as pdf:
        for copy in [pikepdf.open(folder / "one.pdf") for _ in range(scale)]:
            pdf.pages.extend(copy.pages)
        pdf.save(folder / "a.pdf")
    del document, paragraphs
    print(f"{page_count(folder / 'a.pdf')} pages, {len(text) * scale:,} characters")
    for suffix in (".txt", ".docx", ".pdf"):
        cost = run(*VEILKIT, "mask", folder / f"a{suffix}", "-o", folder / f"out{suffix}")
        print(f"{suffix:6} {cost.cpu:5.1f} s of CPU, {cost.peak_mb:4.0f} MB")


def real(source, folder):
    veil, masked = veilkit.Veil(), []
    for name in ("masked", "before", "after"):
        (folder / name).mkdir()
    for path in sorted(path for path in source.iterdir() if path.suffix in (".docx", ".pptx", ".pdf")):
        try:
            veil.mask_file(path, folder / "masked" / path.name)
            masked.append(path)
        except veilkit.VeilkitError as error:
            print(f"refused: {error}")
    office = [path for path in masked if path.suffix != ".pdf"]
    if office:
        to_pdf(office, folder / "before")
        to_pdf([folder / "masked" / path.name for path in office], folder / "after")
    totals = Counter()
    for path in masked:
        converted = [folder / side / f"{path.stem}.pdf" for side in ("before", "after")]
        before, after = map(
            page_count, converted if path in office else (path, folder / "masked" / path.name)
        )
        totals[
            path.suffix, "do not open" if not after else "same pages" if before == after else "differ"
        ] += 1
        if not after or before != after:
            print(f"{path.name}: {before} pages, then {after}")
    for (suffix, outcome), count in sorted(totals.items()):
        print(f"{suffix:6} {outcome}: {count}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=["recall", "speed", "real"])
    parser.add_argument("path", type=Path)
    parser.add_argument("--scale", type=int, default=1, help="multiples of 300 pages")
    parser.add_argument("--keep", type=Path, help="a new folder in which the files stay")
    args = parser.parse_args()
    on_one_core_with_a_new_key()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (args.keep or Path(scratch, "files")).resolve()
        folder.mkdir()
        if args.measure == "real":
            return real(args.path, folder)
        judgments = [json.loads(line) for line in args.path.read_text("utf-8").splitlines()]
        return recall(judgments, folder) if args.measure == "recall" else speed(judgments, folder, args.scale)


if __name__ == "__main__":
    main()

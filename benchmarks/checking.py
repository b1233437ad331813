"""Replay real raters' votes through the checking pages, with the truth from other raters.

ASSET's 100 rated outputs are split in two by their sentence. The rules were tuned on one half,
and the other is reported. docs/figures.md has the method.
"""

from benchmarks.data import argument_parser
from benchmarks.workload import call_in
from tests.stack import Site

PARTS = ["votes", "lines", "audit"]

if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("--half", choices=["reported", "tuning"], default="reported")
    parser.add_argument("--part", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--lines", type=int, default=300, help="In each campaign.")
    parser.add_argument("--audits", type=int, default=2, help="Through the pages, at each rate.")
    options = parser.parse_args()
    with Site(CORPUS_MODELS="") as site:
        site.corpus("set_up")
        given = (options.half, options.part, options.lines, options.audits)
        call_in(site, "checking.measure", str(options.data), *given)

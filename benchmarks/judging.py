"""How fast the jobs judge answers, through the database, and whether the time grows linearly."""

from benchmarks.data import argument_parser
from benchmarks.workload import call_in
from tests.stack import Site

if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("--answers", type=int, default=20_000, help="In the campaign.")
    options = parser.parse_args()
    with Site(CORPUS_MODELS="off") as site:
        site.corpus("set_up")
        call_in(site, "judging.measure", str(options.data), options.answers)

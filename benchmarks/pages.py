"""The time, queries and memory of every page, endpoint and site command, as the corpus grows.

For each size it runs a whole study, from upload to takedown, and opens every address in
tests/access/table.txt on the way. The paper's study had 2,000 answers.
"""

from benchmarks.data import argument_parser
from benchmarks.workload import call_in
from tests.stack import Site

if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument(
        "--sizes", type=int, nargs="+", default=[400, 4000], help="Answers, 400 at least."
    )
    options = parser.parse_args()
    with Site(CORPUS_PUBLIC_URL="http://testserver", CORPUS_MODELS="off") as site:
        site.corpus("set_up")
        call_in(site, "steps.measure", str(options.data), options.sizes)

#!/usr/bin/env python
from corpus_site.cli import main

if __name__ == "__main__":
    main()

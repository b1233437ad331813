"""The one runtime for pretrained models: where they are kept, how they are fetched and run.

Only `fetch` uses the network. `CORPUS_MODELS=off` makes every model count as absent.
"""

"""Runs the kernels of Word2Vec and Doc2Vec over a corpus: the network, a run, one epoch, the back ends, inference."""

"""Compiled loops over plain arrays. They know nothing of gensim, files or lexica."""

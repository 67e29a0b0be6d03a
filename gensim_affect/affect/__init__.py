"""How a lexicon acts on vectors: the settings, the objectives, ratings for every word, and the retrofit."""

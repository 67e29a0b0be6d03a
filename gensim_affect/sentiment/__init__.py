"""The sentiment of texts, from tokens and plain arrays. Nothing here imports a model."""

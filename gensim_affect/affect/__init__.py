"""Spreads a lexicon's ratings to every word and text, and builds them into finished vectors."""

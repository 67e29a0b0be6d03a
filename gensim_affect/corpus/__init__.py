"""Reads and writes texts, and the tables that hold them."""

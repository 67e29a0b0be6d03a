"""GloVe: counts co-occurrences, keeps them as cells, and fits factors to them."""

"""Finds the words that are one typing error away from another."""


def one_edit_away(str word not None, list candidates not None):
    """The candidates at a Damerau-Levenshtein distance of exactly 1 from `word`."""
    return [candidate for candidate in candidates if is_one_edit(word, <str?>candidate)]


cdef bint is_one_edit(str first, str second) except -1:
    cdef Py_ssize_t start = 0, first_end = len(first), second_end = len(second)
    # Strip what the two share at each end. What is left is the edit.
    while start < min(first_end, second_end) and first[start] == second[start]:
        start += 1
    while start < min(first_end, second_end) and first[first_end - 1] == second[second_end - 1]:
        first_end -= 1
        second_end -= 1
    if first_end - start == 2 and second_end - start == 2:
        return first[start] == second[start + 1] and first[start + 1] == second[start]
    return max(first_end, second_end) - start == 1

"""Released facts that gave a wrong result, each with the fact that must hold in its place."""

from facts import Fact

CORRECTIONS = {
    # On a bounded grid, an array placed at (0, 0) lost the cells beyond the edge without a word.
    # It is now centred there, as RLE is. On the plane, None means 0.
    Fact("Pattern.from_dense", "defaults x to 0"): Fact("Pattern.from_dense", "defaults x to None"),
    Fact("Pattern.from_dense", "defaults y to 0"): Fact("Pattern.from_dense", "defaults y to None"),
}

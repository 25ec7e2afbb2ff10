from shapes._core import EnforceError, ShapeError, count_rows

__all__ = ["EnforceError", "ShapeError", "count_rows"]

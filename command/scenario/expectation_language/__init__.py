"""The language of an expectation's `that`: comparisons over an outcome's fields."""

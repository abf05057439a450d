"""The arrays that a battle is made of, and the primitives that read them."""

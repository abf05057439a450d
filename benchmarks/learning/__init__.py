"""What the learning environments cost, and whether a stock learner learns in them."""

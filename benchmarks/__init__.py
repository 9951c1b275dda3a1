"""Times the product, and the best other way to do each step beside it."""

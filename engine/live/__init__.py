"""Training as it happens: both learners, their history, and the thread that paces them."""

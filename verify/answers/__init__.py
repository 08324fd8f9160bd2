"""One module for each question: it runs the engines, compares them, and gives a frozen result."""

"""The commands that answer questions from the reports."""

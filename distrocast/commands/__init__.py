"""The commands: their options, and how their answers are printed."""

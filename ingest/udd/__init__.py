"""The Ultimate Debian Database: how its tables are copied, kept and landed."""

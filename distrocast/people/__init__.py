"""Opt-outs, aliases and signer rules, which are stored with the warehouse."""

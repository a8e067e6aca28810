"""A tiny language model with each rung as h, then attention, then attention that may peek."""

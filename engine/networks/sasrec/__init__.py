"""SASRec: the next item of a sequence."""

"""Trained networks. torch is slow to load and optional, so each `network` is imported on use."""

from ..devices import likely_gpus
from .gat.train import Classified, propagate_predictions, train_gat
from .graphrec.baselines import baseline_errors, split_ratings
from .graphrec.model import Blend, Prediction, Recommender
from .graphrec.ratings import Rating
from .graphrec.train import train_graphrec
from .language_model.model import END_TOKEN, LM_KINDS, LanguageModel, NextWord, hidden_states
from .language_model.train import LM_STEPS, entropy_floor, train_language_model
from .sasrec.model import (
    SASRec,
    attention_block,
    causal_mask,
    last_attention_scores,
    score_contributions,
)
from .sasrec.sequences import CountBaselines, PackedRows, encode_sequences, hit_rate_at_k, hold_out
from .sasrec.train import SASREC_WINDOW, train_sasrec
from .seq2seq.invented_language import (
    ADJECTIVE,
    DICTIONARY,
    LEXICON,
    LINK,
    NOUN,
    PART_OF_SPEECH,
    SENTENCE_LENGTHS,
    TEST_SIZE,
    VERB,
    Sentence,
    in_distribution,
    translation,
    word_alignment,
)
from .seq2seq.model import Decoding, Translator
from .seq2seq.train import CURRICULUM_SHARE, SEQ2SEQ_DIM, SEQ2SEQ_STEPS, train_seq2seq

__all__ = [
    "ADJECTIVE",
    "CURRICULUM_SHARE",
    "DICTIONARY",
    "END_TOKEN",
    "LEXICON",
    "LINK",
    "LM_KINDS",
    "LM_STEPS",
    "NOUN",
    "PART_OF_SPEECH",
    "SASREC_WINDOW",
    "SENTENCE_LENGTHS",
    "SEQ2SEQ_DIM",
    "SEQ2SEQ_STEPS",
    "TEST_SIZE",
    "VERB",
    "Blend",
    "Classified",
    "CountBaselines",
    "Decoding",
    "LanguageModel",
    "NextWord",
    "PackedRows",
    "Prediction",
    "Rating",
    "Recommender",
    "SASRec",
    "Sentence",
    "Translator",
    "attention_block",
    "baseline_errors",
    "causal_mask",
    "encode_sequences",
    "entropy_floor",
    "hidden_states",
    "hit_rate_at_k",
    "hold_out",
    "in_distribution",
    "last_attention_scores",
    "likely_gpus",
    "propagate_predictions",
    "score_contributions",
    "split_ratings",
    "train_gat",
    "train_graphrec",
    "train_language_model",
    "train_sasrec",
    "train_seq2seq",
    "translation",
    "word_alignment",
]

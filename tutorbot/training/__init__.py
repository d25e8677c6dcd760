"""Ratings become models: fitting, active learning and evaluation."""

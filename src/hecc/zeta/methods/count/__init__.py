"""Counting points over small fields."""

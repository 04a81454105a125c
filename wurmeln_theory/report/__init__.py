"""Frames and figures in, pages out."""

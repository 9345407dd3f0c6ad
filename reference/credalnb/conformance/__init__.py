"""Verify any implementation, in any language, and name its mistake."""

"""Lessons: files of steps, each a scene with a few sentences, shown on the live page."""

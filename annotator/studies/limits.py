"""Limits that pages and the API share, beyond those of the models' own fields."""

MAX_GUIDANCE_LENGTH = 50_000
MAX_EXAMPLE_TEXT_LENGTH = 50_000  # As for a tweet, since any ruling can become an example.
MAX_EXAMPLE_LENGTH = 5000  # Of its explanation, and of a sub-category's examples.
MAX_TITLE_LENGTH = 60  # Of a sub-category, and of its name.
MAX_ABOUT_LENGTH = 2000
MAX_CHECK_SHARE = 0.5
MOST_RANDOM_OWED = 100_000

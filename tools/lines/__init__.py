"""Training the two nets that read writing, and drawing the word lists on which their use is fitted and measured."""

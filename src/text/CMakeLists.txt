# Text to terms.

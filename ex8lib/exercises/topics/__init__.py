"""The exercises themselves: their cases, hints and diagnoses, one topic a file."""

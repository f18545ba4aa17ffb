"""N-gram language models: counting, smoothing, scoring and comparing."""

"""The state behind the Zipf tab."""

"""The functions behind the public API, one file a study."""

"""The best swap for every starting hand of Vändtia. `study` and `pooled` have the plans."""

"""The best swap for every starting hand of Vändtia. `study` has the plan."""

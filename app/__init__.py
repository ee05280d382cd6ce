"""A Monte Carlo strategy simulator for Vändtia and Vändåtta."""

"""The self-taught player's network, and its training. Each game describes its own inputs."""

"""Teaching the network: the steps of a training, and the study that confirms its gain."""

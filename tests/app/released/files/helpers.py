def is_high(rank, high):
    return rank >= high

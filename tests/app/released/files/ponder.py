PLAY_OUT = ("lowest", "random")


def play(view, deals=2):
    moves = view.legal_moves()
    return moves[view.play_out(moves, deals)[0].argmax()]

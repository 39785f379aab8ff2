"""The camera as referee of bare toys. It recognises no animal, and needs no token.

    TopView -> Evidence -> Fit -> Explanations -> Verdict -> Match

The position is known, so a picture has only to choose among the few things that can have happened.

- fit: how well each piece suits each square of a picture, given how it looked before.
- explanation: something that may have happened, and the scene that it leaves.
- verdict: the explanation that is clearly best, or else a question.

Every score is the logarithm of odds.
"""

"""Each of two words is a row of a's and b's. A move turns "aa" into "bb" in one of them."""
from random import choice, randint


def turned(word):
    return [word[:at] + "bb" + word[at + 2:] for at in range(len(word)) if word[at:at + 2] == "aa"]


def moves(words):
    first, second = words
    for word in turned(first):
        yield word, second
    for word in turned(second):
        yield first, word


def sample(size):
    return tuple("".join(choice("aab") for _ in range(randint(1, size + 2))) for _ in range(2))

"""Empty one box, and share the other's chips between the two, leaving neither empty (Ferguson's game)."""


def moves(boxes):
    for chips in boxes:
        for part in range(1, chips // 2 + 1):
            yield part, chips - part

"""The creatures from which each child picks her avatar. Their pictures are in
`printouts/pictures`.
"""

from ninetynine.words.phrases import phrase

CREATURES: dict[str, str] = {
    "fox": phrase("Fox"),
    "owl": phrase("Owl"),
    "cat": phrase("Cat"),
    "dog": phrase("Dog"),
    "rabbit": phrase("Rabbit"),
    "bear": phrase("Bear"),
    "panda": phrase("Panda"),
    "lion": phrase("Lion"),
    "tiger": phrase("Tiger"),
    "elephant": phrase("Elephant"),
    "squirrel": phrase("Squirrel"),
    "giraffe": phrase("Giraffe"),
    "zebra": phrase("Zebra"),
    "frog": phrase("Frog"),
    "turtle": phrase("Turtle"),
    "snake": phrase("Snake"),
    "crocodile": phrase("Crocodile"),
    "fish": phrase("Fish"),
    "whale": phrase("Whale"),
    "octopus": phrase("Octopus"),
    "crab": phrase("Crab"),
    "starfish": phrase("Starfish"),
    "penguin": phrase("Penguin"),
    "duck": phrase("Duck"),
    "parrot": phrase("Parrot"),
    "chick": phrase("Chick"),
    "bee": phrase("Bee"),
    "butterfly": phrase("Butterfly"),
    "ladybird": phrase("Ladybird"),
    "snail": phrase("Snail"),
    "hedgehog": phrase("Hedgehog"),
    "mouse": phrase("Mouse"),
    "cow": phrase("Cow"),
    "sheep": phrase("Sheep"),
    "unicorn": phrase("Unicorn"),
    "koala": phrase("Koala"),
    "dinosaur": phrase("Dinosaur"),
    "dragon": phrase("Dragon"),
    "bat": phrase("Bat"),
    "flamingo": phrase("Flamingo"),
}
"""Each creature's name on screen, keyed by the name under which it is stored."""


def free_creatures(taken: list[str]) -> list[str]:
    """The creatures that the fewest children have taken. In a usual class, that is none."""
    fewest = min(map(taken.count, CREATURES))
    return [creature for creature in CREATURES if taken.count(creature) == fewest]

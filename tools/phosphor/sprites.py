"""The pilots, the emblems, the panel and the icon."""

from PIL import Image, ImageDraw, ImageFilter

Img = Image.Image
NIGHT = (5, 11, 20, 255)
CYAN = (61, 245, 224, 255)
DIM = (26, 116, 118, 255)
FILL = (8, 26, 38, 255)
WHITE = (255, 255, 255, 255)
GREYS = {"#": WHITE, "+": (160, 160, 160, 255), "-": (56, 56, 56, 255), ".": (0, 0, 0, 0)}

# Whitespace separates rows.
ROBOT = """
    ...#........
    ...######...
    ...#-----#..
    ...#--####..
    ...#-----#..
    ....#####...
    .....++.....
    .+######....
    .+#---######
    .+#---#..+..
    ...####.....
"""
LEGS = (
    "...#..#..... ...#...#.... ...#...#.... ...##..##...",
    "...+..##.... ..+.....#... ++.......#.. +........##.",
    "....+#...... .+++.#...... .+...#...... .....##.....",
    "...#..++.... ..#.....+... ##.......+.. #........++.",
)
DRONE = """
    ..#......#..
    ..########..
    .#--------#.
    #----------#
    #---######-#
    #----####--#
    .#--------#.
    +.#------#.+
    +.#--++--#.+
    ...#----#...
"""
TAILS = (
    "...#---#.... ...#--#..... ...#-#...... ...##....... ...#..+.....",
    "...#---#.... ..#---#..... ..#-##...... .###........ .....+......",
    "...#---#.... ..#--##..... .####....... #.....+..... ...+........",
    "...#---#.... ...#--#..... ..#-##...... ..##........ .#...+......",
)
# Each emblem is lines through these points, and their mirror image.
EMBLEMS = (
    [[(5, 0), (0, 5), (0, 6), (5, 11)], [(5, 4), (4, 5), (4, 6), (5, 7)]],
    [[(5, 1), (1, 9), (1, 10), (5, 10)], [(5, 6), (5, 7)]],
    [[(1, 4), (1, 1), (4, 1)], [(1, 7), (1, 10), (4, 10)], [(5, 5), (5, 6)]],
    [[(1, 5), (5, 1)], [(1, 8), (5, 4)], [(1, 11), (5, 7)]],
    [[(5, 1), (1, 1), (5, 5), (5, 6), (1, 10), (5, 10)]],
    [[(1, 1), (1, 5), (3, 7), (5, 7)], [(5, 0), (5, 11)], [(3, 11), (5, 11)]],
    [[(5, 1), (3, 1), (1, 3), (1, 7), (3, 9), (3, 11), (5, 11)], [(3, 5), (4, 5), (4, 6), (3, 6)]],
    [[(5, 3), (3, 5), (3, 6), (5, 8)], [(5, 0), (5, 2)], [(5, 9), (5, 11)]]
    + [[(0, 5), (2, 5), (2, 6), (0, 6)], [(1, 1), (2, 2)], [(1, 10), (2, 9)]],
)


def pilots() -> Img:
    """Four frames of the robot over four of the drone, in greys for the game to tint."""
    sheet = Image.new("RGBA", (64, 32))
    for row, (body, bases) in enumerate(((ROBOT, LEGS), (DRONE, TAILS))):
        for column, base in enumerate(bases):
            for y, line in enumerate(body.split() + base.split()):
                for x, letter in enumerate(line):
                    sheet.putpixel((column * 16 + 2 + x, row * 16 + 1 + y), GREYS[letter])
    return sheet


def avatars() -> Img:
    """Eight emblems in a row."""
    sheet = Image.new("RGBA", (12 * len(EMBLEMS), 12))
    for column, lines in enumerate(EMBLEMS):
        half = Image.new("RGBA", (6, 12))
        for line in lines:
            ImageDraw.Draw(half).line(line, CYAN)
        sheet.paste(half, (column * 12, 0))
        sheet.paste(half.transpose(Image.Transpose.FLIP_LEFT_RIGHT), (column * 12 + 6, 0))
    return sheet


def panel() -> Img:
    """A nine-slice frame: a thin line with a bright bracket in each 4 by 4 corner."""
    image = Image.new("RGBA", (12, 12))
    for _ in range(4):
        ImageDraw.Draw(image).rectangle((0, 0, 3, 1), CYAN)
        ImageDraw.Draw(image).rectangle((0, 0, 1, 3), CYAN)
        ImageDraw.Draw(image).line((4, 1, 7, 1), (*CYAN[:3], 170))
        image = image.transpose(Image.Transpose.ROTATE_90)
    ImageDraw.Draw(image).rectangle((2, 2, 9, 9), (*NIGHT[:3], 240))
    return image


def icon() -> Img:
    """A glowing P on a screen with cut corners, drawn large and then reduced."""
    scale = 8
    size = (64 * scale, 64 * scale)
    screen = [(12, 2), (62, 2), (62, 52), (52, 62), (2, 62), (2, 12)]
    letter = [(21, 52), (21, 15), (38, 15), (45, 22), (45, 30), (38, 37), (27, 37)]
    screen, letter = ([(x * scale, y * scale) for x, y in path] for path in (screen, letter))
    beam = Image.new("L", size)
    ImageDraw.Draw(beam).line(letter, 255, 4 * scale, "curve")
    image = Image.new("RGBA", size)
    draw = ImageDraw.Draw(image)
    draw.polygon(screen, NIGHT, CYAN, 2 * scale)
    glow = Image.new("RGBA", size, CYAN)
    glow.putalpha(beam.filter(ImageFilter.GaussianBlur(3 * scale)))
    image.alpha_composite(glow)
    image.paste(CYAN, mask=beam)
    draw.rectangle((36 * scale, 48 * scale, 47 * scale - 1, 52 * scale - 1), WHITE)
    return image.reduce(scale)

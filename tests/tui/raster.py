"""Screens as pixels, drawn as a terminal would draw them, and a run of them as a GIF.

Pillow and the font both come with matplotlib.
"""

import io
from functools import cache
from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFont

from tui.drawing.palette import on

FONTS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
WIDTH, HEIGHT = 9, 18  # of a cell
_BRAILLE_DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]


@cache
def _font(bold, italic):
    style = "Bold" * bold + "Oblique" * italic
    return ImageFont.truetype(FONTS / f"DejaVuSansMono{style and '-'}{style}.ttf", 15)


@cache
def _glyph(character, bold, italic, underline):
    """As a mask. The font has no braille, and its blocks would leave seams."""
    mask = Image.new("L", (WIDTH, HEIGHT))
    pen = ImageDraw.Draw(mask)
    if "⠀" <= character <= "⣿":
        for bit, (column, row) in enumerate(_BRAILLE_DOTS):
            if ord(character) >> bit & 1:
                x, y = int(1 + column * WIDTH / 2), int(1 + row * HEIGHT / 4)
                pen.rectangle((x, y, x + 2, y + 2), fill=255)
    elif character == "▀":
        mask.paste(255, (0, 0, WIDTH, HEIGHT // 2))
    elif "▁" <= character <= "█":
        mask.paste(255, (0, HEIGHT * (ord("█") - ord(character)) // 8, WIDTH, HEIGHT))
    else:
        pen.text((0, 0), character, fill=255, font=_font(bold, italic))
    if underline:
        pen.line((0, HEIGHT - 2, WIDTH, HEIGHT - 2), fill=255)
    return mask.point(lambda ink: round(ink / 85) * 85)  # four shades, for a GIF's few colours


def raster_of(app):
    picture = Image.new("RGB", (app.size.width * WIDTH, app.size.height * HEIGHT))
    plain = on(app.palette.text, app.palette.background)
    for row, strip in enumerate(app.screen._compositor.render_strips()):
        cells = [(character, plain + each.style) for each in strip for character in each.text]
        for column, (character, style) in enumerate(cells):
            ink, paper = style.color.get_truecolor(), style.bgcolor.get_truecolor()
            if style.reverse:
                ink, paper = paper, ink
            box = (column * WIDTH, row * HEIGHT, (column + 1) * WIDTH, (row + 1) * HEIGHT)
            looks = map(bool, (style.bold, style.italic, style.underline))
            picture.paste(paper, box)
            picture.paste(ink, box, _glyph(character, *looks))
    return picture


def gif_of(frames, milliseconds):
    """All frames have the same colours, so that each is stored as its change from the last."""
    width, height = frames[0].size
    reel = Image.new("RGB", (width, height * len(frames)))
    for number, frame in enumerate(frames):
        reel.paste(frame, (0, number * height))
    reel = reel.quantize(255, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    first, *rest = (reel.crop((0, y, width, y + height)) for y in range(0, reel.height, height))
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=milliseconds, loop=0)
    return file.getvalue()
